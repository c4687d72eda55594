//! Finds the need that keeps a problem from having a plan.

use super::problem::{Effect, Need, Problem, Test};

/// The least and the most that each variable could ever be, if no step undid another's work.
pub(super) struct Bounds(Vec<[f32; 2]>);

impl Bounds {
    pub fn of(problem: &Problem) -> Self {
        let mut bounds = Self(problem.start.iter().map(|value| [*value; 2]).collect());
        let mut waiting: Vec<_> = problem.steps.iter().collect();
        loop {
            let count = waiting.len();
            waiting.retain(|step| {
                let is_possible = step.needs.iter().all(|need| bounds.allow(&need.test));
                if is_possible {
                    step.effects.iter().for_each(|effect| bounds.widen(effect));
                }
                !is_possible
            });
            if waiting.len() == count {
                return bounds;
            }
        }
    }

    /// Whether the test might hold in some state. If not, it certainly never does.
    pub fn allow(&self, test: &Test) -> bool {
        match *test {
            Test::Within(variable, least, most) => self.0[variable][0] <= most && self.0[variable][1] >= least,
            Test::Holds(_) => true,
            Test::Never => false,
        }
    }

    fn widen(&mut self, effect: &Effect) {
        let [least, most] = &mut self.0[effect.variable()];
        let [low, high] = match *effect {
            Effect::Set(_, value) => [value; 2],
            Effect::Add(_, amount) if amount > 0.0 => [*least, f32::MAX],
            Effect::Add(..) => [f32::MIN, *most],
            Effect::Compute(..) => [f32::MIN, f32::MAX],
        };
        *least = least.min(low);
        *most = most.max(high);
    }
}

/// Follows a want that is never met down through the steps that would help, to the need at the bottom.
pub(super) fn explain(problem: &Problem, is_ever_met: impl Fn(&Test) -> bool) -> String {
    let Some(want) = problem.goal.iter().find(|want| !is_ever_met(&want.test)) else {
        let wants: Vec<&str> = problem.goal.iter().map(|want| &*want.text).collect();
        return format!("no steps meet all of `{}` together", wants.join("`, `"));
    };
    let mut need: &Need = want;
    let mut reason = format!("`{}`", want.text);
    let mut untried: Vec<_> = problem.steps.iter().collect();
    loop {
        // The step that lacks least is the one that came nearest.
        let blocked = untried.iter().enumerate().filter_map(|(at, step)| {
            let helps = step.effects.iter().any(|effect| need.test.is_helped_by(effect));
            let mut unmet = step.needs.iter().filter(|need| helps && !is_ever_met(&need.test));
            Some((at, unmet.next()?, unmet.count()))
        });
        let Some((at, deeper, _)) = blocked.min_by_key(|(.., more)| *more) else {
            return format!("nothing can meet {reason}");
        };
        reason = format!("`{}`, which `{}` needs for {reason}", deeper.text, untried.remove(at).name);
        need = deeper;
    }
}
