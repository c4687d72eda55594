//! The fast half of an NPC: a pose that answers a threat at once, with no search and no allocation.

mod aim;
mod save;
mod state;
mod variant;

pub(crate) use aim::Aim;
pub(crate) use state::Reflexes;
pub(crate) use variant::{ReflexSettings, Variant, VariantDef};
