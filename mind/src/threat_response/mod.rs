//! What an NPC knows and feels about a threat. The `tactics` layer reads this to choose how the NPC copes.

mod cover;
mod nudges;
mod save;
mod settings;
mod state;

pub(crate) use cover::Cover;
pub(crate) use settings::{ResponseSettings, TacticDef, TacticSetDef};
pub(crate) use state::{Alarm, ThreatInputs, ThreatResponse};
