//! Perception: sight, other stimuli, and the beliefs that they leave.
//!
//! Start with `look.rs`, which is one look, and `stimulus.rs`, which is one sound.

mod appearance;
mod enemy;
mod explain;
mod glimpse;
mod light;
mod line_of_sight;
mod look;
mod memory;
mod noise;
mod save;
mod settings;
mod sharing;
mod shortlist;
mod sleep;
mod state;
mod stimulus;
mod suspicion;

pub(crate) use appearance::DisguiseDef;
pub(crate) use glimpse::{Observer, SightScale};
pub(crate) use light::light_on;
pub use memory::Memory;
pub(crate) use settings::{Hearing, MemorySettings, PerceptionSettings, Sharing, Sight, SightDef};
pub(crate) use state::Perception;
pub(crate) use stimulus::{StimulusKind, hear};
pub use suspicion::Suspicion;
