//! Those who can have control of an NPC, and the plan that each of them runs.

use crate::actions::LeaveDanger;
use crate::base::{Payload, TraceId};
use crate::definitions::Behaviour;
use crate::npc::archetype::Archetype;
use crate::protocol::trace::Detail;
use crate::protocol::{Control, Outcome, Tactic, Turn};
use crate::state::NpcState;
use crate::task::{Action, Plan, PurposePlan};
use greenroom_world::Name;

/// An action that failed longer ago than this isn't why a brain starts again. Seconds.
const RESTART_TIME: f64 = 1.0;

/// Who can have control of an NPC.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Holder {
    Order { interruptible: bool },
    Escape,
    Tactic(Tactic),
    Conversation,
    Assignment,
    Purpose,
    Brain,
}

impl Holder {
    pub fn control(self) -> Control {
        match self {
            Self::Order { .. } => Control::Order,
            Self::Escape | Self::Tactic(_) => Control::Tactics,
            Self::Conversation => Control::Conversation,
            Self::Assignment => Control::Assignment,
            Self::Purpose => Control::Purpose,
            Self::Brain => Control::Brain,
        }
    }

    /// The plan that this holder runs, which for an assignment or a purpose goes by name. An order's plan isn't
    /// content, and so isn't found here.
    pub fn plan(self, name: Option<&Name>, content: &Behaviour, archetype: &Archetype) -> Option<Plan> {
        match self {
            Self::Order { .. } => None,
            Self::Escape => {
                content.plan_order(&Payload::from_json(Name::literal(LeaveDanger::NAME), serde_json::json!({}))).ok()
            }
            Self::Tactic(tactic) => archetype.tactics.plan(tactic).map(|play| play.plan.clone()),
            Self::Conversation => content.plan_talk(name.map(Name::as_str)).ok(),
            Self::Assignment => content.tree(name?).ok().cloned(),
            Self::Purpose => content.find::<PurposePlan>(name?).ok().map(|purpose| purpose.plan.clone()),
            Self::Brain => archetype.brain.clone(),
        }
    }
}

/// Traces that a holder takes control with no record of its own to call for that, and returns the new record.
pub(super) fn trace_control_taken(holder: Holder, turn: &mut Turn, state: &NpcState, archetype: &Archetype) -> TraceId {
    let notes = turn.me.notes.as_deref();
    let last_task = notes.and_then(|notes| notes.last_task);
    let failure =
        notes.and_then(|notes| notes.last_failure()).filter(|it| turn.world.time() - it.time < RESTART_TIME).cloned();
    // A brain that starts again has no cause, or the chain of every act would lead back through all before it.
    let cause =
        notes.and_then(|notes| notes.last_end).filter(|_| last_task.is_some_and(|(last, _)| last != Control::Brain));
    let record = turn.trace(cause, None, |names| Detail::ControlTaken {
        npc: names.me(),
        control: holder.control(),
        reason: match last_task {
            _ if holder == Holder::Escape => "it stands in a danger".to_owned(),
            _ if state.task_state.serial == 0 => format!("it has been spawned with the archetype `{}`", archetype.name),
            Some((control, outcome)) => {
                let how = match outcome {
                    Outcome::Succeeded => "has succeeded",
                    Outcome::Failed | Outcome::TimedOut => "has failed",
                    Outcome::Reloaded => "has been reloaded",
                    Outcome::Panicked => "has panicked",
                    Outcome::Cancelled | Outcome::Despawned => "is over",
                };
                let failure = failure.filter(|_| outcome == Outcome::Failed);
                let at =
                    failure.map_or(String::new(), |failure| format!(" at {}, as {}", failure.action, failure.reason));
                format!("{} {how}{at}", describe_task(control))
            }
            None => "what it did before has ended".to_owned(),
        },
    });
    if let Some(notes) = turn.notes().filter(|_| holder == Holder::Brain) {
        notes.brain_start = Some(record);
    }
    record
}

/// What runs for one who has control, as the subject of a sentence.
pub(super) fn describe_task(control: Control) -> &'static str {
    match control {
        Control::Reflex => "its reflex",
        Control::Order => "the game's order",
        Control::Tactics => "its tactic",
        Control::Conversation => "its conversation",
        Control::Assignment => "its assignment",
        Control::Purpose => "its purpose",
        Control::Brain => "its last run",
    }
}
