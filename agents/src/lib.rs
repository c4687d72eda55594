//! When and where minds run. There are no game rules here.
//!
//! A [`Stage`] gives each NPC an actor, takes [`Command`]s from any thread, and turns `dt` into a
//! [`Frame`]. It can be traced, saved and replayed, and [`Plugin`]s run beside it.

// The modules are layers: each group imports only from the groups above it.

// Helpers: reusable buffers, the wall clock, and the encoding of stored files.
mod buffers;
mod clock;
mod msgpack;

// The plain data that a game sends and receives.
mod api;

// The loaded content, and the structs that stored files hold.
mod content;
mod records;

// The trace, and the samples for the inspector.
pub mod trace;

// The parts that a frame drives: actors, conversations, and the text that an LLM writes.
mod conversation;
mod generated_text;
mod scheduler;

// The frame itself: the command queue, publish, commit and the budget.
mod sim;

// Saves, checkpoints and recordings.
mod persist;

// What a game holds: `Stage`, `Handle` and the builder.
mod stage;

// Optional additions to a stage: plug-ins, the console, hot reloading and the inspector's controls.
mod debug;
mod plugins;

#[doc(hidden)]
pub mod internal;

pub use api::{
    Budget, Command, Entity, Error, Frame, FrameStats, Hang, LinesWanted, Misfit, Notice, Npc, NudgeWanted, ReplyId,
    ReplyWanted, Result, SavedNpc, Talk, TalkView, Topic, ZoneInput,
};
pub use content::Content;
pub use debug::Watcher;
pub use greenroom_mind::Event;
pub use persist::{Checkpoint, Recording, Save};
pub use plugins::Plugin;
pub use scheduler::Reactions;
pub use stage::{Handle, Replay, Rewinder, Stage, StageBuilder};
