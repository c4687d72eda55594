//! The heartbeat, through which the watchdog sees which NPC and which action a worker is running.

use greenroom_world::{EntityId, FactKey};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The value of `Heartbeat::npc` while the running code is no NPC's.
const NOBODY: u64 = u64::MAX;

/// Shows another thread whose code is running, so that a hang can be named. Only one thread at a time writes to it.
#[derive(Debug, Default)]
#[repr(align(64))]
pub struct Heartbeat {
    /// A counter that advances on entering and on leaving an actor's code, so it is odd while that code runs.
    beat: AtomicU64,
    /// The running NPC's index in the high half and its generation in the low half, or [`NOBODY`].
    npc: AtomicU64,
    /// The hash of the running action's name, or 0 outside an action.
    action: AtomicU64,
}

impl Heartbeat {
    /// Marks the start of a call into an actor's code. `npc` is `None` when the actor isn't an NPC.
    #[inline]
    pub fn enter(&self, npc: Option<EntityId>) {
        self.npc.store(npc.map_or(NOBODY, |id| (id.index() as u64) << 32 | u64::from(id.generation())), Relaxed);
        self.action.store(0, Relaxed);
        self.beat.store(self.beat.load(Relaxed).wrapping_add(1) | 1, Relaxed);
    }

    /// Marks the end of the call that [`enter`](Self::enter) began.
    #[inline]
    pub fn leave(&self) {
        self.beat.store(self.beat.load(Relaxed).wrapping_add(1) & !1, Relaxed);
    }

    /// A number that differs for each call into an actor's code, or `None` between calls.
    pub fn beat(&self) -> Option<u64> {
        Some(self.beat.load(Relaxed)).filter(|beat| beat % 2 == 1)
    }

    /// The NPC whose code was entered last, if it was an NPC's.
    pub fn npc(&self) -> Option<EntityId> {
        match self.npc.load(Relaxed) {
            NOBODY => None,
            bits => Some(EntityId::new((bits >> 32) as u32, bits as u32)),
        }
    }

    /// Whether the action with this name is running. Only a hash is kept, so a reader has to try each name.
    pub(crate) fn is_in(&self, action: &str) -> bool {
        self.action.load(Relaxed) == FactKey::new(action).bits()
    }

    /// Sets the action that is running, by the hash of its name.
    #[inline]
    pub(crate) fn set_running_action(&self, action: Option<FactKey>) {
        self.action.store(action.map_or(0, FactKey::bits), Relaxed);
    }
}
