//! The simulation's side of free talk: what the NPC has heard, and what may come of it. The reply is no part of it.

use crate::{ReplyId, voices::Utterance};
use greenroom_mind::{Behaviour, Effect, Parley, Persona, TalkOutcome, Test};
use greenroom_world::{EntityId, Name};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct Hearing {
    pub persona: Option<Name>,
    /// What was said before the NPC had turned to listen.
    pub unheard: Vec<(ReplyId, String)>,
    /// The last words, until they have had an outcome.
    pub last: Option<ReplyId>,
    /// When they were heard.
    pub heard_at: f64,
}

impl Hearing {
    pub fn tell(&mut self, id: ReplyId, words: String) {
        self.unheard.push((id, words));
    }

    /// Passes on what has been said.
    pub fn listen(
        &mut self,
        (npc, with): (EntityId, EntityId),
        parley: &Parley,
        rules: &Behaviour,
        heard: &mut Vec<Utterance>,
    ) {
        for (id, words) in std::mem::take(&mut self.unheard) {
            let profile = self.profile(rules);
            let open = profile.talk.outcomes.iter().filter(|(_, outcome)| is_open(outcome, parley, rules));
            let outcomes = open.map(|(name, _)| name.clone()).collect();
            let persona = self.persona.clone();
            heard.push(Utterance { id, npc, with, words, persona, profile, outcomes, cause: parley.cause() });
            (self.last, self.heard_at) = (Some(id), parley.world().time());
        }
    }

    pub fn awaits(&self, reply: ReplyId) -> bool {
        self.last == Some(reply)
    }

    /// The effects of an outcome that can come about now. There is then no other until the player speaks again.
    pub fn conclude(&mut self, outcome: &str, parley: &Parley, rules: &Behaviour) -> Option<Vec<(Name, Effect)>> {
        let profile = self.profile(rules);
        let outcome = profile.talk.outcomes.get(outcome).filter(|outcome| is_open(outcome, parley, rules))?;
        self.last = None;
        outcome.effects.iter().map(|text| Some((text.clone(), Effect::parse(text, rules).ok()?))).collect()
    }

    fn profile(&self, rules: &Behaviour) -> Arc<Persona> {
        self.persona.as_ref().and_then(|name| rules.persona(name).ok()).cloned().unwrap_or_default()
    }
}

fn is_open(outcome: &TalkOutcome, parley: &Parley, rules: &Behaviour) -> bool {
    outcome.conditions.iter().all(|text| Test::parse(text, rules).is_ok_and(|test| parley.holds(&test)))
}
