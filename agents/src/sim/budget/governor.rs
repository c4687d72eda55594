//! Turns a budget in milliseconds into units. That depends on the wall clock, so a recording keeps the units, and a
//! save keeps nothing.

/// The newest frame's share in the averages.
const SMOOTHING: f32 = 0.25;
/// The share of the budget that the governor aims for, which leaves room for noise.
const AIM: f32 = 0.9;
/// Thinking may always take this much of the time that the rest of a frame does. Less would save next to nothing.
const LEAST_SHARE: f32 = 0.2;
/// How many frames pass before there is a limit, because one or two say too little to set it by.
const WARM_UP: u32 = 3;

/// Moving averages of what one frame costs.
#[derive(Default)]
pub(crate) struct Governor {
    thoughts: f32,
    thinking_millis: f32,
    other_millis: f32,
    frames: u32,
}

impl Governor {
    /// How many NPCs can think within `budget` milliseconds, or `u32::MAX` when there is no call for a limit.
    pub fn units(&self, budget: f32) -> u32 {
        if self.frames < WARM_UP || self.thinking_millis <= 0.0 {
            return u32::MAX;
        }
        let room = (AIM * budget - self.other_millis).max(LEAST_SHARE * self.other_millis);
        (room / self.thinking_millis * self.thoughts).max(1.0) as u32
    }

    /// Takes in a frame that took `millis`, of which `thinking` went on its `thoughts`.
    pub fn observe(&mut self, budget: f32, millis: f32, thinking: f32, thoughts: u32) {
        // One hitch, as when the system runs something else, must not count for much.
        let usual = if self.frames < WARM_UP { millis } else { (self.thinking_millis + self.other_millis).max(budget) };
        let share = (2.0 * usual / millis).min(1.0);
        let thinking = thinking.min(millis);
        self.thoughts += (thoughts as f32 * share - self.thoughts) * SMOOTHING;
        self.thinking_millis += (thinking * share - self.thinking_millis) * SMOOTHING;
        self.other_millis += ((millis - thinking) * share - self.other_millis) * SMOOTHING;
        self.frames = self.frames.saturating_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::Governor;

    /// The time that each frame takes, when it costs `other` and 0.01 ms more for each thought.
    fn play(governor: &mut Governor, other: f32, wanted: u32, frames: usize) -> Vec<f32> {
        let frame = |_| {
            let thoughts = wanted.min(governor.units(4.0));
            let thinking = 0.01 * thoughts as f32;
            governor.observe(4.0, other + thinking, thinking, thoughts);
            other + thinking
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn an_overload_is_brought_within_the_budget_and_most_of_the_budget_is_used() {
        for wanted in [400, 2000, 50_000] {
            let times = play(&mut Governor::default(), 1.0, wanted, 300);
            assert!(times[20..].iter().all(|millis| (3.2..=4.0).contains(millis)), "{wanted}: {times:?}");
        }
    }

    #[test]
    fn a_hitch_puts_nobody_off() {
        let mut governor = Governor::default();
        play(&mut governor, 1.0, 50, 20);
        governor.observe(4.0, 500.0, 0.5, 50);
        assert!(governor.units(4.0) >= 50);
    }

    #[test]
    fn nobody_is_put_off_when_it_is_not_thinking_that_takes_the_time() {
        assert!(play(&mut Governor::default(), 12.0, 100, 300).iter().all(|millis| *millis == 13.0));
    }
}
