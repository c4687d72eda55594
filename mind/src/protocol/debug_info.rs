//! A mind as the inspector shows it, with names in place of ids, so that it can be read with no stage.
//!
//! These structs are written to trace files, so a field that is added needs a default.

use super::action::Control;
use super::perception::Awareness;
use super::tactic::{Tactic, Weights};
use super::trace::{Alternative, Candidate};
use crate::base::TraceId;
use greenroom_world::Name;
use greenroom_world::glam::Vec3;
use serde::{Deserialize, Serialize};

/// One mind at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NpcDebugInfo {
    /// The NPC's name.
    pub name: Name,
    /// The name of its archetype.
    pub archetype: Name,
    /// Who controls the NPC.
    pub control: Option<Control>,
    /// The names of the running actions.
    pub actions: Vec<Name>,
    /// The trace record of the last running action's start.
    pub record: Option<TraceId>,
    /// The address of the behaviour that a selector has chosen for the NPC.
    pub purpose: Option<Name>,
    /// The reflex variant that is playing.
    pub reflex: Option<Name>,
    /// Whether the NPC is frightened.
    pub alarmed: bool,
    /// The tactic that it has chosen.
    pub tactic: Option<Tactic>,
    /// How much each tactic appeals to it.
    pub weights: Weights,
    /// The range of its sight, and the widths of its core and its peripheral cone.
    pub sight: [f32; 3],
    /// Each watched target's name, the level of suspicion, and how far the NPC has made it out.
    pub suspicions: Vec<(Name, f32, Awareness)>,
    /// What the NPC remembers.
    pub memories: Vec<MemoryInfo>,
    /// The deeds that the NPC knows of, each with who told whom.
    pub deeds: Vec<MemoryInfo>,
    /// Each blackboard entry's name, and its value as text.
    pub blackboard: Vec<(Name, String)>,
    /// The name and value of each of the NPC's facts that differs from its default.
    pub facts: Vec<(Name, String)>,
    /// The points of the path that the NPC is following.
    pub path: Vec<Vec3>,
    /// The outline of the running brain, with a row for each node.
    pub tree: Vec<Row>,
    /// How the running utility nodes' rivals would fare now.
    pub scores: Vec<Candidate>,
    /// The steps of the NPC's plan that are still to come.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plan: Vec<PlanStepInfo>,
    /// What the NPC's brain and its running task could do, each with the first things that stop it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<Alternative>,
    /// Whether the NPC has been stopped after repeated panics.
    pub parked: bool,
}

/// A step of a plan: its name, and where the NPC believes its target to be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanStepInfo(pub Name, pub Option<Vec3>);

/// One of an NPC's memories.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemoryInfo {
    /// The memory in words, such as "saw player".
    pub what: String,
    /// Where the remembered thing was.
    pub position: Vec3,
    /// When it was perceived. Simulated seconds.
    pub time: f64,
    /// How sure the NPC is of it, from 0 to 1.
    pub confidence: f32,
    /// The trace record that the memory came from.
    pub cause: Option<TraceId>,
}

/// One node in a brain's outline: its depth, the named trees that begin at it, what it does, and how it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row(pub u16, pub Name, pub Name, pub NodeStatus);

/// How one row of a brain stands, which the inspector shows by its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NodeStatus {
    /// The node is running.
    Running,
    /// The node has succeeded since its parent began.
    Succeeded,
    /// The node has failed since its parent began.
    Failed,
    /// The node is a condition that holds now.
    True,
    /// The node is a condition that doesn't hold now.
    False,
    /// The node hasn't been reached.
    #[serde(other)]
    Idle,
}
