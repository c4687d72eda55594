//! What a save holds of the selectors, and of the purposes that they keep.

use super::counters::CountersRecord;
use crate::base::{Target, TraceId};
use crate::protocol::{Occurrence, PurposeId};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One layer's selector. A save lists them from the top down.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SelectorRecord {
    pub counters: CountersRecord,
    /// How many ids the selector has given to purposes.
    pub serial: u64,
    pub running: Vec<RunningPurposeRecord>,
    pub parents: Vec<ParentRecord>,
    /// The parents that wait for their first children.
    pub new_queue: Vec<PurposeId>,
    /// The parents that wait to have their children offered again.
    pub upkeep_queue: Vec<PurposeId>,
    pub timers: Vec<(f64, TimerRecord)>,
    /// An event, an NPC, and the objectives that the NPC has had in it which others are opposed to.
    pub sides: Vec<(PurposeId, EntityId, Vec<Name>)>,
    pub activities_scanned_at: f64,
}

/// What one purpose is about.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PurposeRecord {
    pub id: PurposeId,
    /// The purpose of the top layer that this one is under.
    pub event: PurposeId,
    /// The purpose's key in the content. It is empty for an occurrence, which stands in as the parent of its event.
    pub address: Name,
    pub roles: RolesRecord,
    pub cause: TraceId,
}

/// The subjects of a purpose.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RolesRecord {
    pub occurrence: Arc<Occurrence>,
    pub owner: Option<EntityId>,
    /// The owner of the purpose above.
    pub patron: Option<EntityId>,
    pub target: Option<Target>,
    pub started_at: f64,
}

/// A purpose that this layer has started.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunningPurposeRecord {
    pub purpose: PurposeRecord,
    pub parent: PurposeId,
    pub score: f32,
    /// The record of a re-occurrence that the layer below hasn't been told of.
    pub reoccurrence: Option<TraceId>,
    pub renewed_at: f64,
    /// All that was done for the purpose has failed.
    pub has_failed: bool,
}

/// A purpose of the layer above, for which this layer chooses children.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ParentRecord {
    pub purpose: PurposeRecord,
    /// For each candidate, the children that it has ended and so isn't offered again yet.
    pub cooldowns: Vec<(Option<EntityId>, Vec<PurposeCooldownRecord>)>,
    pub round: Option<RoundRecord>,
    /// When the next round is due, or `None` while the parent is in a queue.
    pub next_round: Option<f64>,
    /// A child has ended since the round began.
    pub must_choose_again: bool,
    pub has_success: bool,
    /// How many rounds in a row have had a panic.
    pub strikes: u8,
    /// The record of the last child's end.
    pub last_end: Option<TraceId>,
}

/// A purpose that isn't offered again for a target until some time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PurposeCooldownRecord {
    pub address: Name,
    pub target: Option<Target>,
    pub until: f64,
}

/// A choice of children that is under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoundRecord {
    pub candidates: Vec<Option<EntityId>>,
    /// How many pairs of candidate and purpose have been begun.
    pub scored: usize,
    pub bids: Vec<ProposalRecord>,
    /// All bids are in, with the best last.
    pub is_sorted: bool,
    /// How many of the round's steps ended in a panic.
    pub unfinished: u32,
}

/// The score of one purpose for one candidate and target.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProposalRecord {
    pub candidate: Option<EntityId>,
    pub address: Name,
    pub target: Option<Target>,
    pub score: f32,
}

/// What a selector is to do when a timer is due.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimerRecord {
    /// See whether a purpose has ended.
    Check(PurposeId),
    /// Offer a parent's children again.
    Round(PurposeId),
    /// Look for smart objects that raise occurrences.
    Activities,
}
