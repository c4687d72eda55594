//! The memory that a mind's next tick will read.
//!
//! Thousands of minds don't fit in a processor's cache, so a tick would spend much of its time waiting for memory.
//! Whoever ticks them in turn can have the next one's fetched meanwhile.

use super::mind::Mind;
use crate::base::address_range;
use greenroom_world::Snapshot;
use greenroom_world::internal::NavMeshInternals;
use std::ops::Range;

/// The size of a cache line. Bytes.
const CACHE_LINE: usize = 64;

/// The address ranges that a mind's next tick will read. They are only ever hints to the processor, so stale ones do no
/// harm.
#[derive(Clone, Debug, Default)]
pub struct PrefetchHints([Range<usize>; 7]);

impl PrefetchHints {
    /// Starts a stretch of memory on its way to the cache.
    #[inline]
    pub fn fetch(span: &Range<usize>) {
        /// Past this, the processor has seen the pattern for itself.
        const MAX_BYTES: usize = 32 * CACHE_LINE;
        let mut line = span.start & !(CACHE_LINE - 1);
        let end = span.end.min(span.start + MAX_BYTES);
        while line < end {
            branches::prefetch_read_data::<u8, 0>(std::ptr::without_provenance(line));
            line += CACHE_LINE;
        }
    }

    /// Starts all the hinted memory on its way to the cache.
    #[inline]
    pub fn prefetch(&self) {
        for span in &self.0 {
            Self::fetch(span);
        }
    }
}

impl Mind {
    /// Starts loading what a dormant NPC's tick reads beside the mind itself, which should be on its way already.
    #[inline]
    pub fn prefetch_dormant(&self) {
        if let Some(dormant) = &self.state.locomotion.dormant {
            PrefetchHints::fetch(&address_range(&**dormant));
        }
        PrefetchHints::fetch(&self.arbiter.task_memory());
    }

    /// The memory that the next tick will read. Call it after a tick, with the time from which the next is due.
    #[inline]
    pub fn prefetch_hints(&self, world: &Snapshot, wake_at: f64) -> PrefetchHints {
        let next_tick = wake_at.max(world.time()) + f64::from(world.dt());
        let task = if self.arbiter.think_at(&self.state) <= next_tick { self.arbiter.task_memory() } else { 0..0 };
        let Some(body) = self.has_body.then(|| world.body(self.me.id)).flatten() else {
            let front = address_range(self).start..address_range(&self.state.locomotion.dormant).end;
            return PrefetchHints([front, task, self.arbiter.child_memory(), 0..0, 0..0, 0..0, 0..0]);
        };
        let perception = &self.state.perception;
        let will_look = perception.wake_at() <= next_tick;
        let will_remember = will_look && !perception.is_quick_look(body, perception.wake_at());
        let suspicions = if will_look { address_range(&*perception.suspicions) } else { 0..0 };
        let memories = if will_remember { address_range(&*perception.memories) } else { 0..0 };
        let mesh = || world.terrain().navmesh_for(body.size.radius);
        let walker = self.state.locomotion.walker();
        let [polygon, corners] = walker.map(|walker| mesh().prefetch_hints(walker.at())).unwrap_or_default();
        let request = self.state.locomotion.request_memory();
        let front = address_range(self).start..address_range(&self.state.speech).start;
        PrefetchHints([front, task, request, suspicions, memories, polygon, corners])
    }
}
