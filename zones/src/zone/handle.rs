//! A zone's parts, and what a game can ask of it.

use crate::error::{Result, ZoneError};
use crate::event::ZoneEvent;
use crate::map::Borders;
use crate::messages::{Build, Positions};
use crate::mirrors::{Mirrors, Shown};
use crate::neighbour::{Neighbour, NeighbourStatus};
use crate::network::Link;
use crate::state::ZoneState;
use greenroom_agents::internal::zones::{Identity, ZonePort};
use greenroom_agents::{Content, Stage};
use greenroom_world::EntityId;
use greenroom_world::internal::envelope::ZONE_SAVE;
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Joins a stage to the other zones of its world. Call [`sync`](Self::sync) after each frame, and [`leave`](Self::leave) at the end.
///
/// To the other zones, and to the process that comes next, dropping it is the same as a crash.
pub struct Zone {
    pub(super) number: u32,
    pub(super) borders: Borders,
    pub(super) build: Arc<Build>,
    /// The content that `build` has the hash of.
    pub(super) content: Content,
    pub(super) link: Link,
    /// It is higher for each process that takes the zone over.
    pub(super) term: u64,
    pub(super) state: ZoneState,
    /// The game's own data in the save that was loaded. A new zone has none.
    pub(super) attachment: Option<Vec<u8>>,
    /// The game's own data for the next save.
    pub(super) next_attachment: Vec<u8>,

    pub(super) neighbours: BTreeMap<u32, Neighbour>,
    pub(super) shown: BTreeMap<u32, Shown>,
    pub(super) mirrors: Mirrors,
    /// The NPCs that may be beyond a border.
    pub(super) travellers: BTreeSet<EntityId>,
    /// The entities that the game has released, until a batch says so.
    pub(super) released: Vec<Identity>,

    pub(super) save_every: Duration,
    /// When the last save was begun.
    pub(super) saved_at: Option<Instant>,
    pub(super) is_saving: bool,
    /// The batches that the stored save holds. Until there is such a save this is `None`, and nobody may leave.
    pub(super) stored: Option<Positions>,

    /// The stage's simulated time at the last sync.
    pub(super) now: f64,
    /// When the last updates were sent, on the wall clock and in simulated time.
    pub(super) updated_at: Option<(Instant, f64)>,
    /// The simulated time of the last look at every body.
    pub(super) swept_at: Option<f64>,
    pub(super) was_connected: bool,
    /// Whether this process has told the neighbours that it is finishing.
    pub(super) has_sent_end: bool,
    /// The events that the game has yet to get.
    pub(super) events: Vec<ZoneEvent>,
    pub(super) has_failed: bool,
}

impl Zone {
    /// The zone's number on the map.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Whether the server had no save of this zone, so that the game should put the zone's entities on the stage.
    pub fn is_new(&self) -> bool {
        self.attachment.is_none()
    }

    /// The data that was [stored with the save](Self::sync_with) from which this zone has gone on.
    ///
    /// # Errors
    /// When the zone is new, or the data is of another type.
    pub fn attachment<T: DeserializeOwned>(&self) -> Result<T> {
        let bytes =
            self.attachment.as_ref().ok_or_else(|| ZoneError::Invalid("a new zone has no attachment".to_owned()))?;
        let cause = |error| format!("its save has no attachment of the expected kind: {error}");
        ZONE_SAVE.decode(bytes).map_err(|error| ZoneError::BadLog { zone: self.number, cause: cause(error) })
    }

    /// The zones that this one exchanges NPCs with.
    pub fn neighbours(&self) -> impl Iterator<Item = NeighbourStatus> {
        self.neighbours.iter().map(|(&zone, neighbour)| NeighbourStatus {
            zone,
            is_present: neighbour.is_present(),
            has_finished: self.state.has_finished(zone),
            time: neighbour.status.time,
        })
    }

    /// How many NPCs this zone has handed over since the world was begun or last [finished](Self::try_finish).
    pub fn sent(&self) -> u64 {
        self.state.npcs_sent
    }

    /// How many NPCs it has been handed in that time.
    pub fn received(&self) -> u64 {
        self.state.npcs_received
    }

    /// How many living NPCs it has now, with those that have arrived but aren't on the stage yet.
    pub fn npcs(&self, stage: &Stage) -> usize {
        ZonePort(stage).npc_count() + self.state.refused.len()
    }
}

impl fmt::Debug for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Zone").field("number", &self.number).finish_non_exhaustive()
    }
}
