//! The players and focus points, and the detail level that each NPC's distance from them comes to.

use greenroom_mind::Behaviour;
use greenroom_world::{Body, BodyKind, EntityId, Name, Snapshot, Value, World, facts, glam::Vec3};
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
    /// Finds the watchers, and moves this frame's share of the NPCs to their levels. `last` is the frame before.
    pub fn review(&mut self, world: &mut World, last: &Snapshot, rules: &Behaviour, has_levels: bool) {
        self.places.clear();
        self.places.extend(self.foci.values());
        let known = last.players().map(|body| body.id).chain(self.urgent.iter().copied());
        let players = known.filter_map(|id| world.body(id)).filter(|body| body.kind == BodyKind::Player);
        self.places.extend(players.map(|body| body.position));

        let usual = world.default_of(facts::DETAIL_OVERRIDE).and_then(Value::number).unwrap_or(0.0);
        let share = world.share(world.frame() as usize % REVIEW_EVERY, REVIEW_EVERY);
        for body in share.chain(self.urgent.iter().filter_map(|&id| world.body(id))).filter(|it| it.kind.has_mind()) {
            let level = match if body.has_override { world.fact(body.id, facts::DETAIL_OVERRIDE) } else { usual } {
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
