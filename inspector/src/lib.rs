//! Why did it do that? A page in the browser that shows a live stage or a trace file: the map, each NPC's mind, the
//! messages, and the chain of causes behind any of them.
//!
//! The page asks for what it shows, so nothing is sent that isn't in view, and a browser that stalls costs nothing.

mod archive;
mod inspector;
mod pages;
mod server;
mod trace_file;
mod words;

pub use inspector::{Inspector, InspectorBuilder};
#[doc(hidden)]
pub use pages::GameLink;
pub use trace_file::{Explanation, TraceFile};
#[doc(hidden)]
pub use words::sentence;
