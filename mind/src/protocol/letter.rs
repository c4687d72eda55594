//! A message on its way to an NPC, with its sender and its address.

use super::mail::{Address, Mail};
use super::npc_message::NpcMessage;
use crate::base::TraceId;
use greenroom_world::{BodyKind, EntityId, Name, Snapshot};

/// Mail on its way. It arrives in the frame after the one that sent it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Letter {
    /// The NPC that sent the letter, or `None` for the game.
    pub from: Option<EntityId>,
    /// The sender's name, which outlives the sender.
    pub from_name: Name,
    /// Whom the letter is for.
    pub to: Address,
    /// The trace record of what made the sender write.
    pub cause: Option<TraceId>,
    /// What the letter says.
    pub message: NpcMessage,
}

impl Letter {
    /// The game's name in traces.
    pub const GAME: Name = Name::literal("game");

    /// A letter from the game.
    pub fn from_game(to: Address, mail: Mail) -> Self {
        Self { from: None, from_name: Self::GAME, to, cause: None, message: mail.into() }
    }

    /// Calls `deliver` for each addressee. A letter to a sphere skips its sender, or the source of its stimulus. An NPC
    /// that is addressed by id may no longer exist.
    pub fn for_each_addressee(&self, world: &Snapshot, mut deliver: impl FnMut(EntityId)) {
        let origin = match &self.message {
            NpcMessage::Mail(Mail::Stimulus(stimulus)) => stimulus.source.or(self.from),
            _ => self.from,
        };
        match self.to {
            Address::Npc(npc) => deliver(npc),
            Address::Within { centre, radius } => {
                for body in world.near(centre, radius) {
                    if body.kind == BodyKind::Npc && !body.is_mirror && Some(body.id) != origin {
                        deliver(body.id);
                    }
                }
            }
        }
    }
}
