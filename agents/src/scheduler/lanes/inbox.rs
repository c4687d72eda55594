//! What a lane is given for its next frame.

use super::slots::slot_bit;
use crate::records::RecordedThreat;
use greenroom_mind::Behaviour;
use greenroom_mind::internal::{Letter, Mind};
use greenroom_world::EntityId;
use std::sync::Arc;

/// A change to a lane's NPCs, which is made before their turns.
pub(crate) enum LaneChange {
    Start(Box<Mind>),
    Stop(EntityId),
    Reload(Behaviour),
}

/// The frame's thread fills an inbox without the lane's lock, and then swaps it with the lane's empty one.
#[derive(Default)]
pub(crate) struct LaneInbox {
    pub changes: Vec<LaneChange>,
    /// The letters with their addressees, in order of sender and sequence number.
    pub letters: Vec<(EntityId, Arc<Letter>)>,
    /// The threats that a replay has for this frame.
    pub recorded_threats: Vec<RecordedThreat>,
    /// A bit for each slot whose NPC may not think.
    pub held_back: u64,
    /// A bit for each slot whose NPC is to have a tick, whether or not one is due.
    pub roused: u64,
}

impl LaneInbox {
    /// The minds that will start in the next frame.
    pub fn starting_minds(&self) -> impl Iterator<Item = &Mind> {
        self.changes.iter().filter_map(|change| if let LaneChange::Start(mind) = change { Some(&**mind) } else { None })
    }

    /// The mind of an NPC that will start in the next frame.
    pub fn starting_mind(&mut self, npc: EntityId) -> Option<&mut Mind> {
        self.changes.iter_mut().rev().find_map(|change| match change {
            LaneChange::Start(mind) if mind.id() == npc => Some(&mut **mind),
            _ => None,
        })
    }

    /// A bit for each slot that has a letter.
    pub fn addressees(&self) -> u64 {
        self.letters.iter().fold(0, |bits, (to, _)| bits | slot_bit(*to))
    }

    /// Takes back the mind of an NPC that was to start in the next frame.
    pub fn withdraw(&mut self, npc: EntityId) -> Option<Box<Mind>> {
        let is_its_start = |change: &LaneChange| matches!(change, LaneChange::Start(mind) if mind.id() == npc);
        let at = self.changes.iter().rposition(is_its_start)?;
        if let LaneChange::Start(mind) = self.changes.remove(at) { Some(mind) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
            && self.letters.is_empty()
            && self.recorded_threats.is_empty()
            && self.held_back | self.roused == 0
    }
}
