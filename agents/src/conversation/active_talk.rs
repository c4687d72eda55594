//! One conversation between two entities, from the command that begins it to its end.

use super::DialogueCursor;
use super::ending::TalkEnd;
use super::free_talk::FreeTalkState;
use crate::api::{Result, Talk, TalkView};
use crate::content::{Content, DialogueLibrary};
use crate::generated_text::Utterance;
use crate::records::{CastRecord, TalkRecord};
use greenroom_mind::internal::new_cue;
use greenroom_mind::internal::{DialogueContext, DialogueReply, DialogueRequest, Scene, panic_message, talk_rules};
use greenroom_mind::trace::TraceId;
use greenroom_mind::{Behaviour, Cue, Event, TalkEnding};
use greenroom_world::{BodyKind, EntityId, Name, Value, facts};
use serde_json::json;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Debug)]
pub(super) struct ActiveTalk {
    pub talk: Talk,
    serial: u64,
    cause: Option<TraceId>,
    pub free_talk: FreeTalkState,
    cast: CastRecord,
    /// Whether this is free talk, which has no script.
    is_free: bool,
    /// Whether the NPC has turned to listen.
    has_begun: bool,
    /// Whether one of the two has been taken out.
    pub is_deserted: bool,
    cursor: Option<DialogueCursor>,
    /// What the game is to answer, and when a timed line ends by itself.
    asked: Option<(Cue, f64)>,
    /// The line or the menu that was asked, in words. Those depend on the locale, and so are no part of the state.
    shown: Option<Event>,
    /// The game's answer in this frame: the choice that it took, or `None` for the end of a line.
    answer: Option<Option<usize>>,
}

/// What every conversation reads in one frame.
pub(super) struct TalkInputs<'a> {
    pub content: &'a Content,
    pub replies: &'a [(u64, DialogueReply)],
    pub locale: Option<&'a str>,
    pub seed: u64,
}

impl ActiveTalk {
    pub fn new(talk: Talk, serial: u64, is_free: bool) -> Self {
        Self {
            talk,
            serial,
            cause: None,
            free_talk: FreeTalkState::default(),
            cast: CastRecord::default(),
            is_free,
            has_begun: false,
            is_deserted: false,
            cursor: None,
            asked: None,
            shown: None,
            answer: None,
        }
    }

    pub fn involves(&self, entity: EntityId) -> bool {
        self.talk.npc == entity || self.talk.with == entity
    }

    /// Whether the talk keeps an NPC from being in another.
    pub fn holds(&self, npc: EntityId) -> bool {
        self.talk.npc == npc || self.cast.has(npc)
    }

    /// Whether it is a scene that NPCs play by themselves, with nothing for the game to answer.
    pub fn is_among_npcs(&self) -> bool {
        self.talk.is_timed && self.cast.members.iter().any(|member| member.id == self.talk.with && !member.is_optional)
    }

    /// Sets what caused the talk, before it is opened.
    pub fn caused_by(self, cause: Option<TraceId>) -> Self {
        Self { cause, ..self }
    }

    pub fn is_between(&self, npc: EntityId, speaker: EntityId) -> bool {
        self.talk.npc == npc && self.talk.with == speaker
    }

    /// Does one piece of the conversation's work, and ends the conversation if that says so or panics. Returns whether
    /// it goes on.
    pub fn step(
        &mut self,
        dialogue: &mut DialogueContext,
        work: &mut dyn FnMut(&mut Self, &mut DialogueContext) -> Result<(), TalkEnd>,
    ) -> bool {
        dialogue.turn_to(self.talk.npc, self.talk.with, self.cause);
        dialogue.set_actors(self.cast.actors(&self.talk));
        let outcome = match catch_unwind(AssertUnwindSafe(|| work(self, dialogue))) {
            Ok(outcome) => outcome,
            Err(panic) => Err(TalkEnd::failed(format!("the game's code panicked: {}", panic_message(&*panic)))),
        };
        self.cause = dialogue.cause();
        let Err(TalkEnd { ending, error }) = outcome else { return true };
        dialogue.end(ending, error);
        dialogue.request(self.serial, DialogueRequest::Release);
        self.cast.release(&self.talk, dialogue);
        false
    }

