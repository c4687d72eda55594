//! The game as the dialogue runner sees it: where a script's conditions, actions and placeholders lead.

use greenroom_dialogue::{Arg, Game, Gender, LocalizationRef, NodeRef, Params};
use greenroom_mind::internal::{DialogueContext, DialogueEffect, DialogueValue, talk_rules};
use greenroom_world::{Name, Value};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// The actions and the placeholders of all scripts, parsed, and keyed by their text in the script.
#[derive(Default)]
pub(crate) struct ScriptCode {
    pub effects: BTreeMap<Name, DialogueEffect>,
    pub probes: BTreeMap<String, DialogueValue>,
}

/// What a script can read and do while one conversation runs.
pub(crate) struct ScriptHost {
    pub dialogue: DialogueContext,
    pub code: Arc<ScriptCode>,
    /// The actions of the current node that have yet to begin.
    pub queue: VecDeque<Name>,
    /// Whether the NPC is running one of the node's actions.
    pub is_performing: bool,
}

impl ScriptHost {
    /// Runs the queued actions, up to and including the first one that takes time. Returns whether it ran any.
    pub fn run_queued_actions(&mut self, serial: u64) -> bool {
        let waiting = self.queue.len();
        while let Some(text) = self.queue.pop_front_if(|_| !self.is_performing) {
            // A reload may have removed the action.
            if let Some(effect) = self.code.effects.get(&text) {
                self.dialogue.apply(serial, &text, effect);
                self.is_performing = !effect.is_instant();
            }
        }
        self.queue.len() < waiting
    }

    fn read(&self, text: &str) -> Option<Value> {
        self.dialogue.read(self.code.probes.get(text)?)
    }
}

impl Game for ScriptHost {
    fn speech_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {
        if let Some(subject) = text.subject().filter(|it| it.gender().is_none())
            && let Some(Value::Name(gender)) = self.read(talk_rules::gender_source(subject.name()))
        {
            params.gender(Gender::from_name(&gender).unwrap_or_default());
        }
        for value in node.placeholders(text) {
            match self.read(&value.from) {
                Some(Value::Number(number)) if number.is_finite() => value.fill(number.into(), params),
                Some(Value::List(items)) => value.fill(items.len() as f64, params),
                Some(Value::Name(name)) => {
                    params.arg(&value.name, Arg::String(name.to_string()));
                }
                Some(Value::Entity(Some(id))) => {
                    params.arg(&value.name, Arg::String(self.dialogue.world().name_or_id(id).to_string()));
                }
                _ => {}
            }
        }
    }

    fn decision_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {
        self.speech_params(node, text, params);
    }

    fn is_acting(&self) -> bool {
        self.is_performing || !self.queue.is_empty()
    }
}
