//! Replies to what players type, sentence by sentence, with a canned line for when none comes.

use super::{ReplyId, ReplyWanted, pick, translation};
use crate::records::{History, RepliesRecord, ReplyRecord};
use crate::trace::Journal;
use greenroom_mind::trace::{Detail, TraceId};
use greenroom_mind::{Behaviour, Event, Persona, TalkEnding};
use greenroom_world::{EntityId, Name};
use std::{collections::VecDeque, sync::Arc};

const MAX_SENTENCES: usize = 8;
/// How many exchanges between two are remembered, and for how many pairs.
const HISTORY: usize = 6;
const PAIRS: usize = 256;
/// For a persona with no canned reply.
const SILENCE: Name = Name::literal("...");

/// Something that an NPC has heard a player say.
pub(crate) struct Utterance {
    pub id: ReplyId,
    pub npc: EntityId,
    pub with: EntityId,
    pub words: String,
    pub persona: Option<Name>,
    pub profile: Arc<Persona>,
    pub outcomes: Vec<Name>,
    pub cause: Option<TraceId>,
}

#[derive(Default)]
pub(crate) struct Replies {
    open: Vec<Open>,
    /// Those that were open in a save or a checkpoint with no sentence yet, and are asked for again in the next frame.
    pub unasked: Vec<Utterance>,
    /// With the pair that talked last at the back. Checkpoints share them until they change.
    histories: Arc<VecDeque<History>>,
}

struct Open {
    utterance: Utterance,
    sentences: Vec<String>,
    /// How many of those the game has had.
    shown: usize,
    /// Simulated time, so that a pause doesn't use it up.
    due: f64,
    /// No more sentences are coming.
    is_complete: bool,
    is_overtaken: bool,
    interest: Arc<()>,
}

impl Replies {
    pub fn record(&self) -> RepliesRecord {
        let open = self.open.iter().map(|open| open.utterance.record(&open.sentences[..open.shown]));
        let unasked = self.unasked.iter().map(|utterance| utterance.record(&[]));
        RepliesRecord { open: open.chain(unasked).collect(), histories: self.histories.clone() }
    }

    /// Each reply in the record gets its end. One that a model is still writing goes on, so that a game which restores
    /// a checkpoint in every frame gets its replies too.
    pub fn restore(&mut self, record: &RepliesRecord, rules: &Behaviour) {
        let mut live = std::mem::take(&mut self.open);
        self.unasked.clear();
        self.histories = record.histories.clone();
        for reply in &record.open {
            let is_same = |open: &Open| {
                open.utterance.id == reply.id
                    && open.utterance.words == reply.words
                    && open.sentences.starts_with(&reply.shown)
            };
            let (utterance, shown) = (Utterance::restore(reply.clone(), rules), reply.shown.len());
            match live.iter().position(is_same) {
                Some(at) => self.open.push(Open { shown, ..live.swap_remove(at) }),
                None if shown == 0 => self.unasked.push(utterance),
                None => self.open.push(Open {
                    utterance,
                    sentences: reply.shown.clone(),
                    shown,
                    due: 0.0,
                    is_complete: true,
                    is_overtaken: false,
                    interest: Arc::default(),
                }),
            }
        }
    }

    /// The NPC's last reply is over, if it wasn't. Returns what to ask a worker, with no name or percepts yet.
    pub fn open(&mut self, utterance: Utterance, now: f64, locale: Option<Name>, has_worker: bool) -> ReplyWanted {
        let Utterance { id, npc, with, .. } = utterance;
        self.open.iter_mut().filter(|it| it.utterance.npc == npc).for_each(|it| it.is_overtaken = true);
        let (profile, interest) = (utterance.profile.clone(), Arc::default());
        let wanted = ReplyWanted {
            id,
            npc,
            name: Name::default(),
            locale,
            perceived: Vec::new(),
            history: self.history(npc, with).clone(),
            words: utterance.words.clone(),
            outcomes: utterance.outcomes.clone(),
            interest: Arc::downgrade(&interest),
            profile,
        };
        let (due, sentences) = (now + f64::from(wanted.profile.talk.deadline), Vec::new());
        self.open.push(Open {
            utterance,
            sentences,
            shown: 0,
            due,
            is_complete: !has_worker,
            is_overtaken: false,
            interest,
        });
        wanted
    }

