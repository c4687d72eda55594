//! Messages for NPCs.

mod save;

use crate::{Duty, Entry, PathReply, Payload, Prompt, PurposeId, Stimulus, Tactic, Target, Ticket, trace::TraceId};
use greenroom_world::{BodyKind, EntityId, Name, PathOptions, Snapshot, glam::Vec3};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;

/// A type of the game's own that NPCs can be told. Register a handler with
/// [`Registry::on_message`](crate::Registry::on_message).
pub trait Message: Serialize + DeserializeOwned + 'static {
    /// The name that traces and saves know it by. Keep it stable.
    const NAME: &'static str;
}

/// Whom something is for.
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
        /// Its radius. Metres.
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

/// What a [`Letter`] says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mail {
    /// A frightened neighbour says where the danger is.
    Warning {
        /// Who the danger is, if it knows.
        threat: Option<EntityId>,
        /// Where the danger is.
        position: Vec3,
    },
    /// A sound, a blow or the like.
    Stimulus(Stimulus),
    /// The game takes control.
    Order {
        /// What to do.
        action: Payload,
        /// Whether a reflex may pause it.
        interruptible: bool,
    },
    /// The game hands control back.
    CancelOrder,
    /// The game has performed a game action.
    Finish {
        /// Which.
        ticket: Ticket,
        /// Whether it went well.
        succeeded: bool,
    },
    /// Something for the blackboard.
    Note {
        /// The entry's name.
        key: Name,
        /// `None` clears it.
        entry: Option<Entry>,
    },
    /// A controller's `command` action starts or stops.
    #[doc(hidden)]
    #[non_exhaustive]
    Assign {
        /// Names the assignment.
        serial: u32,
        /// The tree to run. `None` takes the assignment back.
        tree: Option<Name>,
        /// What to run it for.
        target: Option<Target>,
    },
    /// A pawn's assignment has ended.
    #[doc(hidden)]
    #[non_exhaustive]
    Report {
        /// Which.
        serial: u32,
        /// Whether its tree succeeded.
        succeeded: bool,
    },
    /// A selector has chosen a behaviour for the NPC, in place of any other.
    #[doc(hidden)]
    Serve(Duty),
    /// That behaviour's occurrence has come again, with a new place and data.
    #[doc(hidden)]
    Renew(Duty),
    /// That behaviour is over.
    #[doc(hidden)]
    Dismiss(PurposeId),
    /// The NPC is to lean a step further towards a tactic.
    Nudge(Tactic),
    /// A conversation wants something of the NPC.
    #[doc(hidden)]
    #[non_exhaustive]
    Talk {
        /// Names the conversation.
        serial: u64,
        /// What it wants.
        prompt: Prompt,
    },
    /// The planner's answer.
    Path(Box<PathReply>),
    /// Where the NPC may go from now on.
    PathOptions(PathOptions),
    /// The game has taken the NPC across its link.
    LinkFinished,
    /// The NPC is to forget all that it has perceived.
    Forget,
    /// A [`Message`].
    Custom(Payload),
}

impl Mail {
    /// The name that the trace gives it.
    pub fn kind(&self) -> Name {
        match self {
            Self::Warning { .. } => Name::literal("warning"),
            Self::Stimulus(_) => Name::literal("stimulus"),
            Self::Order { .. } => Name::literal("order"),
            Self::CancelOrder => Name::literal("cancel_order"),
            Self::Finish { .. } => Name::literal("finish"),
            Self::Note { .. } => Name::literal("note"),
            Self::Assign { .. } => Name::literal("assign"),
            Self::Report { .. } => Name::literal("report"),
            Self::Serve(_) => Name::literal("serve"),
            Self::Renew(_) => Name::literal("renew"),
            Self::Dismiss(_) => Name::literal("dismiss"),
            Self::Talk { prompt: Prompt::Attend(_), .. } => Name::literal("attend"),
            Self::Talk { prompt: Prompt::Perform(_), .. } => Name::literal("perform"),
            Self::Talk { prompt: Prompt::Release, .. } => Name::literal("release"),
            Self::Nudge(_) => Name::literal("nudge"),
            Self::Path(_) => Name::literal("path"),
            Self::PathOptions(_) => Name::literal("path_options"),
            Self::LinkFinished => Name::literal("link_finished"),
            Self::Forget => Name::literal("forget"),
            Self::Custom(payload) => payload.kind().clone(),
        }
    }

