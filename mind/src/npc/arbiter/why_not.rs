//! Goes through all that an NPC could do for each who can control it, and says what stops each thing.

use super::holder::{Holder, describe_task};
use super::state::Arbiter;
use crate::eval::{describe_factors, score};
use crate::npc::archetype::Archetype;
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::protocol::{Control, Tactic};
use crate::state::{NpcState, Scope};
use crate::tactics::facing_threat;
use crate::task::{Findings, Inquiry};

impl Arbiter {
    /// Adds the alternatives of the running task, of the archetype's brain, and of its tactics.
    pub fn explain(&self, archetype: &Archetype, findings: &mut Findings) {
        let holder = self.control.holder;
        let content = findings.turn.content;
        if let Some((task, plan)) = self.task.as_ref().zip(self.control.plan(content, archetype)) {
            findings.inquire(task.progress.scope).branch(|inquiry| {
                for name in self.control.assigned.iter().flat_map(|address| address.split('/')) {
                    inquiry.name(name);
                }
                if let Some(Holder::Tactic(tactic)) = holder {
                    inquiry.name(archetype.tactics.name(tactic));
                }
                inquiry.plan_with_task(&plan, Some(task));
            });
        }
        if let Some(brain) = archetype.brain.as_ref().filter(|_| holder != Some(Holder::Brain)) {
            findings.inquire(Scope::new(Control::Brain, None)).branch(|inquiry| {
                inquiry.add(self.control_blocker(Control::Brain, inquiry.findings.state));
                inquiry.plan_with_task(brain, None);
            });
        }
        if findings.is_thorough || findings.state.threat_response.alarm.is_some() {
            for tactic in archetype.tactics.all().filter(|tactic| holder != Some(Holder::Tactic(*tactic))) {
                let mut inquiry = findings.inquire(Scope::new(Control::Tactics, None));
                inquiry.branch(|inquiry| self.explain_tactic(tactic, archetype, inquiry));
            }
        }
    }

    /// What keeps a control from having the NPC: a stronger one, or that the NPC can do nothing at all.
    pub fn control_blocker(&self, wanted: Control, state: &NpcState) -> Option<Blocker> {
        let text = match self.control().filter(|holder| (*holder as u8) < wanted as u8) {
            _ if state.faults.parked => "it is parked, after panicking again and again".to_owned(),
            _ if self.is_inert() => "it is asleep or unconscious".to_owned(),
            Some(holder) => {
                let mut actions = Vec::new();
                self.for_each_action(|action, _| actions.push(action.to_string()));
                let name = self.control.assigned.as_ref().map_or(String::new(), |name| format!(" `{name}`"));
                let doing = if actions.is_empty() {
                    String::new()
                } else {
                    format!(", and runs `{}`", actions.join("` and `"))
                };
                format!("{}{name} has control{doing}", describe_task(holder))
            }
            None if state.reflexes.pose.is_some() => "a reflex holds it up".to_owned(),
            None => return None,
        };
        Some(Blocker::new(BlockerKind::Control, text))
    }

    fn explain_tactic(&self, tactic: Tactic, archetype: &Archetype, inquiry: &mut Inquiry) {
        let Findings { turn, state, .. } = *inquiry.findings;
        let Some(plan) = archetype.tactics.plan(tactic) else { return };
        let name = archetype.tactics.name(tactic);
        let response = &state.threat_response;
        inquiry.name(name);
        let Some(alarm) = response.alarm else {
            inquiry
                .block(BlockerKind::Condition, "it isn't frightened: it has seen, heard and been warned of no threat");
            return inquiry.leaf(name.into(), false);
        };
        let situation = facing_threat(turn, state, &alarm);
        let weigh = |tactic| {
            archetype.tactics.plan(tactic).map_or(0.0, |plan| plan.weight * score(&plan.considerations, &situation))
        };
        let factors = describe_factors(&plan.considerations, &situation);
        match response.choice {
            _ if !response.is_available(tactic, turn) => {
                inquiry.block(BlockerKind::Cooldown, "it has just ended, and is left out for now")
            }
            _ if weigh(tactic) <= 0.0 => inquiry.block(BlockerKind::Score, format!("it weighs 0{factors}")),
            Some((chosen, _)) if chosen != tactic => {
                let rival = archetype.tactics.name(chosen);
                let text = format!(
                    "it weighs {:.2}{factors}, and `{rival}` was chosen and weighs {:.2}",
                    weigh(tactic),
                    weigh(chosen)
                );
                inquiry.block(BlockerKind::Score, text);
            }
            _ => {}
        }
        inquiry.add(self.control_blocker(Control::Tactics, state));
        inquiry.plan_with_task(&plan.plan, None);
    }
}
