//! Leaving a failing server alone.

use crate::Failure;
use greenroom_mind::trace::LlmHealth;
use std::time::{Duration, Instant};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// However long a server asks for.
const LONGEST_ASKED: Duration = Duration::from_secs(300);
/// After this many failures in a row, not even a waiting player's request is sent until the pause is over.
const TRIPS_AT: u32 = 3;

#[derive(Default)]
pub(crate) struct Breaker {
    failures: u32,
    until: Option<Instant>,
}

impl Breaker {
    /// The end of the pause, while there is one.
    pub fn paused_until(&self, now: Instant) -> Option<Instant> {
        self.until.filter(|&until| until > now)
    }

    pub fn is_open(&self, now: Instant) -> bool {
        self.failures >= TRIPS_AT && self.paused_until(now).is_some()
    }

    /// Takes in how a request ended. The pause doubles, and is drawn from its upper half so that games don't knock in step.
    pub fn note(&mut self, failure: Option<&Failure>, now: Instant) -> LlmHealth {
        let Some(failure) = failure else {
            *self = Self::default();
            return LlmHealth::Healthy;
        };
        let pause =
            (FIRST_PAUSE * (1 << self.failures.min(16))).min(LONGEST_PAUSE).mul_f32(0.5 + fastrand::f32() / 2.0);
        self.until = Some(now + pause.max(failure.retry_after.unwrap_or_default().min(LONGEST_ASKED)));
        self.failures = self.failures.saturating_add(1);
        if self.failures >= TRIPS_AT { LlmHealth::Down } else { LlmHealth::Failing }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_doubles_with_jitter_up_to_a_limit_and_one_success_ends_it() {
        let (mut breaker, now, mut failure) =
            (Breaker::default(), Instant::now(), Failure::new(crate::FailureKind::Busy, ""));
        let mut pauses = Vec::new();
        for (at, most) in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0].into_iter().chain([15.0; 60]).enumerate() {
            assert_eq!(
                (breaker.note(Some(&failure), now) == LlmHealth::Down, breaker.is_open(now)),
                (at >= 2, at >= 2)
            );
            assert!(
                (most / 2.0..=most).contains(pauses.push_mut((breaker.paused_until(now).unwrap() - now).as_secs_f32()))
            );
        }
        assert!(pauses[6..].iter().any(|&pause| pause != pauses[6]) && !breaker.is_open(now + LONGEST_PAUSE));
        assert_eq!((breaker.note(None, now), breaker.paused_until(now)), (LlmHealth::Healthy, None));
        for (asked, kept) in [(40, 40), (u64::MAX, 300)] {
            failure.retry_after = Some(Duration::from_secs(asked));
            breaker.note(Some(&failure), now);
            assert_eq!(breaker.paused_until(now), Some(now + Duration::from_secs(kept)));
        }
    }
}
