//! The plain data that a game sends to a stage and receives from it. Nothing here runs a frame.

mod budget;
mod command;
mod command_info;
mod entity;
mod error;
mod frame;
mod misfit;
mod notice;
mod npc_record;
mod remote;
mod saved_npc;
mod talk;
mod text_requests;

pub use budget::{Budget, FrameStats};
pub use command::Command;
pub(crate) use command::MAX_SKIP;
pub use entity::{Entity, Npc};
pub use error::{Error, Hang, Result, file_error};
pub use frame::Frame;
pub use misfit::{Misfit, archetype_misfits};
pub use notice::{Notice, Topic};
pub use npc_record::Identity;
pub use remote::{Pose, Transfer, ZoneInput};
pub use saved_npc::SavedNpc;
pub use talk::{Talk, TalkView};
pub use text_requests::{LinesWanted, NudgeWanted, ReplyId, ReplyWanted};

pub(crate) use budget::BudgetLimit;
pub(crate) use command_info::{Immediate, Lifecycle, NameChange, NamedKind, Requirement};
pub(crate) use entity::{Placement, SNAP_DISTANCE};
pub(crate) use frame::FramePool;
pub(crate) use npc_record::{AcquaintanceRecord, BodyRecord, FactsRecord, NpcRecord, facts_record};
pub use remote::MirroredClaim;
pub(crate) use remote::{FactRecord, TransferContent, ZoneChange};