    /// Works out which script to run, casts it, and asks the NPCs to listen. `is_busy` says whether an NPC is in
    /// another talk, and `serial` numbers the members of the cast.
    pub fn open(
        &mut self,
        dialogue: &mut DialogueContext,
        sender: &Name,
        is_busy: &dyn Fn(EntityId) -> bool,
        serial: &mut u64,
    ) -> Result<(), TalkEnd> {
        if self.is_free {
            self.talk.conversation = Some(Name::default());
        } else if let (None, Some(Value::Name(own))) =
            (&self.talk.conversation, dialogue.world().value(self.talk.npc, facts::CONVERSATION))
        {
            self.talk.conversation = Some(own.clone()).filter(|name| !name.is_empty());
        }
        dialogue.accept(sender, "talk", json!({ "conversation": self.talk.conversation }));
        self.check_partners(dialogue, &[])?;
        if self.talk.conversation.is_none() {
            return Err(TalkEnd::failed("the NPC has no `conversation` fact, and the command names none"));
        }
        if is_busy(self.talk.npc) {
            return Err(TalkEnding::Busy.into());
        }
        let content = dialogue.content().clone();
        let scene = self.talk.conversation.as_ref().and_then(|name| Scene::of(name, &content));
        self.cast = CastRecord::new(&self.talk, scene, (self.serial, serial), is_busy, dialogue)?;
        dialogue.request(self.serial, DialogueRequest::Attend(self.talk.with));
        Ok(())
    }

    /// Checks that both are still there and in range, and that the NPC hasn't broken off.
    pub fn check_partners(
        &mut self,
        dialogue: &mut DialogueContext,
        replies: &[(u64, DialogueReply)],
    ) -> Result<(), TalkEnd> {
        let place =
            |id| dialogue.world().body(id).filter(|body| body.kind != BodyKind::Corpse).map(|body| body.position);
        let places = place(self.talk.npc).zip(place(self.talk.with));
        let (here, there) = places.filter(|_| !self.is_deserted).ok_or(TalkEnding::Gone)?;
        for (serial, reply) in replies {
            if let DialogueReply::Left(ending, cause) = *reply
                && *serial == self.serial
            {
                dialogue.turn_to(self.talk.npc, self.talk.with, cause.or(self.cause));
                if self.cast.has(self.talk.npc) && ending != TalkEnding::Failed {
                    // What the host was doing for the script is over, and the cast decides whether the scene is.
                    self.cursor.iter_mut().for_each(DialogueCursor::end_performance);
                    continue;
                }
                let error = (ending == TalkEnding::Failed).then(|| "code in the NPC has panicked".to_owned());
                return Err(TalkEnd { ending, error });
            }
        }
        if self.cast.update(&self.talk, replies, dialogue)? {
            self.asked = None;
            self.shown = None;
            self.answer = None;
        }
        if !self.cast.is_gathering() && self.talk.range.is_some_and(|range| here.distance(there) > range) {
            Err(TalkEnding::OutOfRange.into())
        } else {
            Ok(())
        }
    }

    /// Whether this conversation is waiting for the answer to a cue.
    pub fn awaits(&self, cue: Cue) -> bool {
        self.answer.is_none() && self.asked.is_some_and(|(asked, _)| asked == cue)
    }

    pub fn answer(&mut self, choice: Option<usize>) {
        self.answer = Some(choice);
    }

    /// A copy that doesn't hold on to the dialogue or to any words.
    pub fn detached(&self) -> Self {
        Self { cursor: self.cursor.as_ref().map(DialogueCursor::detached), shown: None, ..self.clone() }
    }

    pub fn record(&self) -> Result<TalkRecord> {
        let Talk { npc, with, conversation, is_timed, range } = self.talk.clone();
        let FreeTalkState { persona, unheard, last, heard_at } = self.free_talk.clone();
        Ok(TalkRecord {
            serial: self.serial,
            npc,
            with,
            conversation,
            is_timed,
            range,
            cast: self.cast.clone(),
            cause: self.cause,
            is_free: self.is_free,
            has_begun: self.has_begun,
            is_deserted: self.is_deserted,
            script: self.cursor.as_ref().map(DialogueCursor::record).transpose()?,
            asked: self.asked,
            persona,
            unheard,
            last_heard: last,
            heard_at,
        })
    }

    pub fn restore(record: TalkRecord) -> Result<Self> {
        let TalkRecord { serial, npc, with, conversation, is_timed, range, persona, unheard, heard_at, .. } = record;
        Ok(Self {
            cast: record.cast,
            cause: record.cause,
            free_talk: FreeTalkState { persona, unheard, last: record.last_heard, heard_at },
            has_begun: record.has_begun,
            is_deserted: record.is_deserted,
            cursor: record.script.map(|script| DialogueCursor::restore(script, serial)).transpose()?,
            asked: record.asked,
            ..Self::new(Talk { npc, with, conversation, is_timed, range }, serial, record.is_free)
        })
    }

    pub fn forget_words(&mut self) {
        self.shown = None;
    }

    /// Brings about an outcome of the player's last words, if the persona allows it now.
    pub fn conclude(&mut self, dialogue: &mut DialogueContext, sender: &Name, outcome: &str, behaviour: &Behaviour) {
        match self.free_talk.conclude(outcome, dialogue, behaviour) {
            Some(effects) => {
                dialogue.accept(sender, "outcome", json!({ "kind": outcome }));
                for (text, effect) in &effects {
                    dialogue.apply(self.serial, text, effect);
                }
            }
            None => dialogue.refuse(sender, "outcome", "it isn't listed, or its conditions don't hold"),
        }
    }

