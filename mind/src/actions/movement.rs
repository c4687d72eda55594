//! The `move_to` action, which goes to something that may itself move.

use super::arguments::{check_not_negative, check_speed, limit_speed};
use super::pursuit::{Pursuit, goal_for, move_blocker};
use super::waiting::until_arrival;
use crate::base::{Reference, Target};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::trace::Blocker;
use crate::protocol::{Gait, Status};
use crate::task::{Action, Context};
use serde::{Deserialize, Serialize};

/// `move_to`: goes to a place or after an entity. Fails, after getting as near as it can, when there is no way there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MoveTo {
    /// Where to go.
    to: Reference,
    /// How fast the NPC goes.
    gait: Gait,
    /// The NPC's speed, if it is to be less than its gait's. Metres a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    speed: Option<f32>,
    /// The NPC stops when it is this near. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    within: f32,
    #[cfg_attr(feature = "schema", schemars(skip))]
    goal: Pursuit,
    is_after_entity: bool,
}

impl MoveTo {
    /// Walks to a position, an entity, or what a name stands for.
    pub fn new(to: impl Into<Reference>) -> Self {
        Self { to: to.into(), ..Self::default() }
    }

    /// Makes the NPC run there instead of walking.
    #[must_use]
    pub fn running(self) -> Self {
        Self { gait: Gait::Run, ..self }
    }

    /// Makes the NPC go no faster than this, nor than its gait allows. Metres a second.
    #[must_use]
    pub fn at_speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Makes the NPC stop as soon as it is this near. Metres.
    #[must_use]
    pub fn within(self, within: f32) -> Self {
        Self { within, ..self }
    }
}

impl Action for MoveTo {
    const NAME: &str = "move_to";
    const STATE: &[&str] = &["goal", "is_after_entity"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.to).and(check_not_negative("within", self.within)).and(check_speed(self.speed))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.resolve(&self.to).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        move_blocker(situation, &self.to, self.within)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let situation = npc.situation();
        // A place is still there when the NPC has forgotten why it set out. An entity that is gone isn't.
        let remembered = self.goal.0.filter(|_| !self.is_after_entity).map(Target::from);
        let about = situation.about(&self.to).unwrap_or_else(|| situation.with_target(remembered));
        let Some(goal) = goal_for(&about, self.within) else { return Status::Failed };
        self.is_after_entity = about.target().is_some();
        let status = self.goal.step(npc, goal, self.gait);
        limit_speed(npc, self.speed);
        match status {
            Status::Running if matches!(self.to, Reference::Position(_)) => until_arrival(npc),
            status => status,
        }
    }
}
