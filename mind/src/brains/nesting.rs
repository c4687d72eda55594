//! Refuses action sets and planners that can come to run themselves.

use super::planner::{Planner, PlannerBrain};
use super::utility::{ActionSet, UtilityBrain};
use crate::definitions::{Behaviour, SourceCursor};
use crate::task::Plan;
use greenroom_world::Name;

/// How many sets and planners deep they may be nested.
const MAX_NESTING: usize = 8;

/// An action set or a planner, by its name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Chooser {
    Set(Name),
    Planner(Name),
}

impl Chooser {
    /// Those that the nodes inside this one choose from.
    fn nested(&self, content: &Behaviour) -> Vec<Self> {
        let plans: Vec<&Plan> = match self {
            Self::Set(name) => content.find::<ActionSet>(name).into_iter().flat_map(ActionSet::plans).collect(),
            Self::Planner(name) => content.find::<Planner>(name).into_iter().flat_map(Planner::plans).collect(),
        };
        let mut nested = Vec::new();
        for plan in plans {
            plan.for_each_brain(&mut |brain: &UtilityBrain| nested.extend(brain.sets.iter().cloned().map(Self::Set)));
            plan.for_each_brain(&mut |brain: &PlannerBrain| {
                nested.extend(brain.planners.iter().cloned().map(Self::Planner))
            });
        }
        nested
    }

    /// Reports it if it leads back to itself, or to too long a chain of others.
    pub fn check_nesting(self, cursor: &SourceCursor) -> Option<()> {
        let mut frontier = vec![self.clone()];
        for _ in 0..MAX_NESTING {
            frontier = frontier.iter().flat_map(|chooser| chooser.nested(cursor.content)).collect();
            frontier.sort();
            frontier.dedup();
            if frontier.contains(&self) {
                return cursor.refuse(match self {
                    Self::Set(name) => format!("`{name}` holds a utility node that leads back to `{name}`"),
                    Self::Planner(name) => format!("a step of `{name}` leads back to `{name}`"),
                });
            }
        }
        if !frontier.is_empty() {
            return cursor
                .refuse(format!("utility nodes and planners are nested more than {MAX_NESTING} sets deep from here"));
        }
        Some(())
    }
}