    /// Goes on as far as it can in this frame. `serial` numbers new cues, and what the NPC hears is added to `heard`.
    pub fn advance(
        &mut self,
        dialogue: &mut DialogueContext,
        inputs: &TalkInputs,
        serial: &mut u64,
        heard: &mut Vec<Utterance>,
    ) -> Result<(), TalkEnd> {
        if !self.has_begun && !self.begin(dialogue, inputs)? {
            return Ok(());
        }
        self.free_talk.listen(&self.talk, dialogue, inputs.content.behaviour(), heard);
        if self.is_free && dialogue.world().time() >= self.free_talk.heard_at + talk_rules::FREE_TALK_TIMEOUT {
            return Err(TalkEnding::Finished.into());
        }
        if self.cast.is_gathering() { Ok(()) } else { self.follow_script(dialogue, inputs, serial) }
    }

    /// Starts the script once the NPC has turned to listen, and returns whether it has.
    fn begin(&mut self, dialogue: &mut DialogueContext, inputs: &TalkInputs) -> Result<bool, TalkEnd> {
        let attending = inputs.replies.iter().find_map(|(serial, reply)| match reply {
            DialogueReply::Attending(persona) if *serial == self.serial => Some(persona),
            _ => None,
        });
        let Some(persona) = attending else { return Ok(false) };
        let name = self.talk.conversation.clone().unwrap_or_default();
        if !self.is_free {
            let seed = xxhash_rust::xxh3::xxh3_64_with_seed(&self.serial.to_le_bytes(), inputs.seed);
            self.cursor = Some(DialogueCursor::start(inputs.library()?, &name, self.serial, seed)?);
        }
        self.free_talk.persona = persona.clone();
        self.has_begun = true;
        dialogue.start(&name);
        Ok(true)
    }

    /// Gives the script the game's answer, runs it, and shows the line or the menu that it stops at.
    fn follow_script(
        &mut self,
        dialogue: &mut DialogueContext,
        inputs: &TalkInputs,
        serial: &mut u64,
    ) -> Result<(), TalkEnd> {
        let is_among_npcs = self.is_among_npcs();
        let Some(cursor) = &mut self.cursor else { return Ok(()) };
        let library = inputs.library()?;
        let now = dialogue.world().time();
        // Among NPCs, a menu's first choice is taken.
        let timed_out = self.asked.filter(|(_, due)| now >= *due).map(|(cue, _)| (cue.choices() > 0).then_some(0));
        let answer = self.answer.take().or(timed_out).zip(self.asked).map(|(choice, (cue, _))| (cue.choices(), choice));
        if answer.is_some() {
            self.asked = None;
            self.shown = None;
        }
        let choices = cursor.run(library, inputs.locale, dialogue, answer)?;
        // The facts that the NPC has just set aren't in this frame's snapshot, so what follows waits for the next.
        if inputs.replies.contains(&(self.serial, DialogueReply::Performed)) {
            cursor.end_performance();
        }
        let Some(choices) = choices else { return Ok(()) };

        // A reload can take a choice away, and that makes it another menu.
        let old = self.asked.filter(|(cue, _)| cue.choices() == choices);
        if old.is_none() || self.shown.is_none() {
            *serial += u64::from(old.is_none());
            let cue = old.map_or(new_cue(*serial, choices), |(cue, _)| cue);
            let event = cursor.line_or_menu(library, dialogue, cue);
            let due = match &event {
                Event::Line(line) if self.talk.is_timed => now + f64::from(line.duration),
                _ if is_among_npcs => now,
                _ => f64::INFINITY,
            };
            if let (Event::Line(line), None) = (&event, old) {
                self.cast.face(line.speaker, dialogue);
            }
            self.asked = old.or(Some((cue, due)));
            self.shown = Some(event.clone());
            if !is_among_npcs || choices == 0 {
                dialogue.show(event, old.is_none());
            }
        }
        Ok(())
    }

    /// What the game sees of the conversation. `None` until it has begun.
    pub fn view(&self) -> Option<TalkView> {
        let (line, menu) = match self.shown.clone() {
            Some(Event::Line(line)) => (Some(line), None),
            Some(Event::Menu(menu)) => (None, Some(menu)),
            _ => (None, None),
        };
        let conversation = self.talk.conversation.clone().filter(|_| self.has_begun)?;
        Some(TalkView {
            npc: self.talk.npc,
            with: self.talk.with,
            conversation,
            cast: self.cast.actors(&self.talk),
            line,
            menu,
        })
    }
}

impl TalkInputs<'_> {
    fn library(&self) -> Result<&DialogueLibrary, TalkEnd> {
        self.content.library().ok_or_else(|| TalkEnd::failed("the content no longer has dialogue"))
    }
}
