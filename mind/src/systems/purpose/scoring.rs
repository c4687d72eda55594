//! What a purpose is worth to one candidate.

use super::definition::PurposeDefinition;
use crate::base::Target;
use crate::eval::{MindAccess, Situation};
use crate::protocol::Roles;
use crate::protocol::trace::{Candidate, Factor, Verdict};
use smallvec::{SmallVec, smallvec};

/// How many targets are scored for one purpose and one candidate.
const MAX_TARGETS: usize = 256;

/// A factor that favours the purpose with more criteria, because that one is the more specific.
fn specificity(count: usize) -> f32 {
    (1..=count).map(|i| libm::powf(i as f32, (i as f32).recip())).sum::<f32>() / count as f32
}

impl PurposeDefinition {
    /// The targets that this purpose could be chosen with: those of its `for_each`, or else its parent's.
    pub(super) fn targets(&self, situation: &Situation) -> SmallVec<[Option<Target>; 8]> {
        let Some((fetch, range)) = &self.for_each else { return smallvec![situation.target] };
        let mut targets = SmallVec::new();
        fetch.for_each(situation, *range, |target| {
            if targets.len() < MAX_TARGETS {
                targets.push(Some(target));
            }
        });
        targets
    }

    pub(super) fn has_condition_to_end(&self) -> bool {
        !self.ending.until.is_empty() || !self.ending.lasts_while.is_empty()
    }

    /// Scores this purpose for one candidate and target. A score of 0 rules it out. How the score came about is added
    /// to `breakdown`.
    pub(super) fn score(&self, situation: &Situation, roles: &Roles, breakdown: Option<&mut Vec<Candidate>>) -> f32 {
        // A purpose that would be complete as soon as it started doesn't fit.
        let just_started = Roles { started_at: situation.world().time(), ..roles.clone() };
        let fits = self.conditions.iter().all(|condition| condition.holds(situation))
            && !self
                .ending
                .is_reached(&Situation { access: MindAccess::PublicOnly(Some(&just_started)), ..*situation });
        let mut sum = 0.0;
        let mut weights = 0.0;
        let mut is_vetoed = false;
        let mut factors = Vec::new();
        for criterion in self.criteria.iter().filter(|_| fits) {
            let input = criterion.consideration.input(situation);
            let value = criterion.consideration.respond(input);
            sum += value * criterion.weight;
            weights += criterion.weight;
            is_vetoed |= criterion.required && value == 0.0;
            if breakdown.is_some() {
                factors.push(Factor::new(criterion.consideration.name(), input, value));
            }
        }
        let score = match self.criteria.len() {
            _ if is_vetoed || !fits => 0.0,
            0 => self.priority,
            count => self.priority * sum / weights * specificity(count),
        };
        if let Some(breakdown) = breakdown {
            let (set, action) = self.address.rsplit_once('/').unwrap_or(("", &self.address));
            breakdown.push(Candidate {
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
