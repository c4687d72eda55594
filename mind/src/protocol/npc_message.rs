//! Every message that an NPC can get: the game's [`Mail`], and what Greenroom's own actors tell it.

use super::dialogue_message::DialogueRequest;
use super::mail::Mail;
use super::path::PathReply;
use super::perception::Sighting;
use super::purpose::{ActivePurpose, PurposeId};
use crate::base::Target;
use greenroom_world::{Deed, EntityId, KnownDeed, Name};
use serde_json::json;

/// What a letter says. The game can send only [`Mail`].
#[derive(Clone, Debug, PartialEq)]
pub enum NpcMessage {
    /// A message for the NPC itself, which is kept for it while it is away. All the others are about work for a selector, a
    /// conversation or another NPC, and that work ends when the NPC leaves.
    Mail(Mail),
    /// Another NPC's `command` action starts or stops.
    Assign {
        /// The serial number of the sender's task, which names the assignment.
        serial: u32,
        /// The tree to run. `None` takes the assignment back.
        tree: Option<Name>,
        /// What to run the tree for.
        target: Option<Target>,
    },
    /// An assignment that this NPC gave has ended.
    Report {
        /// The serial number that the assignment had.
        serial: u32,
        /// Whether its tree succeeded.
        succeeded: bool,
    },
    /// A selector has chosen a behaviour for the NPC, in place of any other.
    StartPurpose(Box<ActivePurpose>),
    /// The occurrence behind the NPC's behaviour has come again, with a new place and data.
    RenewPurpose(Box<ActivePurpose>),
    /// The behaviour that a selector chose for the NPC is over.
    EndPurpose(PurposeId),
    /// A conversation wants something of the NPC.
    Talk {
        /// The conversation's serial number.
        serial: u64,
        /// What the conversation wants.
        request: DialogueRequest,
    },
    /// The NPC stands in the sender's way.
    MakeRoom {
        /// Whether the sender finds no way round, so that even one who is using an object should move.
        is_urgent: bool,
    },
    /// An ally says where it sees an enemy.
    Sighting(Box<Sighting>),
    /// Something is being done near by, which the NPC may see or hear.
    Deed(Box<Deed>),
    /// Someone tells of a deed, with the certainty that a listener gets.
    Gossip(Box<KnownDeed>),
    /// The planner has answered the NPC's request for a path.
    Path(Box<PathReply>),
}

impl From<Mail> for NpcMessage {
    fn from(mail: Mail) -> Self {
        Self::Mail(mail)
    }
}

impl NpcMessage {
    /// The name that the trace gives to this kind of message.
    pub fn kind(&self) -> Name {
        match self {
            Self::Mail(mail) => mail.kind(),
            Self::Assign { .. } => Name::literal("assign"),
            Self::Report { .. } => Name::literal("report"),
            Self::StartPurpose(_) => Name::literal("serve"),
            Self::RenewPurpose(_) => Name::literal("renew"),
            Self::EndPurpose(_) => Name::literal("dismiss"),
            Self::Talk { request: DialogueRequest::Attend(_), .. } => Name::literal("attend"),
            Self::Talk { request: DialogueRequest::Face(_), .. } => Name::literal("face"),
            Self::Talk { request: DialogueRequest::Perform(_), .. } => Name::literal("perform"),
            Self::Talk { request: DialogueRequest::Release, .. } => Name::literal("release"),
            Self::MakeRoom { .. } => Name::literal("make_room"),
            Self::Sighting(_) => Name::literal("sighting"),
            Self::Deed(_) => Name::literal("deed"),
            Self::Gossip(_) => Name::literal("gossip"),
            Self::Path(_) => Name::literal("path"),
        }
    }

    /// Whether the message is for the NPC itself, and so is kept for one that is away.
    pub fn is_personal(&self) -> bool {
        matches!(self, Self::Mail(_))
    }

    /// The message's data as the trace shows it, with the `name` of each entity in place of its id.
    pub(crate) fn describe(&self, name: impl Fn(EntityId) -> Name) -> serde_json::Value {
        match self {
            Self::Mail(mail) => mail.describe(name),
            Self::Assign { tree, target, .. } => {
                json!({ "tree": tree, "target": target.and_then(Target::entity).map(name) })
            }
            Self::Sighting(sighting) => json!({ "subject": name(sighting.subject), "position": sighting.position }),
            Self::Deed(deed) => json!({ "kind": deed.kind, "place": deed.place }),
            Self::Gossip(known) => json!({ "kind": known.deed.kind, "doer": known.deed.doer.map(name) }),
            Self::Report { succeeded, .. } => json!({ "succeeded": succeeded }),
            Self::StartPurpose(purpose) | Self::RenewPurpose(purpose) => {
                json!({ "instance": purpose.id, "address": purpose.address })
            }
            Self::EndPurpose(id) => json!({ "instance": id }),
            Self::Talk { request: DialogueRequest::Attend(with) | DialogueRequest::Face(with), .. } => {
                json!({ "with": name(*with) })
            }
            Self::Talk { request: DialogueRequest::Perform(action), .. } => json!({ "action": action }),
            Self::Talk { request: DialogueRequest::Release, .. } | Self::MakeRoom { .. } | Self::Path(_) => {
                serde_json::Value::Null
            }
        }
    }
}
