//! The game actions that an NPC is waiting for.

use super::task_state::TaskState;
use crate::protocol::{GameAction, Ticket};

/// A request to the game whose task hasn't yet taken the answer.
#[derive(Clone, Debug)]
pub(crate) struct OpenTicket {
    pub(crate) request: GameAction,
    /// Whether the action succeeded, once the game has answered.
    pub(crate) verdict: Option<bool>,
}

impl TaskState {
    /// Takes the game's answer to a ticket. The first answer counts, and one for a ticket that has closed is ignored.
    pub fn finish_ticket(&mut self, ticket: Ticket, succeeded: bool) {
        if let Some(open) = self.tickets.iter_mut().find(|open| open.request.ticket == ticket) {
            open.verdict.get_or_insert(succeeded);
            self.must_wake = true;
        }
    }

    /// The requests that the game has yet to answer.
    pub fn open_tickets(&self) -> impl Iterator<Item = &GameAction> {
        self.tickets.iter().filter(|open| open.verdict.is_none()).map(|open| &open.request)
    }
}
