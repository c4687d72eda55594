//! What goes on inside one NPC.
//!
//! A [`Mind`] reads a snapshot and writes to an [`Outbox`]. In each tick it perceives, reacts,
//! decides and moves, by the rules in a [`Behaviour`]. It has no clock, no thread and no global
//! state, so it runs as well in a plain loop as in an actor.

mod action;
pub mod actions;
mod content;
mod event;
mod legs;
mod mail;
mod mind;
mod outbox;
mod payload;
mod reflex;
mod registry;
mod score;
mod senses;
mod tactics;
pub mod trace;
mod turn;
mod voice;

pub use action::{Action, Context, Control, Outcome, Status};
pub use content::{Behaviour, ContentError, Problem};
pub use event::Event;
pub use legs::{Gait, Motion, PathQueue, PathReply, PathRequest, Planner, Travel};
pub use mail::{Address, Letter, Mail, Message};
pub use mind::{Mind, SavedMind, View, panic_message};
pub use outbox::Outbox;
pub use payload::{Payload, PayloadError};
pub use reflex::{Params, Reaction, Threat, ThreatSource};
pub use registry::Registry;
pub use score::Situation;
pub use senses::{Awareness, Memory, MemoryKind, Stimulus, Suspicion};
pub use tactics::{Tactic, Weights};
pub use voice::{Bark, Persona};
