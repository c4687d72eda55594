//! What a zone keeps beside its stage. It is stored with each save, and so is a format that must stay readable.

use crate::messages::{Batch, Item, Positions, position};
use greenroom_agents::internal::zones::{Identity, Transfer};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How long a zone remembers where an entity has gone, after it last heard of that entity. Simulated seconds.
const MEMORY: f64 = 3600.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct ZoneSave {
    pub state: ZoneState,
    /// The bytes of a [`Save`](greenroom_agents::Save).
    #[serde(with = "serde_bytes")]
    pub stage: Vec<u8>,
    /// The game's own data, as MessagePack.
    #[serde(with = "serde_bytes")]
    pub attachment: Vec<u8>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ZoneState {
    /// The fingerprint of the map.
    pub map: u64,
    pub sent: Positions,
    pub received: Positions,
    /// The mail that waits for each neighbour.
    pub outboxes: BTreeMap<u32, Vec<Item>>,
    /// The NPCs that the stage can't take yet, each with the zone that it came from.
    pub refused: Vec<(u32, Transfer)>,
    /// For the entities of other zones, the neighbour to send their mail to, and when they were last heard of.
    pub whereabouts: BTreeMap<Identity, (u32, f64)>,
    /// The NPCs that an earlier process handed over after its last save, each with the batches that it had received by then.
    pub departed: BTreeMap<Identity, Positions>,

    /// How many runs of the world this zone has finished.
    pub runs: u32,
    /// Whether it has told its neighbours that it sends nothing more in this run.
    pub is_finishing: bool,
    /// How many runs each neighbour has told it that of.
    pub finished: BTreeMap<u32, u32>,
    /// How many NPCs it has handed over in this run.
    pub npcs_sent: u64,
    /// How many NPCs it has been handed in this run.
    pub npcs_received: u64,
}

impl ZoneState {
    /// Takes account of a batch that an earlier process wrote after this state was saved. Returns the NPCs that left in it.
    pub fn recover<'a>(&mut self, batch: &'a Batch, now: f64) -> Vec<&'a Identity> {
        self.sent.insert(batch.to, batch.number);
        // The mail that was waiting went with the first batch after the save.
        self.outboxes.remove(&batch.to);
        self.is_finishing |= batch.ends_run.is_some_and(|run| run > self.runs);
        let npcs = batch.items.iter().filter(|item| item.transfer.is_npc());
        let npcs: Vec<&Identity> = npcs.filter_map(|item| item.transfer.subject()).collect();
        for &npc in &npcs {
            self.npcs_sent += 1;
            self.whereabouts.insert(npc.clone(), (batch.to, now));
            self.refused.retain(|(_, waiting)| waiting.subject() != Some(npc));
            let received = self.departed.entry(npc.clone()).or_default();
            for (&zone, &number) in &batch.received {
                received.insert(zone, number.max(position(received, zone)));
            }
        }
        npcs
    }

    /// Whether an earlier process has taken this NPC from this batch, and has handed it on.
    pub fn has_passed_through(&self, npc: &Identity, batch: &Batch) -> bool {
        self.departed.get(npc).is_some_and(|received| batch.number <= position(received, batch.from))
    }

    /// Notes that a neighbour has spoken of these entities. It is the best guess for those of which nothing else is known.
    pub fn hear_of<'a>(&mut self, entities: impl Iterator<Item = &'a Identity>, from: u32, now: f64) {
        for entity in entities {
            match self.whereabouts.get_mut(entity) {
                Some((_, heard_at)) => *heard_at = now,
                None => _ = self.whereabouts.insert(entity.clone(), (from, now)),
            }
        }
    }

    pub fn has_finished(&self, neighbour: u32) -> bool {
        self.finished.get(&neighbour).is_some_and(|runs| *runs > self.runs)
    }

    /// Drops what is no longer needed.
    pub fn prune(&mut self, now: f64) {
        self.whereabouts.retain(|_, (_, heard_at)| now - *heard_at < MEMORY);
        self.departed.retain(|_, then| then.iter().any(|(zone, number)| position(&self.received, *zone) < *number));
    }
}
