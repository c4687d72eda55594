use greenroom_world::{EntityId, FactKey};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const NOBODY: u64 = u64::MAX;

/// Shows another thread whose code is running, so that a hang can be named. Only one thread at a time writes to it.
#[derive(Debug, Default)]
#[repr(align(64))]
#[doc(hidden)]
pub struct Beacon {
    /// It is odd while code runs.
    beat: AtomicU64,
    npc: AtomicU64,
    action: AtomicU64,
}

impl Beacon {
    #[inline]
    pub fn enter(&self, npc: Option<EntityId>) {
        self.npc.store(npc.map_or(NOBODY, |id| (id.index() as u64) << 32 | u64::from(id.generation())), Relaxed);
        self.action.store(0, Relaxed);
        self.beat.store(self.beat.load(Relaxed).wrapping_add(1) | 1, Relaxed);
    }

    #[inline]
    pub fn leave(&self) {
        self.beat.store(self.beat.load(Relaxed).wrapping_add(1) & !1, Relaxed);
    }

    /// While code runs, a number that differs for each call into it.
    pub fn beat(&self) -> Option<u64> {
        Some(self.beat.load(Relaxed)).filter(|beat| beat % 2 == 1)
    }

    pub fn npc(&self) -> Option<EntityId> {
        Some(self.npc.load(Relaxed))
            .filter(|bits| *bits != NOBODY)
            .map(|bits| EntityId::new((bits >> 32) as u32, bits as u32))
    }

    pub(crate) fn is_in(&self, action: &str) -> bool {
        self.action.load(Relaxed) == FactKey::new(action).bits()
    }

    #[inline]
    pub(crate) fn show_action(&self, action: Option<FactKey>) {
        self.action.store(action.map_or(0, FactKey::bits), Relaxed);
    }
}
