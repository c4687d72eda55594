//! How an NPC holds its body in and round cover.

use super::Size;
use serde::{Deserialize, Serialize};

/// How far leaning moves the eyes to one side. Metres.
const LEAN: f32 = 0.7;

/// How an NPC holds its body. That moves its eyes, and what others can see of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stance {
    /// It is upright.
    #[default]
    Standing,
    /// It is as low as [`Size::CROUCHING`] is beside [`Size::STANDING`].
    Crouching,
    /// Its head is 0.7 m to its own left.
    LeaningLeft,
    /// Its head is 0.7 m to its own right.
    LeaningRight,
}

impl Stance {
    /// How tall a body of this size is in the stance. Metres.
    pub fn height(self, size: Size) -> f32 {
        if self == Self::Crouching {
            size.height * (Size::CROUCHING.height / Size::STANDING.height)
        } else {
            size.height
        }
    }

    /// How high its eyes are. Metres.
    pub fn eye_height(self, size: Size) -> f32 {
        let share = Size::CROUCHING.eye_height / Size::STANDING.eye_height;
        if self == Self::Crouching { size.eye_height * share } else { size.eye_height }
    }

    /// How far to the body's left its eyes are. Metres.
    pub(crate) fn lean(self) -> f32 {
        match self {
            Self::LeaningLeft => LEAN,
            Self::LeaningRight => -LEAN,
            Self::Standing | Self::Crouching => 0.0,
        }
    }
}
