//! What one frame of moving comes to, and the motion that tells the game of it.

use crate::base::turned;
use crate::protocol::{Motion, Turn};
use greenroom_world::Walker;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};

/// Where an NPC has got to in one frame, and how it is moving.
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    pub position: Vec3,
    pub velocity: Vec3,
    pub desired_velocity: Vec2,
    pub is_making_room: bool,
    pub next_corner: Option<Vec3>,
    pub stop_distance: Option<f32>,
}

impl Stride {
    pub fn standing(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// The stride of an NPC that nobody can be in the way of, as on a link.
    pub fn unhindered(position: Vec3, velocity: Vec3) -> Self {
        Self { position, velocity, desired_velocity: velocity.xz(), ..Self::default() }
    }

    #[inline]
    pub fn of(walker: &Walker, is_making_room: bool) -> Self {
        Self {
            position: walker.at().position(),
            velocity: walker.true_velocity(),
            desired_velocity: walker.desired_velocity().xz(),
            is_making_room,
            next_corner: walker.ahead().first().copied(),
            stop_distance: walker.remaining(),
        }
    }

    /// Turns the NPC towards `heading` by at most `turn_speed` degrees a second, and tells the game if anything differs
    /// from the body. Returns whether the NPC moves or turns.
    pub fn emit(&self, turn: &mut Turn, heading: Vec3, turn_speed: f32) -> bool {
        let body = turn.body;
        let facing = turned(body.facing, heading, turn_speed * turn.dt);
        let position = if body.moved_by_game { body.position } else { self.position };
        let is_active = position != body.position
            || facing != body.facing
            || self.velocity != Vec3::ZERO
            || self.desired_velocity != Vec2::ZERO;
        let was_active = body.velocity != Vec3::ZERO || body.desired_velocity != Vec2::ZERO;
        if is_active || was_active || body.is_making_room != self.is_making_room {
            let per_second = if turn.dt > 0.0 { turn.dt.recip() } else { 0.0 };
            let angle = if facing == body.facing { 0.0 } else { facing.xz().angle_to(body.facing.xz()) };
            turn.out.motions.push(Motion {
                npc: body.id,
                position,
                facing,
                velocity: self.velocity,
                acceleration: (self.velocity - body.velocity).with_y(0.0) * per_second,
                turn_rate: angle.to_degrees() * per_second,
                desired_velocity: Vec3::new(self.desired_velocity.x, 0.0, self.desired_velocity.y),
                next_corner: self.next_corner,
                stop_distance: self.stop_distance,
                is_making_room: self.is_making_room,
            });
        }
        is_active || was_active
    }
}
