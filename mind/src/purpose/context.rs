//! What one running purpose is about.

use super::Occurrence;
use crate::office::{Memo, Office, Subject};
use crate::{Outcome, Target, trace::TraceId, turn::Turn};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

/// Tells one run of a purpose from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PurposeId(u64);

impl PurposeId {
    pub(super) const FIRST: Self = Self(0);
    pub(super) const LAST: Self = Self(u64::MAX);

    /// The last digit is the layer, so selectors needn't agree on a counter.
    pub(super) fn new(serial: u64, layer: u8) -> Self {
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
    /// This run of it.
    pub id: PurposeId,
    /// The purpose above. An event has none.
    pub parent: Option<PurposeId>,
    /// Its key in the content, such as `alarm/keep_order/confront`.
    pub address: Name,
    /// Its layer, from 0 for an event.
    pub layer: u8,
    /// The candidate that it was chosen for.
    pub owner: Option<EntityId>,
    /// The occurrence's instigator.
    pub instigator: Option<EntityId>,
    /// What it was chosen with, and otherwise the occurrence's target.
    pub target: Option<Target>,
    /// What it scored.
    pub score: f32,
    /// When it started. Simulated seconds.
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
pub(crate) struct Brief {
    pub id: PurposeId,
    pub event: PurposeId,
    /// Empty for an occurrence, which stands in as the parent of its event.
    pub address: Name,
    pub roles: Roles,
    /// The record of its start, or of the message that told of it.
    pub cause: TraceId,
}

/// A behaviour that an NPC has been chosen for.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Duty(pub(crate) Box<Brief>);

greenroom_world::clone_in_place!(Duty { 0 });

impl Duty {
    /// Tells its selector how it has ended. That goes past the limit on mail, or the purpose would never end.
    pub(crate) fn report(&self, turn: &mut Turn, outcome: Outcome) {
        let to = Office::Selector(turn.rules.purposes().settings.layers.len() as u8 - 1);
        let subject = Subject::Completed(self.0.id, outcome);
        turn.out.memos.push(Memo { from: turn.me.name.clone(), to, cause: Some(self.0.cause), subject });
    }
}
