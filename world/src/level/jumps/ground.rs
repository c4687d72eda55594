//! Where the ground ends. The navmesh stops short of that by about the agent's radius, so rays measure it.

use crate::level::Level;
use crate::ray::Ray;
use glam::Vec3;

/// How far apart the rays are that feel their way along the ground. Metres.
const STRIDE: f32 = 0.05;
/// How often the last stride is halved, which places a ledge to within 3 mm.
const HALVINGS: usize = 4;
/// How far to the side a ledge is measured again, to find which way it runs. Metres.
const BASELINE: f32 = 0.15;

/// The ground of a level, as an agent that takes steps of some height finds it.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub level: &'a Level,
    /// The highest step that still counts as the same ground. Metres.
    pub step: f32,
}

/// How far the ground goes in one direction.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The distance to its end, as seen from above. Metres.
    pub distance: f32,
    /// The height of the ground at its end.
    pub height: f32,
    /// Whether it falls away there, rather than meeting a wall or going on.
    pub is_ledge: bool,
}

impl Ground<'_> {
    /// The first surface that is at most a step above `point`, and at most `depth` metres below it.
    pub fn below(self, point: Vec3, depth: f32) -> Option<Vec3> {
        let above = point + Vec3::Y * self.step;
        let fall = self.level.cast(Ray::new(above, Vec3::NEG_Y), self.step + depth)?;
        Some(above - Vec3::Y * fall)
    }

    /// Follows the ground from `start` along a level unit vector, for at most `limit` metres.
    pub fn extent(self, start: Vec3, direction: Vec3, limit: f32) -> Extent {
        let lift = Vec3::Y * self.step;
        let mut last = start;
        let mut distance = 0.0;
        while distance < limit {
            let ahead = last + direction * STRIDE;
            if !self.level.is_clear(last + lift, ahead + lift) {
                return Extent { distance, height: last.y, is_ledge: false };
            }
            let Some(next) = self.below(ahead, self.step) else {
                let distance = distance + self.distance_to_ledge(last, direction);
                return Extent { distance, height: last.y, is_ledge: true };
            };
            last = next;
            distance += STRIDE;
        }
        Extent { distance: limit, height: last.y, is_ledge: false }
    }

    /// The [extent](Self::extent) of the ground, if it ends at a ledge.
    pub fn ledge(self, start: Vec3, direction: Vec3, limit: f32) -> Option<Extent> {
        Some(self.extent(start, direction, limit)).filter(|extent| extent.is_ledge)
    }

    /// The level unit vector at a right angle to a ledge that was found from `start` along `direction`.
    pub fn facing(self, start: Vec3, direction: Vec3, ledge: Extent) -> Option<Vec3> {
        let side = direction.cross(Vec3::Y);
        [side, -side].into_iter().find_map(|side| {
            let beside = self.ledge(start + side * BASELINE, direction, ledge.distance + BASELINE * 3.0)?;
            (direction * BASELINE - side * (beside.distance - ledge.distance)).try_normalize()
        })
    }

    /// The distance from `last` to a ledge that is less than a stride away.
    fn distance_to_ledge(self, last: Vec3, direction: Vec3) -> f32 {
        let mut on = 0.0;
        let mut off = STRIDE;
        for _ in 0..HALVINGS {
            let middle = f32::midpoint(on, off);
            if self.below(last + direction * middle, self.step).is_some() {
                on = middle;
            } else {
                off = middle;
            }
        }
        off
    }
}
