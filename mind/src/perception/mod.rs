//! Perception: sight, other stimuli, and the memories that they leave.

mod enemy;
mod look;
mod memory;
mod save;
mod settings;
mod state;
mod stimulus;
mod suspicion;

pub use memory::Memory;
pub(crate) use settings::{Hearing, MemorySettings, PerceptionSettings, Sight, SightDef};
pub(crate) use state::Perception;
pub(crate) use stimulus::StimulusKind;
pub use suspicion::Suspicion;
