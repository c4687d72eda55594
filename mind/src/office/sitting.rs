//! An officer's turn.

use super::{Memo, Office, Subject};
use crate::purpose::Roles;
use crate::score::Inside;
use crate::trace::{Detail, Record, TraceId};
use crate::turn::{Identity, Turn};
use crate::{Behaviour, Event, Letter, Mail, Occurrence, Outbox, Situation};
use greenroom_world::{Body, BodyKind, EntityId, Name, Snapshot};

/// What an [`Officer`](super::Officer) is lent for one call.
#[derive(Debug)]
pub struct Session<'a> {
    /// The world in this frame.
    pub world: &'a Snapshot,
    /// The content.
    pub rules: &'a Behaviour,
    /// Where it puts all that it does.
    pub out: &'a mut Outbox,
    /// How many more units of work it may begin. A step that panics has been paid for.
    pub budget: &'a mut u32,
}

pub(crate) struct Sitting<'a> {
    pub world: &'a Snapshot,
    pub rules: &'a Behaviour,
    pub out: &'a mut Outbox,
    pub budget: &'a mut u32,
    me: &'a mut Identity,
}

impl<'a> Sitting<'a> {
    pub fn new(Session { world, rules, out, budget }: Session<'a>, me: &'a mut Identity) -> Self {
        me.enter(world.frame());
        Self { world, rules, out, budget, me }
    }

    pub fn now(&self) -> f64 {
        self.world.time()
    }

    pub fn spend(&mut self, units: usize) {
        *self.budget = self.budget.saturating_sub(units as u32);
    }

    pub fn is_alive(&self, id: EntityId) -> bool {
        self.world.body(id).is_some_and(|body| body.kind != BodyKind::Corpse)
    }

    pub fn note(
        &mut self,
        cause: Option<TraceId>,
        about: [Option<EntityId>; 2],
        detail: impl FnOnce(&Snapshot, Name) -> Detail,
    ) -> TraceId {
        let id = self.me.next_id();
        if self.out.tracing {
            let detail = detail(self.world, self.me.name.clone());
            self.out.records.push(Record { about, ..Record::new(id, cause, self.world.frame(), self.now(), detail) });
        }
        id
    }

    /// Counts and traces a memo's arrival.
    pub fn accept(&mut self, memo: &Memo) -> TraceId {
        self.out.messages += 1;
        self.note(memo.cause, memo.subject.about(), |world, to| Detail::Message {
            from: memo.from.clone(),
            to,
            kind: memo.subject.kind(),
            data: memo.subject.describe(world),
        })
    }

    pub fn refuse(&mut self, memo: &Memo, reason: &'static str) {
        self.out.dead_letters += 1;
        self.note(memo.cause, memo.subject.about(), |_, to| Detail::DeadLetter {
            from: memo.from.clone(),
            to,
            kind: memo.subject.kind(),
            reason: Name::literal(reason),
        });
    }

    pub fn send(&mut self, to: Office, subject: Subject, cause: TraceId) {
        self.out.memos.push(Memo { from: self.me.name.clone(), to, cause: Some(cause), subject });
    }

    pub fn raise(&mut self, occurrence: Occurrence, cause: Option<TraceId>) {
        let memos = Memo::occurrence(occurrence, false);
        self.out.memos.extend(memos.map(|memo| Memo { from: self.me.name.clone(), cause, ..memo }));
    }

    /// Writes to an NPC, unless it is gone.
    pub fn write(&mut self, npc: EntityId, mail: Mail, cause: TraceId) {
        if self.is_alive(npc) {
            let from_name = self.me.name.clone();
            self.out.letters.push(Letter { from: None, from_name, to: npc.into(), cause: Some(cause), mail });
        }
    }

    pub fn report_fault(&mut self, message: String) {
        self.note(None, [None; 2], |_, actor| Detail::Fault { actor, message: message.clone() });
        self.out.events.push(Event::ActorFault { actor: self.me.name.clone(), message });
    }

    /// Looks at the world from where `who` stands, with no look into its mind. `None` if it is gone.
    pub fn consider<R>(
        &mut self,
        who: Option<EntityId>,
        roles: Option<&Roles>,
        look: impl FnOnce(Situation) -> R,
    ) -> Option<R> {
        let (inside, target) = (Inside::Afar(roles), roles.and_then(|roles| roles.target));
        self.stand_in(who, roles, |turn| {
            look(Situation { turn, inside, target, object: None, spot: None, reference: None })
        })
    }

    /// Takes a turn in the place of `who`. `None` if it is gone.
    pub fn stand_in<R>(
        &mut self,
        who: Option<EntityId>,
        roles: Option<&Roles>,
        act: impl FnOnce(&mut Turn) -> R,
    ) -> Option<R> {
        let place = roles.and_then(|roles| roles.occurrence.place).unwrap_or_default();
        let body = who.map_or(Some(Body::new(EntityId::NOBODY, BodyKind::Controller, place)), |id| {
            self.world.body(id).copied()
        })?;
        let (world, rules, me) = (self.world, self.rules, &mut Identity::new(body.id, Name::default()));
        Some(act(&mut Turn {
            world,
            rules,
            kind: rules.any_blueprint(),
            body: &body,
            me,
            out: self.out,
            dt: world.dt(),
        }))
    }
}
