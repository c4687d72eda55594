//! Gives each NPC the detail level that its distance from the players and the focus points calls for.

use greenroom_mind::Behaviour;
use greenroom_mind::internal::detail_level_at;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::WorldInternals;
use greenroom_world::{Body, BodyKind, EntityId, Name, Snapshot, Value, World, facts};
use std::collections::BTreeMap;

/// Each NPC's level is worked out once in this many frames.
const UPDATE_EVERY: usize = 8;

#[derive(Default)]
pub(crate) struct DetailLevels {
    pub foci: BTreeMap<Name, Vec3>,
    /// The entities that are new or have a new override, and so don't wait for their turn.
    pub urgent: Vec<EntityId>,
    /// Where the players and the focus points are in this frame.
    viewpoints: Vec<Vec3>,
    changes: Vec<(EntityId, u8)>,
}

impl DetailLevels {
    /// Has the next frame take note of an entity, whether or not it is its turn.
    pub fn update_soon(&mut self, id: EntityId) {
        self.urgent.push(id);
    }

    /// Finds the viewpoints, and moves this frame's share of the NPCs to their levels. `last` is the frame before.
    pub fn update(&mut self, world: &mut World, last: &Snapshot, behaviour: &Behaviour, has_levels: bool) {
        self.viewpoints.clear();
        self.viewpoints.extend(self.foci.values());
        let known = last.players().map(|body| body.id).chain(self.urgent.iter().copied());
        let players = known.filter_map(|id| world.body(id)).filter(|body| body.kind == BodyKind::Player);
        self.viewpoints.extend(players.map(|body| body.position));

        let usual = world.default_of(facts::DETAIL_OVERRIDE).and_then(Value::number).unwrap_or(0.0);
        let share = world.bodies_strided(world.frame() as usize % UPDATE_EVERY, UPDATE_EVERY);
        for body in share.chain(self.urgent.iter().filter_map(|&id| world.body(id))).filter(|it| it.kind.has_mind()) {
            let fixed = if body.has_override { world.fact(body.id, facts::DETAIL_OVERRIDE) } else { usual };
            let level = if !has_levels {
                0
            } else if fixed >= 0.0 {
                (fixed as u8).min(detail_level_at(behaviour, f32::INFINITY, 0))
            } else {
                detail_level_at(behaviour, self.distance_squared(body).sqrt(), body.detail)
            };
            if level != body.detail {
                self.changes.push((body.id, level));
            }
        }
        self.urgent.clear();
        for (npc, level) in self.changes.drain(..) {
            world.set_fact(npc, facts::DETAIL_LEVEL, f32::from(level).into());
        }
    }

    /// The squared distance to the nearest viewpoint. It is 0 when there is none, and for a controller, which is
    /// nowhere.
    pub fn distance_squared(&self, body: &Body) -> f32 {
        let distances = self.viewpoints.iter().map(|place| place.distance_squared(body.position));
        distances.reduce(f32::min).filter(|_| body.kind != BodyKind::Controller).unwrap_or(0.0)
    }
}
