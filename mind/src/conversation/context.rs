//! The world as conversations see it and act on it.

use super::effect::{DialogueEffect, EffectKind};
use super::scene::Role;
use crate::base::{EntryKind, TraceId};
use crate::definitions::Behaviour;
use crate::eval::{Assignment, Condition, Expression, MindAccess, Situation};
use crate::protocol::trace::Detail;
use crate::protocol::{
    Addition, Choice, Cue, DialogueRequest, Event, Identity, Letter, Line, Menu, NpcMessage, Occurrence, Outbox,
    SystemMessage, TalkEnding,
};
use crate::systems::{SystemContext, SystemInput};
use greenroom_diagnostics::Problem;
use greenroom_world::{EntityId, Name, Snapshot, Value, ValueKind};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

/// A condition in a conversation, checked against the content.
#[derive(Clone)]
pub struct DialogueCondition(Condition);

/// The value that a placeholder in a line reads, checked against the content.
#[derive(Clone)]
pub struct DialogueValue(Expression);

/// What conversations read from and write to during one frame. It reads as the NPC would, with its partner for
/// `target`, but has no access to the NPC's mind.
///
/// Clones share their outbox and the conversation's last trace record.
#[derive(Clone)]
pub struct DialogueContext {
    world: Arc<Snapshot>,
    content: Behaviour,
    shared: Rc<RefCell<Shared>>,
    npc: EntityId,
    with: EntityId,
    cause: Rc<Cell<Option<TraceId>>>,
    /// Who plays each actor that the current conversation's scene names.
    actors: Vec<(Name, Option<EntityId>)>,
}

/// What the clones of a [`DialogueContext`] write to.
struct Shared {
    me: Identity,
    out: Outbox,
}

impl DialogueCondition {
    /// Reads a condition as a tree would.
    ///
    /// # Errors
    /// Says what is wrong. The problem has no file or line, which the caller adds.
    pub fn parse(text: &str, content: &Behaviour) -> Result<Self, Problem> {
        content.check_without_file(|cursor| cursor.public_conditions(Some(&text.into())).pop()).map(Self)
    }
}

impl DialogueValue {
    /// Reads an expression, such as the name of a fact.
    ///
    /// # Errors
    /// Says what is wrong. The problem has no file or line, which the caller adds.
    pub fn parse(text: &str, content: &Behaviour) -> Result<Self, Problem> {
        content.check_without_file(|cursor| cursor.public_expression(text)).map(Self)
    }

    /// The kind of value that it reads. A `Datum` is private to its NPC, so it can't be one of those.
    pub fn kind(&self) -> ValueKind {
        match self.0.kind() {
            EntryKind::Value(kind) => kind,
            EntryKind::Datum(_) => ValueKind::Flag,
        }
    }
}

impl DialogueContext {
    /// The name under which conversations appear in traces.
    pub const NAME: Name = Name::literal("dialogue");

    /// Makes a context with no current conversation. Everything that it does goes into `out`.
    pub fn new(world: Arc<Snapshot>, content: Behaviour, out: Outbox) -> Self {
        let me = Identity::new(TraceId::DIALOGUE, Self::NAME);
        let nobody = TraceId::DIALOGUE;
        Self {
            world,
            content,
            shared: Rc::new(RefCell::new(Shared { me, out })),
            npc: nobody,
            with: nobody,
            cause: Rc::default(),
            actors: Vec::new(),
        }
    }

    /// Gives the outbox back.
    pub fn finish(self) -> Outbox {
        std::mem::take(&mut self.shared.borrow_mut().out)
    }

    /// Makes the conversation between `npc` and `with` the current one. `cause` is its last trace record.
    pub fn turn_to(&mut self, npc: EntityId, with: EntityId, cause: Option<TraceId>) {
        self.npc = npc;
        self.with = with;
        self.cause.set(cause);
    }

    /// Says who plays each actor of the current conversation's scene. An actor with nobody is absent.
    pub fn set_actors(&mut self, actors: Vec<(Name, Option<EntityId>)>) {
        self.actors = actors;
    }

