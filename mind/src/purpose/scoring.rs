//! What a purpose is worth to one candidate.

use super::{Definition, Roles};
use crate::score::{Condition, Inside};
use crate::trace::{Candidate, Factor, Verdict};
use crate::{Situation, Target};
use smallvec::{SmallVec, smallvec};

/// For one purpose and one candidate.
const MAX_TARGETS: usize = 256;

/// Favours the purpose with more criteria, which is the more specific.
fn specificity(count: usize) -> f32 {
    (1..=count).map(|i| libm::powf(i as f32, (i as f32).recip())).sum::<f32>() / count as f32
}

impl Definition {
    /// What it could be chosen with.
    pub(super) fn targets(&self, situation: &Situation) -> SmallVec<[Option<Target>; 8]> {
        let Some((fetch, range)) = &self.for_each else { return smallvec![situation.target] };
        let mut targets = SmallVec::new();
        fetch.for_each(situation, *range, |target| {
            targets.extend((targets.len() < MAX_TARGETS).then_some(Some(target)))
        });
        targets
    }

    pub(super) fn has_condition_to_end(&self) -> bool {
        !self.until.is_empty() || !self.lasts_while.is_empty()
    }

    pub(super) fn is_complete(&self, situation: &Situation) -> bool {
        let all_hold = |conditions: &[Condition]| conditions.iter().all(|condition| condition.holds(situation));
        (!self.until.is_empty() && all_hold(&self.until)) || !all_hold(&self.lasts_while)
    }

    /// 0 rules it out. How that came about goes on the `sheet`.
    pub(super) fn score(&self, situation: &Situation, roles: &Roles, sheet: Option<&mut Vec<Candidate>>) -> f32 {
        let newborn = Roles { started_at: situation.world().time(), ..roles.clone() };
        let fits = self.conditions.iter().all(|condition| condition.holds(situation))
            && !self.is_complete(&Situation { inside: Inside::Afar(Some(&newborn)), ..*situation });
        let (mut sum, mut weights, mut is_vetoed, mut factors) = (0.0, 0.0, false, Vec::new());
        for criterion in self.criteria.iter().filter(|_| fits) {
            let input = criterion.consideration.input(situation);
            let value = criterion.consideration.respond(input);
            (sum, weights) = (sum + value * criterion.weight, weights + criterion.weight);
            is_vetoed |= criterion.required && value == 0.0;
            factors.extend(sheet.is_some().then(|| Factor::new(criterion.consideration.name(), input, value)));
        }
        let score = match self.criteria.len() {
            _ if is_vetoed || !fits => 0.0,
            0 => self.priority,
            count => self.priority * sum / weights * specificity(count),
        };
        if let Some(sheet) = sheet {
            let (set, action) = self.address.rsplit_once('/').unwrap_or(("", &self.address));
            sheet.push(Candidate {
                set: set.into(),
                action: action.into(),
                target: situation.target.map(|target| target.label(situation.world())),
                priority: self.priority,
                verdict: if fits { Verdict::Scored } else { Verdict::Unfit },
                score: fits.then_some(score),
                running: false,
                factors,
            });
        }
        score
    }
}
