//! What the stage does about the terrain between two frames: it applies the game's changes, moves those who have lost
//! their ground, and settles the queues at links and doors.

use super::simulation::Simulation;
use greenroom_mind::internal::{MAX_DORMANT_STRIDE, displaced_event, door_shut_event, motion_at_rest};
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::internal::{LinkPhase, LinkRules, Occupancy, SnapshotInternals, TerrainInternals, WorldInternals};
use greenroom_world::{Body, BodyKind, DoorState, EntityId, Layout, Name, Terrain};
use std::collections::BTreeSet;

/// With more changes than this in a frame, it is quicker to look up every NPC's ground than to compare it with each.
const FEW_CHANGES: usize = 16;
/// How far round a change dormant NPCs are looked for. Their bodies are up to one stride behind, and they have another to go
/// before their next tick. Metres.
const DORMANT_MARGIN: f32 = 2.0 * MAX_DORMANT_STRIDE;

impl Simulation {
    /// Takes on a new layout, and returns the terrain as it was.
    pub(super) fn set_layout(&mut self, layout: Layout) -> Terrain {
        let terrain = self.world.terrain.with_layout(layout);
        if terrain.version() != self.world.terrain.version() {
            self.planner.finish_current(&self.shared.snapshot.load(), &mut self.mail.paths_found);
        }
        std::mem::replace(&mut self.world.terrain, terrain)
    }

    /// Moves each NPC that has lost its ground since the `old` terrain to the nearest on its own side. One that has none
    /// near stays where it is, and the game is told.
    pub(super) fn displace_npcs(&mut self, old: &Terrain) {
        let terrain = self.world.terrain.clone();
        let mut taken = Occupancy::default();
        let dormant = self.dormant_npcs_near_changes(old);
        for &npc in &dormant {
            self.npcs.rouse(npc);
        }
        for body in self.npcs_off_mesh(old, &dormant) {
            let radius = body.size.radius;
            let place = if terrain.is_unloaded(body.position) {
                // Dormant NPCs may share a place, and are put side by side when they become active.
                terrain.ground_near(body.position, radius)
            } else {
                let place = terrain.standing_place_after(old, body.position, radius);
                place.map(|place| taken.occupy_near(terrain.navmesh_for(radius), place.position(), radius))
            };
            match place {
                None if old.ground_near(body.position, radius).is_some() => self.report_displaced(&body, None),
                // The game's own physics moves such an NPC out.
                Some(position) if !body.moved_by_game => self.displace(&body, position),
                _ => {}
            }
        }
    }

    fn displace(&mut self, body: &Body, position: Vec3) {
        self.report_displaced(body, Some(position));
        if let Some(body) = self.world.current.body_mut(body.id) {
            body.position = position;
            self.pending.displaced.push(motion_at_rest(body));
        }
    }

    /// Tells the game and the trace that an NPC has been moved to a place, or has none to go to.
    pub(super) fn report_displaced(&mut self, body: &Body, to: Option<Vec3>) {
        let name = self.world.current.name_or_id(body.id);
        let (event, detail) = displaced_event(body, name, to);
        self.pending.events.push(event);
        self.shared.tracer.note(None, [Some(body.id), None], |_| detail);
    }

    /// Lets in those whose turn has come at each link, and opens and shuts the doors that NPCs pass.
    pub(super) fn settle_traffic(&mut self) {
        let world = &mut self.world.current;
        let terrain = &mut self.world.terrain;
        if world.traffic().is_empty() && terrain.ajar().is_empty() {
            return;
        }
        let mut traffic = world.traffic().clone();
        let position =
            |npc: EntityId| world.body(npc).filter(|body| body.kind == BodyKind::Npc).map(|body| body.position);
        let shut = traffic.settle(world.time(), position, |name| rules_of(terrain, name));
        // A door that the game has opened or removed meanwhile isn't shut.
        let is_shut = |name: &Name| terrain.door(name).is_some_and(|door| door.state != DoorState::Open);
        self.pending.events.extend(shut.into_iter().filter(is_shut).map(door_shut_event));
        if traffic.ajar() != terrain.ajar() {
            *terrain = terrain.with_ajar(traffic.ajar().clone());
        }
        *world.traffic_mut() = traffic;
    }

    /// The dormant NPCs that may be walking where ground has gone since the `old` terrain.
    fn dormant_npcs_near_changes(&self, old: &Terrain) -> BTreeSet<EntityId> {
        let last = self.shared.snapshot.load();
        let areas = self.world.terrain.lost_areas(old.version());
        let round_area =
            |[min, max]: [Vec3; 2]| last.dormant_near(min.midpoint(max), min.distance(max) / 2.0 + DORMANT_MARGIN);
        let near = areas.unwrap_or_else(|| vec![old.bounds()]).into_iter().flat_map(round_area);
        near.filter(|body| body.kind == BodyKind::Npc).map(|body| body.id).collect()
    }

    /// The NPCs that stand where ground has gone since the `old` terrain. Those on a link need none.
    fn npcs_off_mesh(&self, old: &Terrain, dormant: &BTreeSet<EntityId>) -> Vec<Body> {
        let terrain = &self.world.terrain;
        let world = &self.world.current;
        let areas = terrain.lost_areas(old.version());
        if areas.as_ref().is_some_and(Vec::is_empty) {
            return Vec::new();
        }
        let areas = areas.filter(|areas| areas.len() <= FEW_CHANGES);
        let reach = 1.5 * terrain.navmesh_for(f32::MAX).agent_radius() + 0.02;
        let is_near = |body: &Body| {
            let at = body.position.xz();
            let holds = |[min, max]: &[Vec3; 2]| (at.cmpge(min.xz() - reach) & at.cmple(max.xz() + reach)).all();
            body.kind == BodyKind::Npc && !body.is_mirror && areas.as_ref().is_none_or(|areas| areas.iter().any(holds))
        };
        let is_off = |body: &Body| {
            !terrain.has_ground_at(body.position, body.size.radius)
                && world.traffic().place_of(body.id).is_none_or(|place| place.usage.phase != LinkPhase::Crossing)
        };
        // A dormant NPC on its way is farther on than its body, unless the game has put it somewhere in this frame.
        let last = self.shared.snapshot.load();
        let at_present_place = |body: &Body| {
            let is_unmoved = last.body(body.id).is_some_and(|last| last.position == body.position);
            let on_route = self.shared.lanes.dormant_position(body.id).filter(|_| is_unmoved);
            let mut body = *body;
            body.position = on_route.unwrap_or(body.position);
            body
        };
        let dormant = dormant.iter().filter_map(|&npc| world.body(npc)).map(at_present_place);
        let active = world.active_bodies().filter(|body| is_near(body)).copied();
        let mut npcs: Vec<Body> = active.chain(dormant.filter(is_near)).filter(is_off).collect();
        npcs.sort_by_key(|body| body.id);
        npcs.dedup_by_key(|body| body.id);
        npcs
    }
}

fn rules_of(terrain: &Terrain, name: &Name) -> LinkRules {
    let door = terrain.door(name);
    let link = terrain.link(name).filter(|_| door.is_none());
    LinkRules {
        capacity: link.map_or(1, |link| link.capacity),
        is_lift: link.is_some_and(|link| link.is_lift),
        is_door: door.is_some(),
        stays_open: door.is_some_and(|door| door.state == DoorState::Shut),
    }
}
