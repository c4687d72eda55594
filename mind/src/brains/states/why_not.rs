//! Says what keeps a machine out of each of its states.

use super::machine::{ActiveState, Destination, StateMachine, Transition, Trigger};
use crate::protocol::Status;
use crate::protocol::trace::BlockerKind;
use crate::task::Inquiry;

impl StateMachine {
    /// Goes through every state. None is `active` if the machine isn't running.
    pub(super) fn explain_states(&self, active: &[ActiveState], inquiry: &mut Inquiry) {
        for (number, state) in self.states.iter().enumerate() {
            let own = active.get(state.depth).filter(|active| active.state == number);
            inquiry.branch(|inquiry| {
                let lineage: Vec<usize> = self.lineage(number).collect();
                for &outer in lineage.iter().rev() {
                    inquiry.name(&self.states[outer].name);
                }
                match own {
                    None => self.explain_way_in(number, active, inquiry),
                    Some(ActiveState { has_succeeded: Some(_), .. }) => {
                        inquiry.branch(|inquiry| inquiry.leaf(state.name.clone(), true));
                        inquiry.block(BlockerKind::Order, "it has ended, and its state is still active");
                    }
                    Some(_) => {}
                }
                match state.plan {
                    Some(plan) => inquiry.plan(&self.plans[plan], own.map(|_| state.depth)),
                    None => inquiry.leaf(state.name.clone(), own.is_some()),
                }
            });
        }
    }

    fn explain_way_in(&self, state: usize, active: &[ActiveState], inquiry: &mut Inquiry) {
        let enters = |next: usize| self.lineage(self.innermost(next)).any(|entered| entered == state);
        let leads_there =
            |transition: &&Transition| matches!(transition.destination, Destination::State(next) if enters(next));
        let Some(current) = active.last() else {
            if !enters(0) {
                inquiry.block(
                    BlockerKind::Order,
                    format!("its machine begins in `{}`", self.states[self.innermost(0)].name),
                );
            }
            return;
        };
        let mut ways = active
            .iter()
            .flat_map(|from| self.states[from.state].transitions.iter().filter(leads_there).map(move |way| (from, way)))
            .peekable();
        if ways.peek().is_none() {
            let text = format!("no transition leads there from `{}`", self.states[current.state].name);
            return inquiry.block(BlockerKind::Order, text);
        }
        for (from, way) in ways {
            self.explain_transition(from, way, inquiry);
        }
    }

    fn explain_transition(&self, from: &ActiveState, transition: &Transition, inquiry: &mut Inquiry) {
        let name = &self.states[from.state].name;
        match &transition.event {
            Some(Trigger::Ended(wanted))
                if from.has_succeeded.is_none_or(|it| wanted.is_some_and(|wanted| wanted != it.into())) =>
            {
                let how = match wanted {
                    Some(Status::Succeeded) => "succeeded",
                    Some(_) => "failed",
                    None => "ended",
                };
                inquiry.block(BlockerKind::Order, format!("the node of `{name}` hasn't {how}"));
            }
            Some(Trigger::Stimulus(kind)) => {
                inquiry.block(BlockerKind::Condition, format!("it has sensed no `{kind}` in `{name}`"))
            }
            _ => {}
        }
        let situation = inquiry.situation();
        let delay = |way: &Transition| way.after.as_ref().map_or(0.0, |after| after.get(&situation));
        let is_sure = |way: &&Transition| way.event.is_none() && way.conditions.is_empty();
        if let Some(sooner) = self.states[from.state]
            .transitions
            .iter()
            .filter(is_sure)
            .map(delay)
            .find(|sooner| *sooner < delay(transition))
        {
            inquiry.block(
                BlockerKind::Order,
                format!(
                    "another transition always leaves `{name}` after {sooner} s, and its own `after` is {} s",
                    delay(transition)
                ),
            );
        }
        let elapsed = inquiry.findings.state.task_state.now(situation.turn) - from.entered_at;
        if let Some(after) =
            transition.after.as_ref().map(|after| after.get(&situation)).filter(|after| elapsed < f64::from(*after))
        {
            inquiry.block(
                BlockerKind::Cooldown,
                format!("it has been in `{name}` for {elapsed:.1} s, and `after` is {after} s"),
            );
        }
        for condition in &transition.conditions {
            inquiry.require(condition);
        }
    }
}
