//! What zones send each other. A [`Batch`] is stored, and so is a format that must stay readable.

use greenroom_agents::Content;
use greenroom_agents::internal::zones::{Identity, Pose, SIMULATION, Transfer};
use greenroom_world::EntityId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::Xxh3;

/// For each neighbour, the number of a batch from it or to it. Batches count from 1, for each pair of zones and each direction.
pub(crate) type Positions = BTreeMap<u32, u64>;

pub(crate) fn position(positions: &Positions, zone: u32) -> u64 {
    positions.get(&zone).copied().unwrap_or(0)
}

/// The NPCs and the mail that one zone hands to another at one time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Batch {
    pub from: u32,
    pub to: u32,
    pub number: u64,
    pub items: Vec<Item>,
    /// The players and other entities that the sender's game has released. A process that takes its place mustn't have them.
    #[serde(default)]
    pub released: Vec<Identity>,
    /// The batches that the sender had received. A process that takes its place mustn't let these NPCs arrive from those again.
    pub received: Positions,
    /// The sender has finished this run of the world, and sends nothing more in it.
    pub ends_run: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Item {
    pub transfer: Transfer,
    /// How many zones have passed this mail on.
    pub hops: u8,
}

/// What a zone tells each neighbour many times a second. It isn't stored, and the next makes up for one that is lost.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Update {
    pub status: Status,
    /// The bodies that are new near the border or have changed, and a few of the others.
    pub descriptions: Vec<Transfer>,
    /// All bodies near the border, by the sender's ids.
    pub poses: Vec<(EntityId, Pose)>,
    /// The slots that those bodies hold, each as its smart object, its number and the sender's id of its holder.
    pub claims: Vec<(Identity, u8, EntityId)>,
    /// Sounds and other mail to everyone near.
    pub broadcasts: Vec<Transfer>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Status {
    /// It is higher for each process that takes over the sender's zone.
    pub term: u64,
    /// The sender's simulated time.
    pub time: f64,
    /// Its last batch to this zone.
    pub sent: u64,
    /// The last batch from this zone that it has taken in.
    pub received: u64,
    /// The last one that its stored save holds. This is the acknowledgement, after which the batch is deleted.
    pub saved: u64,
    /// Whether it takes more NPCs.
    pub has_room: bool,
}

/// What all zones of a world must have in common. It goes in an update's headers, so that any version can read it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Build {
    pub greenroom: String,
    pub game: String,
    pub content: String,
    pub map: String,
}

impl Build {
    pub fn new(game: String, content: &Content, map: u64) -> Self {
        Self {
            greenroom: format!("{} with simulation {SIMULATION}", env!("CARGO_PKG_VERSION")),
            game,
            content: content_hash(content),
            map: format!("{map:016x}"),
        }
    }

    /// Says how a neighbour's build differs from this one, as the rest of a sentence.
    pub fn difference(&self, other: &Self) -> Option<String> {
        if other.greenroom != self.greenroom {
            Some(format!("runs Greenroom {}, and this zone runs {}", other.greenroom, self.greenroom))
        } else if other.game != self.game {
            Some(format!("runs the game `{}`, and this zone runs `{}`", other.game, self.game))
        } else if other.content != self.content {
            Some("has other content than this zone".to_owned())
        } else if other.map != self.map {
            Some("has another map of the zones than this one".to_owned())
        } else {
            None
        }
    }
}

/// Hashes the content's files. Their names don't count, nor do the line endings that a checkout on Windows gives them.
pub(crate) fn content_hash(content: &Content) -> String {
    let mut hasher = Xxh3::new();
    for (_, bytes) in content.behaviour().sources().files() {
        for line in bytes.split(|byte| *byte == b'\r') {
            hasher.update(line);
        }
    }
    format!("{:016x}", hasher.digest())
}
