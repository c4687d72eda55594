//! Replies to what players type, sentence by sentence, with a canned line for when none comes.

use crate::api::{ReplyId, ReplyWanted};
use crate::records::{RepliesRecord, ReplyRecord, TalkHistory};
use crate::trace::Tracer;
use greenroom_mind::internal::talk_rules::{self, CannedReply};
use greenroom_mind::internal::{reply_ended_event, reply_event};
use greenroom_mind::trace::{Detail, TraceId};
use greenroom_mind::{Behaviour, Event, Persona, Placeholders, TalkEnding};
use greenroom_world::{EntityId, Name};
use std::{collections::VecDeque, sync::Arc};

/// How many exchanges between an NPC and a speaker are remembered.
const MAX_HISTORY: usize = 6;
/// How many pairs of an NPC and a speaker have their history remembered.
const MAX_PAIRS: usize = 256;

/// Something that an NPC has heard a player say.
pub(crate) struct Utterance {
    pub id: ReplyId,
    pub npc: EntityId,
    pub with: EntityId,
    pub words: String,
    pub persona: Option<Name>,
    pub profile: Arc<Persona>,
    /// The persona's outcomes whose conditions held when the words were heard.
    pub outcomes: Vec<Name>,
    pub cause: Option<TraceId>,
}

#[derive(Default)]
pub(crate) struct Replies {
    open: Vec<OpenReply>,
    /// The replies that were open in a save or a checkpoint with no sentence yet, and are asked for again in the next
    /// frame.
    pub unasked: Vec<Utterance>,
    /// What each pair has said, with the pair that talked last at the back. Checkpoints share it until it changes.
    histories: Arc<VecDeque<TalkHistory>>,
}

/// A reply that the game is still waiting for.
struct OpenReply {
    utterance: Utterance,
    sentences: Vec<String>,
    /// How many of the sentences the game has had.
    shown: usize,
    /// When the next sentence is late. It is simulated time, so that a pause doesn't use it up.
    due: f64,
    /// Whether no more sentences are coming.
    is_complete: bool,
    /// Whether someone has spoken to the NPC again, which ends this reply.
    is_overtaken: bool,
    /// The tag and the names of a canned line about the deed that the player asks of.
    about: Option<(Name, Placeholders)>,
    /// The request that was sent becomes stale once this is dropped.
    interest: Arc<()>,
}

/// One line of a reply, for the game to show.
struct ReplyLine {
    text: Name,
    generated: bool,
}

impl Replies {
    pub fn record(&self) -> RepliesRecord {
        let open = self.open.iter().map(|open| open.utterance.record(&open.sentences[..open.shown]));
        let unasked = self.unasked.iter().map(|utterance| utterance.record(&[]));
        RepliesRecord { open: open.chain(unasked).collect(), histories: self.histories.clone() }
    }

    /// Takes on the replies of a save or a checkpoint, each of which will get its end. One that a model is still
    /// writing goes on, so that a game which restores a checkpoint in every frame gets its replies too.
    pub fn restore(&mut self, record: &RepliesRecord, behaviour: &Behaviour) {
        let mut live = std::mem::take(&mut self.open);
        self.unasked.clear();
        self.histories = record.histories.clone();
        for reply in &record.open {
            let is_same = |open: &OpenReply| {
                open.utterance.id == reply.id
                    && open.utterance.words == reply.words
                    && open.sentences.starts_with(&reply.shown)
            };
            let utterance = Utterance::restore(reply.clone(), behaviour);
            let shown = reply.shown.len();
            match live.iter().position(is_same) {
                Some(at) => self.open.push(OpenReply { shown, ..live.swap_remove(at) }),
                None if shown == 0 => self.unasked.push(utterance),
                None => self.open.push(OpenReply {
                    utterance,
                    sentences: reply.shown.clone(),
                    shown,
                    due: 0.0,
                    is_complete: true,
                    is_overtaken: false,
                    about: None,
                    interest: Arc::default(),
                }),
            }
        }
    }

    /// Opens the reply to an utterance, which ends the NPC's last reply. Returns the request for a worker, to which the
    /// caller adds the NPC's name and what it knows.
    pub fn open(
        &mut self,
        utterance: Utterance,
        about: Option<(Name, Placeholders)>,
        now: f64,
        locale: Option<Name>,
        has_worker: bool,
    ) -> ReplyWanted {
        let Utterance { id, npc, with, .. } = utterance;
        for earlier in self.open.iter_mut().filter(|earlier| earlier.utterance.npc == npc) {
            earlier.is_overtaken = true;
        }
        let interest = Arc::default();
        let wanted = ReplyWanted {
            id,
            npc,
            name: Name::default(),
            locale,
            perceived: Vec::new(),
            deeds: Vec::new(),
            history: self.history(npc, with).clone(),
            words: utterance.words.clone(),
            outcomes: utterance.outcomes.clone(),
            interest: Arc::downgrade(&interest),
            profile: utterance.profile.clone(),
        };
        self.open.push(OpenReply {
            utterance,
            sentences: Vec::new(),
            shown: 0,
            due: now + f64::from(wanted.profile.talk.deadline),
            is_complete: !has_worker,
            is_overtaken: false,
            about,
            interest,
        });
        wanted
    }

