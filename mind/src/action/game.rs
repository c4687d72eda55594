//! Actions that the game performs, and finishes by ticket.

use super::{Agenda, Context, Outcome, Status, erased::Performer};
use crate::{Behaviour, Event, Payload, PayloadError, Reference, Target};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Names one run of a game action. It stays good through a save, and is harmless once that run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticket {
    npc: EntityId,
    serial: u32,
}

impl Ticket {
    /// Whose action it is.
    pub fn npc(self) -> EntityId {
        self.npc
    }
}

/// Something for the game to perform, such as an animation. The NPC waits until the game finishes the ticket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameAction {
    /// Who is to do it.
    pub npc: EntityId,
    /// What to finish it with.
    pub ticket: Ticket,
    /// The name that it was registered or declared with.
    pub action: Name,
    /// What the content's `target` argument stands for. Without one, the NPC's own target, if it has any.
    pub target: Option<Target>,
    /// The content's other arguments, as a JSON object.
    pub arguments: Arc<serde_json::Value>,
}

#[derive(Clone, Debug)]
pub(crate) struct OpenTicket {
    pub(super) request: GameAction,
    pub(super) verdict: Option<bool>,
}

/// A game action as an NPC runs it.
#[derive(Clone)]
pub(crate) struct Errand {
    name: Name,
    target: Reference,
    arguments: Arc<serde_json::Value>,
}

impl Errand {
    pub fn new(call: &Payload) -> Result<Self, PayloadError> {
        let mut arguments = call.data().as_object().cloned().unwrap_or_default();
        let target = arguments.remove("target").map(|target| Payload::from_json(call.kind().clone(), target).decode());
        // With serde_json's `preserve_order` feature, removing a key moves another.
        arguments.sort_keys();
        let (target, arguments) = (target.transpose()?.unwrap_or_default(), Arc::new(arguments.into()));
        Ok(Self { name: call.kind().clone(), target, arguments })
    }
}

impl Performer for Errand {
    fn name(&self) -> Name {
        self.name.clone()
    }

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.target)
    }

    fn start(&mut self, npc: &mut Context) {
        let request = GameAction {
            npc: npc.id(),
            ticket: Ticket { npc: npc.id(), serial: npc.progress.serial },
            action: self.name.clone(),
            target: npc.situation().resolve(&self.target),
            arguments: self.arguments.clone(),
        };
        npc.turn.emit(Event::GameAction(request.clone()));
        npc.state.agenda.tickets.push(OpenTicket { request, verdict: None });
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        npc.sleep(f32::INFINITY);
        let open = npc.state.agenda.tickets.iter().find(|open| open.request.ticket.serial == npc.progress.serial);
        open.map_or(Status::Failed, |open| open.verdict.map_or(Status::Running, Status::from))
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        call_off(npc);
    }

    fn save(&self) -> Result<Payload, PayloadError> {
        let mut arguments = self.arguments.as_object().cloned().unwrap_or_default();
        arguments.insert("target".to_owned(), Payload::new(&self.name, &self.target)?.data().clone());
        Ok(Payload::from_json(self.name.clone(), arguments.into()))
    }
}

/// Closes the running action's ticket, if it has one.
pub(super) fn call_off(npc: &mut Context) {
    let serial = npc.progress.serial;
    for open in npc.state.agenda.tickets.extract_if(.., |open| open.request.ticket.serial == serial) {
        if let OpenTicket { request: GameAction { npc: id, ticket, action, .. }, verdict: None } = open {
            npc.turn.emit(Event::GameActionCancelled { npc: id, ticket, action });
        }
    }
}

impl Agenda {
    /// The first answer counts, and one for a ticket that has closed is ignored.
    pub fn finish_ticket(&mut self, ticket: Ticket, succeeded: bool) {
        if let Some(open) = self.tickets.iter_mut().find(|open| open.request.ticket == ticket) {
            open.verdict.get_or_insert(succeeded);
            self.stirred = true;
        }
    }

    pub fn open_tickets(&self) -> impl Iterator<Item = &GameAction> {
        self.tickets.iter().filter(|open| open.verdict.is_none()).map(|open| &open.request)
    }
}
