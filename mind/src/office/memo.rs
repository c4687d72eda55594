use crate::purpose::Brief;
use crate::trace::TraceId;
use crate::{Letter, Metric, Occurrence, Outcome, Phase, PurposeId};
use greenroom_world::{EntityId, Name, Snapshot};
use serde_json::json;

/// An actor with no body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Office {
    /// The director.
    Director,
    /// The selector for a layer of purposes, counted from 0 at the top.
    Selector(u8),
}

/// Mail for an [`Office`].
#[derive(Clone, Debug)]
pub struct Memo {
    pub(crate) from: Name,
    pub(crate) to: Office,
    pub(crate) cause: Option<TraceId>,
    pub(crate) subject: Subject,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Occurrence(Box<Occurrence>),
    /// A purpose has started, and needs children.
    Chosen(Box<Brief>),
    /// Its occurrence has come again.
    Renewed(Box<Brief>),
    /// It has ended, and so must its children.
    Withdrawn(PurposeId),
    /// All that was done for it has ended.
    Completed(PurposeId, Outcome),
    /// An event has ended, so who served which side in it can be forgotten.
    Closed(PurposeId),
    Metric(EntityId, Metric),
    ForcePhase(Phase),
    ForceIntensity(Option<f32>),
}

impl Memo {
    /// Whom it is for.
    pub fn to(&self) -> Office {
        self.to
    }

    /// Says that a plug-in sent it, and not the game.
    #[must_use]
    pub fn sent_by(self, from: Name) -> Self {
        Self { from, ..self }
    }

    /// An occurrence goes to the top selector and, with `has_director`, to the director too.
    pub fn occurrence(occurrence: Occurrence, has_director: bool) -> impl Iterator<Item = Self> {
        let subject = Subject::Occurrence(Box::new(occurrence));
        let copy = has_director.then(|| Self::from_game(Office::Director, subject.clone()));
        [Self::from_game(Office::Selector(0), subject)].into_iter().chain(copy)
    }

    /// Tells the director how a player is doing.
    pub fn metric(player: EntityId, metric: Metric) -> Self {
        Self::from_game(Office::Director, Subject::Metric(player, metric))
    }

    /// Has the director begin a phase.
    pub fn force_phase(phase: Phase) -> Self {
        Self::from_game(Office::Director, Subject::ForcePhase(phase))
    }

    /// Has the director hold an intensity, or let go of it.
    pub fn force_intensity(intensity: Option<f32>) -> Self {
        Self::from_game(Office::Director, Subject::ForceIntensity(intensity))
    }

    fn from_game(to: Office, subject: Subject) -> Self {
        Self { from: Letter::GAME, to, cause: None, subject }
    }
}

impl Subject {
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

    pub fn describe(&self, world: &Snapshot) -> serde_json::Value {
        let name = |id: Option<EntityId>| id.map(|id| world.name_or_id(id));
        match self {
            Self::Occurrence(it) => json!({
                "kind": it.kind,
                "instigator": name(it.instigator),
                "target": name(it.target),
                "owner": name(it.owner),
                "place": it.place,
                "data": it.data,
            }),
            Self::Chosen(brief) | Self::Renewed(brief) => json!({ "instance": brief.id, "address": brief.address }),
            Self::Withdrawn(id) | Self::Closed(id) => json!({ "instance": id }),
            Self::Completed(id, outcome) => json!({ "instance": id, "outcome": outcome }),
            Self::Metric(player, metric) => json!({ "player": name(Some(*player)), "metric": metric }),
            Self::ForcePhase(phase) => json!({ "phase": phase }),
            Self::ForceIntensity(intensity) => json!({ "intensity": intensity }),
        }
    }

    pub fn about(&self) -> [Option<EntityId>; 2] {
        match self {
            Self::Occurrence(it) => [it.instigator, it.target],
            Self::Chosen(brief) | Self::Renewed(brief) => [brief.roles.owner, None],
            Self::Metric(player, _) => [Some(*player), None],
            _ => [None; 2],
        }
    }
}
