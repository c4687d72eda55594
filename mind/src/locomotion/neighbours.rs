//! The bodies round an NPC: which of them it avoids, and how it makes way for them while it waits in a queue.

use crate::protocol::Turn;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::internal::{LinkPhase, WorldInternals};
use greenroom_world::{Body, BodyKind, Neighbour, Snapshot};

/// Bodies that are farther apart in height than this aren't in each other's way. Metres.
const SAME_STOREY: f32 = 1.0;
/// How much of a step aside also goes the passer's way, which helps where a wall leaves no room to the side.
const BACKWARDS: f32 = 0.3;
/// Those who wait keep apart once they are nearer than this share of the distance at which they touch.
const CROWDED: f32 = 0.9;
/// The velocity that avoidance is shown for someone who waits, to tell them from someone who stays. Metres a second.
const WAITING_SPEED: f32 = 1e-3;

/// NPCs step over props and corpses. To have them go round a thing, make it an obstacle.
fn is_solid(body: &Body) -> bool {
    matches!(body.kind, BodyKind::Npc | BodyKind::Player) && !body.is_passed_through
}

/// Whether someone waits for their turn at a link or a door.
fn waits(world: &Snapshot, body: &Body) -> bool {
    let place = world.traffic().place_of(body.id);
    place.is_some_and(|place| place.admitted_at.is_none() && place.usage.phase <= LinkPhase::Waiting)
}

/// A body as avoidance sees it. A queue makes way, so it mustn't be taken for a crowd that has filled the goal.
#[inline]
pub(super) fn neighbour(world: &Snapshot, body: &Body) -> Option<Neighbour> {
    is_solid(body).then(|| {
        let is_waiting = !world.traffic().is_empty() && body.velocity == Vec3::ZERO && waits(world, body);
        let velocity = if is_waiting { body.facing * WAITING_SPEED } else { body.velocity };
        Neighbour::new(body.id.index() as u64, body.position, velocity, body.size.radius)
    })
}

/// The way in which a waiting NPC should step, so that its queue never shuts in those who come off the link. It is a
/// share of its speed, and zero if the NPC is in nobody's way.
pub(super) fn step_aside(turn: &Turn) -> Vec3 {
    let own = turn.body;
    if !is_solid(own) {
        return Vec3::ZERO;
    }
    let mut sum = Vec2::ZERO;
    for other in turn.world.near(own.position, 2.0 * own.size.radius + turn.world.widest_radius()) {
        if other.id != own.id && is_solid(other) && (other.position.y - own.position.y).abs() < SAME_STOREY {
            sum += push_from(turn, other);
        }
    }
    let step = sum.clamp_length_max(1.0);
    Vec3::new(step.x, 0.0, step.y)
}

fn push_from(turn: &Turn, other: &Body) -> Vec2 {
    let offset = (turn.body.position - other.position).xz();
    let touch = turn.body.size.radius + other.size.radius;
    let heading = other.velocity.xz().normalize_or_zero();
    let is_in_its_way = heading.dot(offset) > 0.0
        && heading.perp_dot(offset).abs() < touch
        && offset.length() < touch + turn.body.size.radius;
    if is_in_its_way && !waits(turn.world, other) {
        heading.perp() * heading.perp_dot(offset).signum() + heading * BACKWARDS
    } else if offset.length() < CROWDED * touch {
        offset.normalize_or_zero()
    } else {
        Vec2::ZERO
    }
}
