//! Remembers whom the NPCs that are away knew here, so that an entity which is despawned meanwhile isn't taken to be on
//! another stage.
//!
//! Only made-up names are kept. A name that the game has given may turn up again on any stage.

use crate::api::Identity;
use crate::records::AcquaintanceIndexRecord;
use greenroom_world::EntityId;
use std::collections::{BTreeMap, btree_map::Entry};

#[derive(Clone, Debug, Default)]
pub(super) struct AcquaintanceIndex {
    /// For each NPC that is away, the entities that it knew when it left.
    by_traveller: BTreeMap<EntityId, Vec<Identity>>,
    /// For each of those entities, how many travellers knew it, and its last id if it has been despawned since.
    known: BTreeMap<Identity, (u32, Option<EntityId>)>,
}

impl AcquaintanceIndex {
    pub fn record(&self) -> AcquaintanceIndexRecord {
        let despawned = self.known.iter().filter_map(|(identity, (_, id))| Some((identity.clone(), (*id)?)));
        AcquaintanceIndexRecord {
            by_traveller: self.by_traveller.clone().into_iter().collect(),
            despawned: despawned.collect(),
        }
    }

    pub fn restore(record: &AcquaintanceIndexRecord) -> Self {
        let mut restored = Self::default();
        for (traveller, known) in &record.by_traveller {
            restored.keep(*traveller, known.iter().cloned());
        }
        for (identity, id) in &record.despawned {
            restored.note_despawn(identity, *id);
        }
        restored
    }

    /// Notes whom a traveller knew when it left.
    pub fn keep(&mut self, traveller: EntityId, known: impl Iterator<Item = Identity>) {
        self.release(traveller);
        let known: Vec<Identity> = known.filter(|identity| identity.origin.is_some()).collect();
        for identity in &known {
            self.known.entry(identity.clone()).or_default().0 += 1;
        }
        self.by_traveller.insert(traveller, known);
    }

    /// Forgets whom a traveller knew, because it is back or won't return.
    pub fn release(&mut self, traveller: EntityId) {
        for identity in self.by_traveller.remove(&traveller).unwrap_or_default() {
            if let Entry::Occupied(mut entry) = self.known.entry(identity) {
                entry.get_mut().0 -= 1;
                if entry.get().0 == 0 {
                    entry.remove();
                }
            }
        }
    }

    pub fn note_despawn(&mut self, identity: &Identity, id: EntityId) {
        if let Some((_, despawned)) = self.known.get_mut(identity) {
            *despawned = Some(id);
        }
    }

    /// The id that an acquaintance had before it was despawned, which is stale now.
    pub fn despawned(&self, identity: &Identity) -> Option<EntityId> {
        self.known.get(identity)?.1
    }
}
