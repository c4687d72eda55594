//! Scores a planner's goals.

use super::brain::PlannerBrain;
use super::choice::Choice;
use super::definition::{GoalTemplate, Planner};
use crate::eval::{Situation, score};

impl GoalTemplate {
    pub fn is_met(&self, situation: &Situation) -> bool {
        self.wants.iter().all(|want| want.holds(situation))
    }

    pub fn score(&self, situation: &Situation) -> f32 {
        let is_open = self.conditions.iter().all(|condition| condition.holds(situation)) && !self.is_met(situation);
        if is_open { self.priority * score(&self.considerations, situation) } else { 0.0 }
    }
}

impl PlannerBrain {
    /// The goal with the highest score among those that aren't met, and haven't lately turned out to have no plan.
    pub(super) fn best_goal(
        &self,
        situation: &Situation,
        current: Option<&Choice>,
        accepts: impl Fn(&Choice, &GoalTemplate) -> bool,
    ) -> Option<Choice> {
        let content = situation.turn.content;
        let mut best = current.filter(|goal| goal.exists(situation)).cloned();
        let current_score = best.as_ref().and_then(|it| Some(it.goal(content)?.score(&it.situation(situation))));
        let mut score_to_beat = self.commitment * current_score.unwrap_or(0.0);
        best.take_if(|_| score_to_beat <= 0.0);
        for name in &self.planners {
            for goal in content.find::<Planner>(name).iter().flat_map(|planner| &planner.goals) {
                if goal.priority <= score_to_beat {
                    continue;
                }
                goal.header.for_each_choice(name, None, situation, |choice| {
                    let score = goal.score(&choice.situation(situation));
                    if score > score_to_beat
                        && !situation.is_on_cooldown(goal.header.key, choice.target)
                        && accepts(&choice, goal)
                    {
                        score_to_beat = score;
                        best = Some(choice);
                    }
                });
            }
        }
        best
    }
}
