//! The bodies round an NPC, as avoidance sees them.

use crate::protocol::Turn;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::{MAKING_ROOM, SnapshotInternals};
use greenroom_world::{Body, BodyKind, Neighbour};

/// The bodies that the NPC can't walk through, and that come within `range` metres of a point.
#[inline]
pub(super) fn solids_near<'a>(turn: &Turn<'a>, point: Vec3, range: f32) -> impl Iterator<Item = &'a Body> + use<'a> {
    let is_passed_through = turn.body.is_passed_through;
    turn.world
        .active_near(point, range + turn.world.widest_radius())
        .filter(move |other| !is_passed_through && other.is_solid())
}

#[inline]
pub(super) fn neighbour(body: &Body) -> Neighbour {
    let mut neighbour = Neighbour::new(body.id.index() as u64, body.position, body.velocity, body.size.radius);
    if body.kind == BodyKind::Player {
        // A player avoids nobody.
        neighbour.priority = i8::MAX;
    } else {
        neighbour.desired_velocity = body.desired_velocity;
        neighbour.priority = if body.is_making_room { MAKING_ROOM } else { body.priority };
    }
    neighbour
}
