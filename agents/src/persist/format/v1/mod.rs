//! Format 1, and its migration into today's records. Nothing else knows of it.
//!
//! Its files held the runtime's structs as they then were. A struct here stands for one of those whose record now
//! differs, and leaves out what belongs to the exact part. The rest are read as the records themselves.
//!
//! The fields' names are those in the files, and so keep the words that the code used then.

mod mind;
mod npc;
mod recording;
mod stage;
mod systems;

pub(super) use npc::Npc;
pub(super) use recording::Recording;
pub(super) use stage::Save;
