//! The placeholder for a saved action that the game's code no longer has, or can no longer read.

use super::context::Context;
use super::erased_action::NamedAction;
use super::game_action::close_ticket;
use crate::base::{Payload, PayloadError};
use crate::protocol::{Outcome, Status};
use greenroom_world::Name;

/// Stands in for a saved action that can't be made again, so that its end is still reported and what it held is freed.
#[derive(Clone)]
pub(super) struct LostAction(pub Payload);

impl NamedAction for LostAction {
    fn name(&self) -> Name {
        self.0.kind().clone()
    }

    fn tick(&mut self, _: &mut Context) -> Status {
        Status::Failed
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        close_ticket(npc);
    }

    fn save(&self) -> Result<Payload, PayloadError> {
        Ok(self.0.clone())
    }
}
