//! Runs actions and brains.
//!
//! A [`Plan`] is what content or an order says to do, and a [`Task`] is one NPC's run of a plan. A task runs either an [`Action`], or a
//! [`Brain`] that starts further tasks. Both act on the NPC through a [`Context`].

mod action;
mod brain;
mod brain_context;
mod brain_def;
mod brain_view;
mod checks;
mod children;
mod context;
mod erased_action;
mod erased_brain;
mod game_action;
mod inquiry;
mod lost_action;
mod plan;
mod registry;
mod running;

pub use action::Action;
pub use brain::{Brain, BrainState};
pub use brain_context::BrainContext;
pub use brain_def::BrainDef;
pub use brain_view::BrainView;
pub(crate) use brain_view::TaskOutline;
pub use context::Context;
pub(crate) use erased_action::{ClosureAction, DynAction, erase};
pub(crate) use game_action::GameActionCall;
pub(crate) use inquiry::Findings;
pub use inquiry::Inquiry;
pub use plan::Plan;
pub(crate) use plan::{NamedTree, PurposeEnding, PurposePlan};
pub(crate) use registry::{ActionRegistry, BrainLoader, Handler};
pub(crate) use running::Task;
