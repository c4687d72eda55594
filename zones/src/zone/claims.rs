//! Gives mirrors the slots of smart objects that their NPCs hold, so that two zones don't put two NPCs in one bed.

use super::handle::Zone;
use crate::error::Result;
use greenroom_agents::internal::zones::{Identity, MirroredClaim, ZonePort};
use greenroom_world::{EntityId, World};
use std::mem;

impl Zone {
    /// Replaces the claims of a neighbour's NPCs with those of its newest update.
    pub(super) fn mirror_claims(
        &mut self,
        port: ZonePort,
        from: u32,
        claims: &[(Identity, u8, EntityId)],
    ) -> Result<()> {
        let resolve = |(object, slot, holder): &(Identity, u8, EntityId)| {
            // The holder may have arrived here since the update was made.
            let holder = self.mirrors.local_id(from, *holder).filter(|holder| port.is_in_other_zone(*holder))?;
            Some(MirroredClaim { object: port.identify(object)?, slot: *slot, holder })
        };
        let mut held: Vec<MirroredClaim> = claims.iter().filter_map(resolve).collect();
        held.sort_unstable();
        let taken = port
            .with_world(|world| held.iter().copied().filter(|claim| self.takes_slot(world, from, claim)).collect())?;

        let Some(neighbour) = self.neighbours.get_mut(&from) else { return Ok(()) };
        let mut freed = mem::replace(&mut neighbour.claims, held);
        freed.retain(|claim| neighbour.claims.binary_search(claim).is_err());
        Ok(port.mirror_claims(freed, taken)?)
    }

    /// Frees the slots of the mirror of an NPC that has arrived. The NPC claims what it needs for itself.
    pub(super) fn free_mirrored_claims(&mut self, port: ZonePort, npc: EntityId) -> Result<()> {
        let all = self.neighbours.values_mut();
        let freed = all.flat_map(|neighbour| neighbour.claims.extract_if(.., |claim| claim.holder == npc)).collect();
        Ok(port.mirror_claims(freed, Vec::new())?)
    }

    /// Whether a mirror is to be given a slot that it doesn't have yet. When NPCs of two zones have claimed it at once, both zones
    /// let that one win on whose ground the object is, and otherwise the lower.
    fn takes_slot(&self, world: &World, from: u32, claim: &MirroredClaim) -> bool {
        let Some(object) = world.body(claim.object) else { return false };
        let Some(rival) = world.holder(claim.object, claim.slot).and_then(|holder| world.body(holder)) else {
            return true;
        };
        let owner = self.borders.zone_at(object.position, self.number);
        !rival.is_mirror && (owner == from || (owner != self.number && from < self.number))
    }
}
