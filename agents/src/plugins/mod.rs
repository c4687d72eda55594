//! Plug-ins: ordinary supervised kameo actors that run beside the simulation, on a tokio runtime of the stage's own.

mod actors;
mod plugin;
mod start;

pub use plugin::Plugin;
