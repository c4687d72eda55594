//! The actors that have no body: the director, the purpose selectors and the path planner.
//!
//! Like a mind, each reads a snapshot and writes to an outbox.

mod context;
pub(crate) mod director;
pub(crate) mod pathfinding;
pub(crate) mod purpose;
mod system;

pub(crate) use context::SystemContext;
pub use context::SystemInput;
pub use system::System;