    /// Adds a sentence to a reply, or ends it with `None`. Returns whether the reply was still open.
    pub fn offer(&mut self, id: ReplyId, sentence: Option<&str>) -> bool {
        let Some(open) = self.open.iter_mut().find(|it| it.utterance.id == id && !it.is_complete) else { return false };
        open.is_complete = sentence.is_none() || open.sentences.len() + 1 >= talk_rules::MAX_REPLY_SENTENCES;
        open.sentences.extend(sentence.map(str::to_owned));
        true
    }

    /// Adds the sentences that have come to a frame's `events`. If their talk ends among the events from `first` on,
    /// they go ahead of that end.
    pub fn flush(&mut self, events: &mut Vec<Event>, first: usize, now: f64, locale: Option<&Name>, tracer: &Tracer) {
        for mut open in std::mem::take(&mut self.open) {
            let Utterance { npc, with, cause, .. } = open.utterance;
            let end = events.iter().enumerate().skip(first).find_map(|(at, event)| match *event {
                Event::TalkEnded { npc: its, with: other, ending, .. } if (its, other) == (npc, with) => {
                    Some((at, ending))
                }
                _ => None,
            });
            let (lines, is_over) = open.advance(end.map(|(_, ending)| ending), now, locale);
            for line in &lines {
                tracer.note(cause, [Some(npc), Some(with)], |world| Detail::Reply {
                    npc: world.name_or_id(npc),
                    text: line.text.clone(),
                    generated: line.generated,
                });
            }
            let told = lines.iter().map(|line| reply_event(npc, with, line.text.clone(), line.generated));
            let at = end.map_or(events.len(), |(at, _)| at);
            events.splice(at..at, told.chain(is_over.then(|| reply_ended_event(npc, with))));
            if is_over {
                let canned = lines.iter().filter(|line| !line.generated).map(|line| line.text.to_string());
                let said: Vec<String> = open.sentences.into_iter().take(open.shown).chain(canned).collect();
                let history = self.history(npc, with);
                history.push((open.utterance.words, said.join(" ")));
                history.drain(..history.len().saturating_sub(MAX_HISTORY));
            } else {
                self.open.push(open);
            }
        }
    }

    /// A pair's history, which becomes the most recent. The oldest pair's is dropped when there are too many.
    fn history(&mut self, npc: EntityId, with: EntityId) -> &mut Vec<(String, String)> {
        let histories = Arc::make_mut(&mut self.histories);
        let known = histories.iter().position(|(pair, _)| *pair == (npc, with)).and_then(|at| histories.remove(at));
        histories.drain(..histories.len().saturating_sub(MAX_PAIRS - 1));
        &mut histories.push_back_mut(known.unwrap_or(((npc, with), Vec::new()))).1
    }
}

impl Utterance {
    fn record(&self, shown: &[String]) -> ReplyRecord {
        ReplyRecord {
            id: self.id,
            npc: self.npc,
            with: self.with,
            words: self.words.clone(),
            persona: self.persona.clone(),
            outcomes: self.outcomes.clone(),
            cause: self.cause,
            shown: shown.to_vec(),
        }
    }

    fn restore(record: ReplyRecord, behaviour: &Behaviour) -> Self {
        let ReplyRecord { id, npc, with, words, persona, outcomes, cause, .. } = record;
        let profile = persona.as_ref().and_then(|name| behaviour.persona(name).ok()).cloned().unwrap_or_default();
        Self { id, npc, with, words, persona, profile, outcomes, cause }
    }
}

impl OpenReply {
    /// Returns the lines to show now, and whether the reply is then over. `ending` says if the talk has just ended.
    fn advance(&mut self, ending: Option<TalkEnding>, now: f64, locale: Option<&Name>) -> (Vec<ReplyLine>, bool) {
        match ending {
            Some(TalkEnding::Threatened) => return (vec![self.canned(CannedReply::Interrupted, locale)], true),
            Some(_) => return (Vec::new(), true),
            None => {}
        }
        let fresh = &self.sentences[self.shown..];
        let mut lines: Vec<_> =
            fresh.iter().map(|text| ReplyLine { text: text.as_str().into(), generated: true }).collect();
        self.shown = self.sentences.len();
        if !lines.is_empty() {
            self.due = now + f64::from(self.utterance.profile.talk.deadline);
        }
        let is_late = !self.is_complete && !self.is_overtaken && now >= self.due;
        if is_late || (self.is_complete && self.shown == 0) {
            lines.push(self.canned(CannedReply::NoAnswer, locale));
        }
        if self.is_complete {
            self.interest = Arc::default();
        }
        (lines, is_late || self.is_complete || self.is_overtaken)
    }

    fn canned(&self, reply: CannedReply, locale: Option<&Name>) -> ReplyLine {
        let Utterance { id, profile, .. } = &self.utterance;
        let about = self.about.as_ref().filter(|_| matches!(reply, CannedReply::NoAnswer));
        let answer = about.and_then(|(tag, names)| talk_rules::line_about(profile, tag, names, locale, id.0));
        ReplyLine { text: answer.unwrap_or_else(|| reply.line(profile, locale, id.0)), generated: false }
    }
}
