//! Those who can have control of an NPC, and the plan that each of them runs.

use crate::actions::LeaveDanger;
use crate::base::Payload;
use crate::definitions::Behaviour;
use crate::npc::archetype::Archetype;
use crate::protocol::{Control, Tactic};
use crate::task::{Action, Plan, PurposePlan};
use greenroom_world::Name;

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
