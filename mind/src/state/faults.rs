//! The panics that an NPC has had of late.

/// Counts an NPC's recent panics, so that one that keeps panicking can be parked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Faults {
    /// The message of a fault that has yet to be handled.
    pub pending: Option<String>,
    /// How many faults there have been since `first_strike`.
    pub strikes: u32,
    /// The frame of the first fault in the current count.
    pub first_strike: u64,
    /// Whether the NPC has had too many faults, and no longer ticks.
    pub parked: bool,
}

impl Faults {
    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }
}
