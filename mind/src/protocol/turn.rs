//! An NPC's turn: the world that it reads, and the helpers with which it writes facts, mail and trace records.

use super::changes::{Addition, FactChange};
use super::event::Event;
use super::identity::Identity;
use super::letter::Letter;
use super::mail::Address;
use super::npc_message::NpcMessage;
use super::occurrence::Occurrence;
use super::outbox::Outbox;
use super::system_message::SystemMessage;
use super::trace::{Detail, Record, TraceNotes};
use crate::base::{DetailLevel, TIME_EPSILON, TraceId, periods_passed};
use crate::definitions::Behaviour;
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, EntityId, FactKey, Name, NavMesh, NavPoint, Snapshot, Subject, Value};

/// How many letters one NPC may send in a frame.
const MAX_LETTERS: u32 = 256;
/// The reason that a dead letter gives when its sender is past [`MAX_LETTERS`].
const TOO_MANY: &str = "the sender has sent too many in this frame";

/// What every part of a mind needs while the NPC has its turn.
pub(crate) struct Turn<'a> {
    pub world: &'a Snapshot,
    pub content: &'a Behaviour,
    pub body: &'a Body,
    pub me: &'a mut Identity,
    pub out: &'a mut Outbox,
    /// The time that a move has to cover, which for a far NPC is several frames'. Seconds.
    pub dt: f32,
    /// The snapshot's time, or a little earlier for a dormant NPC that is catching up with its timers. Seconds.
    pub time: f64,
}

/// Looks up the names of entities for a trace record.
pub(crate) struct Names<'a> {
    world: &'a Snapshot,
    me: &'a Name,
}

impl Names<'_> {
    pub fn me(&self) -> Name {
        self.me.clone()
    }

    pub fn of(&self, id: EntityId) -> Name {
        self.world.name_or_id(id)
    }
}

