//! Whether an agent's body has room to move through the air.
//!
//! Rays run along the outside of the space that the body sweeps. Whatever reaches into that space, such as a handrail
//! or the frame of a window, has to cross them.

use crate::level::Level;
use glam::Vec3;

/// How many rays there are to a length of the body's height. For an adult they are 1.8 cm apart.
const RAYS_PER_HEIGHT: f32 = 100.0;
/// The most rays along one side of an outline, which bounds the work for a very wide and flat agent.
const MAX_RAYS_PER_SIDE: f32 = 200.0;

/// An agent's body in a level.
#[derive(Clone, Copy)]
pub(super) struct Clearance<'a> {
    pub level: &'a Level,
    pub radius: f32,
    pub height: f32,
    /// The body starts this far above the feet, because the agent steps over anything lower. Metres.
    pub step: f32,
}

impl Clearance<'_> {
    /// Whether the body fits while its feet go straight between two points. `forward` is the level way that it faces.
    pub fn can_cross(self, from: Vec3, to: Vec3, forward: Vec3) -> bool {
        let side = forward.cross(Vec3::Y) * self.radius;
        let low = Vec3::Y * self.step;
        let high = Vec3::Y * self.height;
        self.is_swept_clear(&[low - side, low + side, high + side, high - side], from, to)
    }

    /// Whether the body fits while its feet fall from `from` to `to`, which is right below.
    pub fn can_fall(self, from: Vec3, to: Vec3, forward: Vec3) -> bool {
        let side = forward.cross(Vec3::Y);
        let octagon =
            [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [-1.0, 1.0], [-1.0, 0.0], [-1.0, -1.0], [0.0, -1.0], [1.0, -1.0]]
                .map(|[ahead, across]| (forward * ahead + side * across).normalize() * self.radius);
        self.is_swept_clear(&octagon, from + Vec3::Y * self.height, to + Vec3::Y * self.step)
    }

    /// Whether an outline meets nothing on its way between two points. Its corners are offsets from those points.
    fn is_swept_clear(self, outline: &[Vec3], from: Vec3, to: Vec3) -> bool {
        let is_clear = |offset: Vec3| self.level.is_clear(from + offset, to + offset);
        let mut sides = outline.iter().zip(outline.iter().cycle().skip(1));
        sides.all(|(&start, &end)| {
            let count = (start.distance(end) / self.height * RAYS_PER_HEIGHT).ceil().clamp(1.0, MAX_RAYS_PER_SIDE);
            (0..count as u32).all(|ray| is_clear(start.lerp(end, ray as f32 / count)))
        })
    }
}
