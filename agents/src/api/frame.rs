//! The result of one step, and the pool that recycles its buffers.

use super::budget::FrameStats;
use crate::buffers::RecyclePool;
use greenroom_mind::{Event, Motion};
use serde::{Deserialize, Serialize};
use std::mem;
use std::sync::{Arc, Weak};

/// What one step did. It is owned, so a loop over it can call the stage. Dropping it recycles its buffers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    pub(crate) number: u64,
    pub(crate) time: f64,
    pub(crate) dt: f32,
    pub(crate) motions: Vec<Motion>,
    pub(crate) events: Vec<Event>,
    pub(crate) stats: FrameStats,
    #[serde(skip)]
    pool: Weak<RecyclePool<Buffers>>,
}

#[derive(Debug, Default)]
struct Buffers {
    motions: Vec<Motion>,
    events: Vec<Event>,
}

impl Frame {
    /// How many frames the stage has run. Each sub-step of a long `dt` counts.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Simulated time. Seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// How much time was simulated: the `dt` that was asked for, up to 1 second, or this step's share of a skip.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The NPCs that moved, turned or stopped, each once, in id order.
    pub fn motions(&self) -> &[Motion] {
        &self.motions
    }

    /// What happened. The order is deterministic.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many NPCs thought and how many were put off, and how long it all took.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// Keeps only the last motion of each NPC, after several sub-steps.
    pub(crate) fn merge_motions(&mut self) {
        self.motions.reverse();
        self.motions.sort_by_key(|motion| motion.npc);
        self.motions.dedup_by_key(|motion| motion.npc);
    }
}

impl Drop for Frame {
    fn drop(&mut self) {
        if let Some(pool) = self.pool.upgrade() {
            self.motions.clear();
            self.events.clear();
            pool.give_back(Buffers { motions: mem::take(&mut self.motions), events: mem::take(&mut self.events) });
        }
    }
}

/// Hands out empty frames, which reuse the buffers of frames that the game has dropped.
pub(crate) struct FramePool(Arc<RecyclePool<Buffers>>);

impl FramePool {
    pub fn new() -> Self {
        Self(RecyclePool::new(4))
    }

    pub fn take(&self) -> Frame {
        let Buffers { motions, events } = self.0.take();
        let pool = Arc::downgrade(&self.0);
        Frame { number: 0, time: 0.0, dt: 0.0, motions, events, stats: FrameStats::default(), pool }
    }
}
