//! The tactics with which a frightened NPC copes, and their weights.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A way to cope with a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", schemars(transform = crate::base::schema::list_variants))]
pub enum Tactic {
    /// Stand still and face the threat.
    Comply,
    /// Run from the threat.
    Flee,
    /// Come out of cover far enough to see the threat.
    Peek,
    /// Put a wall between the NPC and the threat.
    SeekCover,
    /// One of the `own` tactics of the NPC's set, by its place in the order of their names.
    #[cfg_attr(feature = "schema", schemars(skip))]
    Own(u8),
}

impl Tactic {
    pub(crate) const ALL: [Self; 4] = [Self::Comply, Self::Flee, Self::Peek, Self::SeekCover];

    /// The tactic's name as content spells it.
    pub fn key(self) -> &'static str {
        self.index().map_or("own", |index| ["comply", "flee", "peek", "seek_cover"][index])
    }

    /// The place of a standard tactic in [`ALL`](Self::ALL).
    pub(crate) fn index(self) -> Option<usize> {
        Self::ALL.iter().position(|standard| *standard == self)
    }
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.key().replace('_', " "))
    }
}

/// How much each [`Tactic`] appeals, from 0 to 1. All are 0 while the NPC is calm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    comply: f32,
    flee: f32,
    peek: f32,
    seek_cover: f32,
}

impl Weights {
    pub(crate) fn from_fn(weight: impl FnMut(Tactic) -> f32) -> Self {
        let [comply, flee, peek, seek_cover] = Tactic::ALL.map(weight);
        Self { comply, flee, peek, seek_cover }
    }

    /// One tactic's weight.
    pub fn get(&self, tactic: Tactic) -> f32 {
        tactic.index().map_or(0.0, |index| [self.comply, self.flee, self.peek, self.seek_cover][index])
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Tactic::ALL.map(|tactic| format!("{tactic} {:.2}", self.get(tactic))).join(", "))
    }
}
