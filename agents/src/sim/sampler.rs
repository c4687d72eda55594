//! Chooses what to sample for the inspector, so that the cost of a frame is bounded whatever the stage's size.
//!
//! Only the NPCs nearest to the inspector's focus are tracked. A tracked NPC is sampled when it has just done something
//! or its suspicions have changed, and otherwise at a fixed interval.

use crate::api::FrameStats;
use crate::scheduler::Lanes;
use crate::trace::samples::{MAX_SAMPLE_INTERVAL, SampleData, SampleFocus, WorldSample};
use greenroom_mind::Behaviour;
use greenroom_mind::trace::{Detail, Record};
use greenroom_world::{Body, BodyKind, EntityId, Snapshot};
use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

const MAX_TRACKED: usize = 128;
const MAX_NPC_SAMPLES_A_FRAME: usize = 16;
/// The time between two samples of the world, for each thousand bodies and up to a second. It is also the time between
/// two checks of an NPC's suspicions, and two samples of the selected NPC. Seconds.
const PERIOD: f64 = 0.1;
/// Added to the time before it is compared, because sums of `dt` miss round figures by a hair. Seconds.
const SLACK: f64 = 1e-4;

#[derive(Default)]
pub(crate) struct Sampler {
    next_world_sample: f64,
    focus: SampleFocus,
    tracked: BTreeMap<EntityId, Tracked>,
}

#[derive(Default)]
struct Tracked {
    next_sample: f64,
    next_suspicion_check: f64,
    /// The sum of the NPC's suspicions of players, in tenths.
    suspicion: u32,
}

impl Sampler {
    /// The samples that are due after a commit. `records` are that frame's, and `stats` are the last step's.
    pub(super) fn sample(
        &mut self,
        world: &Snapshot,
        content: &Behaviour,
        lanes: &Lanes,
        focus: SampleFocus,
        records: &[Record],
        stats: FrameStats,
    ) -> Vec<SampleData> {
        let mut samples = Vec::new();
        let now = world.time() + SLACK;
        let is_world_due = now >= self.next_world_sample;
        if is_world_due {
            let sample = WorldSample::of(world, content, stats);
            self.next_world_sample = world.time() + PERIOD * sample.bodies.len().div_ceil(1000).clamp(1, 10) as f64;
            samples.push(SampleData::World(Arc::new(sample)));
        }
        let last_focus = mem::replace(&mut self.focus, focus);
        if is_world_due || last_focus != focus {
            self.choose_tracked(world);
        }
        let newly_selected = focus.npc.filter(|_| last_focus.npc != focus.npc);
        let actions =
            records.iter().filter(|record| !matches!(record.detail, Detail::Suspicion { .. } | Detail::Fact { .. }));
        for npc in actions.filter_map(|record| record.about[0]).chain(newly_selected) {
            if let Some(tracked) = self.tracked.get_mut(&npc) {
                tracked.next_sample = tracked.next_sample.min(world.time());
            }
        }
        self.check_suspicions(world, lanes);

        // The selected NPC comes first, and then those that have waited longest.
        let is_other = |npc: EntityId| Some(npc) != focus.npc;
        let mut due: Vec<_> = self.tracked.iter_mut().filter(|(_, tracked)| now >= tracked.next_sample).collect();
        due.sort_by(|a, b| is_other(*a.0).cmp(&is_other(*b.0)).then(a.1.next_sample.total_cmp(&b.1.next_sample)));
        for (&npc, tracked) in due.into_iter().take(MAX_NPC_SAMPLES_A_FRAME) {
            tracked.next_sample = world.time() + if is_other(npc) { MAX_SAMPLE_INTERVAL } else { PERIOD };
            if let Some(info) = lanes.debug_info(npc) {
                samples.push(SampleData::Npc(Arc::new(info)));
            }
        }
        // The snapshot shows a deed only in the frame after it was learnt of.
        for record in records.iter().filter(|record| matches!(record.detail, Detail::Learned { .. })) {
            if let Some(tracked) = record.about[0].and_then(|npc| self.tracked.get_mut(&npc)) {
                tracked.next_sample = world.time();
            }
        }
        samples
    }

    /// Makes a sample due for each NPC whose suspicion of a player has changed, because that rises and falls with no
    /// record.
    fn check_suspicions(&mut self, world: &Snapshot, lanes: &Lanes) {
        let now = world.time();
        let is_player = |id| world.body(id).is_some_and(|body| body.kind == BodyKind::Player);
        let due = self.tracked.iter_mut().filter(|(_, tracked)| now + SLACK >= tracked.next_suspicion_check);
        for (&npc, tracked) in due.take(MAX_TRACKED / 4) {
            let view = lanes.view(npc);
            let of_players = view.suspicions.iter().filter(|suspicion| is_player(suspicion.target));
            let suspicion = of_players.map(|suspicion| (suspicion.level * 10.0) as u32).sum();
            if tracked.suspicion != suspicion {
                tracked.suspicion = suspicion;
                tracked.next_sample = tracked.next_sample.min(now);
            }
            tracked.next_suspicion_check = now + PERIOD;
        }
    }

    /// Tracks the selected NPC, the controllers, and then the NPCs nearest to the focus or else to a player.
    fn choose_tracked(&mut self, world: &Snapshot) {
        let player = || world.bodies().find(|body| body.kind == BodyKind::Player).map(|body| body.position);
        let centre = self.focus.centre.or_else(player).unwrap_or_default();
        let distance = |body: &Body| match body.kind {
            _ if Some(body.id) == self.focus.npc => -1.0,
            BodyKind::Controller => 0.0,
            _ => body.position.distance_squared(centre),
        };
        let mut npcs: Vec<_> = world.bodies().filter(|it| it.has_mind()).map(|it| (distance(it), it.id)).collect();
        if npcs.len() > MAX_TRACKED {
            npcs.select_nth_unstable_by(MAX_TRACKED, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
        let mut old = mem::take(&mut self.tracked);
        for (_, npc) in npcs.into_iter().take(MAX_TRACKED) {
            self.tracked.insert(npc, old.remove(&npc).unwrap_or_default());
        }
    }
}
