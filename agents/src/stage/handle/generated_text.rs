//! Commands for free talk, and those with which an LLM worker answers.

use super::Handle;
use crate::api::{Command, LinesWanted, ReplyId, Result};
use greenroom_mind::trace::{Detail, LlmRequest, LlmStatus};
use greenroom_mind::{Mail, Tactic};
use greenroom_world::{EntityId, Name};

impl Handle {
    /// Has `speaker` say something of its own to an NPC: up to 500 characters. If the two aren't talking, a talk with
    /// no script begins, which ends after a minute's silence.
    ///
    /// The frames then bring `Reply` events and one `ReplyEnded`, unless the NPC won't talk. With no worker, the reply
    /// is canned.
    pub fn say(&self, speaker: EntityId, npc: EntityId, words: &str) -> Result<()> {
        let words = words.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        self.submit(Command::Say { speaker, npc, words: words.collect::<Vec<_>>().join(" ") })
    }

    /// Makes an NPC lean towards a tactic, by its tactics' `nudge_step`. The leaning has a limit, and fades.
    pub fn nudge(&self, npc: EntityId, tactic: Tactic) -> Result<()> {
        self.post(npc, Mail::Nudge(tactic))
    }

    /// Brings about one of the persona's outcomes for what a player said. Nothing happens unless it is listed and its
    /// conditions hold, the talk is still on, and those were the player's last words and have had no outcome yet.
    pub fn conclude(&self, reply: ReplyId, outcome: impl Into<Name>) -> Result<()> {
        self.submit(Command::Conclude { reply, outcome: outcome.into() })
    }

    /// Offers words to replace a persona's next canned lines. Each is used once.
    ///
    /// Lines and sentences never change the simulation, and aren't saved or recorded.
    pub fn offer_lines(&self, wanted: &LinesWanted, lines: Vec<String>) -> Result<()> {
        let LinesWanted { persona, tag, locale, .. } = wanted.clone();
        self.submit(Command::OfferLines { persona, tag, locale, lines })
    }

    /// Adds a sentence to a reply, which takes up to eight.
    pub fn offer_sentence(&self, reply: ReplyId, sentence: impl Into<String>) -> Result<()> {
        self.submit(Command::OfferSentence { reply, sentence: Some(sentence.into()) })
    }

    /// Says that no more sentences are coming. With none at all, the NPC says a canned line.
    pub fn end_reply(&self, reply: ReplyId) -> Result<()> {
        self.submit(Command::OfferSentence { reply, sentence: None })
    }

    /// What the LLM worker last reported, if there is one.
    pub fn llm_status(&self) -> Option<LlmStatus> {
        self.shared.text.lock().status.clone()
    }

    /// Lets an LLM worker say how it is doing. If it also passes a request that has just ended, both are traced.
    pub fn report_llm(&self, status: LlmStatus, request: Option<LlmRequest>) {
        if let Some(request) = request {
            self.shared.tracer.note(None, [None; 2], |_| Detail::LlmRequest(Box::new(request)));
            self.shared.tracer.note(None, [None; 2], |_| Detail::LlmStatus(Box::new(status.clone())));
        }
        self.shared.text.lock().status = Some(status);
    }
}
