//! A request for the game to perform an action, and the ticket with which the game finishes it.

use crate::base::Target;
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Names one run of a game action. It stays good through a save, and is harmless once that run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Ticket {
    pub(crate) npc: EntityId,
    pub(crate) serial: u32,
}

impl Ticket {
    /// The NPC whose action the ticket is for.
    pub fn npc(self) -> EntityId {
        self.npc
    }
}

/// Something for the game to perform, such as an animation. The NPC waits until the game finishes the ticket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameAction {
    /// The NPC that is to perform the action.
    pub npc: EntityId,
    /// The ticket to finish the action with.
    pub ticket: Ticket,
    /// The name that the action was registered or declared with.
    pub action: Name,
    /// What the content's `target` argument stands for. Without one, the NPC's own target, if it has any.
    pub target: Option<Target>,
    /// The content's other arguments, as a JSON object.
    pub arguments: Arc<serde_json::Value>,
    /// Whether time is being skipped. The action then succeeds by itself, so the game should apply its effect and play nothing.
    #[serde(default)]
    pub is_skipped: bool,
}
