//! All that one NPC keeps between ticks, apart from its running task. Conditions read this, and actions change it.

mod engagement;
mod faults;
mod npc_state;
mod progress;
mod save;
mod settings;
mod task_state;
mod tickets;

pub(crate) use engagement::Engagement;
pub(crate) use faults::Faults;
pub(crate) use npc_state::NpcState;
pub(crate) use progress::Progress;
pub use progress::{ActionState, Scope, Tracker};
pub(crate) use settings::NpcSettings;
pub(crate) use task_state::{Assignment, TaskState};
pub(crate) use tickets::OpenTicket;
