//! One NPC's whole mind: its archetype, its parts, and the order in which they run.
//!
//! Start with `tick.rs`, which is one frame, and `threat.rs`, which is the way from a threat to a reflex.

mod arbiter;
mod archetype;
mod archetype_def;
mod attention;
mod border;
mod conversation;
mod debug_info;
mod dormancy;
mod fault;
mod inbox;
mod mind;
mod news;
mod orders;
mod prefetch;
mod save;
mod threat;
mod tick;
mod travel;
mod view;
mod why_not;

pub(crate) use archetype::Archetype;
pub(crate) use archetype_def::ArchetypeDef;
pub use dormancy::may_become_dormant;
pub use mind::{Due, Mind};
pub use prefetch::PrefetchHints;
pub use save::ExactMind;
pub use view::View;
pub use why_not::test_without_mind;
