//! The world as conversations see it and act on it.

use super::effect::{Deed, Operand};
use super::{Choice, Cue, Effect, Line, Menu, Prompt, TalkEnding};
use crate::office::Sitting;
use crate::outbox::Addition;
use crate::score::{Condition, Reading};
use crate::trace::{Detail, TraceId};
use crate::turn::Identity;
use crate::{Behaviour, Event, Mail, Memo, Occurrence, Outbox, Problem, Session, Situation};
use greenroom_world::{EntityId, Name, Snapshot, Value};
use std::cell::{Cell, RefCell};
use std::{rc::Rc, sync::Arc};

/// A conversation's condition, checked.
#[derive(Clone)]
pub struct Test(Condition);

/// What a placeholder reads, checked.
#[derive(Clone)]
pub struct Probe(Reading);

/// One frame's work on conversations. It reads as an NPC would, with its partner for `target`, but has no look into its mind.
/// Clones share their outbox and the conversation's last record.
#[derive(Clone)]
pub struct Parley {
    world: Arc<Snapshot>,
    rules: Behaviour,
    desk: Rc<RefCell<(Identity, Outbox)>>,
    npc: EntityId,
    with: EntityId,
    cause: Rc<Cell<Option<TraceId>>>,
}

impl Test {
    /// Reads a condition as a tree would.
    ///
    /// # Errors
    /// Says what is wrong, at no place.
    pub fn parse(text: &str, rules: &Behaviour) -> Result<Self, Problem> {
        let parsed = rules.check_loose(|site| site.public_conditions(Some(&text.into())).pop());
        let joining = "Join several with `and`, and for `or` write an `else if`";
        parsed.map(Self).map_err(|it| Problem { message: it.message.replace(Condition::JOINING, joining), ..it })
    }
}

impl Probe {
    /// Reads the name of a fact or an input.
    ///
    /// # Errors
    /// Says what is wrong, at no place.
    pub fn parse(text: &str, rules: &Behaviour) -> Result<Self, Problem> {
        rules.check_loose(|site| site.public_reading(text)).map(Self)
    }

    /// As [`Value::kind`] puts it.
    pub fn kind(&self) -> &'static str {
        self.0.kind
    }
}

impl Parley {
    /// Its name in traces.
    pub const NAME: Name = Name::literal("dialogue");

    /// With nobody's conversation in hand. What it does goes into `out`.
    pub fn new(world: Arc<Snapshot>, rules: Behaviour, out: Outbox) -> Self {
        let (me, nobody) = (Identity::new(TraceId::DIALOGUE, Self::NAME), TraceId::DIALOGUE);
        Self { world, rules, desk: Rc::new(RefCell::new((me, out))), npc: nobody, with: nobody, cause: Rc::default() }
    }

    /// Gives the outbox back.
    pub fn finish(self) -> Outbox {
        std::mem::take(&mut self.desk.borrow_mut().1)
    }

    /// Takes up a conversation.
    pub fn turn_to(&mut self, npc: EntityId, with: EntityId, cause: Option<TraceId>) {
        (self.npc, self.with) = (npc, with);
        self.cause.set(cause);
    }

    /// The conversation's last record, which is the cause of its next.
    pub fn cause(&self) -> Option<TraceId> {
        self.cause.get()
    }

    /// The world in this frame.
    pub fn world(&self) -> &Snapshot {
        &self.world
    }

    /// Whether a condition holds, with what this frame's effects have set.
    pub fn holds(&self, test: &Test) -> bool {
        self.consider(|situation| test.0.holds(&situation)).unwrap_or(false)
    }

    /// A value, with what this frame's effects have set.
    pub fn read(&self, probe: &Probe) -> Option<Value> {
        self.value(&probe.0)
    }

    /// Carries out an effect that is instant, or has the NPC begin one that isn't.
    pub fn apply(&mut self, serial: u64, text: &Name, effect: &Effect) {
        let cause = self.note(|npc, _| Detail::TalkAction { npc, action: text.clone() });
        let (npc, with) = (self.npc, self.with);
        let (fact, operand, sign) = match &effect.0 {
            Deed::Set(fact, operand) => (fact, operand, None),
            Deed::Add(fact, operand, sign) => (fact, operand, Some(sign)),
            Deed::Perform => return self.prompt(serial, Prompt::Perform(text.clone())),
            Deed::Raise(kind) => {
                let memos =
                    Memo::occurrence(Occurrence::new(kind).instigator(with).target(npc), self.rules.has_director());
                let memos = memos.map(|memo| Memo { from: Self::NAME, cause: Some(cause), ..memo });
                return self.desk.borrow_mut().1.memos.extend(memos);
            }
        };
        let value = match operand {
            Operand::Given(value) => Some(value.clone()),
            Operand::Read(reading) => self.value(reading),
        };
        let place = self.consider(|situation| fact.fact(&situation)).flatten();
        let Some(((subject, key), value)) = place.zip(value.filter(Value::is_finite)) else { return };
        self.sit(|sitting| {
            sitting.stand_in(Some(npc), None, |turn| match sign.zip(value.number()) {
                Some((sign, amount)) => turn.add(subject, key, Addition::Decimal(sign * amount)),
                None => turn.set_fact(subject, key, value),
            })
        });
    }

