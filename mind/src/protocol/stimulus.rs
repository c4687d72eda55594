//! Sounds, blows and whatever else is perceived other than by sight.

use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// Something to perceive other than by sight: a sound, a blow, a smell.
///
/// Sent to a sphere, it weakens evenly from the centre to nothing at the rim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stimulus {
    /// One of the content's kinds. `sound`, `gunshot` and `damage` are standard.
    pub kind: Name,
    /// Who made the stimulus.
    pub source: Option<EntityId>,
    /// How strong the stimulus is where it was made. 0 or more, and usually up to 1.
    pub strength: f32,
}

impl Stimulus {
    /// A stimulus of strength 1 from nobody in particular.
    pub fn new(kind: impl Into<Name>) -> Self {
        Self { kind: kind.into(), source: None, strength: 1.0 }
    }

    /// Says who made it.
    #[must_use]
    pub fn from(self, source: EntityId) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Says how strong it is.
    #[must_use]
    pub fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }
}
