//! Actions that the game performs, and finishes by ticket.

use super::context::Context;
use super::erased_action::NamedAction;
use crate::base::{Payload, PayloadError, Reference};
use crate::definitions::Behaviour;
use crate::protocol::{Event, GameAction, Outcome, Status, Ticket};
use crate::state::OpenTicket;
use greenroom_world::Name;
use std::sync::Arc;

/// An action that the game performs. It sends the game a request with a ticket, and sleeps until the game finishes that ticket.
#[derive(Clone)]
pub(crate) struct GameActionCall {
    name: Name,
    target: Reference,
    /// Every argument but `target`, as the game receives them.
    arguments: Arc<serde_json::Value>,
}

impl GameActionCall {
    /// Splits the arguments of `call` into the target, which the NPC resolves, and the rest, which are passed on to the game.
    pub fn new(call: &Payload) -> Result<Self, PayloadError> {
        let mut arguments = call.data().as_object().cloned().unwrap_or_default();
        let target = arguments.remove("target").map(|target| Payload::from_json(call.kind().clone(), target).decode());
        // The keys are sorted again, because with serde_json's `preserve_order` feature, removing one key moves another.
        arguments.sort_keys();
        let target = target.transpose()?.unwrap_or_default();
        let arguments = Arc::new(arguments.into());
        Ok(Self { name: call.kind().clone(), target, arguments })
    }
}

impl NamedAction for GameActionCall {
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
        npc.state.task_state.tickets.push(OpenTicket { request, verdict: None });
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        npc.sleep(f32::INFINITY);
        let open = npc.state.task_state.tickets.iter().find(|open| open.request.ticket.serial == npc.progress.serial);
        match open {
            Some(open) => open.verdict.map_or(Status::Running, Status::from),
            None => Status::Failed,
        }
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        close_ticket(npc);
    }

    fn save(&self) -> Result<Payload, PayloadError> {
        let mut arguments = self.arguments.as_object().cloned().unwrap_or_default();
        arguments.insert("target".to_owned(), Payload::new(&self.name, &self.target)?.data().clone());
        Ok(Payload::from_json(self.name.clone(), arguments.into()))
    }
}

/// Closes the running action's ticket, if it has one. If the game hasn't finished the ticket, it is told that the action is
/// cancelled.
pub(super) fn close_ticket(npc: &mut Context) {
    let serial = npc.progress.serial;
    for open in npc.state.task_state.tickets.extract_if(.., |open| open.request.ticket.serial == serial) {
        if let OpenTicket { request: GameAction { npc: id, ticket, action, .. }, verdict: None } = open {
            npc.turn.emit(Event::GameActionCancelled { npc: id, ticket, action });
        }
    }
}
