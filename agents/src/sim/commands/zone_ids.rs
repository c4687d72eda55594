//! Says who the ids are in what goes to another zone, and gives this zone's ids to what comes from one.

use super::entities::{EntityAllocator, taken};
use crate::api::{AcquaintanceRecord, Result, Transfer, TransferContent, ZoneChange};
use crate::records::{Presence, ZoneRecord};
use greenroom_world::{EntityId, Name};
use std::collections::{BTreeMap, BTreeSet};

impl EntityAllocator {
    /// Adds who everyone in `content` is, so that another zone can give them its own ids.
    pub fn export(&self, mut content: TransferContent, sent_at: f64) -> Transfer {
        let mut ids = BTreeSet::new();
        content.map_entities(&mut |id| {
            ids.insert(id);
            Some(id)
        });
        let acquaintances = ids.into_iter().filter_map(|id| self.acquaintance(id)).collect();
        Transfer { content, sent_at, acquaintances }
    }

    /// Who an id stands for, unless it is stale.
    pub fn acquaintance(&self, id: EntityId) -> Option<AcquaintanceRecord> {
        let owner = self.owner(id)?;
        let is_elsewhere = owner.presence == Presence::Elsewhere;
        Some(AcquaintanceRecord { id, identity: owner.identity.clone(), is_elsewhere })
    }

    /// Makes a zone's change to which entities exist. Returns the entity that it brings, shows or releases.
    pub(super) fn change_for_zone(&mut self, change: &mut ZoneChange) -> Result<Option<(EntityId, Name)>> {
        let id = match change {
            &mut ZoneChange::Join { number, count } => {
                self.zone = Some(ZoneRecord { number, count, letters: self.zone.map_or(0, |zone| zone.letters) });
                None
            }
            ZoneChange::Import { transfer, serial, .. } => {
                self.import(transfer)?;
                if let (TransferContent::Letter(_), Some(zone)) = (&transfer.content, &mut self.zone) {
                    zone.letters = zone.letters.wrapping_add(1);
                    *serial = zone.letters;
                }
                let has_body = matches!(transfer.content, TransferContent::Npc(_) | TransferContent::Mirror(..));
                transfer.subject_id().filter(|_| has_body)
            }
            ZoneChange::Release(identity) => {
                if identity.origin.is_some() {
                    self.skip_name(&identity.name);
                }
                let known = self.identify(identity);
                if let Some(id) = known {
                    self.release(id);
                }
                known
            }
            ZoneChange::MoveMirrors(_)
            | ZoneChange::RemoveMirrors(_)
            | ZoneChange::Claims { .. }
            | ZoneChange::Wait(..) => None,
        };
        Ok(id.and_then(|id| Some((id, self.owner(id)?.name().clone()))))
    }

    fn import(&mut self, transfer: &mut Transfer) -> Result<()> {
        self.check_room(1 + transfer.acquaintances.len())?;
        if let TransferContent::Npc(npc) = &transfer.content {
            // One that the game has taken out here is still this zone's.
            let owner = self.identify(&npc.identity).and_then(|id| self.owner(id));
            if let Some(owner) = owner.filter(|owner| owner.presence == Presence::Away) {
                return Err(taken(owner.name()));
            }
            self.admit(npc)?;
        }
        let mut ids = BTreeMap::new();
        for other in &mut transfer.acquaintances {
            let here = self.identify(&other.identity).unwrap_or_else(|| self.hear_of(other.identity.clone()));
            ids.insert(other.id, here);
            other.id = here;
            other.is_elsewhere = self.is_in_other_zone(here);
        }
        transfer.content.map_entities(&mut |id| ids.get(&id).copied());
        Ok(())
    }
}
