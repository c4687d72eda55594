//! Small types that every other layer uses: ids, values, time and the game's own data. This layer imports no other.
//!
//! `entry` has what a blackboard holds, `target` has what an action is done to and how content names that, and `detail_levels`
//! has the levels of detail.

mod address_range;
mod box_pool;
mod detail_levels;
mod entry;
mod entry_kind;
mod facing;
mod heartbeat;
mod lazy_part;
mod literal;
mod look_up;
mod panic;
mod payload;
mod payload_ids;
#[cfg(feature = "schema")]
pub(crate) mod schema;
mod standard_entry;
mod system_id;
mod target;
mod time;
mod trace_id;

pub use address_range::address_range;
pub(crate) use box_pool::BoxPools;
pub(crate) use detail_levels::{DetailDef, DetailLevel};
pub use entry::{Datum, Entry, Key, Storable};
pub use entry_kind::EntryKind;
pub(crate) use facing::{is_facing, turned};
pub use heartbeat::Heartbeat;
pub(crate) use lazy_part::{LazilyBuilt, LazyPart};
pub(crate) use literal::Literal;
pub(crate) use look_up::look_up;
pub use panic::panic_message;
pub use payload::{Payload, PayloadError};
pub(crate) use standard_entry::StandardEntry;
pub use standard_entry::{AgentState, keys};
pub use system_id::SystemId;
pub use target::{Reference, Target};
pub use time::IDS_IN_STEP;
pub(crate) use time::{NEVER, TIME_EPSILON, next_shared_beat, periods_passed};
pub use trace_id::TraceId;
