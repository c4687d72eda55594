//! The players and focus points, and the detail level that each NPC's distance from them comes to.

use greenroom_mind::Behaviour;
use greenroom_world::{Body, BodyKind, EntityId, Name, World, facts, glam::Vec3};
use std::collections::BTreeMap;

/// Each NPC's level is looked at once in this many frames.
const REVIEW_EVERY: usize = 8;

#[derive(Default)]
pub(crate) struct Watchers {
    pub foci: BTreeMap<Name, Vec3>,
    /// Those who are new or have a new override, and so don't wait for their turn.
    pub urgent: Vec<EntityId>,
    places: Vec<Vec3>,
    changes: Vec<(EntityId, u8)>,
}

impl Watchers {
    /// Finds the watchers, and moves this frame's share of the NPCs to their levels.
    pub fn review(&mut self, world: &mut World, rules: &Behaviour, has_levels: bool) {
        self.places.clear();
        self.places.extend(self.foci.values());
        self.places.extend(world.bodies().filter(|body| body.kind == BodyKind::Player).map(|body| body.position));

        let turn = world.frame() as usize % REVIEW_EVERY;
        let share = world.bodies().filter(|body| body.id.index() % REVIEW_EVERY == turn);
        for body in share.chain(self.urgent.iter().filter_map(|&id| world.body(id))).filter(|it| it.kind.has_mind()) {
            let level = match world.fact(body.id, facts::DETAIL_OVERRIDE) {
                _ if !has_levels => 0,
                fixed if fixed >= 0.0 => (fixed as u8).min(rules.detail_at(f32::INFINITY, 0)),
                _ => rules.detail_at(self.distance_squared(body).sqrt(), body.detail),
            };
            self.changes.extend((level != body.detail).then_some((body.id, level)));
        }
        self.urgent.clear();
        for (npc, level) in self.changes.drain(..) {
            world.set_fact(npc, facts::DETAIL_LEVEL, f32::from(level).into());
        }
    }

    /// To the nearest. With nobody watching, and for a controller, which is nowhere, it is 0.
    pub fn distance_squared(&self, body: &Body) -> f32 {
        let distances = self.places.iter().map(|place| place.distance_squared(body.position));
        distances.reduce(f32::min).filter(|_| body.kind != BodyKind::Controller).unwrap_or(0.0)
    }
}
