//! What a zone tells the game after each frame.

use greenroom_world::internal::text::printable;
use greenroom_world::{EntityId, Name};
use std::fmt;

/// Something that has happened at a zone's borders. It displays as a sentence that is safe to print.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line says what its fields are")]
pub enum ZoneEvent {
    /// An NPC has left for the zone `to`. Its id is now that of its mirror.
    Left { npc: EntityId, name: Name, to: u32 },
    /// An NPC has come `from` another zone, and is on the stage from the next frame on.
    Arrived { npc: EntityId, name: Name, from: u32 },
    /// The stage can't take an NPC, as when its name is taken. The zone keeps it, and tries again in each second.
    Refused { name: Name, from: u32, cause: String },
    /// A neighbour has been heard from, for the first time or after being away.
    NeighbourPresent(u32),
    /// A neighbour has been silent for a second.
    NeighbourAway(u32),
    /// A neighbour doesn't play the same game, and so counts as away.
    Mismatch { zone: u32, difference: String },
    /// The connection to the server is lost.
    ServerAway,
    /// The connection to the server is back.
    ServerBack,
    /// A message is damaged, or the server has refused something. The zone goes on.
    Warning(String),
    /// The server has stored a save that was made after this frame.
    Saved { frame: u64 },
}

impl fmt::Display for ZoneEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&match self {
            Self::Left { name, to, .. } => format!("{name} leaves for zone {to}"),
            Self::Arrived { name, from, .. } => format!("{name} comes from zone {from}"),
            Self::Refused { name, from, cause } => {
                format!("{name} has come from zone {from}, and has to wait: {cause}")
            }
            Self::NeighbourPresent(zone) => format!("zone {zone} is there"),
            Self::NeighbourAway(zone) => format!("zone {zone} is away, so travellers wait at its border"),
            Self::Mismatch { zone, difference } => {
                format!("zone {zone} {difference}, so travellers wait at its border")
            }
            Self::ServerAway => "the NATS server is away, so travellers wait at the borders".to_owned(),
            Self::ServerBack => "the NATS server is back".to_owned(),
            Self::Warning(warning) => warning.clone(),
            Self::Saved { frame } => format!("frame {frame} is saved"),
        }))
    }
}
