//! Runs the actors: each NPC, the director, and the purpose selectors.
//!
//! Each is a kameo actor, but not a tokio task, because a task and a `Tick` message for each NPC cost eight or nine
//! times a plain loop. The scheduler polls their futures by hand instead.
//!
//! - `actors` has what the actors do, and the one adapter to kameo.
//! - `lanes` groups the NPCs into blocks that any thread may claim, and carries threats to them.
//! - `systems` runs the director and the selectors, which have no body.

mod actors;
mod hang_detector;
mod lanes;
mod reactions;
mod systems;

pub(crate) use actors::{SharedMind, can_run_actors_here, panic_text};
pub(crate) use hang_detector::HangDetector;
pub(crate) use lanes::{LANE_SIZE, Lane, Lanes, MindCheckpoint, NpcScheduler, PendingThreat};
pub use reactions::Reactions;
pub(crate) use systems::{Systems, SystemsState};
