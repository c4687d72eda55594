//! The kinds of ground.

use serde::{Deserialize, Serialize};

/// A kind of ground. A path's filter can forbid it or give it a cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Area(u8);

impl Area {
    /// How many areas there can be. Those from 3 up mean whatever the game likes, such as a locked door.
    pub const COUNT: usize = 16;
    /// Ordinary ground, which is area 0.
    pub const GROUND: Self = Self(0);
    /// Water, which is slow to wade through. It is area 1.
    pub const WATER: Self = Self(1);
    /// Ground that is crossed only when there is no other way. It is area 2.
    pub const HAZARD: Self = Self(2);

    /// The area with a number, if that is below [`COUNT`](Self::COUNT).
    pub const fn new(number: u8) -> Option<Self> {
        if (number as usize) < Self::COUNT { Some(Self(number)) } else { None }
    }

    /// Its number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Its bit in a set of flags.
    pub const fn flag(self) -> u16 {
        1 << self.0
    }
}

impl TryFrom<u8> for Area {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Self::new(number).ok_or_else(|| format!("area {number} is not below {}", Self::COUNT))
    }
}

impl From<Area> for u8 {
    fn from(area: Area) -> Self {
        area.0
    }
}
