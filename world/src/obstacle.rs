//! Obstacles that a game places in play, and their outlines and ray tests.

use crate::buckets::{Rect, grown};
use crate::geometry::MAX_COORDINATE;
use crate::ray::{Ray, distance_to_cylinder};
use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

/// An outline's corners stick out from the curve that it stands for by less than this factor.
const OUTLINE_SLACK: f32 = 1.1;

/// The form of an [`Obstacle`]. Metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A box, with its whole size along X, Y and Z.
    Cuboid(Vec3),
    /// An upright cylinder.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// Its height.
        height: f32,
    },
}

/// Something that comes, moves and goes in play: a crate, a cart, a cloud of smoke.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Obstacle {
    /// Its form.
    pub shape: Shape,
    /// The middle of its underside.
    pub position: Vec3,
    /// Its turn about Y, counter-clockwise from above. Degrees.
    pub yaw: f32,
    /// Room that walkers leave around it, besides their own radius. Metres.
    pub margin: f32,
    /// Whether it is cut out of navmeshes. Yes by default.
    pub blocks_movement: bool,
    /// Whether it stops sight and aims. Yes by default.
    pub blocks_sight: bool,
    /// Whether it muffles sounds, as a shut door does. No by default.
    pub blocks_sound: bool,
}

impl Obstacle {
    /// A box of this whole `size`, standing on `position`.
    pub fn cuboid(position: impl Into<Vec3>, size: impl Into<Vec3>) -> Self {
        let shape = Shape::Cuboid(size.into());
        let position = position.into();
        Self { shape, position, yaw: 0.0, margin: 0.0, blocks_movement: true, blocks_sight: true, blocks_sound: false }
    }

    /// An upright cylinder, standing on `position`.
    pub fn cylinder(position: impl Into<Vec3>, radius: f32, height: f32) -> Self {
        Self { shape: Shape::Cylinder { radius, height }, ..Self::cuboid(position, Vec3::ONE) }
    }

    /// Sets its turn about Y. Degrees.
    pub fn yaw(self, yaw: f32) -> Self {
        Self { yaw, ..self }
    }

    /// Sets the room that walkers leave around it. Metres.
    pub fn margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    /// Sets whether it is cut out of navmeshes.
    pub fn blocks_movement(self, blocks_movement: bool) -> Self {
        Self { blocks_movement, ..self }
    }

    /// Sets whether it stops sight and aims.
    pub fn blocks_sight(self, blocks_sight: bool) -> Self {
        Self { blocks_sight, ..self }
    }

    /// Sets whether it muffles sounds.
    pub fn blocks_sound(self, blocks_sound: bool) -> Self {
        Self { blocks_sound, ..self }
    }

    /// Checks the obstacle's numbers. An obstacle that fails this check has no effect.
    ///
    /// # Errors
    /// Names the number that is NaN or out of range.
    pub fn check(&self) -> Result<(), String> {
        let size = self.size();
        if !self.position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() {
            Err(format!("the position {} must be finite and within {MAX_COORDINATE} m of the origin", self.position))
        } else if !(size.cmpge(Vec3::splat(0.01)) & size.cmple(Vec3::splat(10_000.0))).all() {
            Err(format!("each measure of {:?} must be from 0.01 to 10000 m", self.shape))
        } else if !(0.0..=100.0).contains(&self.margin) || !self.yaw.is_finite() {
            Err(format!("the margin {} must be from 0 to 100 m, and the yaw {} finite", self.margin, self.yaw))
        } else {
            Ok(())
        }
    }

    pub(crate) fn height(&self) -> f32 {
        self.size().y
    }

    /// A box round it and its margin, as seen from above.
    pub(crate) fn bounds(&self) -> Rect {
        let reach = match self.shape {
            Shape::Cuboid(size) => {
                let axis = self.axis().abs();
                (axis * size.x + axis.yx() * size.z) / 2.0
            }
            Shape::Cylinder { radius, .. } => Vec2::splat(OUTLINE_SLACK * radius),
        };
        Self::grown_for([self.position.xz() - reach, self.position.xz() + reach], self.margin + 0.01)
    }

    /// A box round its [footprint](Self::footprint).
    pub(crate) fn footprint_bounds(&self, agent_radius: f32) -> Rect {
        Self::grown_for(self.bounds(), agent_radius)
    }

    /// The box round the footprint of an obstacle that has these [bounds](Self::bounds).
    pub(crate) fn grown_for(bounds: Rect, agent_radius: f32) -> Rect {
        grown(bounds, OUTLINE_SLACK * agent_radius)
    }

    /// Equal for obstacles that carve alike, and otherwise in an order that depends on nothing else.
    pub(crate) fn sort_key(&self) -> [u32; 9] {
        let [x, y, z] = self.position.to_array();
        let [width, height, depth] = self.size().to_array();
        let kind = f32::from(matches!(self.shape, Shape::Cuboid(_)));
        [x, z, y, width, height, depth, self.yaw, self.margin, kind].map(f32::to_bits)
    }

    /// A convex outline on the (x, z) plane, counter-clockwise there, that keeps an agent's radius
    /// and the margin clear of the shape.
    pub(crate) fn footprint(&self, agent_radius: f32) -> Vec<Vec2> {
        let growth = self.margin + agent_radius;
        // The shape is a rectangle, which may be a point, with round corners made of straight pieces.
        let (half, rounding, pieces) = match self.shape {
            Shape::Cuboid(size) => (size.xz() / 2.0, growth, if growth > 0.01 { 2 } else { 1 }),
            Shape::Cylinder { radius, .. } => (Vec2::ZERO, radius + growth, 3),
        };
        let step = PI / 2.0 / pieces as f32;
        let corner = |at: u32| {
            let outwards = Vec2::from_angle((at as f32 + 0.5) * step);
            let local = half * outwards.signum() + outwards * (rounding / Vec2::from_angle(step / 2.0).x);
            self.position.xz() + self.axis().rotate(local)
        };
        (0..4 * pieces).map(corner).collect()
    }

    /// The distance to its surface along `ray`, whose direction is a unit vector. It is 0 if the ray starts inside.
    pub(crate) fn hit(&self, ray: Ray) -> Option<f32> {
        let to_local = |vector: Vec3| {
            let flat = (self.axis() * Vec2::new(1.0, -1.0)).rotate(vector.xz());
            Vec3::new(flat.x, vector.y, flat.y)
        };
        let origin = to_local(ray.origin - self.position);
        let direction = to_local(ray.direction);
        match self.shape {
            Shape::Cylinder { radius, height } => distance_to_cylinder(origin, direction, radius, height),
            Shape::Cuboid(size) => {
                let origin = origin - Vec3::Y * (size.y / 2.0);
                let near = (-size / 2.0 - origin) / direction;
                let far = (size / 2.0 - origin) / direction;
                let enter = near.min(far).max_element().max(0.0);
                (enter <= near.max(far).min_element()).then_some(enter)
            }
        }
    }

    fn size(&self) -> Vec3 {
        match self.shape {
            Shape::Cuboid(size) => size,
            Shape::Cylinder { radius, height } => Vec3::new(2.0 * radius, height, 2.0 * radius),
        }
    }

    /// Where its own X points on the (x, z) plane.
    fn axis(&self) -> Vec2 {
        Vec2::from_angle(-self.yaw.to_radians())
    }
}
