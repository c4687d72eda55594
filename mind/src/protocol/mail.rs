//! The messages that a game can send to NPCs, and their addresses.

use super::game_action::Ticket;
use super::stimulus::Stimulus;
use super::tactic::Tactic;
use super::threat::Threat;
use crate::base::{Entry, Payload};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name, PathOptions};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// A type of the game's own that NPCs can be told. Register a handler with
/// [`Registry::on_message`](crate::Registry::on_message).
pub trait Message: Serialize + DeserializeOwned + 'static {
    /// The name that traces and saves know it by. Keep it stable.
    const NAME: &'static str;
}

/// Whom a message is for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Address {
    /// One NPC.
    Npc(EntityId),
    /// Every NPC in a sphere, apart from the sender.
    Within {
        /// The sphere's centre.
        centre: Vec3,
        /// The sphere's radius. Metres.
        radius: f32,
    },
}

impl Address {
    /// Every NPC within `radius` metres of `centre`.
    pub fn within(centre: impl Into<Vec3>, radius: f32) -> Self {
        Self::Within { centre: centre.into(), radius }
    }
}

impl From<EntityId> for Address {
    fn from(npc: EntityId) -> Self {
        Self::Npc(npc)
    }
}

/// A message that the game can send to an NPC. NPCs also send some of these to each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mail {
    /// A frightened neighbour says where the danger is.
    Warning {
        /// Who the danger is, if the neighbour knows.
        threat: Option<EntityId>,
        /// Where the danger is.
        position: Vec3,
    },
    /// An aim at an NPC that may be dormant, and so can't answer between two frames.
    Aim(Threat),
    /// A sound, a blow or the like.
    Stimulus(Stimulus),
    /// The game takes control.
    Order {
        /// What to do.
        action: Payload,
        /// Whether a reflex may pause the order.
        interruptible: bool,
    },
    /// The game hands control back.
    CancelOrder,
    /// The game has performed a game action.
    Finish {
        /// The ticket that came with the action.
        ticket: Ticket,
        /// Whether the action went well.
        succeeded: bool,
    },
    /// Sets or clears a blackboard entry.
    Note {
        /// The entry's name.
        key: Name,
        /// The new value. `None` clears the entry.
        entry: Option<Entry>,
    },
    /// The NPC is to lean a step further towards a tactic.
    Nudge(Tactic),
    /// Where the NPC may go from now on.
    PathOptions(PathOptions),
    /// The game has taken the NPC across its link, or has opened its door.
    LinkFinished,
    /// The game won't let the NPC across its link, or through its door.
    LinkRefused,
    /// The NPC is to forget all that it has perceived.
    Forget,
    /// A [`Message`] of the game's own.
    Custom(Payload),
}

impl Mail {
    /// The name that the trace gives to this kind of mail.
    pub fn kind(&self) -> Name {
        match self {
            Self::Warning { .. } => Name::literal("warning"),
            Self::Aim(_) => Name::literal("aim"),
            Self::Stimulus(_) => Name::literal("stimulus"),
            Self::Order { .. } => Name::literal("order"),
            Self::CancelOrder => Name::literal("cancel_order"),
            Self::Finish { .. } => Name::literal("finish"),
            Self::Note { .. } => Name::literal("note"),
            Self::Nudge(_) => Name::literal("nudge"),
            Self::PathOptions(_) => Name::literal("path_options"),
            Self::LinkFinished => Name::literal("link_finished"),
            Self::LinkRefused => Name::literal("link_refused"),
            Self::Forget => Name::literal("forget"),
            Self::Custom(payload) => payload.kind().clone(),
        }
    }

    /// The mail's data as the trace shows it, with the `name` of each entity in place of its id.
    pub(crate) fn describe(&self, name: impl Fn(EntityId) -> Name) -> serde_json::Value {
        match self {
            Self::Warning { threat, position } => json!({ "threat": threat.map(name), "position": position }),
            Self::Aim(threat) => json!({ "by": name(threat.by) }),
            Self::Stimulus(Stimulus { kind, source, strength }) => {
                json!({ "kind": kind, "source": source.map(name), "strength": strength })
            }
            Self::Order { action, interruptible } => {
                json!({ "action": action.kind(), "arguments": action.data(), "interruptible": interruptible })
            }
            Self::Finish { succeeded, .. } => json!({ "succeeded": succeeded }),
            Self::Note { key, entry } => json!({ "key": key, "entry": entry }),
            Self::Nudge(tactic) => json!({ "kind": tactic }),
            Self::PathOptions(options) => json!(options),
            Self::CancelOrder | Self::LinkFinished | Self::LinkRefused | Self::Forget => serde_json::Value::Null,
            Self::Custom(payload) => payload.data().clone(),
        }
    }
}
