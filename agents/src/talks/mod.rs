//! Conversations on the stage. They run after the NPCs' turns, so a threat ends one in the frame in which it lands.

#[cfg(not(feature = "dialogue"))]
mod absent;
mod exchange;
mod hearing;
#[cfg(feature = "dialogue")]
mod library;
#[cfg(feature = "dialogue")]
mod thread;

#[cfg(not(feature = "dialogue"))]
pub(crate) use absent::{Library, Thread};
pub use exchange::TalkView;
#[cfg(feature = "dialogue")]
pub(crate) use {library::Library, thread::Thread};

use crate::records::TalksRecord;
use crate::{Command, Content, ReplyId, Talk, trace::Journal, voices::Utterance};
use exchange::Exchange;
use greenroom_mind::{Behaviour, Outbox, Parley, Reply, TalkEnding};
use greenroom_world::{EntityId, Name, Snapshot};
use serde_json::json;
use std::{mem, sync::Arc};

#[derive(Default)]
pub(crate) struct Talks {
    pub state: OpenTalks,
    /// This frame's, each with its sender.
    pub commands: Vec<(Name, Command)>,
    /// This frame's, each with its conversation's serial.
    pub replies: Vec<(u64, Reply)>,
    pub out: Outbox,
    /// What NPCs have heard players say in this frame.
    pub heard: Vec<Utterance>,
    /// `None` is the primary one.
    locale: Option<Name>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct OpenTalks {
    /// Oldest first.
    open: Vec<Exchange>,
    /// The last that was given to a conversation, a cue or a reply.
    serial: u64,
}

/// Why a conversation is over.
type Over = (TalkEnding, Option<String>);

impl OpenTalks {
    /// One that can't go on ends in the next frame, with an event that says why.
    pub fn misfits(&self, content: &Content) -> impl Iterator<Item = String> {
        let names = self.open.iter().filter_map(|it| it.talk.conversation.as_ref()).filter(|name| !name.is_empty());
        let gone = names.filter(|name| content.library().is_none_or(|it| it.check_conversation(name).is_err()));
        gone.map(|name| format!("the conversation `{name}` is gone, so the talk ends"))
    }

    /// A copy that doesn't hold on to the dialogue, and whose lines and menus are shown again in its next frame.
    pub fn stored(&self) -> Self {
        Self { open: self.open.iter().map(Exchange::stored).collect(), ..*self }
    }

    pub fn record(&self) -> crate::Result<TalksRecord> {
        Ok(TalksRecord { open: self.open.iter().map(Exchange::record).collect::<Result<_, _>>()?, serial: self.serial })
    }

    pub fn restore(record: &TalksRecord) -> crate::Result<Self> {
        Ok(Self {
            open: record.open.iter().cloned().map(Exchange::restore).collect::<Result<_, _>>()?,
            serial: record.serial,
        })
    }
}

impl Talks {
    pub fn set_locale(&mut self, locale: Name) {
        self.locale = Some(locale);
        self.show_again();
    }

    /// Has each open line and menu worded afresh in the next frame.
    pub fn show_again(&mut self) {
        self.state.open.iter_mut().for_each(Exchange::forget_words);
    }

    /// Has an entity's conversations end in the next frame, even if it is back by then.
    pub fn desert(&mut self, entity: EntityId) {
        for exchange in self.state.open.iter_mut().filter(|it| it.talk.npc == entity || it.talk.with == entity) {
            exchange.is_deserted = true;
        }
    }

    pub fn views(&self) -> Vec<TalkView> {
        self.state.open.iter().filter_map(Exchange::view).collect()
    }

    pub fn run(&mut self, world: &Arc<Snapshot>, content: &Content, seed: u64, journal: &Journal) {
        if self.state.open.is_empty() && self.commands.is_empty() {
            return self.replies.clear();
        }
        self.out.tracing = journal.is_listening();
        let mut parley = Parley::new(world.clone(), content.behaviour().clone(), mem::take(&mut self.out));
        let OpenTalks { open, serial } = &mut self.state;
        open.retain_mut(|it| it.step(&mut parley, |it, parley| it.hold(parley, &self.replies)));
        for (sender, command) in self.commands.drain(..) {
            obey(open, serial, &sender, command, &mut parley, content.behaviour());
        }
        let context = exchange::Context { content, locale: self.locale.as_deref(), seed, replies: &self.replies };
        open.retain_mut(|it| it.step(&mut parley, |it, parley| it.go_on(parley, &context, serial, &mut self.heard)));
        self.replies.clear();
        self.out = parley.finish();
        self.out.records.iter_mut().for_each(|record| record.ts = journal.ts());
    }
}

fn obey(
    open: &mut Vec<Exchange>,
    serial: &mut u64,
    sender: &Name,
    command: Command,
    parley: &mut Parley,
    rules: &Behaviour,
) {
    match command {
        Command::Talk(talk) => begin(open, Exchange::new(talk, next(serial), false), sender, parley),
        Command::Say { speaker, npc, words } => {
            let is_theirs = |it: &Exchange| (it.talk.npc, it.talk.with) == (npc, speaker);
            if !open.iter().any(is_theirs) {
                begin(open, Exchange::new(Talk::new(speaker, npc), next(serial), true), sender, parley);
            }
            open.iter_mut().filter(|it| is_theirs(it)).for_each(|it| {
                it.step(parley, |it, parley| {
                    parley.accept(sender, "say", json!({ "words": words }));
                    it.hearing.tell(ReplyId(next(serial)), words.clone());
                    Ok(())
                });
            });
        }
        Command::Conclude { reply, outcome } => {
            if !open.iter().any(|it| it.hearing.awaits(reply)) {
                return parley.refuse(sender, "outcome", "the talk has moved on");
            }
            open.retain_mut(|it| {
                !it.hearing.awaits(reply) || it.step(parley, |it, parley| it.conclude(parley, sender, &outcome, rules))
            });
        }
        Command::Answer { cue, choice } => {
            let kind = if choice.is_some() { "choose" } else { "advance" };
            let Some(exchange) = open.iter_mut().find(|it| it.awaits(cue)) else {
                return parley.refuse(sender, kind, "its line or menu is over");
            };
            exchange.step(parley, |it, parley| {
                parley.accept(sender, kind, json!({ "choice": choice }));
                it.answer(choice);
                Ok(())
            });
        }
        Command::EndTalk(entity) => open.retain_mut(|it| {
            let stop = |_: &mut Exchange, parley: &mut Parley| {
                parley.accept(sender, "end_talk", json!(null));
                Err((TalkEnding::Stopped, None))
            };
            ![it.talk.npc, it.talk.with].contains(&entity) || it.step(parley, stop)
        }),
        _ => {}
    }
}

/// It takes the place of a talk between the same two. Were it refused, its ending would look like that one's.
fn begin(open: &mut Vec<Exchange>, mut new: Exchange, sender: &Name, parley: &mut Parley) {
    let pair = (new.talk.npc, new.talk.with);
    open.retain_mut(|it| {
        (it.talk.npc, it.talk.with) != pair || it.step(parley, |_, _| Err((TalkEnding::Stopped, None)))
    });
    let is_taken = open.iter().any(|it| it.talk.npc == new.talk.npc);
    if new.step(parley, |it, parley| it.open(parley, sender, is_taken)) {
        open.push(new);
    }
}

fn next(serial: &mut u64) -> u64 {
    *serial += 1;
    *serial
}