    /// Whether it is for the NPC itself, and so is kept for one that is away. All other mail is about work for a
    /// selector, a conversation or another NPC, which ends when the NPC leaves.
    #[doc(hidden)]
    pub fn is_personal(&self) -> bool {
        !matches!(
            self,
            Self::Assign { .. }
                | Self::Report { .. }
                | Self::Serve(_)
                | Self::Renew(_)
                | Self::Dismiss(_)
                | Self::Talk { .. }
                | Self::Path(_)
        )
    }

    pub(crate) fn describe(&self, name: impl Fn(EntityId) -> Name) -> serde_json::Value {
        match self {
            Self::Warning { threat, position } => json!({ "threat": threat.map(name), "position": position }),
            Self::Stimulus(Stimulus { kind, source, strength }) => {
                json!({ "kind": kind, "source": source.map(name), "strength": strength })
            }
            Self::Order { action, interruptible } => {
                json!({ "action": action.kind(), "arguments": action.data(), "interruptible": interruptible })
            }
            Self::Finish { succeeded, .. } | Self::Report { succeeded, .. } => json!({ "succeeded": succeeded }),
            Self::Note { key, entry } => json!({ "key": key, "entry": entry }),
            Self::Assign { tree, target, .. } => {
                json!({ "tree": tree, "target": target.and_then(Target::entity).map(name) })
            }
            Self::Serve(duty) | Self::Renew(duty) => json!({ "instance": duty.0.id, "address": duty.0.address }),
            Self::Dismiss(id) => json!({ "instance": id }),
            Self::Nudge(tactic) => json!({ "kind": tactic }),
            Self::PathOptions(options) => json!(options),
            Self::Talk { prompt: Prompt::Attend(with), .. } => json!({ "with": name(*with) }),
            Self::Talk { prompt: Prompt::Perform(action), .. } => json!({ "action": action }),
            Self::CancelOrder | Self::Talk { .. } | Self::Path(_) | Self::LinkFinished | Self::Forget => {
                serde_json::Value::Null
            }
            Self::Custom(payload) => payload.data().clone(),
        }
    }
}

/// Mail on its way. It arrives in the frame after the one that sent it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Letter {
    /// The NPC that sent it. `None` for the game.
    pub from: Option<EntityId>,
    /// The sender's name, which outlives the sender.
    pub from_name: Name,
    /// Whom it is for.
    pub to: Address,
    /// What made the sender write.
    pub cause: Option<TraceId>,
    /// What it says.
    pub mail: Mail,
}

impl Letter {
    /// The game's name in traces.
    pub const GAME: Name = Name::literal("game");

    /// A letter from the game.
    pub fn from_game(to: Address, mail: Mail) -> Self {
        Self { from: None, from_name: Self::GAME, to, cause: None, mail }
    }

    /// Calls `deliver` for each addressee. A lone addressee may no longer exist.
    pub fn for_each_addressee(&self, world: &Snapshot, mut deliver: impl FnMut(EntityId)) {
        let origin = match &self.mail {
            Mail::Stimulus(stimulus) => stimulus.source.or(self.from),
            _ => self.from,
        };
        match self.to {
            Address::Npc(npc) => deliver(npc),
            Address::Within { centre, radius } => world
                .near(centre, radius)
                .filter(|body| body.kind == BodyKind::Npc && Some(body.id) != origin)
                .for_each(|body| deliver(body.id)),
        }
    }
}
