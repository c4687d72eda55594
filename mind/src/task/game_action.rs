//! Actions that the game performs, and finishes by ticket.

use super::context::Context;
use super::erased_action::NamedAction;
use crate::base::{Payload, PayloadError, Reference, TIME_EPSILON};
use crate::definitions::Behaviour;
use crate::protocol::{Event, GameAction, Outcome, Status, Ticket};
use crate::state::OpenTicket;
use greenroom_world::Name;
use std::sync::Arc;

/// The argument that says how long a game action takes while time is skipped, and its default. Seconds.
const SKIPPED_SECONDS: (&str, f32) = ("skipped_seconds", 2.0);

/// An action that the game performs. It sends the game a request with a ticket, and sleeps until the game finishes that ticket.
#[derive(Clone)]
pub(crate) struct GameActionCall {
    name: Name,
    target: Reference,
    skipped_seconds: Option<f32>,
    /// Every other argument, as the game receives them.
    arguments: Arc<serde_json::Value>,
}

impl GameActionCall {
    /// Splits the arguments of `call` into the target, which the NPC resolves, and the rest, which are passed on to the game.
    pub fn new(call: &Payload) -> Result<Self, PayloadError> {
        let mut arguments = call.data().as_object().cloned().unwrap_or_default();
        let target = arguments.remove("target").map(|target| Payload::from_json(call.kind().clone(), target).decode());
        let skipped_seconds = arguments
            .remove(SKIPPED_SECONDS.0)
            .map(|seconds| Payload::from_json(call.kind().clone(), seconds).decode())
            .transpose()?;
        // The keys are sorted again, because with serde_json's `preserve_order` feature, removing one key moves another.
        arguments.sort_keys();
        let target = target.transpose()?.unwrap_or_default();
        let arguments = Arc::new(arguments.into());
        Ok(Self { name: call.kind().clone(), target, skipped_seconds, arguments })
    }
}

impl NamedAction for GameActionCall {
    fn name(&self) -> Name {
        self.name.clone()
    }

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        if self.skipped_seconds.is_some_and(|seconds| seconds < 0.0) {
            return Err(format!("`{}` can't be negative", SKIPPED_SECONDS.0));
        }
        content.check_reference(&self.target)
    }

    fn start(&mut self, npc: &mut Context) {
        let request = GameAction {
            npc: npc.id(),
            ticket: Ticket { npc: npc.id(), serial: npc.progress.serial },
            action: self.name.clone(),
            target: npc.situation().resolve(&self.target),
            arguments: self.arguments.clone(),
            is_skipped: npc.world().is_skipping(),
        };
        npc.turn.emit(Event::GameAction(request.clone()));
        let verdict = request.is_skipped.then_some(true);
        npc.state.task_state.tickets.push(OpenTicket { request, verdict });
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let serial = npc.progress.serial;
        let open = npc.state.task_state.tickets.iter().find(|open| open.request.ticket.serial == serial);
        let Some(open) = open else { return Status::Failed };
        let left = self.skipped_seconds.unwrap_or(SKIPPED_SECONDS.1) - npc.elapsed();
        match open.verdict {
            Some(_) if open.request.is_skipped && f64::from(left) > TIME_EPSILON => npc.sleep(left),
            Some(verdict) => return verdict.into(),
            // The game can't play the rest in a skip, so it is asked again for the effect alone.
            None if npc.world().is_skipping() => {
                close_ticket(npc);
                self.start(npc);
            }
            // Nothing tells a dormant NPC that a skip has begun.
            None if npc.is_dormant() => npc.sleep((npc.next_check() - npc.now()) as f32),
            None => npc.sleep(f32::INFINITY),
        }
        Status::Running
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        close_ticket(npc);
    }

    fn save(&self) -> Result<Payload, PayloadError> {
        let mut arguments = self.arguments.as_object().cloned().unwrap_or_default();
        arguments.insert("target".to_owned(), Payload::new(&self.name, &self.target)?.data().clone());
        arguments.extend(self.skipped_seconds.map(|seconds| (SKIPPED_SECONDS.0.to_owned(), seconds.into())));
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
