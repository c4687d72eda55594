//! The memory that a mind's next tick will read.
//!
//! Thousands of minds don't fit in a processor's cache, so a tick would spend much of its time waiting for memory.
//! Whoever ticks them in turn can have the next one's fetched meanwhile.

use super::Mind;
use greenroom_world::Snapshot;
use std::ops::Range;

/// A cache line. Bytes.
const LINE: usize = 64;

/// Addresses, which are only ever given to the processor as hints. Stale ones do no harm.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Haunts([Range<usize>; 5]);

impl Haunts {
    /// Where a value lies.
    #[inline]
    pub fn of<T: ?Sized>(value: &T) -> Range<usize> {
        let start = std::ptr::from_ref(value).addr();
        start..start + size_of_val(value)
    }

    /// Starts a stretch of memory on its way to the cache.
    #[inline]
    pub fn fetch(span: &Range<usize>) {
        /// Past this, the processor has seen the pattern for itself.
        const MOST: usize = 32 * LINE;
        let (mut line, end) = (span.start & !(LINE - 1), span.end.min(span.start + MOST));
        while line < end {
            branches::prefetch_read_data::<u8, 0>(std::ptr::without_provenance(line));
            line += LINE;
        }
    }

    #[inline]
    pub fn prefetch(&self) {
        self.0.iter().for_each(Self::fetch);
    }
}

impl Mind {
    /// After a tick, with the time from which the next is due.
    #[doc(hidden)]
    #[inline]
    pub fn haunts(&self, world: &Snapshot, wake_at: f64) -> Haunts {
        let (senses, walker) = (&self.state.senses, self.state.legs.walker());
        let will_look = senses.wake_at() <= wake_at.max(world.time()) + f64::from(world.dt());
        let mesh = || world.terrain().navmesh_for(world.body(self.me.id).map_or(0.0, |body| body.size.radius));
        let [polygon, corners] = walker.map(|walker| mesh().haunts(walker.at())).unwrap_or_default();
        let memories = if will_look { Haunts::of(&*senses.memories) } else { 0..0 };
        Haunts([Haunts::of(self), Haunts::of(&*senses.suspicions), memories, polygon, corners])
    }
}
