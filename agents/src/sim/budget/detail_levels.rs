//! Gives each NPC the detail level that its distance from the players and the focus points calls for.

use crate::buffers::shrink_after_burst;
use crate::scheduler::NpcScheduler;
use greenroom_mind::Behaviour;
use greenroom_mind::internal::{detail_level_at, dormant_range, is_dormant_level};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::{EVERYWHERE, SnapshotInternals, WorldInternals};
use greenroom_world::{Body, BodyKind, EntityId, Name, Snapshot, Terrain, Value, World, facts};
use std::collections::BTreeMap;

/// The most dormant NPCs that a player's approach makes active in one frame. The nearest come first.
const MAX_ACTIVATIONS: usize = 256;

#[derive(Default)]
pub(crate) struct DetailLevels {
    pub foci: BTreeMap<Name, Vec3>,
    /// The entities that are new or have a new override, and so don't wait for their turn.
    pub urgent: Vec<EntityId>,
    /// Where the players and the focus points are in this frame.
    viewpoints: Vec<Vec3>,
    /// The NPCs whose level is to change, or who are to stop being dormant.
    changes: Vec<(EntityId, u8)>,
    /// The props and corpses that are to become dormant, or active.
    prop_changes: Vec<(EntityId, bool)>,
    /// The dormant NPCs that are near enough to be active, each after the bits of its squared distance.
    approached: Vec<(u32, EntityId, u8)>,
}

impl DetailLevels {
    /// Has the next frame take note of an entity, whether or not it is its turn.
    pub fn update_soon(&mut self, id: EntityId) {
        self.urgent.push(id);
    }

    /// Finds the viewpoints, and works out the levels of an eighth of the active bodies, and of the dormant ones that are near.
    /// `last` is the frame before.
    pub fn update(
        &mut self,
        world: &World,
        last: &Snapshot,
        behaviour: &Behaviour,
        has_levels: bool,
        terrain: &Terrain,
    ) {
        self.viewpoints.clear();
        self.viewpoints.extend(self.foci.values());
        let known = last.players().map(|body| body.id).chain(self.urgent.iter().copied());
        let players = known.filter_map(|id| world.body(id)).filter(|body| body.kind == BodyKind::Player);
        self.viewpoints.extend(players.map(|body| body.position));

        let usual = world.default_of(facts::DETAIL_OVERRIDE).and_then(Value::number).unwrap_or(0.0);
        let range = dormant_range(behaviour).filter(|_| has_levels && usual < 0.0 && !self.viewpoints.is_empty());
        let level_of = |body: &Body, distance_squared: f32| {
            let fixed = if body.has_override { world.fact(body.id, facts::DETAIL_OVERRIDE) } else { usual };
            if !has_levels {
                0
            } else if fixed >= 0.0 {
                (fixed as u8).min(detail_level_at(behaviour, f32::INFINITY, 0))
            } else {
                detail_level_at(behaviour, distance_squared.sqrt(), body.detail)
            }
        };

        for body in world.active_eighth(world.frame()).chain(self.urgent.iter().filter_map(|&id| world.body(id))) {
            if body.is_mirror {
                continue;
            }
            let distance_squared = self.distance_squared(body);
            if body.kind.has_mind() {
                let level = level_of(body, distance_squared);
                self.changes.extend((level != body.detail).then_some((body.id, level)));
            } else if body.kind != BodyKind::Player && range.is_some_and(|[_, far]| distance_squared > far * far) {
                self.prop_changes.push((body.id, true));
            }
        }
        self.urgent.clear();
        if world.is_skipping() {
            return;
        }

        // With no range, nobody is far.
        let (centres, radius) = range.map_or((&[Vec3::ZERO][..], EVERYWHERE), |[near, _]| (&self.viewpoints, near));
        let near = centres.iter().flat_map(|&centre| last.dormant_near(centre, radius));
        for body in near.filter_map(|body| world.body(body.id)).filter(|body| body.is_dormant) {
            let distance_squared = self.distance_squared(body);
            if body.kind != BodyKind::Npc {
                self.prop_changes.push((body.id, false));
                continue;
            }
            let level = level_of(body, distance_squared);
            if !is_dormant_level(behaviour, level) && !terrain.is_unloaded(body.position) {
                self.approached.push((distance_squared.to_bits(), body.id, level));
            }
        }
        self.approached.sort_unstable();
        self.approached.dedup();
        self.changes.extend(self.approached.drain(..).take(MAX_ACTIVATIONS).map(|(_, npc, level)| (npc, level)));
    }

    /// Makes the changes that have been worked out. An NPC's own mind decides when it is dormant, unless it has yet to start.
    pub fn apply(&mut self, world: &mut World, npcs: &mut NpcScheduler, behaviour: &Behaviour) {
        for (prop, is_dormant) in self.prop_changes.drain(..) {
            world.set_dormant(prop, is_dormant);
        }
        for (npc, level) in self.changes.drain(..) {
            world.set_fact(npc, facts::DETAIL_LEVEL, f32::from(level).into());
            let Some(&body) = world.body(npc) else { continue };
            let is_far = is_dormant_level(behaviour, level);
            if body.is_dormant && !is_far {
                npcs.rouse(npc);
            } else if is_far && !body.is_dormant && !body.moved_by_game {
                let mind = npcs.inbox_of(npc).and_then(|inbox| inbox.starting_mind(npc));
                let is_dormant = mind.is_some_and(|mind| mind.start_dormant(&body, world.time()));
                world.set_dormant(npc, is_dormant);
            }
        }
        shrink_after_burst(&mut self.changes, MAX_ACTIVATIONS);
        shrink_after_burst(&mut self.prop_changes, MAX_ACTIVATIONS);
    }

    /// The squared distance to the nearest viewpoint. It is 0 when there is none, and for a controller, which is
    /// nowhere.
    pub fn distance_squared(&self, body: &Body) -> f32 {
        let distances = self.viewpoints.iter().map(|place| place.distance_squared(body.position));
        distances.reduce(f32::min).filter(|_| body.kind != BodyKind::Controller).unwrap_or(0.0)
    }
}
