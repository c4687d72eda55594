use crate::content::Blueprint;
use crate::outbox::{Addition, FactChange, sum};
use crate::records::CountersRecord;
use crate::trace::{Detail, Record, TraceId};
use crate::{Address, Behaviour, Event, Letter, Mail, Memo, Outbox, detail::DetailLevel};
use greenroom_world::{Body, EntityId, FactKey, Name, NavMesh, Snapshot, Subject, Value, facts, glam::Vec3};

/// The time of something that has never happened.
pub(crate) const NEVER: f64 = f64::NEG_INFINITY;
/// Sums of `dt` miss round figures by a hair, which must not cost a frame.
pub(crate) const SLACK: f64 = 1e-4;
/// How many letters one NPC may send in a frame.
const MAX_LETTERS: u32 = 256;
const TOO_MANY: &str = "the sender has sent too many in this frame";

/// Who an NPC is, and its counters for the current frame.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub id: EntityId,
    pub name: Name,
    frame: u64,
    sequence: u32,
    letters: u32,
}

impl Identity {
    pub fn new(id: EntityId, name: Name) -> Self {
        Self { id, name, frame: 0, sequence: 0, letters: 0 }
    }

    pub fn restore(id: EntityId, name: Name, counters: CountersRecord) -> Self {
        let CountersRecord { frame, sequence, letters } = counters;
        Self { id, name, frame, sequence, letters }
    }

    pub fn counters(&self) -> CountersRecord {
        CountersRecord { frame: self.frame, sequence: self.sequence, letters: self.letters }
    }

    pub fn next_id(&mut self) -> TraceId {
        let id = TraceId::new(self.frame, Some(self.id), self.sequence);
        self.sequence = self.sequence.wrapping_add(1);
        id
    }

    pub fn enter(&mut self, frame: u64) {
        if self.frame != frame {
            (self.frame, self.sequence, self.letters) = (frame, 0, 0);
        }
    }
}

/// What every part of a mind needs while the NPC has its turn.
pub(crate) struct Turn<'a> {
    pub world: &'a Snapshot,
    pub rules: &'a Behaviour,
    pub kind: &'a Blueprint,
    pub body: &'a Body,
    pub me: &'a mut Identity,
    pub out: &'a mut Outbox,
    /// The time that a move has to cover, which for a far NPC is several frames'. Seconds.
    pub dt: f32,
}

