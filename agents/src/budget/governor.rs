//! Turns milliseconds into units. It reads the wall clock, so what it comes to is recorded, and it is never saved.

/// The newest frame's share in the averages.
const SMOOTHING: f32 = 0.25;
/// The share of the budget that it aims for, which leaves room for noise.
const AIM: f32 = 0.9;
/// How much the units grow in each frame that is under the aim.
const GROWTH: f32 = 1.02;

pub(crate) struct Governor {
    millis: f32,
    thoughts: f32,
    units: f32,
}

impl Default for Governor {
    fn default() -> Self {
        Self { millis: 0.0, thoughts: 0.0, units: f32::INFINITY }
    }
}

impl Governor {
    /// `u32::MAX` when there is no call for a limit.
    pub fn units(&self) -> u32 {
        self.units as u32
    }

    /// Takes in a frame that had `thoughts` and took `millis`.
    pub fn observe(&mut self, budget: f32, millis: f32, thoughts: u32) {
        // One hitch, such as a level's first frame, says nothing of the next frame. It takes three to bind.
        let share = (2.0 * budget / millis).min(1.0);
        self.millis += (millis * share - self.millis) * SMOOTHING;
        self.thoughts += (thoughts as f32 * share - self.thoughts) * SMOOTHING;
        let fit = (self.thoughts * AIM * budget / self.millis).max(1.0);
        self.units = if self.millis > AIM * budget { fit } else { fit.max(self.units * GROWTH) };
    }
}

#[cfg(test)]
mod tests {
    use super::Governor;

    /// The time that each frame takes, when it costs 1 ms and 0.01 ms more for each thought.
    fn play(governor: &mut Governor, wanted: u32, frames: usize) -> Vec<f32> {
        let frame = |_| {
            let thoughts = wanted.min(governor.units());
            let millis = 1.0 + 0.01 * thoughts as f32;
            governor.observe(4.0, millis, thoughts);
            millis
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn an_overload_is_brought_within_the_budget_and_most_of_the_budget_is_used() {
        for wanted in [400, 2000, 50_000] {
            let times = play(&mut Governor::default(), wanted, 300);
            assert!(times[20..].iter().all(|millis| (3.2..=4.0).contains(millis)), "{wanted}: {times:?}");
        }
    }

    #[test]
    fn a_hitch_sets_no_limit_and_a_limit_lifts_once_the_load_has_gone() {
        let mut governor = Governor::default();
        governor.observe(4.0, 500.0, 3);
        assert_eq!(governor.units(), u32::MAX);
        play(&mut governor, 2000, 50);
        assert!(governor.units() < 300);
        play(&mut governor, 10, 300);
        assert!(governor.units() > 10_000);
    }
}
