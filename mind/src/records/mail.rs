//! What a save holds of the messages that are on their way between two frames.

use super::purposes::PurposeRecord;
use crate::base::{Entry, Payload, Target, TraceId};
use crate::protocol::{
    Address, Metric, Occurrence, Outcome, Phase, PurposeId, Sighting, Stimulus, Tactic, Threat, Ticket,
};
use greenroom_world::glam::Vec3;
use greenroom_world::{Deed, EntityId, KnownDeed, Name, PathOptions};
use serde::{Deserialize, Serialize};

/// A letter to NPCs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LetterRecord {
    /// The NPC that sent the letter, if one did.
    pub from: Option<EntityId>,
    pub from_name: Name,
    pub to: Address,
    pub cause: Option<TraceId>,
    pub mail: MailRecord,
}

/// What a letter says. Each variant is the [`Mail`](crate::Mail) or the `NpcMessage` of that name, except that `Serve`,
/// `Renew` and `Dismiss` start, renew and end a purpose. The planner's answers are missing, because each is read in the
/// frame that sends it.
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
    Talk { serial: u64, prompt: DialogueRequestRecord },
    PathOptions(PathOptions),
    LinkFinished,
    LinkRefused,
    Forget,
    Aim(Threat),
    MakeRoom { is_urgent: bool },
    Sighting(Box<Sighting>),
    Deed(Box<Deed>),
    Gossip(Box<KnownDeed>),
    Custom(Payload),
}

/// The stored form of a `DialogueRequest`, which is what a conversation wants of its NPC.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DialogueRequestRecord {
    Attend(EntityId),
    Face(EntityId),
    Perform(Name),
    Release,
}

/// The stored form of a `SystemMessage`, which is a message for a selector or the director.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SystemMessageRecord {
    pub from: Name,
    /// The layer of the selector that the message is for, or `None` for the director.
    pub layer: Option<u8>,
    pub cause: Option<TraceId>,
    pub subject: SystemMessageBodyRecord,
}

/// What a message for a system says.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SystemMessageBodyRecord {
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
    /// Changes the ids of the letter's sender and of the entities that it tells of. `None` stands for nobody.
    pub fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        self.from = self.from.and_then(&mut *change);
        match &mut self.mail {
            MailRecord::Warning { threat: id, .. } | MailRecord::Stimulus(Stimulus { source: id, .. }) => {
                *id = id.and_then(change);
            }
            MailRecord::Order { action: payload, .. } | MailRecord::Custom(payload) => payload.map_entities(change),
            MailRecord::Note { entry: Some(entry), .. } => entry.map_entities(change),
            MailRecord::Aim(threat) => threat.by = change(threat.by).unwrap_or(EntityId::NOBODY),
            _ => {}
        }
    }
}
