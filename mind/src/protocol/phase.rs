//! The phases of the director's cycle.

use greenroom_world::UnknownName;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// Where the director is in its cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", schemars(transform = crate::base::schema::list_variants))]
pub enum Phase {
    /// The pressure rises.
    #[default]
    BuildUp,
    /// The pressure holds.
    Peak,
    /// The pressure falls.
    Relax,
    /// The director is between two other phases. In measured pacing, it waits for a peak's stress to fade.
    Transition,
}

impl Phase {
    const ALL: [Self; 4] = [Self::BuildUp, Self::Peak, Self::Relax, Self::Transition];

    pub(crate) fn name(self) -> &'static str {
        ["build_up", "peak", "relax", "transition"][self as usize]
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes `build_up` or `BuildUp` alike.
impl FromStr for Phase {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let letters = |text: &str| text.to_lowercase().replace(['_', '-'], "");
        let found = Self::ALL.into_iter().find(|phase| letters(phase.name()) == letters(text));
        found.ok_or_else(|| UnknownName::new("phase", text, Self::ALL.map(Self::name)))
    }
}
