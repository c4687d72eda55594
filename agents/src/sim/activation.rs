//! Finds a place for each NPC that has stopped being dormant. Dormant NPCs walk through each other, and may all have come to
//! stand on one spot.

use super::simulation::Simulation;
use crate::api::Frame;
use greenroom_mind::internal::{activated_event, motion_at_rest};
use greenroom_world::internal::{Occupancy, SnapshotInternals};
use greenroom_world::{Body, Snapshot};
use std::collections::BTreeSet;

/// How far away others are taken into account, which is as far as the search for a free place goes. Metres.
const RANGE: f32 = 9.0;

impl Simulation {
    /// Puts those who have become active in this frame on the ground and beside each other, in order of id, and tells the game.
    pub(super) fn place_activated(&mut self, snapshot: &Snapshot, frame: &mut Frame) {
        if self.pending.activated.is_empty() {
            return;
        }
        let world = &mut self.world.current;
        let terrain = snapshot.terrain();
        let mut taken = Occupancy::default();
        let mut counted = BTreeSet::new();

        for npc in self.pending.activated.drain(..) {
            let Some(&Body { position, size, .. }) = world.body(npc) else { continue };
            for other in
                snapshot.active_near(position, RANGE).filter(|other| other.id != npc && counted.insert(other.id))
            {
                if let Some(other) = world.body(other.id).filter(|other| other.is_solid()) {
                    taken.occupy(other.position, other.size.radius);
                }
            }

            let Some(body) = world.body_mut(npc) else { continue };
            if let Some(ground) = terrain.standing_place(position, size.radius) {
                body.position = ground.position();
            }
            if body.is_solid() {
                body.position = taken.occupy_near(terrain.navmesh_for(size.radius), body.position, size.radius);
            }
            frame.motions.push(motion_at_rest(body));
            frame.events.push(activated_event(npc, body.position));
        }
        frame.merge_motions();
    }
}
