//! Runs the NPCs, each of which is an actor in the sense of the actor model. A *lane* is a block of neighbouring ids that
//! any thread may claim, and whose actors that thread then polls.
//!
//! - `slot` is one NPC's place in a lane, `slots` is a lane's array of them, and `lane` gives each its turn.
//! - `inbox` holds what a frame hands to a lane.
//! - `lane_lock` lets any thread reach a lane. A threat comes in that way, so that its NPC reacts before the next frame.
//! - `worker_pool` has the threads, and `npc_scheduler` is what the rest of the crate calls.
//! - `persist` copies minds out and back, for saves and checkpoints.

mod inbox;
mod lane;
mod lane_lock;
mod npc_scheduler;
mod persist;
mod slot;
mod slots;
mod worker_pool;

pub(crate) use lane::{Lane, PendingThreat};
pub(crate) use lane_lock::Lanes;
pub(crate) use npc_scheduler::NpcScheduler;
pub(crate) use slot::MindCheckpoint;
pub(crate) use slots::LANE_SIZE;
