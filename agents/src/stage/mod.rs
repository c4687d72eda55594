//! The stage as a game holds it: [`Stage`] runs frames, [`Handle`] sends commands, and [`StageBuilder`] sets one up.
//!
//! A stage that was built with `threads(1)` starts no thread by itself. The frame thread, the plug-ins' runtime and the
//! default watchdog each start when they are first needed.

mod background_runtime;
mod builder;
mod controls;
mod frame_thread;
mod handle;
mod persist;
mod playback;
mod replay;
mod rewinder;
#[expect(clippy::module_inception, reason = "the file is named for the type that it holds")]
mod stage;
mod watchdog;
mod why_not;
mod zone_port;

pub use builder::StageBuilder;
pub(crate) use controls::StageTask;
pub use controls::TimeControl;
pub use handle::Handle;
pub use replay::Replay;
pub use rewinder::Rewinder;
pub use stage::{Stage, serve_inspector};
pub use why_not::{debug_info, test_condition};
pub use zone_port::{Traveller, ZonePort, content_of};