    /// Who says an actor's lines, unless the actor is absent.
    pub fn player_of(&self, actor: &str) -> Option<EntityId> {
        let usual = if Self::is_player(actor) { self.with } else { self.npc };
        self.actors.iter().find(|(name, _)| *name == actor).map_or(Some(usual), |(_, id)| *id)
    }

    /// Whether an NPC meets a role's conditions.
    pub fn fits(&self, npc: EntityId, role: &Role) -> bool {
        let holds = |situation: Situation| {
            role.conditions.iter().all(|condition| condition.holds(&situation.with_target(Some(self.with.into()))))
        };
        self.as_system(|context| context.consider(Some(npc), None, holds)).unwrap_or(false)
    }

    /// The conversation's last record, which is the cause of its next.
    pub fn cause(&self) -> Option<TraceId> {
        self.cause.get()
    }

    /// The content.
    pub fn content(&self) -> &Behaviour {
        &self.content
    }

    /// The world in this frame.
    pub fn world(&self) -> &Snapshot {
        &self.world
    }

    /// Whether a condition holds, with what this frame's effects have set.
    pub fn holds(&self, condition: &DialogueCondition) -> bool {
        self.consider(|situation| condition.0.holds(&situation)).unwrap_or(false)
    }

    /// A condition in words, with the values that it reads.
    pub fn describe(&self, condition: &DialogueCondition) -> Option<String> {
        self.consider(|situation| condition.0.describe(&situation))
    }

    /// Reads a value, with what this frame's effects have set.
    pub fn read(&self, value: &DialogueValue) -> Option<Value> {
        self.value(&value.0)
    }

    /// Carries out an effect that is instant, or has the NPC begin one that isn't.
    pub fn apply(&mut self, serial: u64, text: &Name, effect: &DialogueEffect) {
        let cause = self.trace(|npc, _| Detail::TalkAction { npc, action: text.clone() });
        let Self { npc, with, .. } = *self;
        let Assignment { place: fact, sign, value } = match &effect.0 {
            EffectKind::Assign(assignment) => assignment,
            EffectKind::Perform => return self.request(serial, DialogueRequest::Perform(text.clone())),
            EffectKind::Raise(kind) => {
                let occurrence = Occurrence::new(kind).instigator(with).target(npc);
                let letters =
                    Letter::for_witnesses(&occurrence, &self.world, &self.content, (None, &Self::NAME), Some(cause));
                self.shared.borrow_mut().out.letters.extend(letters);
                let system_messages = SystemMessage::occurrence(occurrence, self.content.has_director());
                let system_messages =
                    system_messages.map(|message| SystemMessage { from: Self::NAME, cause: Some(cause), ..message });
                return self.shared.borrow_mut().out.system_messages.extend(system_messages);
            }
        };
        let value = self.value(value);
        let place = self.consider(|situation| fact.fact(&situation)).flatten();
        let Some(((subject, key), value)) = place.zip(value) else { return };
        self.as_system(|context| {
            context.act_as(Some(npc), None, |turn| match sign.zip(value.number()) {
                Some((sign, amount)) => turn.add(subject, key, Addition::Decimal(sign * amount), Some(cause)),
                None => turn.set_fact(subject, key, value, Some(cause)),
            })
        });
    }

    /// Counts and traces a command's arrival.
    pub fn accept(&mut self, from: &Name, kind: &'static str, data: serde_json::Value) {
        self.shared.borrow_mut().out.messages += 1;
        self.trace(|_, _| Detail::Message { from: from.clone(), to: Self::NAME, kind: Name::literal(kind), data });
    }

    /// Counts and traces a command that came too late.
    pub fn refuse(&mut self, from: &Name, kind: &'static str, reason: &'static str) {
        self.shared.borrow_mut().out.dead_letters += 1;
        let from = from.clone();
        let kind = Name::literal(kind);
        let reason = Name::literal(reason);
        self.as_system(|context| context.trace(None, [None; 2], |_, to| Detail::DeadLetter { from, to, kind, reason }));
    }

    /// Sends a request to the current conversation's NPC.
    pub fn request(&mut self, serial: u64, request: DialogueRequest) {
        self.request_of(self.npc, serial, request);
    }

