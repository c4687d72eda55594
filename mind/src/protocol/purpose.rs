//! What one running purpose is about.

use super::action::Outcome;
use super::occurrence::Occurrence;
use super::system_message::{SystemMessage, SystemMessageBody};
use super::turn::Turn;
use crate::base::{SystemId, Target, TraceId};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// Tells one run of a purpose from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PurposeId(u64);

impl PurposeId {
    /// The lowest id, which with [`LAST`](Self::LAST) bounds a range over all ids.
    pub(crate) const FIRST: Self = Self(0);
    pub(crate) const LAST: Self = Self(u64::MAX);

    /// The id of a behaviour that an NPC has brought from another zone, and which no selector here knows of.
    pub(crate) const DETACHED: Self = Self(0);

    /// Makes an id whose last digit is the layer, so that selectors needn't agree on a counter.
    pub(crate) fn new(serial: u64, layer: u8) -> Self {
        Self(serial * 10 + u64::from(layer))
    }
}

impl fmt::Display for PurposeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// A running purpose, as the game sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Purpose {
    /// The id of this run of the purpose.
    pub id: PurposeId,
    /// The purpose above. An event has none.
    pub parent: Option<PurposeId>,
    /// The purpose's key in the content, such as `alarm/keep_order/confront`.
    pub address: Name,
    /// The purpose's layer, from 0 for an event.
    pub layer: u8,
    /// The candidate that the purpose was chosen for.
    pub owner: Option<EntityId>,
    /// The occurrence's instigator.
    pub instigator: Option<EntityId>,
    /// The target that the purpose was chosen with, and otherwise the occurrence's target.
    pub target: Option<Target>,
    /// The score that the purpose was chosen with.
    pub score: f32,
    /// When the purpose started. Simulated seconds.
    pub started_at: f64,
}

/// The subjects of a purpose. They are ids, so what is read of them is always current.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Roles {
    pub occurrence: Arc<Occurrence>,
    pub owner: Option<EntityId>,
    /// The owner of the purpose above.
    pub patron: Option<EntityId>,
    pub target: Option<Target>,
    pub started_at: f64,
}

/// What the layer below is told of a running purpose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActivePurpose {
    pub(crate) id: PurposeId,
    /// The purpose of the top layer that this one is under.
    pub(crate) event: PurposeId,
    /// The purpose's key in the content. It is empty for an occurrence, which stands in as the parent of its event.
    pub(crate) address: Name,
    pub(crate) roles: Roles,
    /// The trace record of the purpose's start, or of the message that told of it.
    pub(crate) cause: TraceId,
}

impl ActivePurpose {
    pub(crate) fn is_detached(&self) -> bool {
        self.id == PurposeId::DETACHED
    }

    /// Tells the lowest selector how this behaviour has ended. The message is exempt from the limit on mail, because
    /// the purpose would never end if it were lost.
    pub(crate) fn report(&self, turn: &mut Turn, outcome: Outcome) {
        if self.is_detached() {
            return;
        }
        let to = SystemId::Selector(turn.content.layers().len() as u8 - 1);
        let body = SystemMessageBody::Completed(self.id, outcome);
        turn.out.system_messages.push(SystemMessage { from: turn.me.name.clone(), to, cause: Some(self.cause), body });
    }
}
