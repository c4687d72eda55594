//! What the inspector needs besides the trace's records: pictures of the stage, and a hand on its clock.
//!
//! This is shared between Greenroom's own crates, and is no part of the public API. Shots are written to trace
//! files, so a field that is added needs a default.

mod camera;
mod catalogue;
mod moment;
mod remote;
mod shot;

pub(crate) use camera::Camera;
pub use catalogue::Catalogue;
pub use greenroom_mind::portrait::{Curve, Exhibit, Portrait, Recollection, Row, Standing};
pub use moment::{Figure, Moment};
pub(crate) use remote::Controls;
pub use remote::{Clock, Focus, Remote};
pub use shot::{Footage, Reel, Shot};

/// An NPC that is being filmed has a portrait at least this often, and a moment is never older. Seconds.
pub const HEARTBEAT: f64 = 2.0;