impl<'a> Turn<'a> {
    /// The navmesh that fits the NPC's radius.
    pub fn navmesh(&self) -> &'a NavMesh {
        self.world.terrain().navmesh_for(self.body.size.radius)
    }

    /// The NPC's place on its navmesh, or the nearest on its own side of any wall.
    pub fn standing_place(&self) -> Option<NavPoint> {
        self.world.terrain().standing_place(self.body.position, self.body.size.radius)
    }

    /// A fact as the NPC knows it. That includes what it has set itself in this turn, or a loop would act twice on the
    /// old value.
    #[inline]
    pub fn value(&self, subject: Subject, key: FactKey) -> Option<&Value> {
        let mut own = self.out.facts.iter().rev().take_while(|change| change.writer == self.me.id);
        own.find(|change| (change.subject, change.key) == (subject, key))
            .map(|change| &change.value)
            .or_else(|| self.world.value(subject, key))
    }

    /// One of the NPC's own facts as a number, or 0 if it isn't one.
    pub fn fact(&self, key: FactKey) -> f32 {
        self.value(self.me.id.into(), key).and_then(Value::number).unwrap_or(0.0)
    }

    /// One of the NPC's facts that multiplies a figure of its archetype, kept from 0 to 10.
    pub fn scale(&self, key: FactKey) -> f32 {
        self.fact(key).clamp(0.0, 10.0)
    }

    /// Sets a fact. A value that is too large or isn't finite, or isn't of the fact's kind, is ignored. Only a change that has a
    /// `cause` is traced.
    pub fn set_fact(&mut self, subject: Subject, key: FactKey, value: Value, cause: Option<TraceId>) {
        if value.is_small()
            && value.is_finite()
            && self.world.value(subject, key).is_none_or(|old| old.kind() == value.kind())
        {
            self.out.facts.push(FactChange { writer: self.me.id, subject, key, value, addition: None, cause });
        }
    }

    /// Adds to a fact. One that isn't a number is left as it is.
    pub fn add(&mut self, subject: Subject, key: FactKey, addition: Addition, cause: Option<TraceId>) {
        if let Some(&Value::Number(old)) = self.value(subject, key) {
            let value = addition.apply_to(old);
            self.out.facts.push(FactChange {
                writer: self.me.id,
                subject,
                key,
                value,
                addition: Some(addition),
                cause,
            });
        }
    }

    /// Whether the navmesh connects the NPC's position to `place`.
    pub fn can_reach(&self, place: Vec3) -> bool {
        self.world.terrain().connects(self.body.position, place, self.body.size.radius)
    }

    /// The settings of the NPC's current detail level.
    #[inline]
    pub fn detail(&self) -> DetailLevel {
        self.content.detail().level(self.body.detail)
    }

    /// The time at which this NPC's next period of `every` seconds begins. NPCs are staggered over the period.
    #[inline]
    pub fn next_period_start(&self, every: f32) -> f64 {
        if every == 0.0 {
            return self.now();
        }
        // A period that was begun a little early, within `TIME_EPSILON`, must not begin again.
        let time = self.now() + 2.0 * TIME_EPSILON;
        let every = f64::from(every);
        time + every * (1.0 - periods_passed(time, every, self.me.id).fract())
    }

    /// Announces an occurrence to the top selector and the director.
    pub fn raise(&mut self, occurrence: Occurrence, cause: Option<TraceId>) {
        for message in SystemMessage::occurrence(occurrence, self.content.has_director()) {
            self.send_to_system(SystemMessage { from: self.me.name.clone(), cause, ..message });
        }
    }

    /// The same turn with a shorter lifetime, for a struct that holds a turn by value.
    pub fn reborrow(&mut self) -> Turn<'_> {
        Turn { me: self.me, out: self.out, ..*self }
    }

    pub fn now(&self) -> f64 {
        self.time
    }

    /// Whether `time` has come, allowing for rounding.
    pub fn is_past(&self, time: f64) -> bool {
        self.now() + TIME_EPSILON >= time
    }

    /// Whether `seconds` have passed since the time `since`.
    pub fn has_been(&self, seconds: f32, since: f64) -> bool {
        self.is_past(since + f64::from(seconds))
    }

    pub fn emit(&mut self, event: Event) {
        self.out.events.push(event);
    }

    /// Gives the next trace id to something that happened, and builds its record only if tracing is on. `other` is whom
    /// the record is about besides the NPC.
    pub fn trace(
        &mut self,
        cause: Option<TraceId>,
        other: Option<EntityId>,
        detail: impl FnOnce(Names) -> Detail,
    ) -> TraceId {
        let id = self.me.next_id();
        if self.out.tracing {
            let detail = detail(Names { world: self.world, me: &self.me.name });
            let record = Record::new(id, cause, self.world.frame(), self.world.time(), detail);
            self.out.records.push(Record { about: [Some(self.me.id), other], ..record });
        }
        id
    }

    /// Like [`trace`](Self::trace), for a record of a move. Its cause is the start of the action that moves the NPC.
    pub fn trace_move(&mut self, other: Option<EntityId>, detail: impl FnOnce(Names) -> Detail) -> TraceId {
        self.trace(self.me.notes.as_ref().and_then(|notes| notes.mover), other, detail)
    }

    /// What the NPC keeps in order to explain itself, to add to. `None` while the trace is off.
    #[inline]
    pub fn notes(&mut self) -> Option<&mut TraceNotes> {
        self.out.tracing.then(|| &mut **self.me.notes.get_or_insert_default())
    }

    /// Sends a letter, which becomes a dead letter if the NPC has sent too many in this frame.
    pub fn send(&mut self, to: Address, message: impl Into<NpcMessage>, cause: Option<TraceId>) {
        let message = message.into();
        if self.me.letters < MAX_LETTERS {
            self.me.letters += 1;
            self.post(to, message, cause);
        } else {
            self.refuse(&self.letter(to, message, cause), TOO_MANY);
        }
    }

    /// Sends a message to a system, under the same limit as [`send`](Self::send).
    pub fn send_to_system(&mut self, message: SystemMessage) {
        if self.me.letters < MAX_LETTERS {
            self.me.letters += 1;
            self.out.system_messages.push(message);
            return;
        }
        self.out.dead_letters += 1;
        let to = self.content.system_name(message.to);
        self.trace(message.cause, None, |names| Detail::DeadLetter {
            from: names.me(),
            to,
            kind: message.body.kind(),
            reason: Name::literal(TOO_MANY),
        });
    }

    /// Sends a letter that doesn't count towards [`MAX_LETTERS`], for a caller that has a limit of its own.
    pub fn post(&mut self, to: Address, message: NpcMessage, cause: Option<TraceId>) {
        self.out.letters.push(self.letter(to, message, cause));
    }

    fn letter(&self, to: Address, message: NpcMessage, cause: Option<TraceId>) -> Letter {
        Letter { from: Some(self.me.id), from_name: self.me.name.clone(), to, cause, message }
    }

    /// Counts and traces a dead letter, which is one that this NPC may not send or won't take in.
    pub fn refuse(&mut self, letter: &Letter, reason: &'static str) {
        self.out.dead_letters += 1;
        let sent_by_me = letter.from == Some(self.me.id);
        self.trace(letter.cause, letter.from, |names| Detail::DeadLetter {
            from: letter.from_name.clone(),
            to: match letter.to {
                Address::Npc(npc) => names.of(npc),
                Address::Within { .. } if sent_by_me => Name::literal("everyone near"),
                Address::Within { .. } => names.me(),
            },
            kind: letter.message.kind(),
            reason: Name::literal(reason),
        });
    }
}
