//! The simulation's side of free talk: what the NPC has heard, and what may come of it. The reply is no part of it.

use crate::api::{ReplyId, Talk};
use crate::generated_text::Utterance;
use greenroom_mind::internal::{DialogueContext, DialogueEffect, talk_rules};
use greenroom_mind::{Behaviour, Persona};
use greenroom_world::Name;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct FreeTalkState {
    /// The persona that the NPC speaks in.
    pub persona: Option<Name>,
    /// What was said before the NPC had turned to listen.
    pub unheard: Vec<(ReplyId, String)>,
    /// The player's last words, until they have had an outcome.
    pub last: Option<ReplyId>,
    /// When the last words were heard, in simulated time.
    pub heard_at: f64,
}

impl FreeTalkState {
    /// Has the NPC hear what has been said, and adds that to `heard` so that a reply is asked for.
    pub fn listen(
        &mut self,
        &Talk { npc, with, .. }: &Talk,
        dialogue: &DialogueContext,
        behaviour: &Behaviour,
        heard: &mut Vec<Utterance>,
    ) {
        for (id, words) in std::mem::take(&mut self.unheard) {
            let profile = self.profile(behaviour);
            let open = profile
                .talk
                .outcomes
                .iter()
                .filter(|(_, outcome)| talk_rules::is_possible(outcome, dialogue, behaviour));
            let outcomes = open.map(|(name, _)| name.clone()).collect();
            let persona = self.persona.clone();
            heard.push(Utterance { id, npc, with, words, persona, profile, outcomes, cause: dialogue.cause() });
            self.last = Some(id);
            self.heard_at = dialogue.world().time();
        }
    }

    /// Whether these are the player's last words, and have had no outcome yet.
    pub fn awaits(&self, reply: ReplyId) -> bool {
        self.last == Some(reply)
    }

    /// The effects of an outcome that can come about now. There is then no other until the player speaks again.
    pub fn conclude(
        &mut self,
        outcome: &str,
        dialogue: &DialogueContext,
        behaviour: &Behaviour,
    ) -> Option<Vec<(Name, DialogueEffect)>> {
        let profile = self.profile(behaviour);
        let outcome = profile
            .talk
            .outcomes
            .get(outcome)
            .filter(|outcome| talk_rules::is_possible(outcome, dialogue, behaviour))?;
        self.last = None;
        outcome.effects.iter().map(|text| Some((text.clone(), DialogueEffect::parse(text, behaviour).ok()?))).collect()
    }

    fn profile(&self, behaviour: &Behaviour) -> Arc<Persona> {
        self.persona.as_ref().and_then(|name| behaviour.persona(name).ok()).cloned().unwrap_or_default()
    }
}
