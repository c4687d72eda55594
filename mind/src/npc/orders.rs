//! Checks mail for an NPC, and turns an order or a conversation's action into a plan.

use crate::base::{Payload, PayloadError};
use crate::brains::tree::TreeCompiler;
use crate::definitions::Behaviour;
use crate::perception::StimulusKind;
use crate::protocol::Mail;
use crate::task::Plan;
use greenroom_world::Name;
use serde::Deserialize;
use serde_json::json;

impl Behaviour {
    /// Checks that an NPC would understand some mail: its names are known, and its data fits.
    ///
    /// # Errors
    /// Says what is unknown, or doesn't fit.
    pub fn check_mail(&self, mail: &Mail) -> Result<(), PayloadError> {
        match mail {
            Mail::Stimulus(stimulus) => Ok(self.find::<StimulusKind>(&stimulus.kind).map(drop)?),
            Mail::Order { action, .. } => self.plan_order(action).map(drop),
            Mail::Custom(message) => self.check_message(message),
            Mail::Note { key, entry } => {
                let kind = self.key_kind(key)?;
                let Some(entry) = entry else { return Ok(()) };
                entry.check_kind(kind).map_err(|cause| PayloadError::Invalid { kind: key.clone(), cause })
            }
            Mail::Warning { .. }
            | Mail::Aim(_)
            | Mail::CancelOrder
            | Mail::Finish { .. }
            | Mail::Nudge(_)
            | Mail::PathOptions(_)
            | Mail::LinkFinished
            | Mail::LinkRefused
            | Mail::Forget => Ok(()),
        }
    }

    /// What an order says to do: one action, or any node.
    pub(crate) fn plan_order(&self, order: &Payload) -> Result<Plan, PayloadError> {
        if *order.kind() != Payload::NODE {
            return self.make_checked(order).map(Plan::action);
        }
        let node = toml::Value::deserialize(order.data())
            .map_err(|_| order.invalid("a number is NaN or infinite".to_owned()))?;
        let plan =
            self.check_without_file(|cursor| Some(TreeCompiler::plan(&node, &cursor.key(&order.data().to_string()))));
        plan.map_err(|problem| match problem.help {
            Some(help) => order.invalid(format!("{}: {help}", problem.message)),
            None => order.invalid(problem.message),
        })
    }

    /// What an NPC in a conversation runs. It turns to its partner, and then performs `act` or else goes on facing.
    pub(crate) fn plan_talk(&self, act: Option<&str>) -> Result<Plan, String> {
        let node = match act {
            Some(node) if node.starts_with('{') => {
                json!(node.parse::<toml::Value>().map_err(|error| error.message().to_owned())?)
            }
            Some(name) if self.tree(name).is_ok() => json!({ "tree": name }),
            Some(name) => json!({ "action": name }),
            None => json!({ "wait": 1e6 }),
        };
        // A controller has no body to turn, so the `wait` lets the sequence go on when `face` fails.
        let face = json!({ "selector": [{ "action": "face", "keep": act.is_none() }, { "wait": 0 }] });
        let whole = Payload::from_json(Name::literal(Payload::NODE), json!({ "sequence": [face, node] }));
        self.plan_order(&whole).map_err(|error| match error {
            PayloadError::Invalid { cause, .. } => cause,
            other => other.to_string(),
        })
    }
}
