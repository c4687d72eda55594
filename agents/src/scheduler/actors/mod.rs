//! What each kind of actor does, and the adapter that runs them all on kameo.

mod cow_mind;
mod kameo_adapter;
mod lane_context;
mod npc;
mod system;

pub(crate) use cow_mind::SharedMind;
pub(crate) use kameo_adapter::{ActorState, PolledActor, can_run_actors_here, enter_runtime, panic_text};
pub(crate) use lane_context::{LaneContext, NpcRequest, NpcResponse, Prefetch};
pub(crate) use npc::NpcActor;
pub(crate) use system::{AnySystem, SystemActor, SystemLaneContext, SystemRequest, SystemStatus};
