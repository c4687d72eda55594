//! An NPC's request for a long path, and the planner's answer.

use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, LinkCosts, Path, PathGoal, PathOptions};
use serde::{Deserialize, Serialize};

/// An NPC's request for a path that was too long to find in its own tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PathRequest {
    pub(crate) npc: EntityId,
    /// A number that the reply repeats, so that the NPC can ignore the answer to an older request.
    pub(crate) ticket: u32,
    pub(crate) goal: Vec3,
    /// The places to choose the nearest of, each with its slack, if `goal` is only the first of several.
    pub(crate) choices: Vec<(Vec3, f32)>,
    pub(crate) options: PathOptions,
    /// The waits at links, those that the NPC knows to be barred, and the jams that it sees.
    pub(crate) costs: LinkCosts,
}

impl PathRequest {
    /// A request for the nearest of some goals, of which there is at least one.
    pub(crate) fn new(npc: EntityId, ticket: u32, goals: &[PathGoal], options: PathOptions, costs: LinkCosts) -> Self {
        let choices =
            goals.iter().filter(|_| goals.len() > 1).map(|goal| (goal.place.position(), goal.slack)).collect();
        Self { npc, ticket, goal: goals[0].place.position(), choices, options, costs }
    }
}

/// The answer to a [`PathRequest`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathReply {
    pub(crate) ticket: u32,
    /// The version of the terrain that the path was found in.
    pub(crate) version: u64,
    pub(crate) path: Option<Path>,
}