    /// Counts and traces a command's arrival.
    pub fn accept(&mut self, from: &Name, kind: &'static str, data: serde_json::Value) {
        self.desk.borrow_mut().1.messages += 1;
        self.note(|_, _| Detail::Message { from: from.clone(), to: Self::NAME, kind: Name::literal(kind), data });
    }

    /// Counts and traces a command that came too late.
    pub fn refuse(&mut self, from: &Name, kind: &'static str, reason: &'static str) {
        self.desk.borrow_mut().1.dead_letters += 1;
        let (from, kind, reason) = (from.clone(), Name::literal(kind), Name::literal(reason));
        self.sit(|sitting| sitting.note(None, [None; 2], |_, to| Detail::DeadLetter { from, to, kind, reason }));
    }

    /// Writes to the NPC.
    pub fn prompt(&mut self, serial: u64, prompt: Prompt) {
        let (npc, cause) = (self.npc, self.cause());
        cause.inspect(|&cause| self.sit(|sitting| sitting.write(npc, Mail::Talk { serial, prompt }, cause)));
    }

    /// Tells the game that the NPC is listening.
    pub fn start(&mut self, conversation: &Name) {
        self.note(|npc, with| Detail::TalkStarted { npc, with, conversation: conversation.clone() });
        self.emit(Event::TalkStarted { npc: self.npc, with: self.with, conversation: conversation.clone() });
    }

    /// Tells the game that it is over.
    pub fn end(&mut self, ending: TalkEnding, error: Option<String>) {
        self.note(|npc, with| Detail::TalkEnded { npc, with, ending, error: error.clone() });
        self.emit(Event::TalkEnded { npc: self.npc, with: self.with, ending, error });
    }

    /// A line of this conversation's. `actor` is its untranslated name, and the one to show.
    pub fn line(&self, cue: Cue, node: i32, actor: [&str; 2], text: &str, duration: f32) -> Line {
        let speaker = if Self::is_player(actor[0]) { self.with } else { self.npc };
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

    /// A menu of this conversation's, from each choice's node and label.
    pub fn menu<'a>(&self, cue: Cue, choices: impl Iterator<Item = (i32, &'a str)>) -> Menu {
        let choices = choices.map(|(node, label)| Choice { label: label.into(), node }).collect();
        Menu { cue, npc: self.npc, with: self.with, choices }
    }

    /// Gives the game a line or a menu. Only one that `is_new` is traced, so that showing it again changes nothing.
    pub fn show(&mut self, event: Event, is_new: bool) {
        match &event {
            Event::Line(Line { speaker, node, text, .. }) if is_new => {
                let speaker = self.world.name_or_id(*speaker);
                self.note(|npc, _| Detail::Line { npc, speaker, node: *node, text: text.clone() });
            }
            Event::Menu(Menu { choices, .. }) if is_new => {
                self.note(|npc, with| Detail::Menu {
                    npc,
                    with,
                    choices: choices.iter().map(|it| it.label.clone()).collect(),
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
        self.desk.borrow_mut().1.events.push(event);
    }

    fn note(&mut self, detail: impl FnOnce(Name, Name) -> Detail) -> TraceId {
        let (npc, with) = (self.npc, self.with);
        let detail = |world: &Snapshot, _| detail(world.name_or_id(npc), world.name_or_id(with));
        let id = self.sit(|sitting| sitting.note(self.cause(), [Some(npc), Some(with)], detail));
        self.cause.set(Some(id));
        id
    }

    fn value(&self, reading: &Reading) -> Option<Value> {
        self.consider(|situation| reading.value(&situation).map(|value| value.into_owned())).flatten()
    }

    fn consider<R>(&self, look: impl FnOnce(Situation) -> R) -> Option<R> {
        self.sit(|sitting| sitting.consider(Some(self.npc), None, |it| look(it.with_target(Some(self.with.into())))))
    }

    fn sit<R>(&self, act: impl FnOnce(&mut Sitting) -> R) -> R {
        let (me, out) = &mut *self.desk.borrow_mut();
        act(&mut Sitting::new(Session { world: &self.world, rules: &self.rules, out, budget: &mut 0 }, me))
    }
}
