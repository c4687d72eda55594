//! The messages that the director and the purpose selectors get from the game, from NPCs and from each other.

use super::action::Outcome;
use super::letter::Letter;
use super::metrics::Metric;
use super::occurrence::Occurrence;
use super::phase::Phase;
use super::purpose::{ActivePurpose, PurposeId};
use crate::base::{SystemId, TraceId};
use greenroom_world::{EntityId, Name, Snapshot};
use serde_json::json;

/// A message on its way to a system.
#[derive(Clone, Debug)]
pub struct SystemMessage {
    pub(crate) from: Name,
    pub(crate) to: SystemId,
    pub(crate) cause: Option<TraceId>,
    pub(crate) body: SystemMessageBody,
}

/// What a [`SystemMessage`] says.
#[derive(Clone, Debug)]
pub(crate) enum SystemMessageBody {
    Occurrence(Box<Occurrence>),
    /// A purpose has started, and needs children.
    Chosen(Box<ActivePurpose>),
    /// The occurrence behind a running purpose has come again.
    Renewed(Box<ActivePurpose>),
    /// A purpose has ended, and so must its children.
    Withdrawn(PurposeId),
    /// All that was done for a purpose has ended.
    Completed(PurposeId, Outcome),
    /// An event has ended, so who served which side in it can be forgotten.
    Closed(PurposeId),
    Metric(EntityId, Metric),
    ForcePhase(Phase),
    /// The director is to hold this intensity, or with `None` to choose its own again.
    ForceIntensity(Option<f32>),
}

impl SystemMessage {
    /// The system that the message is for.
    pub fn to(&self) -> SystemId {
        self.to
    }

    /// Names the plug-in that sent the message, in place of the game.
    #[must_use]
    pub fn sent_by(self, from: Name) -> Self {
        Self { from, ..self }
    }

    /// The messages that announce an occurrence: one for the top selector and, with `has_director`, one for the
    /// director.
    pub fn occurrence(occurrence: Occurrence, has_director: bool) -> impl Iterator<Item = Self> {
        let body = SystemMessageBody::Occurrence(Box::new(occurrence));
        let copy = has_director.then(|| Self::from_game(SystemId::Director, body.clone()));
        [Self::from_game(SystemId::Selector(0), body)].into_iter().chain(copy)
    }

    /// Tells the director how a player is doing.
    pub fn metric(player: EntityId, metric: Metric) -> Self {
        Self::from_game(SystemId::Director, SystemMessageBody::Metric(player, metric))
    }

    /// Has the director begin a phase.
    pub fn force_phase(phase: Phase) -> Self {
        Self::from_game(SystemId::Director, SystemMessageBody::ForcePhase(phase))
    }

    /// Has the director hold an intensity, or let go of it.
    pub fn force_intensity(intensity: Option<f32>) -> Self {
        Self::from_game(SystemId::Director, SystemMessageBody::ForceIntensity(intensity))
    }

    fn from_game(to: SystemId, body: SystemMessageBody) -> Self {
        Self { from: Letter::GAME, to, cause: None, body }
    }
}

impl SystemMessageBody {
    /// The name that the trace gives to this kind of message.
    pub fn kind(&self) -> Name {
        Name::literal(match self {
            Self::Occurrence(_) => "occurrence",
            Self::Chosen(_) => "chosen",
            Self::Renewed(_) => "renewed",
            Self::Withdrawn(_) => "withdrawn",
            Self::Completed(..) => "completed",
            Self::Closed(_) => "closed",
            Self::Metric(..) => "metric",
            Self::ForcePhase(_) => "force_phase",
            Self::ForceIntensity(_) => "force_intensity",
        })
    }

    /// The message's data as the trace shows it, with the name of each entity in place of its id.
    pub fn describe(&self, world: &Snapshot) -> serde_json::Value {
        let name = |id: Option<EntityId>| id.map(|id| world.name_or_id(id));
        match self {
            Self::Occurrence(occurrence) => json!({
                "kind": occurrence.kind,
                "instigator": name(occurrence.instigator),
                "target": name(occurrence.target),
                "owner": name(occurrence.owner),
                "place": occurrence.place,
                "data": occurrence.data,
            }),
            Self::Chosen(purpose) | Self::Renewed(purpose) => {
                json!({ "instance": purpose.id, "address": purpose.address })
            }
            Self::Withdrawn(id) | Self::Closed(id) => json!({ "instance": id }),
            Self::Completed(id, outcome) => json!({ "instance": id, "outcome": outcome }),
            Self::Metric(player, metric) => json!({ "player": name(Some(*player)), "metric": metric }),
            Self::ForcePhase(phase) => json!({ "phase": phase }),
            Self::ForceIntensity(intensity) => json!({ "intensity": intensity }),
        }
    }

    /// The entities that the message's trace record is about.
    pub fn about(&self) -> [Option<EntityId>; 2] {
        match self {
            Self::Occurrence(occurrence) => [occurrence.instigator, occurrence.target],
            Self::Chosen(purpose) | Self::Renewed(purpose) => [purpose.roles.owner, None],
            Self::Metric(player, _) => [Some(*player), None],
            _ => [None; 2],
        }
    }
}
