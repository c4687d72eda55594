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
pub struct PrefetchHints([Range<usize>; 6]);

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
        let perception = &self.state.perception;
        let walker = self.state.locomotion.walker();
        let will_look = perception.wake_at() <= wake_at.max(world.time()) + f64::from(world.dt());
        let mesh = || world.terrain().navmesh_for(world.body(self.me.id).map_or(0.0, |body| body.size.radius));
        let [polygon, corners] = walker.map(|walker| mesh().prefetch_hints(walker.at())).unwrap_or_default();
        let memories = if will_look { address_range(&*perception.memories) } else { 0..0 };
        let request = self.state.locomotion.request_memory();
        let suspicions = address_range(&*perception.suspicions);
        PrefetchHints([address_range(self), request, suspicions, memories, polygon, corners])
    }
}
