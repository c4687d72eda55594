//! What goes on inside an NPC, and the content that drives it.
//!
//! A mind reads a snapshot of the world and writes to an outbox. In each tick it perceives, reacts, decides and moves, by the
//! content in a [`Behaviour`]. It has no clock, no thread and no global state, so it runs as well in a plain loop as in an actor.
//!
//! The modules are layers, and each line of this table imports only from the lines above it and from its left.
//!
//! | Modules | Hold |
//! |---|---|
//! | `base` | Ids, values and time |
//! | `definitions` | The store of loaded content, and the reporting of mistakes in it |
//! | `protocol`, `records` | Events, messages, trace records and the outbox; what a save holds |
//! | `blackboard`, `lod`, `speech`, `objects`, `locomotion`, `perception`, `deeds`, `reflex`, `threat_response` | The parts of a mind |
//! | `state` | Those parts together, for one NPC |
//! | `eval`, `query` | Conditions, considerations and queries, which read that state |
//! | `task` | The [`Action`] and [`Brain`](brain::Brain) traits, and the running of both |
//! | `actions`, `brains`, `tactics` | The standard actions, trees and utility, and the choice of a tactic |
//! | `npc` | One NPC's mind and its tick |
//! | `systems`, `conversation` | The director, the purpose selectors and the planner; what a conversation can read and do |
//! | `content` | The loader and the [`Registry`], which alone know every part |

pub mod actions;
mod base;
mod blackboard;
mod brains;
mod content;
mod conversation;
mod deeds;
mod definitions;
mod eval;
#[doc(hidden)]
pub mod internal;
mod locomotion;
mod lod;
mod npc;
mod objects;
mod perception;
mod protocol;
mod query;
#[expect(missing_docs, reason = "most fields mirror documented ones of the runtime's own structs")]
mod records;
mod reflex;
mod speech;
mod state;
mod systems;
mod tactics;
mod task;
mod threat_response;

pub use base::{AgentState, Datum, Entry, Key, Payload, PayloadError, Reference, Storable, Target, keys};
pub use brains::tree::{Node, Order};
pub use content::Registry;
pub use definitions::{Behaviour, ContentError, Sources};
pub use eval::{Amount, Situation, Targets};
pub use greenroom_diagnostics::Problem;
pub use npc::View;
pub use objects::Claim;
pub use perception::{Memory, Suspicion};
pub use protocol::{
    Address, Awareness, Bark, Choice, Control, Cue, Difficulty, Event, Gait, GameAction, Line, Mail, MemoryKind, Menu,
    Message, Metric, Motion, Occurrence, Outcome, Params, Phase, Placeholders, PlayerMetrics, Purpose, PurposeId,
    Query, Ranked, Reaction, Status, Stimulus, Tactic, TalkEnding, Threat, ThreatSource, Ticket, Travel, Weights,
};
pub use speech::{FreeTalk, Persona, TalkOutcome};
pub use state::{ActionState, Tracker};
pub use systems::director::DirectorView;
pub use task::{Action, Context};

/// What a game needs to add a kind of brain of its own, beside trees and utility.
pub mod brain {
    pub use crate::eval::Condition;
    pub use crate::protocol::NodeStatus;
    pub use crate::state::Scope;
    pub use crate::task::{Brain, BrainContext, BrainDef, BrainState, BrainView, Inquiry, Plan};
}

/// The records that say what happened, and why.
pub mod trace {
    pub use crate::base::TraceId;
    pub use crate::protocol::trace::{
        Alternative, Blocker, BlockerKind, Candidate, Detail, Factor, Latency, LlmHealth, LlmRequest, LlmStatus,
        Record, Summary, Verdict, WhyNot,
    };
}
