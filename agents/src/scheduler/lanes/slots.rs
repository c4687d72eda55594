//! A lane's slots, with their due times side by side so that a frame reads only the slots that have work.

use super::slot::Slot;
use greenroom_mind::internal::{Due, IDS_IN_STEP};
use greenroom_world::EntityId;

/// How many NPCs a lane holds. It is small enough that two hundred NPCs keep four threads busy, and that one bit for
/// each fits a `u64`.
pub(crate) const LANE_SIZE: usize = 64;
const _: () = assert!(LANE_SIZE == IDS_IN_STEP, "the dormant NPCs of one lane must share their ticks");

/// An entity's bit in its lane's masks.
pub(crate) fn slot_bit(id: EntityId) -> u64 {
    1 << (id.index() % LANE_SIZE)
}

/// A lane's NPCs, with copies of their times. Most far NPCs have nothing due in most frames, and their slots then stay
/// unread.
pub(super) struct Slots {
    slots: Vec<Option<Slot>>,
    wake_at: [f64; LANE_SIZE],
    rests_until: [f64; LANE_SIZE],
    /// The time by which `ready` is worked out.
    now: f64,
    /// A bit for each NPC that has a tick due.
    pub ready: u64,
    /// A bit for each NPC that isn't dormant.
    pub active: u64,
}

impl Default for Slots {
    fn default() -> Self {
        let slots = std::iter::repeat_with(|| None).take(LANE_SIZE).collect();
        let never = [f64::INFINITY; LANE_SIZE];
        Self { slots, wake_at: never, rests_until: never, now: 0.0, ready: 0, active: 0 }
    }
}

impl Slots {
    pub fn insert(&mut self, slot: Slot) {
        let at = slot.id.index() % LANE_SIZE;
        self.slots[at] = Some(slot);
        self.copy_times(at);
    }

    pub fn remove(&mut self, id: EntityId) -> Option<Slot> {
        let slot = self.slots[id.index() % LANE_SIZE].take_if(|slot| slot.id == id);
        self.copy_times(id.index() % LANE_SIZE);
        slot
    }

    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.slots.iter().flatten().map(|slot| slot.id)
    }

    /// Works on the slot at an index, if an NPC is in it.
    #[inline]
    pub fn at<R>(&mut self, at: usize, work: impl FnOnce(&mut Slot) -> R) -> Option<R> {
        let result = self.slots[at].as_mut().map(work);
        self.copy_times(at);
        result
    }

    pub fn peek(&self, at: usize) -> Option<&Slot> {
        self.slots.get(at)?.as_ref()
    }

    /// Works on an NPC's slot, if that NPC is here.
    pub fn with<R>(&mut self, id: EntityId, work: impl FnOnce(&mut Slot) -> R) -> Option<R> {
        self.at(id.index() % LANE_SIZE, |slot| (slot.id == id).then(|| work(slot))).flatten()
    }

    /// Sets the time that [`ready`](Self::ready) goes by.
    pub fn set_time(&mut self, now: f64) {
        self.now = now;
        self.ready = passed(&self.wake_at, now);
    }

    /// The time from which the lane has to run. One that has an active NPC runs in every frame, since a threat may reach it.
    pub fn wake_at(&self) -> f64 {
        if self.active == 0 { self.wake_at.into_iter().fold(f64::INFINITY, f64::min) } else { f64::NEG_INFINITY }
    }

    /// The NPCs whose detail level allows a decision at this time.
    pub fn rested(&self, now: f64) -> impl Iterator<Item = (EntityId, Due)> {
        let mut left = if self.active == 0 { 0 } else { passed(&self.rests_until, now) };
        std::iter::from_fn(move || {
            let slot = self.first(left)?;
            left &= left - 1;
            Some((slot.id, slot.due))
        })
    }

    /// Prefetches for the first of the NPCs whose bits are set, and prepares to do so for the second.
    #[inline]
    pub fn prefetch(&self, bits: u64) {
        if let Some(slot) = self.first(bits & bits.wrapping_sub(1)) {
            slot.prefetch_host();
        }
        if let Some(slot) = self.first(bits) {
            slot.prefetch();
        }
    }

    #[inline]
    fn first(&self, bits: u64) -> Option<&Slot> {
        self.slots.get(bits.trailing_zeros() as usize)?.as_ref()
    }

    #[inline]
    fn copy_times(&mut self, at: usize) {
        let due = self.slots[at].as_ref().map(|slot| slot.due);
        self.wake_at[at] = due.map_or(f64::INFINITY, |due| due.wake_at);
        self.rests_until[at] = due.map_or(f64::INFINITY, |due| due.rests_until);
        let is_ready = self.wake_at[at] <= self.now;
        self.ready = self.ready & !(1 << at) | u64::from(is_ready) << at;
        self.active = self.active & !(1 << at) | u64::from(due.is_some_and(|due| !due.is_dormant)) << at;
    }
}

/// A bit for each time that has come.
fn passed(times: &[f64; LANE_SIZE], now: f64) -> u64 {
    times.iter().rev().fold(0, |bits, &time| bits << 1 | u64::from(time <= now))
}
