//! Choosing what to film, so that the cost of a frame is bounded whatever the stage's size.
//!
//! Only the cast, those nearest to the focus, have portraits. One is taken when the NPC has just done something or its
//! suspicions have changed, and otherwise at each heartbeat.

use super::{Focus, Footage, HEARTBEAT, Moment};
use crate::{FrameStats, shared::Shared};
use greenroom_mind::trace::{Detail, Record};
use greenroom_world::{Body, BodyKind, EntityId, Snapshot};
use std::{collections::BTreeMap, mem, sync::Arc};

const CAST: usize = 128;
const PORTRAITS_A_FRAME: usize = 16;
/// From one moment to the next, for each thousand bodies, up to a second. Also from one look at an NPC to the next. Seconds.
const PERIOD: f64 = 0.1;
/// Sums of `dt` miss round figures by a hair.
const SLACK: f64 = 1e-4;

#[derive(Default)]
pub(crate) struct Camera {
    next_moment: f64,
    focus: Focus,
    cast: BTreeMap<EntityId, Member>,
}

#[derive(Default)]
struct Member {
    portrait_due: f64,
    look_due: f64,
    /// The sum of its suspicions of players, in tenths.
    suspicion: u32,
}

impl Camera {
    /// After a commit, with that frame's records.
    pub fn film(&mut self, shared: &Shared, records: &[Record], stats: FrameStats) -> Vec<Footage> {
        let (world, mut footage) = (shared.snapshot.load(), Vec::new());
        let (now, focus) = (world.time() + SLACK, shared.controls.focus());
        let is_due = now >= self.next_moment;
        if is_due {
            let moment = Moment::of(&world, stats);
            self.next_moment = world.time() + PERIOD * moment.figures.len().div_ceil(1000).clamp(1, 10) as f64;
            footage.push(Footage::FilmMoment(Arc::new(moment)));
        }
        let last = mem::replace(&mut self.focus, focus);
        if is_due || last != focus {
            self.recast(&world);
        }
        let new_star = focus.npc.filter(|_| last.npc != focus.npc);
        let deeds = records.iter().filter(|record| !matches!(record.detail, Detail::Suspicion { .. }));
        for npc in deeds.filter_map(|record| record.about[0]).chain(new_star) {
            self.cast.entry(npc).and_modify(|member| member.portrait_due = member.portrait_due.min(world.time()));
        }
        self.look(shared, &world);

        let mut due: Vec<_> = self.cast.iter_mut().filter(|(_, member)| now >= member.portrait_due).collect();
        let is_extra = |npc: EntityId| Some(npc) != focus.npc;
        due.sort_by(|a, b| is_extra(*a.0).cmp(&is_extra(*b.0)).then(a.1.portrait_due.total_cmp(&b.1.portrait_due)));
        for (&npc, member) in due.into_iter().take(PORTRAITS_A_FRAME) {
            member.portrait_due = world.time() + if is_extra(npc) { HEARTBEAT } else { PERIOD };
            let portrait = shared.door(npc).and_then(|door| door.with(|lane| lane.portray(npc)));
            footage.extend(portrait.map(|portrait| Footage::FilmMind(Arc::new(portrait))));
        }
        footage
    }

    /// Suspicion of a player rises and falls with no record.
    fn look(&mut self, shared: &Shared, world: &Snapshot) {
        let (now, is_player) = (world.time(), |id| world.body(id).is_some_and(|body| body.kind == BodyKind::Player));
        let due = self.cast.iter_mut().filter(|(_, member)| now + SLACK >= member.look_due);
        for (&npc, member) in due.take(CAST / 4) {
            let view = shared.door(npc).and_then(|door| door.with(|lane| lane.view(npc))).unwrap_or_default();
            let suspicion =
                view.suspicions.iter().filter(|it| is_player(it.target)).map(|it| (it.level * 10.0) as u32).sum();
            if mem::replace(&mut member.suspicion, suspicion) != suspicion {
                member.portrait_due = member.portrait_due.min(now);
            }
            member.look_due = now + PERIOD;
        }
    }

    fn recast(&mut self, world: &Snapshot) {
        let player = || world.bodies().find(|body| body.kind == BodyKind::Player).map(|body| body.position);
        let centre = self.focus.centre.or_else(player).unwrap_or_default();
        let distance = |body: &Body| match body.kind {
            _ if Some(body.id) == self.focus.npc => -1.0,
            BodyKind::Controller => 0.0,
            _ => body.position.distance_squared(centre),
        };
        let mut npcs: Vec<_> = world.bodies().filter(|it| it.kind.has_mind()).map(|it| (distance(it), it.id)).collect();
        if npcs.len() > CAST {
            npcs.select_nth_unstable_by(CAST, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        let mut old = mem::take(&mut self.cast);
        self.cast = npcs.iter().take(CAST).map(|(_, npc)| (*npc, old.remove(npc).unwrap_or_default())).collect();
    }
}
