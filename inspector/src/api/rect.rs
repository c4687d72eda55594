//! The part of the map that the page has in view.

use greenroom_world::glam::Vec3;
use serde::Deserialize;

/// A rectangle on the ground: the least X and Z, and then the greatest.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Rect(pub [f32; 4]);

impl Rect {
    /// Returns whether the bounding box of the points, grown by `margin`, overlaps the rectangle.
    pub fn meets(self, points: impl IntoIterator<Item = Vec3>, margin: f32) -> bool {
        let [left, top, right, bottom] = self.0;
        let (min, max) = points.into_iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), it| (min.min(it), max.max(it)));
        max.x + margin >= left && min.x - margin <= right && max.z + margin >= top && min.z - margin <= bottom
    }

    pub fn centre(self) -> Vec3 {
        Vec3::new(self.0[0] + self.0[2], 0.0, self.0[1] + self.0[3]) / 2.0
    }

    pub fn width(self) -> f32 {
        self.0[2] - self.0[0]
    }
}