    /// Sends a request to any NPC in the current conversation.
    pub fn request_of(&mut self, npc: EntityId, serial: u64, request: DialogueRequest) {
        if let Some(cause) = self.cause() {
            self.as_system(|context| context.write(npc, NpcMessage::Talk { serial, request }, cause));
        }
    }

    /// Tells the game that the NPC is listening.
    pub fn start(&mut self, conversation: &Name) {
        self.trace(|npc, with| Detail::TalkStarted { npc, with, conversation: conversation.clone() });
        self.emit(Event::TalkStarted { npc: self.npc, with: self.with, conversation: conversation.clone() });
    }

    /// Tells the game that the conversation is over.
    pub fn end(&mut self, ending: TalkEnding, error: Option<String>) {
        self.trace(|npc, with| Detail::TalkEnded { npc, with, ending, error: error.clone() });
        self.emit(Event::TalkEnded { npc: self.npc, with: self.with, ending, error });
    }

    /// Makes a line of the current conversation. `actor` holds the speaker's untranslated name, and then the name to
    /// show.
    pub fn line(&self, cue: Cue, node: i32, actor: [&str; 2], text: &str, duration: f32) -> Line {
        let speaker = self.player_of(actor[0]).unwrap_or(self.npc);
        Line {
            cue,
            npc: self.npc,
            speaker,
            actor: actor[0].into(),
            name: actor[1].into(),
            text: text.into(),
            node,
            duration,
        }
    }

    /// Makes a menu of the current conversation, from each choice's node and label.
    pub fn menu<'a>(&self, cue: Cue, question: &str, choices: impl Iterator<Item = (i32, &'a str)>) -> Menu {
        let choices = choices.map(|(node, label)| Choice { label: label.into(), node }).collect();
        Menu { cue, npc: self.npc, with: self.with, choices, question: question.into() }
    }

    /// Gives the game a line or a menu. Only one that `is_new` is traced, so that showing it again changes nothing.
    pub fn show(&mut self, event: Event, is_new: bool) {
        match &event {
            Event::Line(Line { speaker, node, text, .. }) if is_new => {
                let speaker = self.world.name_or_id(*speaker);
                self.trace(|npc, _| Detail::Line { npc, speaker, node: *node, text: text.clone() });
            }
            Event::Menu(Menu { choices, .. }) if is_new => {
                self.trace(|npc, with| Detail::Menu {
                    npc,
                    with,
                    choices: choices.iter().map(|choice| choice.label.clone()).collect(),
                });
            }
            _ => {}
        }
        self.emit(event);
    }

    /// Whether an actor is played by whoever talks to the NPC.
    pub fn is_player(actor: &str) -> bool {
        actor.eq_ignore_ascii_case("player")
    }

    fn emit(&mut self, event: Event) {
        self.shared.borrow_mut().out.events.push(event);
    }

    /// Adds a record to the conversation's chain of causes. `detail` is given the names of the NPC and its partner.
    fn trace(&mut self, detail: impl FnOnce(Name, Name) -> Detail) -> TraceId {
        let Self { npc, with, .. } = *self;
        let detail = |world: &Snapshot, _| detail(world.name_or_id(npc), world.name_or_id(with));
        let id = self.as_system(|context| context.trace(self.cause(), [Some(npc), Some(with)], detail));
        self.cause.set(Some(id));
        id
    }

    fn value(&self, expression: &Expression) -> Option<Value> {
        self.consider(|situation| expression.value(&situation).map(|value| value.into_owned())).flatten()
    }

    fn consider<R>(&self, look: impl FnOnce(Situation) -> R) -> Option<R> {
        self.as_system(|context| {
            context.consider(Some(self.npc), None, |situation| {
                look(Situation {
                    access: MindAccess::InTalk(&self.actors),
                    ..situation.with_target(Some(self.with.into()))
                })
            })
        })
    }

    /// Lends `act` a [`SystemContext`], because conversations trace, send and evaluate as systems do.
    fn as_system<R>(&self, act: impl FnOnce(&mut SystemContext) -> R) -> R {
        let Shared { me, out } = &mut *self.shared.borrow_mut();
        act(&mut SystemContext::new(
            SystemInput { world: &self.world, content: &self.content, out, budget: &mut 0 },
            me,
        ))
    }
}
