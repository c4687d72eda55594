use crate::score::Consideration;
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

/// How many straight pieces a curve is drawn with.
const PIECES: u8 = 24;

/// One definition in the content.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exhibit {
    pub section: Name,
    pub name: Name,
    pub text: String,
    /// Each with its category.
    pub tags: Vec<(Name, Name)>,
    pub curves: Vec<Curve>,
}

/// A consideration's response across its range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// `set/action`, or a purpose's address.
    pub of: Name,
    pub input: Name,
    pub range: [f32; 2],
    pub values: Vec<f32>,
}

impl Curve {
    pub(crate) fn of(owner: Name, consideration: &Consideration) -> Self {
        let range @ [low, high] = consideration.range();
        let at = |piece: u8| consideration.respond(low + (high - low) * f32::from(piece) / f32::from(PIECES));
        // A curve may be the game's own code.
        let values = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| (0..=PIECES).map(at).collect()));
        Self { of: owner, input: consideration.name().clone(), range, values: values.unwrap_or_default() }
    }
}
