//! The NPCs' actors, in lanes. A *lane* is a block of neighbouring ids that any thread may claim, and whose actors it
//! then polls.

mod inbox;
mod lane;
mod lane_lock;
mod npc_scheduler;
mod persist;
mod slot;
mod slots;
mod worker_pool;

pub(crate) use inbox::LaneChange;
pub(crate) use lane::{Lane, PendingThreat};
pub(crate) use lane_lock::Lanes;
pub(crate) use npc_scheduler::NpcScheduler;
pub(crate) use slot::MindCopy;
pub(crate) use slots::LANE_SIZE;
