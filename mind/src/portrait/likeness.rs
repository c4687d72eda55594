use crate::trace::{Candidate, TraceId};
use crate::{Awareness, Control, Tactic, Weights};
use greenroom_world::{Name, glam::Vec3};
use serde::{Deserialize, Serialize};

/// One mind at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Portrait {
    pub name: Name,
    pub archetype: Name,
    pub control: Option<Control>,
    pub actions: Vec<Name>,
    /// The start of the last of those.
    pub record: Option<TraceId>,
    pub purpose: Option<Name>,
    pub reflex: Option<Name>,
    pub alarmed: bool,
    pub tactic: Option<Tactic>,
    pub weights: Weights,
    /// Its range, and the widths of its core and its peripheral cone.
    pub sight: [f32; 3],
    pub suspicions: Vec<(Name, f32, Awareness)>,
    pub memories: Vec<Recollection>,
    pub blackboard: Vec<(Name, String)>,
    /// Those that differ from their defaults.
    pub facts: Vec<(Name, String)>,
    pub path: Vec<Vec3>,
    pub tree: Vec<Row>,
    /// How the running utility nodes' rivals would fare now.
    pub scores: Vec<Candidate>,
    pub parked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recollection {
    pub what: String,
    pub position: Vec3,
    pub time: f64,
    pub confidence: f32,
    pub cause: Option<TraceId>,
}

/// A node: its depth, the named trees that begin at it, what it does, and how it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row(pub u16, pub Name, pub Name, pub Standing);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Running,
    /// It has ended so, since its parent began.
    Succeeded,
    Failed,
    /// A condition, as it is now.
    True,
    False,
    /// It hasn't been reached.
    #[serde(other)]
    Idle,
}
