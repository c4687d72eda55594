//! Why did it do that? A page in the browser that shows a live stage or a trace file: the map, each NPC's mind, the
//! messages, and the chain of causes behind any of them.
//!
//! The page asks for what it shows, so nothing is sent that isn't in view, and a browser that stalls costs nothing.

mod api;
mod archive;
mod game_link;
mod inspector;
#[doc(hidden)]
pub mod internal;
mod server;
mod trace_file;
mod wording;

pub use inspector::{Inspector, InspectorBuilder};
pub use trace_file::{Explanation, TraceFile};
