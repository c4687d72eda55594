//! The simulation: it takes in commands, and runs one frame after another.
//!
//! [`Simulation::step`] is the place to start reading. A frame has three phases:
//!
//! 1. *Publish* (`apply`, `publish`): the waiting commands change the world, which is copied into a snapshot, and the
//!    mail is sorted.
//! 2. *Turns* (`scheduler`): every actor reads that snapshot, and writes to an outbox.
//! 3. *Commit* (`commit`): the outboxes are merged into the world and the [`Frame`](crate::Frame), in order of id.

mod activation;
mod apply;
mod arrive;
mod border;
mod budget;
mod commands;
mod commit;
mod depart;
mod desync;
mod fact_changes;
mod mail;
mod notices;
mod publish;
mod sampler;
mod send;
mod shared;
mod simulation;
mod skip;
mod terrain_change;
mod text_requests;
mod world_state;
mod zone_input;

pub(crate) use commands::{CommandQueueState, EntityAllocator, NamedThings, QueuedCommand, StepInput};
pub(crate) use desync::{DesyncDetector, Divergence};
pub(crate) use mail::AwayNpcs;
pub(crate) use notices::Listener;
pub(crate) use sampler::Sampler;
pub(crate) use send::send_command;
pub(crate) use shared::SharedState;
pub(crate) use simulation::Simulation;
