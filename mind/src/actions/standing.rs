//! `wait` and `face`, the actions that keep an NPC where it is.

use super::waiting::until_elapsed;
use crate::base::{Reference, is_facing};
use crate::definitions::Behaviour;
use crate::eval::{Amount, Situation};
use crate::protocol::Status;
use crate::protocol::trace::Blocker;
use crate::task::{Action, Context};
use greenroom_world::BodyKind;
use serde::{Deserialize, Serialize};

/// `wait`: stands still for a time.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Wait {
    /// How long the NPC stands still. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    seconds: Amount,
}

impl Wait {
    /// Waits for `seconds`.
    pub fn new(seconds: f32) -> Self {
        Self { seconds: seconds.into() }
    }
}

impl Action for Wait {
    const NAME: &str = "wait";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        self.seconds.check(content, "seconds", [0.0, f32::MAX])
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        until_elapsed(npc, self.seconds.get(&npc.situation()))
    }
}

/// `face`: turns to a target, even while another action walks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Face {
    /// Whom or what to face.
    target: Reference,
    /// Whether the NPC goes on facing the target until the action is stopped.
    keep: bool,
}

impl Face {
    /// Turns until it faces `target`.
    pub fn new(target: impl Into<Reference>) -> Self {
        Self { target: target.into(), keep: false }
    }

    /// Makes the NPC keep facing the target until the action is stopped.
    #[must_use]
    pub fn keeping(self) -> Self {
        Self { keep: true, ..self }
    }
}

impl Action for Face {
    const NAME: &str = "face";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.target)
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.resolve(&self.target).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        situation.missing(&self.target)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let can_turn = npc.body().kind != BodyKind::Controller;
        let Some(point) = npc.situation().locate(&self.target).filter(|_| can_turn) else { return Status::Failed };
        npc.face(Some(point));
        if self.keep || !is_facing(npc.body(), point) { Status::Running } else { Status::Succeeded }
    }
}
