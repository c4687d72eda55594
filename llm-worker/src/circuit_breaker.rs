//! Backing off from a server that fails, so that it is left alone for longer after each failure.

use crate::backend::Failure;
use greenroom_mind::trace::LlmHealth;
use std::time::{Duration, Instant};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// A server can ask for a longer pause, but gets no more than this.
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(300);
/// After this many failures in a row the breaker opens.
const FAILURES_TO_OPEN: u32 = 3;

/// During a pause only a waiting player's request is sent. Once the breaker is open, not even that is.
#[derive(Default)]
pub(crate) struct CircuitBreaker {
    /// How many requests have failed in a row.
    failures: u32,
    pause_end: Option<Instant>,
}

impl CircuitBreaker {
    /// The end of the pause, while there is one.
    pub fn paused_until(&self, now: Instant) -> Option<Instant> {
        self.pause_end.filter(|&end| end > now)
    }

    /// Whether no request at all may be sent.
    pub fn is_open(&self, now: Instant) -> bool {
        self.failures >= FAILURES_TO_OPEN && self.paused_until(now).is_some()
    }

    /// Takes in how a request ended, and returns the server's health.
    ///
    /// The pause doubles with each failure. It is drawn from the upper half of its range, so that several games don't
    /// all try again at the same moment.
    pub fn record(&mut self, failure: Option<&Failure>, now: Instant) -> LlmHealth {
        let Some(failure) = failure else {
            *self = Self::default();
            return LlmHealth::Healthy;
        };
        let full_pause = (FIRST_PAUSE * (1 << self.failures.min(16))).min(LONGEST_PAUSE);
        let jittered = full_pause.mul_f32(0.5 + fastrand::f32() / 2.0);
        let asked_for = failure.retry_after.unwrap_or_default().min(LONGEST_RETRY_AFTER);
        self.pause_end = Some(now + jittered.max(asked_for));
        self.failures = self.failures.saturating_add(1);
        if self.failures >= FAILURES_TO_OPEN { LlmHealth::Down } else { LlmHealth::Failing }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::FailureKind;

    #[test]
    fn the_pause_doubles_with_jitter_up_to_a_limit_and_one_success_ends_it() {
        let mut breaker = CircuitBreaker::default();
        let now = Instant::now();
        let mut failure = Failure::new(FailureKind::Busy, "");
        let mut pauses = Vec::new();
        for (earlier_failures, most) in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0].into_iter().chain([15.0; 60]).enumerate() {
            let should_be_open = earlier_failures >= 2;
            assert_eq!(breaker.record(Some(&failure), now) == LlmHealth::Down, should_be_open);
            assert_eq!(breaker.is_open(now), should_be_open);
            let pause = (breaker.paused_until(now).unwrap() - now).as_secs_f32();
            assert!((most / 2.0..=most).contains(&pause));
            pauses.push(pause);
        }
        assert!(pauses[6..].iter().any(|&pause| pause != pauses[6]) && !breaker.is_open(now + LONGEST_PAUSE));
        assert_eq!((breaker.record(None, now), breaker.paused_until(now)), (LlmHealth::Healthy, None));
        for (asked, kept) in [(40, 40), (u64::MAX, 300)] {
            failure.retry_after = Some(Duration::from_secs(asked));
            breaker.record(Some(&failure), now);
            assert_eq!(breaker.paused_until(now), Some(now + Duration::from_secs(kept)));
        }
    }
}
