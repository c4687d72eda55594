//! What goes on inside one NPC.
//!
//! A [`Mind`] reads a snapshot and writes to an [`Outbox`]. In each tick it perceives, reacts,
//! decides and moves, by the rules in a [`Behaviour`]. It has no clock, no thread and no global
//! state, so it runs as well in a plain loop as in an actor.

mod action;
pub mod actions;
mod beacon;
mod blackboard;
mod clock;
mod content;
mod detail;
mod director;
mod event;
mod legs;
mod mail;
mod mind;
mod objects;
mod office;
mod outbox;
mod payload;
mod persona;
#[doc(hidden)]
pub mod portrait;
mod purpose;
mod query;
#[doc(hidden)]
pub mod records;
mod reflex;
mod registry;
mod score;
mod senses;
mod tactics;
mod talk;
pub mod trace;
mod tree;
mod turn;
mod utility;
mod voice;

pub use action::{Action, ActionState, Context, Control, GameAction, Outcome, Status, Ticket, Tracker};

pub use blackboard::{AgentState, Datum, Entry, Key, Reference, Storable, Target, keys};
pub use content::{Behaviour, ContentError, Problem, Sources};
pub use director::{Difficulty, DirectorView, Metric, Phase, PlayerMetrics};
pub use event::Event;
pub use legs::{Gait, Motion, PathReply, PathRequest, Planner, Travel};
pub use mail::{Address, Letter, Mail, Message};
pub use mind::{Mind, View};
pub use objects::Claim;

pub use outbox::Outbox;
pub use payload::{Payload, PayloadError};
pub use persona::{FreeTalk, Persona, TalkOutcome};
pub use purpose::{Occurrence, Purpose, PurposeId};
pub use query::{Query, Ranked};
pub use reflex::{Params, Reaction, Threat, ThreatSource};
pub use registry::Registry;
pub use score::Situation;
pub use senses::{Awareness, Memory, MemoryKind, Stimulus, Suspicion};
pub use tactics::{Tactic, Weights};
pub use talk::{Choice, Cue, Line, Menu, TalkEnding};
pub use tree::{Node, Order};
pub use utility::Targets;
pub use voice::Bark;

// What the stage needs to host minds, selectors and conversations. It may change in any release.
#[doc(hidden)]
pub use {
    beacon::Beacon,
    director::Director,
    legs::PathQueue,
    mind::{Due, ExactMind, Haunts, panic_message},
    office::{Memo, Office, Officer, Session},
    purpose::{Backlog, Duty, Selector},
    talk::{Effect, Parley, Probe, Prompt, Reply, Test},
};
