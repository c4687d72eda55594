//! The changes to facts and claims that an actor asks for in its turn, and that reach the world when the frame commits.

use greenroom_world::{EntityId, FactKey, Subject, Value};

/// A write to a fact, on its way to the commit.
#[derive(Debug)]
pub(crate) struct FactChange {
    pub writer: EntityId,
    pub subject: Subject,
    pub key: FactKey,
    /// The new value, as far as its writer knows.
    pub value: Value,
    /// If the write is an addition, the commit makes it again in place of storing `value`, so that the amounts of
    /// all who add to the fact in one frame count.
    pub addition: Option<Addition>,
}

/// An amount to add to a fact that is a number.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Addition {
    /// Adds the amount, and keeps the sum within the range.
    Within(f32, [f32; 2]),
    /// Adds the two numbers as they are written in decimal, so that a purse of 1 is still worth 0.1 after nine payments
    /// of 0.1.
    Decimal(f32),
}

impl Addition {
    /// The value that a fact has after this addition, if it was `old` before.
    pub fn apply_to(self, old: f32) -> Value {
        let written = |number: f32| number.to_string().parse::<f64>().unwrap_or(number.into());
        match self {
            Self::Within(amount, [low, high]) => (old + amount).max(low).min(high).into(),
            Self::Decimal(amount) => ((written(old) + written(amount)) as f32).clamp(f32::MIN, f32::MAX).into(),
        }
    }
}

/// A claim or a release of a smart object's slot, on its way to the commit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClaimChange {
    pub npc: EntityId,
    pub object: EntityId,
    pub slot: u8,
    /// `true` for a claim, and `false` for a release.
    pub takes: bool,
}
