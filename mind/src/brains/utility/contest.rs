//! Shares out smart objects among NPCs who have all chosen the same one.
//!
//! Each loser asks for the first free slot on its own list of preferences. The commit goes through the lists in id order, so
//! all are served in one frame.

use super::scoring::{Contender, Scoring};
use super::settings::UtilityBrain;
use crate::base::Target;
use crate::eval::Situation;
use crate::protocol::Turn;
use greenroom_world::EntityId;

/// The most objects on a list.
const MAX_PREFERENCES: usize = 64;

impl Contender<'_> {
    /// Whether the target is a smart object whose slots others have all taken.
    pub fn has_lost_its_slot(&self, turn: &Turn) -> bool {
        let object = self.target.and_then(Target::entity).and_then(|id| turn.object(id));
        object.is_some_and(|(body, kind)| kind.has_slots() && kind.open_slots(turn, body.id).next().is_none())
    }

    /// A free slot of each other target for which the same action scores, with the best first.
    pub fn alternatives(&self, brain: &UtilityBrain, situation: Situation) -> Vec<(EntityId, u8)> {
        let turn = situation.turn;
        let mut scored = Scoring::list(brain, situation, turn.content);
        // An action that is offered for its object's sake moves to another object. One with targets of its own keeps its object.
        let is_like = |other: &Contender| other.object == self.object || other.object.map(Target::from) == other.target;
        scored.retain(|(other, _)| other.template.key == self.template.key && is_like(other));
        scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let slot_of = |(other, _): (Contender, f32)| {
            let (body, kind) = turn.object(other.target?.entity()?)?;
            Some((body.id, kind.best_slot(turn, body)?))
        };
        scored.into_iter().filter_map(slot_of).take(MAX_PREFERENCES).collect()
    }
}
