//! The only code in this crate that reads the wall clock.
//!
//! The clock serves measurements: latencies, a step's duration, the trace's timestamps and a budget in milliseconds. In
//! a browser the standard library's clock panics, so a stand-in takes its place there. A stage then runs as usual, but
//! those measurements mean nothing, and a budget in milliseconds sets no limit.

use std::time::Duration;

/// A moment on a clock that never goes back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timestamp {
    nanos: u64,
}

impl Timestamp {
    pub fn now() -> Self {
        Self { nanos: source::nanos() }
    }

    pub fn elapsed(self) -> Duration {
        Self::now().since(self)
    }

    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_nanos(self.nanos.saturating_sub(earlier.nanos))
    }
}

/// A function that counts nanoseconds, with which minds time their thinking. `None` where there is no real clock.
pub(crate) fn nanosecond_clock() -> Option<fn() -> u64> {
    if source::IS_REAL { Some(source::nanos) } else { None }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod source {
    use std::sync::LazyLock;
    use std::time::Instant;

    pub const IS_REAL: bool = true;

    pub fn nanos() -> u64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_nanos() as u64
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod source {
    use std::sync::atomic::{AtomicU64, Ordering};

    pub const IS_REAL: bool = false;

    /// Each reading is a microsecond later than the last, because the trace tells by their timestamps which records a
    /// restore has undone.
    pub fn nanos() -> u64 {
        static NANOS: AtomicU64 = AtomicU64::new(0);
        NANOS.fetch_add(1000, Ordering::Relaxed)
    }
}
