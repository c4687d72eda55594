use super::{Context, Outcome, Status, erased::Performer};
use crate::{Payload, PayloadError};
use greenroom_world::Name;

/// Stands in for a saved action that can't be made again, so that its end is still reported and what it held is freed.
#[derive(Clone)]
pub(super) struct Lost(pub Payload);

impl Performer for Lost {
    fn name(&self) -> Name {
        self.0.kind().clone()
    }

    fn tick(&mut self, _: &mut Context) -> Status {
        Status::Failed
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        super::game::call_off(npc);
    }

    fn save(&self) -> Result<Payload, PayloadError> {
        Ok(self.0.clone())
    }
}
