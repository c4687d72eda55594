//! A mind at the border of its zone, and one that has brought a purpose across.

use super::mind::{ActiveMind, Mind};
use crate::eval::Situation;
use crate::task::{PurposeEnding, PurposePlan};
use greenroom_world::glam::Vec3;

/// How often the tasks of an NPC that waits at a border are woken. Frames.
const WAKE_EVERY: u64 = 6;

impl Mind {
    /// Whether the NPC is in the middle of something that can't go on in another zone: a link, a reflex or a conversation.
    pub fn is_tied_to_stage(&self) -> bool {
        let state = &self.state;
        state.locomotion.link().is_some() || state.reflexes.pose.is_some() || state.task_state.talk.is_some()
    }

    /// Where the NPC is going, if anywhere.
    pub fn destination(&self) -> Option<Vec3> {
        Some(self.state.locomotion.record().request?.goal)
    }
}

impl ActiveMind<'_> {
    /// Stands for one frame, in place of walking. The clock of the NPC's tasks stands still too, so that no move times out. They are
    /// woken now and then all the same, to test their conditions.
    #[cold]
    pub(super) fn wait_at_border(&mut self) {
        self.state.schedule.stride = None;
        self.state.task_state.lag += f64::from(self.turn.world.dt());
        self.state.task_state.must_wake |= self.turn.world.frame().is_multiple_of(WAKE_EVERY);
        self.state.locomotion.stand(&mut self.turn);
    }

    /// Ends a behaviour that the NPC has brought from another zone, when the selectors there would have.
    pub(super) fn check_detached_purpose(&mut self) {
        let Some(purpose) = self.state.task_state.purpose.as_ref().filter(|purpose| purpose.is_detached()) else {
            return;
        };
        let situation = Situation::public(&self.turn, Some(&purpose.roles));
        let age = self.turn.now() - purpose.roles.started_at;
        let is_over = |ending: &PurposeEnding| age >= f64::from(ending.timeout) || ending.is_reached(&situation);
        let plan = self.turn.content.find::<PurposePlan>(&purpose.address).ok();
        if plan.is_none_or(|plan| plan.endings.iter().any(is_over)) {
            self.arbiter.set_purpose(self.state, None);
        }
    }
}
