//! Finds cover from the level's own shapes: whatever stops a line to a crouching NPC.

use crate::eval::Situation;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::{Reservable, WorldInternals};
use greenroom_world::{BodyKind, Ray, Stance};

/// A point in the open also looks for cover up to this far behind itself. Metres.
const DEPTH: f32 = 6.0;
/// The gap between an NPC and its cover. Metres.
const GAP: f32 = 0.3;
/// Someone who stands within this of a place has taken it. Metres.
const OCCUPIED: f32 = 0.9;
/// The share of its score that a place keeps when another has it.
const WHEN_TAKEN: f32 = 0.01;

/// The place right behind whatever hides a point from a threat's `eye`, or hides the ground a little further on.
pub(super) fn behind_cover(point: Vec3, eye: Vec3, situation: &Situation) -> Option<Vec3> {
    let body = situation.body();
    let towards = (eye - point).with_y(0.0).try_normalize()?;
    let up = Vec3::Y * Stance::Crouching.eye_height(body.size);
    let nearest_to = |from: Vec3| {
        let distance =
            situation.world().terrain().cast(Ray::new(from + up, towards), from.with_y(eye.y).distance(eye))?;
        Some(from + towards * (distance - body.size.radius - GAP))
    };
    nearest_to(point).or_else(|| nearest_to(point - towards * DEPTH))
}

/// The factor on a place's score as cover from a threat's `eye`. `None` if the NPC would show there even when crouching.
pub(super) fn worth_as_cover(place: Vec3, eye: Vec3, situation: &Situation) -> Option<f32> {
    let crouched = place + Vec3::Y * Stance::Crouching.eye_height(situation.body().size);
    let is_hidden = !situation.world().terrain().is_clear(eye, crouched);
    is_hidden.then(|| if is_taken(place, situation) { WHEN_TAKEN } else { 1.0 })
}

/// Whether another NPC has reserved a place near this one, or stands on it.
pub(crate) fn is_taken(place: Vec3, situation: &Situation) -> bool {
    let world = situation.world();
    let me = situation.npc();
    !world.can_reserve(me, &Reservable::Place(place))
        || world
            .near(place, OCCUPIED)
            .any(|body| body.id != me && body.kind == BodyKind::Npc && body.velocity == Vec3::ZERO)
}
