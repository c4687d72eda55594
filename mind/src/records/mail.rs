//! Messages on their way.

use super::PurposeRecord;
use crate::trace::TraceId;
use crate::{Address, Entry, Metric, Occurrence, Outcome, Payload, Phase, PurposeId, Stimulus, Tactic, Target, Ticket};
use greenroom_world::{EntityId, Name, PathOptions, glam::Vec3};
use serde::{Deserialize, Serialize};

/// Mail for NPCs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LetterRecord {
    /// The NPC that sent it, if one did.
    pub from: Option<EntityId>,
    pub from_name: Name,
    pub to: Address,
    pub cause: Option<TraceId>,
    pub mail: MailRecord,
}

/// Each is the [`Mail`](crate::Mail) of that name. The planner's answers are missing, because each is read in the frame that sends it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MailRecord {
    Warning { threat: Option<EntityId>, position: Vec3 },
    Stimulus(Stimulus),
    Order { action: Payload, interruptible: bool },
    CancelOrder,
    Finish { ticket: Ticket, succeeded: bool },
    Note { key: Name, entry: Option<Entry> },
    Assign { serial: u32, tree: Option<Name>, target: Option<Target> },
    Report { serial: u32, succeeded: bool },
    Serve(Box<PurposeRecord>),
    Renew(Box<PurposeRecord>),
    Dismiss(PurposeId),
    Nudge(Tactic),
    Talk { serial: u64, prompt: PromptRecord },
    PathOptions(PathOptions),
    LinkFinished,
    Forget,
    Custom(Payload),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PromptRecord {
    Attend(EntityId),
    Perform(Name),
    Release,
}

/// Mail for a selector or the director.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MemoRecord {
    pub from: Name,
    /// The layer of the selector that it is for. `None` for the director.
    pub layer: Option<u8>,
    pub cause: Option<TraceId>,
    pub subject: SubjectRecord,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SubjectRecord {
    Occurrence(Box<Occurrence>),
    Chosen(Box<PurposeRecord>),
    Renewed(Box<PurposeRecord>),
    Withdrawn(PurposeId),
    Completed(PurposeId, Outcome),
    Closed(PurposeId),
    Metric(EntityId, Metric),
    ForcePhase(Phase),
    ForceIntensity(Option<f32>),
}

impl LetterRecord {
    /// Changes the ids of its sender and of those that it tells of. `None` stands for nobody.
    pub fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        self.from = self.from.and_then(&mut *change);
        match &mut self.mail {
            MailRecord::Warning { threat: id, .. } | MailRecord::Stimulus(Stimulus { source: id, .. }) => {
                *id = id.and_then(change);
            }
            MailRecord::Order { action: payload, .. } | MailRecord::Custom(payload) => payload.map_entities(change),
            MailRecord::Note { entry: Some(entry), .. } => entry.map_entities(change),
            _ => {}
        }
    }
}
