//! Settles who is first to choose an action that only the first may do.
//!
//! The claim is a fact of the target, under the action's key, which holds the NPC that has it. Of the NPCs that write it
//! in one frame the commit keeps one, so each waits for a frame before it starts. A second fact says that the action is
//! done.

use super::scoring::Contender;
use crate::protocol::Turn;
use greenroom_world::{BodyKind, Subject, Value, Wakefulness};

impl Contender<'_> {
    /// Whether nobody else has the claim, and the action hasn't been done. The dead and the unconscious have none.
    pub fn is_open(&self, turn: &Turn) -> bool {
        if !self.template.first_only {
            return true;
        }
        let can_act = |id| {
            turn.world
                .body(id)
                .is_some_and(|body| body.kind != BodyKind::Corpse && body.wakefulness == Wakefulness::Awake)
        };
        let is_done = turn.value(self.subject(), self.template.done_key).is_some();
        match turn.value(self.subject(), self.template.key) {
            Some(&Value::Entity(Some(holder))) if holder != turn.me.id && can_act(holder) => false,
            _ => !is_done,
        }
    }

    pub fn is_claimed_by_me(&self, turn: &Turn) -> bool {
        turn.value(self.subject(), self.template.key) == Some(&turn.me.id.into())
    }

    pub fn claim(&self, turn: &mut Turn) {
        turn.set_fact(self.subject(), self.template.key, turn.me.id.into(), None);
    }

    /// Gives up the NPC's claim, and notes whether the action is done.
    pub fn release(&self, turn: &mut Turn, is_done: bool) {
        if self.template.first_only && self.is_claimed_by_me(turn) {
            turn.set_fact(self.subject(), self.template.key, Value::Entity(None), None);
            if is_done {
                turn.set_fact(self.subject(), self.template.done_key, true.into(), None);
            }
        }
    }

    /// An action with no entity for its target is done once in the whole world.
    fn subject(&self) -> Subject {
        self.target.and_then(|target| target.entity()).map_or(Subject::World, Subject::Entity)
    }
}
