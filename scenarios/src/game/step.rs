//! The steps of a player's script, with every name resolved to an id.

use greenroom_world::{EntityId, Name, Subject, Value, glam::Vec3};
use serde::{Deserialize, Serialize};

/// How fast a player walks, unless its step gives a speed. Metres a second.
pub(crate) const WALK_SPEED: f32 = 1.5;
/// How fast a player runs, unless its step gives a speed. Metres a second.
pub(crate) const RUN_SPEED: f32 = 5.0;

/// One step of a player's script.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    /// The step doesn't start until this long after the script did. Seconds.
    pub time: f32,
    #[serde(rename = "deed")]
    pub kind: StepKind,
    /// What the narration says that the player does, in place of the usual description of this kind of step.
    #[serde(default, rename = "words")]
    pub description: Option<String>,
}

impl Step {
    pub fn new(kind: StepKind) -> Self {
        Self { time: 0.0, kind, description: None }
    }

    /// Makes a step that has a description of its own.
    pub fn narrated(kind: StepKind, description: &str) -> Self {
        Self { description: Some(description.to_owned()), ..Self::new(kind) }
    }
}

/// What a player does in a step.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StepKind {
    Go { to: Vec3, speed: f32, runs: bool },
    Wait(f32),
    Crouch(bool),
    WaitFor { other: EntityId, radius: f32 },
    Emit { stimulus: Name, radius: f32, at: Option<Vec3> },
    Aim { target: EntityId, seconds: f32 },
    Strike { target: EntityId },
    Raise { kind: Name, target: Option<EntityId> },
    Talk { npc: EntityId, choices: Vec<usize> },
    Set { subject: Subject, facts: Vec<(Name, Value)> },
}
