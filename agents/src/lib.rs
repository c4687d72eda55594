//! When and where minds run. There are no game rules here.
//!
//! A [`Stage`] gives each NPC an actor, takes [`Command`]s from any thread, and turns `dt` into a
//! [`Frame`]. It can be traced, saved and replayed, and [`Plugin`]s run beside it.

mod backlog;
mod budget;
mod command;
mod console;
mod content;
mod engine;
mod error;
#[doc(hidden)]
pub mod film;
mod frame;
mod handle;
mod intake;
mod lanes;
mod offices;
mod plugin;
mod reactions;
mod records;
mod shared;
mod stage;
mod stored;
mod talks;
pub mod trace;
mod voices;
mod watch;
mod watchdog;

pub use budget::{Budget, FrameStats};
pub use command::{Command, Entity, Npc, Talk};
pub use content::Content;
pub use engine::Checkpoint;
pub use error::{Error, Result};
pub use frame::Frame;
pub use greenroom_mind::Event;
pub use handle::Handle;
pub use plugin::{Notice, Plugin, Topic};
pub use reactions::Reactions;
pub use stage::{Replay, Stage, StageBuilder};
pub use stored::{Misfit, Recording, Save, SavedNpc};
pub use talks::TalkView;
pub use voices::{LinesWanted, NudgeWanted, ReplyId, ReplyWanted};
pub use watch::Watcher;
pub use watchdog::Hang;
