//! Finds a stance and a place from which an NPC can shoot past the level and its friends.

use crate::eval::Situation;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{Attitude, Body, BodyKind, EntityId, Stance};

/// A shot passes a friend at no less than this. Metres.
const CLEARANCE: f32 = 0.1;
/// How far to the side an NPC tries stepping. Metres.
const SIDE_STEPS: [f32; 6] = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0];

/// The stance in which an NPC that faces `point` has a line to it: upright, or else leaning to one side.
pub(super) fn stance_with_line(situation: &Situation, point: Vec3) -> Option<Stance> {
    let terrain = situation.world().terrain();
    let mut body = *situation.body();
    body.facing = (point - body.position).with_y(0.0).normalize_or(body.facing);
    let upright = body.eye_in(Stance::Standing);
    let has_line = |stance: &Stance| {
        let eye = body.eye_in(*stance);
        terrain.is_clear(eye, point) && (eye == upright || terrain.is_clear(upright, eye))
    };
    [Stance::Standing, Stance::LeaningLeft, Stance::LeaningRight].into_iter().find(has_line)
}

/// Whether a friend other than the `target` stands in the way of a shot.
pub(super) fn has_friend_between(situation: &Situation, [from, to]: [Vec3; 2], target: Option<EntityId>) -> bool {
    let world = situation.world();
    let me = situation.body();
    let along = (to - from).xz();
    let is_hit = |friend: &Body| {
        let share = (friend.position - from).xz().dot(along) / along.length_squared();
        let nearest = from.lerp(to, share);
        (0.0..1.0).contains(&share)
            && nearest.xz().distance(friend.position.xz()) < friend.size.radius + CLEARANCE
            && (0.0..friend.stance.height(friend.size) + CLEARANCE).contains(&(nearest.y - friend.position.y))
    };
    let is_friend = |other: &Body| {
        other.id != me.id
            && Some(other.id) != target
            && matches!(other.kind, BodyKind::Npc | BodyKind::Player)
            && world.factions().attitude(me.faction, other.faction) == Attitude::Friendly
    };
    world
        .near(from.midpoint(to), from.distance(to) / 2.0 + me.size.height)
        .any(|other| is_friend(other) && is_hit(other))
}

/// The nearest place to one side from which neither the level nor a friend is in the way.
pub(super) fn side_step(situation: &Situation, point: Vec3, target: Option<EntityId>) -> Option<Vec3> {
    let body = situation.body();
    let start = situation.turn.standing_place()?;
    // Neighbours in a file would otherwise all step the same way.
    let first_side = if body.id.index().is_multiple_of(2) { 1.0 } else { -1.0 };
    let side = Vec3::Y.cross(point - body.position).normalize_or_zero() * first_side;
    let places =
        SIDE_STEPS.into_iter().map(|metres| situation.turn.navmesh().walk(start, body.position + side * metres));
    places.map(|place| place.position()).find(|place| {
        let eye = *place + Vec3::Y * body.size.eye_height;
        situation.world().terrain().is_clear(eye, point) && !has_friend_between(situation, [eye, point], target)
    })
}
