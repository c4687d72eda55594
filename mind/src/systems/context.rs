//! What a system can read and do during one call. The systems are the director and the selectors, which choose the
//! [purposes](crate::Purpose) with which NPCs answer an [`Occurrence`], such as a theft.

use crate::base::{SystemId, TraceId};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::trace::{Detail, Record};
use crate::protocol::{
    Event, Identity, Letter, NpcMessage, Occurrence, Outbox, Roles, SystemMessage, SystemMessageBody, Turn,
};
use greenroom_world::{Body, BodyKind, EntityId, Name, Snapshot};

/// What a [`System`](super::System) is lent for one call.
#[derive(Debug)]
pub struct SystemInput<'a> {
    /// The world in this frame.
    pub world: &'a Snapshot,
    /// The loaded content.
    pub content: &'a Behaviour,
    /// Where the system puts everything that it does.
    pub out: &'a mut Outbox,
    /// How many more units of work the system may begin in this frame. A unit is about the scoring of one purpose for one
    /// NPC. It is deducted before the work, so that work which panics counts too.
    pub budget: &'a mut u32,
}

/// A [`SystemInput`] together with the system's identity, so that it can send messages and trace.
pub(crate) struct SystemContext<'a> {
    pub world: &'a Snapshot,
    pub content: &'a Behaviour,
    pub out: &'a mut Outbox,
    pub budget: &'a mut u32,
    me: &'a mut Identity,
}

impl<'a> SystemContext<'a> {
    pub fn new(SystemInput { world, content, out, budget }: SystemInput<'a>, me: &'a mut Identity) -> Self {
        me.begin_frame(world.frame());
        Self { world, content, out, budget, me }
    }

    pub fn now(&self) -> f64 {
        self.world.time()
    }

    pub fn spend(&mut self, units: usize) {
        *self.budget = self.budget.saturating_sub(units as u32);
    }

    pub fn is_alive(&self, id: EntityId) -> bool {
        self.world.body(id).is_some_and(|body| body.kind != BodyKind::Corpse && !body.is_mirror)
    }

    /// Takes the next trace id and, if tracing is on, writes a record. `detail` is given the system's name.
    pub fn trace(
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

    /// Counts and traces a message's arrival.
    pub fn accept(&mut self, message: &SystemMessage) -> TraceId {
        self.out.messages += 1;
        self.trace(message.cause, message.body.about(), |world, to| Detail::Message {
            from: message.from.clone(),
            to,
            kind: message.body.kind(),
            data: message.body.describe(world),
        })
    }

    /// Counts and traces a message as a dead letter.
    pub fn refuse(&mut self, message: &SystemMessage, reason: &'static str) {
        self.out.dead_letters += 1;
        self.trace(message.cause, message.body.about(), |_, to| Detail::DeadLetter {
            from: message.from.clone(),
            to,
            kind: message.body.kind(),
            reason: Name::literal(reason),
        });
    }

    pub fn send(&mut self, to: SystemId, body: SystemMessageBody, cause: TraceId) {
        self.out.system_messages.push(SystemMessage { from: self.me.name.clone(), to, cause: Some(cause), body });
    }

    /// Tells the selector of the top layer that something has happened. The director isn't told, because it either raised
    /// the occurrence itself or has no use for it.
    pub fn raise(&mut self, occurrence: Occurrence, cause: Option<TraceId>) {
        let from = (None, &self.me.name);
        self.out.letters.extend(Letter::for_witnesses(&occurrence, self.world, self.content, from, cause));
        let tells_director = false;
        let system_messages = SystemMessage::occurrence(occurrence, tells_director);
        self.out.system_messages.extend(system_messages.map(|message| SystemMessage {
            from: self.me.name.clone(),
            cause,
            ..message
        }));
    }

    /// Sends a letter to an NPC, unless that NPC is dead or gone.
    pub fn write(&mut self, npc: EntityId, message: NpcMessage, cause: TraceId) {
        if self.is_alive(npc) {
            let from_name = self.me.name.clone();
            self.out.letters.push(Letter { from: None, from_name, to: npc.into(), cause: Some(cause), message });
        }
    }

    pub fn report_fault(&mut self, message: String) {
        self.trace(None, [None; 2], |_, actor| Detail::Fault { actor, message: message.clone() });
        self.out.events.push(Event::ActorFault { actor: self.me.name.clone(), message });
    }

    /// Evaluates `look` from where `who` stands, with no access to its mind. Returns `None` if `who` is gone.
    pub fn consider<R>(
        &mut self,
        who: Option<EntityId>,
        roles: Option<&Roles>,
        look: impl FnOnce(Situation) -> R,
    ) -> Option<R> {
        self.act_as(who, roles, |turn| look(Situation::public(turn, roles)))
    }

    /// Lends `act` a [`Turn`], the view of the world that an NPC has in its tick, as if it were `who`. With nobody, it stands
    /// where the occurrence in `roles` happened, or else at the origin. Returns `None` if `who` is gone.
    pub fn act_as<R>(
        &mut self,
        who: Option<EntityId>,
        roles: Option<&Roles>,
        act: impl FnOnce(&mut Turn) -> R,
    ) -> Option<R> {
        let place = roles.and_then(|roles| roles.occurrence.place).unwrap_or_default();
        let body = match who {
            Some(id) => *self.world.body(id)?,
            None => Body::new(EntityId::NOBODY, BodyKind::Controller, place),
        };
        let world = self.world;
        let content = self.content;
        let me = &mut Identity::new(body.id, Name::default());
        Some(act(&mut Turn { world, content, body: &body, me, out: self.out, dt: world.dt(), time: self.world.time() }))
    }
}
