//! One conversation between two entities, from the command to its end.

use super::{Over, Thread, hearing::Hearing};
use crate::{Content, Talk, records::TalkRecord, voices::Utterance};
use greenroom_mind::{
    Behaviour, Cue, Event, Line, Menu, Parley, Prompt, Reply, TalkEnding, panic_message, trace::TraceId,
};
use greenroom_world::{BodyKind, EntityId, Name, Value, facts};
use serde::Serialize;
use serde_json::json;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A talk with no script ends when nothing has been said for this long. Seconds.
const PATIENCE: f64 = 60.0;

/// A conversation that is under way.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TalkView {
    /// Whose it is.
    pub npc: EntityId,
    /// Who is talking to it.
    pub with: EntityId,
    /// Its name, which is empty for free talk.
    pub conversation: Name,
    /// The line that is waiting to be ended.
    pub line: Option<Line>,
    /// The menu that is waiting for an answer.
    pub menu: Option<Menu>,
}

#[derive(Clone, Debug)]
pub(super) struct Exchange {
    pub talk: Talk,
    serial: u64,
    cause: Option<TraceId>,
    pub hearing: Hearing,
    /// It has no script.
    is_free: bool,
    /// The NPC attends.
    has_begun: bool,
    /// One of the two has been taken out.
    pub is_deserted: bool,
    thread: Option<Thread>,
    /// What the game is to answer, and when a timed line ends by itself.
    asked: Option<(Cue, f64)>,
    /// That, in words. They depend on the locale, and so are no part of the state.
    shown: Option<Event>,
    /// The game's answer in this frame.
    answer: Option<Option<usize>>,
}

pub(super) struct Context<'a> {
    pub content: &'a Content,
    pub replies: &'a [(u64, Reply)],
    pub locale: Option<&'a str>,
    pub seed: u64,
}

impl Exchange {
    pub fn new(talk: Talk, serial: u64, is_free: bool) -> Self {
        Self {
            talk,
            serial,
            cause: None,
            hearing: Hearing::default(),
            is_free,
            has_begun: false,
            is_deserted: false,
            thread: None,
            asked: None,
            shown: None,
            answer: None,
        }
    }

