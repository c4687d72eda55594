use super::{Desk, Lane};
use greenroom_mind::Threat;
use greenroom_world::EntityId;
use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst, fence};
use std::time::Instant;

/// How many threats may wait for one lane.
const MAX_KNOCKS: usize = 4096;

/// A threat on its way to an NPC.
pub(crate) struct Knock {
    pub npc: EntityId,
    pub threat: Threat,
    pub sent_at: Instant,
}

/// A lane, and the threats that wait for whoever holds it.
pub(crate) struct Door {
    lane: Mutex<Lane>,
    knocks: Mutex<Vec<Knock>>,
    knocked: AtomicBool,
}

impl Door {
    pub fn new(lane: Lane) -> Self {
        Self { lane: Mutex::new(lane), knocks: Mutex::default(), knocked: AtomicBool::new(false) }
    }

    /// Works on the lane, with its desk laid out.
    pub fn with<R>(&self, work: impl FnOnce(&mut Lane) -> R) -> R {
        let result = self.lane.lock().at_desk(work);
        self.serve_if_idle();
        result
    }

    /// Reads the lane, which is quicker without its desk.
    pub fn peek(&self, read: impl FnOnce(&Lane)) {
        read(&self.lane.lock());
        self.serve_if_idle();
    }

    /// Never waits for the lane. Whoever holds it answers between two turns, and if nobody does, this thread.
    /// Returns whether there was room for the threat.
    pub fn knock(&self, knock: Knock) -> bool {
        let mut knocks = self.knocks.lock();
        let has_room = knocks.len() < MAX_KNOCKS;
        knocks.extend(has_room.then_some(knock));
        drop(knocks);
        self.knocked.store(true, SeqCst);
        // A mind that aims through a handle can't run another mind. The frame's commit will.
        if !Desk::is_in_use() {
            self.serve_if_idle();
        }
        has_room
    }

    #[inline]
    pub(super) fn serve(&self, lane: &mut Lane) {
        if self.knocked.load(SeqCst) && self.knocked.swap(false, SeqCst) {
            let knocks = std::mem::take(&mut *self.knocks.lock());
            knocks.into_iter().for_each(|knock| lane.answer(knock));
        }
    }

    fn serve_if_idle(&self) {
        loop {
            // One thread knocks and then tries the lock, while another unlocks and then looks for
            // a knock. The fence makes sure that at least one of them sees what the other did.
            fence(SeqCst);
            match self.knocked.load(SeqCst).then(|| self.lane.try_lock()).flatten() {
                Some(mut lane) => lane.at_desk(|lane| self.serve(lane)),
                None => return,
            }
        }
    }
}