    /// A sentence, or with `None` the end. Returns whether the reply was still open.
    pub fn offer(&mut self, id: ReplyId, sentence: Option<String>) -> bool {
        let Some(open) = self.open.iter_mut().find(|it| it.utterance.id == id && !it.is_complete) else { return false };
        open.is_complete = sentence.is_none() || open.sentences.len() + 1 >= MAX_SENTENCES;
        open.sentences.extend(sentence);
        true
    }

    /// Adds what has come to a frame's `events`, ahead of the end of its talk if that is among those from `first` on.
    pub fn flush(&mut self, events: &mut Vec<Event>, first: usize, now: f64, locale: Option<&Name>, journal: &Journal) {
        for mut open in std::mem::take(&mut self.open) {
            let Utterance { npc, with, cause, .. } = open.utterance;
            let end = events.iter().enumerate().skip(first).find_map(|(at, event)| match *event {
                Event::TalkEnded { npc: its, with: other, ending, .. } if (its, other) == (npc, with) => {
                    Some((at, ending))
                }
                _ => None,
            });
            let (lines, is_over) = open.advance(end.map(|(_, ending)| ending), now, locale);
            for (text, generated) in lines.iter().cloned() {
                journal.note(cause, [Some(npc), Some(with)], |world| Detail::Reply {
                    npc: world.name_or_id(npc),
                    text,
                    generated,
                });
            }
            let told = lines.iter().map(|(text, generated)| Event::reply(npc, with, text.clone(), *generated));
            let at = end.map_or(events.len(), |(at, _)| at);
            events.splice(at..at, told.chain(is_over.then(|| Event::reply_ended(npc, with))));
            if is_over {
                let canned = lines.into_iter().filter(|(_, generated)| !generated).map(|(text, _)| text.to_string());
                let said: Vec<String> = open.sentences.into_iter().take(open.shown).chain(canned).collect();
                let history = self.history(npc, with);
                history.push((open.utterance.words, said.join(" ")));
                history.drain(..history.len().saturating_sub(HISTORY));
            } else {
                self.open.push(open);
            }
        }
    }

    fn history(&mut self, npc: EntityId, with: EntityId) -> &mut Vec<(String, String)> {
        let histories = Arc::make_mut(&mut self.histories);
        let known = histories.iter().position(|(pair, _)| *pair == (npc, with)).and_then(|at| histories.remove(at));
        histories.drain(..histories.len().saturating_sub(PAIRS - 1));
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

    fn restore(record: ReplyRecord, rules: &Behaviour) -> Self {
        let ReplyRecord { id, npc, with, words, persona, outcomes, cause, .. } = record;
        let profile = persona.as_ref().and_then(|name| rules.persona(name).ok()).cloned().unwrap_or_default();
        Self { id, npc, with, words, persona, profile, outcomes, cause }
    }
}

impl Open {
    /// The lines to show now, each with whether it is generated, and whether the reply is then over.
    fn advance(&mut self, ending: Option<TalkEnding>, now: f64, locale: Option<&Name>) -> (Vec<(Name, bool)>, bool) {
        match ending {
            Some(TalkEnding::Threatened) => {
                return (vec![self.canned(&[Persona::INTERRUPTED, "startled"], locale)], true);
            }
            Some(_) => return (Vec::new(), true),
            None => {}
        }
        let fresh = &self.sentences[std::mem::replace(&mut self.shown, self.sentences.len())..];
        let mut lines: Vec<_> = fresh.iter().map(|sentence| (Name::from(sentence.as_str()), true)).collect();
        if !lines.is_empty() {
            self.due = now + f64::from(self.utterance.profile.talk.deadline);
        }
        let is_late = !self.is_complete && !self.is_overtaken && now >= self.due;
        if is_late || (self.is_complete && self.shown == 0) {
            lines.push(self.canned(&[Persona::REPLY], locale));
        }
        if self.is_complete {
            self.interest = Arc::default();
        }
        (lines, is_late || self.is_complete || self.is_overtaken)
    }

    /// From the first of the tags that the persona has.
    fn canned(&self, tags: &[&str], locale: Option<&Name>) -> (Name, bool) {
        let (profile, draw) = (&self.utterance.profile, self.utterance.id.0);
        let line = tags
            .iter()
            .find_map(|tag| translation(profile, tag, locale, draw).or(pick(profile.barks.get(*tag)?, draw)));
        (line.cloned().unwrap_or(SILENCE), false)
    }
}
