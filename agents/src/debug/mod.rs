//! Tools for developing a game: the console, reloading content when its files change, and the inspector's controls.

mod console;
mod remote_control;
mod watcher;

pub use remote_control::{RemoteControl, RewindStatus};
pub use watcher::Watcher;
