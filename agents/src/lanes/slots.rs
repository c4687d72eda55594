use super::{LANE_SIZE, slot::Slot};
use greenroom_mind::Due;
use greenroom_world::EntityId;

/// A lane's NPCs, with copies of their times. Most far NPCs have nothing due in most frames, and their slots then stay unread.
pub(super) struct Slots {
    slots: Vec<Option<Slot>>,
    wake_at: [f64; LANE_SIZE],
    rests_until: [f64; LANE_SIZE],
    now: f64,
    /// A bit for each NPC that has a tick due.
    pub ringing: u64,
}

impl Default for Slots {
    fn default() -> Self {
        let (slots, never) = (std::iter::repeat_with(|| None).take(LANE_SIZE).collect(), [f64::INFINITY; LANE_SIZE]);
        Self { slots, wake_at: never, rests_until: never, now: 0.0, ringing: 0 }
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

    #[inline]
    pub fn at<R>(&mut self, at: usize, work: impl FnOnce(&mut Slot) -> R) -> Option<R> {
        let result = self.slots[at].as_mut().map(work);
        self.copy_times(at);
        result
    }

    pub fn peek(&self, at: usize) -> Option<&Slot> {
        self.slots.get(at)?.as_ref()
    }

    pub fn with<R>(&mut self, id: EntityId, work: impl FnOnce(&mut Slot) -> R) -> Option<R> {
        self.at(id.index() % LANE_SIZE, |slot| (slot.id == id).then(|| work(slot))).flatten()
    }

    /// Sets the time that [`ringing`](Self::ringing) goes by.
    pub fn wind(&mut self, now: f64) {
        (self.now, self.ringing) = (now, passed(&self.wake_at, now));
    }

    pub fn rested(&self, now: f64) -> impl Iterator<Item = (EntityId, Due)> {
        let lefts =
            std::iter::successors(Some(passed(&self.rests_until, now)), |left| left.checked_sub(1).map(|it| it & left));
        lefts.filter_map(|left| self.first(left)).map(|slot| (slot.id, slot.due))
    }

    /// For the first of those whose bits are set.
    #[inline]
    pub fn prefetch(&self, bits: u64) {
        self.first(bits).inspect(|slot| slot.prefetch());
    }

    #[inline]
    fn first(&self, bits: u64) -> Option<&Slot> {
        self.slots.get(bits.trailing_zeros() as usize)?.as_ref()
    }

    #[inline]
    fn copy_times(&mut self, at: usize) {
        (self.wake_at[at], self.rests_until[at]) =
            self.slots[at].as_ref().map_or((f64::INFINITY, f64::INFINITY), |it| (it.due.wake_at, it.due.rests_until));
        self.ringing = self.ringing & !(1 << at) | u64::from(self.wake_at[at] <= self.now) << at;
    }
}

/// A bit for each time that has come.
fn passed(times: &[f64; LANE_SIZE], now: f64) -> u64 {
    times.iter().rev().fold(0, |bits, &time| bits << 1 | u64::from(time <= now))
}