    /// Does one piece of its work, and ends it if that says so or panics. Returns whether it goes on.
    pub fn step(&mut self, parley: &mut Parley, work: impl FnOnce(&mut Self, &mut Parley) -> Result<(), Over>) -> bool {
        parley.turn_to(self.talk.npc, self.talk.with, self.cause);
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self, parley)));
        let outcome = outcome
            .unwrap_or_else(|panic| Err(failed(format!("the game's code panicked: {}", panic_message(&*panic)))));
        self.cause = parley.cause();
        let Err((ending, error)) = outcome else { return true };
        parley.end(ending, error);
        parley.prompt(self.serial, Prompt::Release);
        false
    }

    pub fn open(&mut self, parley: &mut Parley, sender: &Name, is_taken: bool) -> Result<(), Over> {
        if self.is_free {
            self.talk.conversation = Some(Name::default());
        } else if let (None, Some(Value::Name(own))) =
            (&self.talk.conversation, parley.world().value(self.talk.npc, facts::CONVERSATION))
        {
            self.talk.conversation = Some(own.clone()).filter(|name| !name.is_empty());
        }
        parley.accept(sender, "talk", json!({ "conversation": self.talk.conversation }));
        self.hold(parley, &[])?;
        if self.talk.conversation.is_none() {
            return Err(failed("the NPC has no `conversation` fact, and the command names none".to_owned()));
        }
        if is_taken {
            return Err((TalkEnding::Busy, None));
        }
        parley.prompt(self.serial, Prompt::Attend(self.talk.with));
        Ok(())
    }

    /// Checks that both are still there, and willing.
    pub fn hold(&mut self, parley: &mut Parley, replies: &[(u64, Reply)]) -> Result<(), Over> {
        let place = |id| parley.world().body(id).filter(|body| body.kind != BodyKind::Corpse).map(|body| body.position);
        let places = place(self.talk.npc).zip(place(self.talk.with));
        let (here, there) = places.filter(|_| !self.is_deserted).ok_or((TalkEnding::Gone, None))?;
        for (serial, reply) in replies {
            if let Reply::Left(ending, cause) = *reply
                && *serial == self.serial
            {
                parley.turn_to(self.talk.npc, self.talk.with, cause.or(self.cause));
                return Err((
                    ending,
                    (ending == TalkEnding::Failed).then(|| "code in the NPC has panicked".to_owned()),
                ));
            }
        }
        if self.talk.range.is_some_and(|range| here.distance(there) > range) {
            Err((TalkEnding::OutOfRange, None))
        } else {
            Ok(())
        }
    }

    pub fn awaits(&self, cue: Cue) -> bool {
        self.answer.is_none() && self.asked.is_some_and(|(asked, _)| asked == cue)
    }

    pub fn answer(&mut self, choice: Option<usize>) {
        self.answer = Some(choice);
    }

    pub fn stored(&self) -> Self {
        Self { thread: self.thread.as_ref().map(Thread::stored), shown: None, ..self.clone() }
    }

    pub fn record(&self) -> crate::Result<TalkRecord> {
        let Talk { npc, with, conversation, is_timed, range } = self.talk.clone();
        let Hearing { persona, unheard, last, heard_at } = self.hearing.clone();
        Ok(TalkRecord {
            serial: self.serial,
            npc,
            with,
            conversation,
            is_timed,
            range,
            cause: self.cause,
            is_free: self.is_free,
            has_begun: self.has_begun,
            is_deserted: self.is_deserted,
            script: self.thread.as_ref().map(Thread::record).transpose()?,
            asked: self.asked,
            persona,
            unheard,
            last_heard: last,
            heard_at,
        })
    }

    pub fn restore(record: TalkRecord) -> crate::Result<Self> {
        let TalkRecord { serial, npc, with, conversation, is_timed, range, persona, unheard, heard_at, .. } = record;
        Ok(Self {
            cause: record.cause,
            hearing: Hearing { persona, unheard, last: record.last_heard, heard_at },
            has_begun: record.has_begun,
            is_deserted: record.is_deserted,
            thread: record.script.map(|script| Thread::restore(script, serial)).transpose()?,
            asked: record.asked,
            ..Self::new(Talk { npc, with, conversation, is_timed, range }, serial, record.is_free)
        })
    }

    pub fn forget_words(&mut self) {
        self.shown = None;
    }

    pub fn conclude(
        &mut self,
        parley: &mut Parley,
        sender: &Name,
        outcome: &str,
        rules: &Behaviour,
    ) -> Result<(), Over> {
        match self.hearing.conclude(outcome, parley, rules) {
            Some(effects) => {
                parley.accept(sender, "outcome", json!({ "kind": outcome }));
                effects.iter().for_each(|(text, effect)| parley.apply(self.serial, text, effect));
            }
            None => parley.refuse(sender, "outcome", "it isn't listed, or its conditions don't hold"),
        }
        Ok(())
    }

    pub fn go_on(
        &mut self,
        parley: &mut Parley,
        context: &Context,
        serial: &mut u64,
        heard: &mut Vec<Utterance>,
    ) -> Result<(), Over> {
        if !self.has_begun && !self.begin(parley, context)? {
            return Ok(());
        }
        self.hearing.listen((self.talk.npc, self.talk.with), parley, context.content.behaviour(), heard);
        if self.is_free && parley.world().time() >= self.hearing.heard_at + PATIENCE {
            return Err((TalkEnding::Finished, None));
        }
        self.follow_script(parley, context, serial)
    }

    /// Returns whether the NPC has come to attend.
    fn begin(&mut self, parley: &mut Parley, context: &Context) -> Result<bool, Over> {
        let attending = context.replies.iter().find_map(|(serial, reply)| match reply {
            Reply::Attending(persona) if *serial == self.serial => Some(persona),
            _ => None,
        });
        let Some(persona) = attending else { return Ok(false) };
        let name = self.talk.conversation.clone().unwrap_or_default();
        if !self.is_free {
            let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&self.serial.to_le_bytes(), context.seed);
            self.thread = Some(Thread::start(context.library()?, &name, self.serial, seed).map_err(failed)?);
        }
        (self.hearing.persona, self.has_begun) = (persona.clone(), true);
        parley.start(&name);
        Ok(true)
    }

    fn follow_script(&mut self, parley: &mut Parley, context: &Context, serial: &mut u64) -> Result<(), Over> {
        let Some(thread) = &mut self.thread else { return Ok(()) };
        let (library, now) = (context.library()?, parley.world().time());
        let timed_out = self.asked.filter(|(_, due)| now >= *due).map(|_| None);
        let answer = self.answer.take().or(timed_out).zip(self.asked).map(|(choice, (cue, _))| (cue.choices(), choice));
        if answer.is_some() {
            (self.asked, self.shown) = (None, None);
        }
        let choices = thread.run(library, context.locale, parley, answer)?;
        // The facts that the NPC has just set aren't in this frame's snapshot, so what follows waits for the next.
        if context.replies.contains(&(self.serial, Reply::Performed)) {
            thread.end_performance();
        }
        let Some(choices) = choices else { return Ok(()) };

        // A reload can take a choice away, and that makes it another menu.
        let old = self.asked.filter(|(cue, _)| cue.choices() == choices);
        if old.is_none() || self.shown.is_none() {
            *serial += u64::from(old.is_none());
            let cue = old.map_or(Cue::new(*serial, choices), |(cue, _)| cue);
            let event = thread.words(library, parley, cue);
            let due = match &event {
                Event::Line(line) if self.talk.is_timed => now + f64::from(line.duration),
                _ => f64::INFINITY,
            };
            (self.asked, self.shown) = (old.or(Some((cue, due))), Some(event.clone()));
            parley.show(event, old.is_none());
        }
        Ok(())
    }

    pub fn view(&self) -> Option<TalkView> {
        let (line, menu) = match self.shown.clone() {
            Some(Event::Line(line)) => (Some(line), None),
            Some(Event::Menu(menu)) => (None, Some(menu)),
            _ => (None, None),
        };
        let conversation = self.talk.conversation.clone().filter(|_| self.has_begun)?;
        Some(TalkView { npc: self.talk.npc, with: self.talk.with, conversation, line, menu })
    }
}

impl Context<'_> {
    fn library(&self) -> Result<&super::Library, Over> {
        self.content.library().ok_or_else(|| failed("the content no longer has dialogue".to_owned()))
    }
}

pub(super) fn failed(error: String) -> Over {
    (TalkEnding::Failed, Some(error))
}
