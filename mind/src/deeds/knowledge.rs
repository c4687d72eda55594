//! What one NPC knows of deeds, how sure it still is, and what it thinks of those who did them.

use crate::base::TraceId;
use crate::definitions::Behaviour;
use crate::protocol::trace::Detail;
use crate::protocol::{DeedDef, Event, Turn};
use greenroom_world::{Attitude, EntityId, KnownDeed, World};
use std::sync::Arc;

/// A deed that was done to the NPC itself counts this many times in its opinion.
const DONE_TO_SELF: f32 = 2.0;

/// A known deed that hasn't faded, with its kind's definition.
#[derive(Clone, Copy)]
pub(crate) struct Recalled<'a> {
    pub known: &'a KnownDeed,
    pub def: &'a DeedDef,
    /// How long ago the deed was done. Days of the game clock.
    pub age: f32,
}

impl<'a> Recalled<'a> {
    fn new(known: &'a KnownDeed, world: &World, content: &'a Behaviour) -> Option<Self> {
        let age = ((world.hours() - known.deed.hours) / 24.0).max(0.0) as f32;
        Some(Self { known, def: content.deed(&known.deed.kind)?, age }).filter(|recalled| recalled.strength() > 0.0)
    }

    /// The NPC's certainty, which falls evenly to 0 over the kind's `days`.
    pub fn strength(&self) -> f32 {
        self.known.certainty * (1.0 - self.age / self.def.days)
    }

    pub fn importance(&self) -> f32 {
        self.def.weight * self.strength()
    }

    /// The trace record in which the NPC learnt of the deed.
    pub fn cause(&self) -> Option<TraceId> {
        self.known.record.map(TraceId::from_parts)
    }
}

/// The deeds that any NPC knew of when the frame began.
pub(crate) fn recall_of<'a>(
    npc: EntityId,
    world: &'a World,
    content: &'a Behaviour,
) -> impl Iterator<Item = Recalled<'a>> + Clone {
    world.known_deeds(npc).iter().filter_map(move |known| Recalled::new(known, world, content))
}

/// The deeds that the NPC knows of, with those that it has learnt of in this turn.
pub(crate) fn recall<'a>(turn: &'a Turn) -> impl Iterator<Item = Recalled<'a>> + Clone {
    known_deeds(turn).iter().filter_map(|known| Recalled::new(known, turn.world, turn.content))
}

#[inline]
fn known_deeds<'a>(turn: &'a Turn) -> &'a [KnownDeed] {
    match turn.out.deeds.last() {
        Some((npc, deeds)) if *npc == turn.me.id => deeds,
        _ => turn.world.known_deeds(turn.me.id),
    }
}

/// Whether an account of a deed adds to what is known of it: it names the doer, or is surer and loses no name.
fn adds_to(new: &KnownDeed, old: &KnownDeed) -> bool {
    match (new.deed.doer, old.deed.doer) {
        (Some(_), None) => true,
        (None, Some(_)) => false,
        _ => new.certainty > old.certainty,
    }
}

/// Has the NPC believe an account of a deed, unless it knows as much already. Past `capacity`, the least important
/// deed is forgotten, which may be this one.
pub(crate) fn learn(turn: &mut Turn, capacity: usize, mut new: KnownDeed, cause: Option<TraceId>) {
    let Some(importance) = Recalled::new(&new, turn.world, turn.content).map(|it| it.importance()) else { return };
    let is_same = |old: &Recalled| old.known.deed.is_same(&new.deed);
    if recall(turn).any(|old| is_same(&old) && !adds_to(&new, old.known)) {
        return;
    }
    let mut others: Vec<Recalled> = recall(turn).filter(|old| !is_same(old)).collect();
    while others.len() >= capacity {
        let weakest = others.iter().enumerate().min_by(|(_, a), (_, b)| a.importance().total_cmp(&b.importance()));
        let Some((index, _)) = weakest.filter(|(_, weakest)| weakest.importance() <= importance) else { return };
        others.remove(index);
    }
    let others: Vec<KnownDeed> = others.into_iter().map(|old| old.known.clone()).collect();

    let KnownDeed { deed, told_by, certainty, .. } = new.clone();
    let record = turn.trace(cause, told_by.or(deed.doer), |names| Detail::Learned {
        npc: names.me(),
        deed: deed.kind.clone(),
        doer: deed.doer.map(|id| names.of(id)),
        victim: deed.victim.map(|id| names.of(id)),
        told_by: told_by.map(|id| names.of(id)),
        certainty,
    });
    turn.emit(Event::Learned { npc: turn.me.id, kind: deed.kind, doer: deed.doer, victim: deed.victim, told_by });
    new.record = Some(record.to_parts());
    turn.out.deeds.push((turn.me.id, others.into_iter().chain([new]).collect()));
}

pub(crate) fn forget_deeds(turn: &mut Turn) {
    if !known_deeds(turn).is_empty() {
        turn.out.deeds.push((turn.me.id, Arc::default()));
    }
}

/// What the NPC thinks of someone, from -1 to 1, by the deeds that it believes they did. A deed that was done to a member
/// of a hostile faction doesn't count.
pub(crate) fn opinion(turn: &Turn, of: EntityId) -> f32 {
    let is_hostile = |id| {
        let attitude = turn.world.body(id).map(|body| turn.world.factions().attitude(turn.body.faction, body.faction));
        attitude == Some(Attitude::Hostile)
    };
    let part = |recalled: Recalled| {
        let factor = match recalled.known.deed.victim {
            Some(victim) if victim == turn.me.id => DONE_TO_SELF,
            Some(victim) if is_hostile(victim) => 0.0,
            _ => 1.0,
        };
        factor * recalled.def.opinion * recalled.strength()
    };
    let parts = recall(turn).filter(|recalled| recalled.known.deed.doer == Some(of)).map(part);
    parts.fold(0.0, |sum, part| sum + part).clamp(-1.0, 1.0)
}