/// Looks up names for a record.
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
    /// The mesh that fits the NPC.
    pub fn navmesh(&self) -> &'a NavMesh {
        self.world.terrain().navmesh_for(self.body.size.radius)
    }

    /// A fact as the NPC knows it: with what it has set itself in this turn, or a loop would act twice on the old value.
    #[inline]
    pub fn value(&self, subject: Subject, key: FactKey) -> Option<&Value> {
        let mut own = self.out.facts.iter().rev().take_while(|change| change.writer == self.me.id);
        own.find(|change| (change.subject, change.key) == (subject, key))
            .map(|change| &change.value)
            .or_else(|| self.world.value(subject, key))
    }

    /// One of its own facts, as a number.
    pub fn fact(&self, key: FactKey) -> f32 {
        self.value(self.me.id.into(), key).and_then(Value::number).unwrap_or(0.0)
    }

    /// Metres a second.
    pub fn speed(&self, gait: crate::Gait) -> f32 {
        let movement = &self.kind.movement;
        self.scale(facts::SPEED_SCALE) * if gait == crate::Gait::Run { movement.run_speed } else { movement.walk_speed }
    }

    /// A fact that multiplies one of the archetype's figures.
    pub fn scale(&self, key: FactKey) -> f32 {
        self.fact(key).clamp(0.0, 10.0)
    }

    /// A value that is too large or isn't finite, or isn't of the fact's kind, is ignored.
    pub fn set_fact(&mut self, subject: Subject, key: FactKey, value: Value) {
        if value.is_small()
            && value.is_finite()
            && self.world.value(subject, key).is_none_or(|old| old.kind() == value.kind())
        {
            self.out.facts.push(FactChange { writer: self.me.id, subject, key, value, addition: None });
        }
    }

    /// Adds to a number, and keeps it within a finite range.
    pub fn add_to_fact(&mut self, subject: Subject, key: FactKey, amount: f32, range: [f32; 2]) {
        self.add(subject, key, Addition::Within(amount, range));
    }

    pub fn add(&mut self, subject: Subject, key: FactKey, addition: Addition) {
        if let Some(&Value::Number(old)) = self.value(subject, key) {
            let (value, addition) = (sum(old, addition), Some(addition));
            self.out.facts.push(FactChange { writer: self.me.id, subject, key, value, addition });
        }
    }

    /// Whether a place is joined to the NPC's on foot.
    pub fn can_reach(&self, place: Vec3) -> bool {
        let mesh = self.navmesh();
        mesh.nearest(self.body.position, 2.0)
            .zip(mesh.nearest(place, 2.0))
            .is_some_and(|(from, to)| mesh.connects(from, to))
    }

    #[inline]
    pub fn detail(&self) -> DetailLevel {
        self.rules.detail().level(self.body.detail)
    }

    pub fn reborrow(&mut self) -> Turn<'_> {
        Turn { me: self.me, out: self.out, ..*self }
    }

    pub fn now(&self) -> f64 {
        self.world.time()
    }

    pub fn is_past(&self, time: f64) -> bool {
        self.now() + SLACK >= time
    }

    pub fn has_been(&self, seconds: f32, since: f64) -> bool {
        self.is_past(since + f64::from(seconds))
    }

    pub fn emit(&mut self, event: Event) {
        self.out.events.push(event);
    }

    /// Gives something an id, and builds its record only if anyone listens.
    pub fn note(
        &mut self,
        cause: Option<TraceId>,
        other: Option<EntityId>,
        detail: impl FnOnce(Names) -> Detail,
    ) -> TraceId {
        let id = self.me.next_id();
        if self.out.tracing {
            let detail = detail(Names { world: self.world, me: &self.me.name });
            let record = Record::new(id, cause, self.world.frame(), self.now(), detail);
            self.out.records.push(Record { about: [Some(self.me.id), other], ..record });
        }
        id
    }

    pub fn send(&mut self, to: Address, mail: Mail, cause: Option<TraceId>) {
        if self.me.letters < MAX_LETTERS {
            self.me.letters += 1;
            self.post(to, mail, cause);
        } else {
            self.refuse(&self.letter(to, mail, cause), TOO_MANY);
        }
    }

    pub fn send_memo(&mut self, memo: Memo) {
        if self.me.letters < MAX_LETTERS {
            self.me.letters += 1;
            return self.out.memos.push(memo);
        }
        self.out.dead_letters += 1;
        let (to, reason) = (self.rules.office_name(memo.to), Name::literal(TOO_MANY));
        self.note(memo.cause, None, |names| Detail::DeadLetter {
            from: names.me(),
            to,
            kind: memo.subject.kind(),
            reason,
        });
    }

    /// Sends past the limit, for a caller that has one of its own.
    pub fn post(&mut self, to: Address, mail: Mail, cause: Option<TraceId>) {
        self.out.letters.push(self.letter(to, mail, cause));
    }

    fn letter(&self, to: Address, mail: Mail, cause: Option<TraceId>) -> Letter {
        Letter { from: Some(self.me.id), from_name: self.me.name.clone(), to, cause, mail }
    }

    pub fn refuse(&mut self, letter: &Letter, reason: &'static str) {
        self.out.dead_letters += 1;
        let sent_by_me = letter.from == Some(self.me.id);
        self.note(letter.cause, letter.from, |names| Detail::DeadLetter {
            from: letter.from_name.clone(),
            to: match letter.to {
                Address::Npc(npc) => names.of(npc),
                Address::Within { .. } if sent_by_me => Name::literal("everyone near"),
                Address::Within { .. } => names.me(),
            },
            kind: letter.mail.kind(),
            reason: Name::literal(reason),
        });
    }
}
