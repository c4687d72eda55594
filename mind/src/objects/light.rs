//! The light that a kind of smart object gives: a lamp's, or that of a whole volume.

use crate::definitions::SourceCursor;
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, EntityId, FactKey, Name, World};
use serde::{Deserialize, Serialize};

/// The `light` of a kind of smart object. `docs/senses.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Light {
    /// For a lamp, how far it shines. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1000)))]
    radius: Option<f32>,
    /// How high above the object a lamp's flame is. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 100)))]
    height: f32,
    /// For a volume, the size of the box that stands on the object, and in which its light replaces the world's. Metres.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f32; 3]>"))]
    size: Option<Vec3>,
    /// How bright the light is, where 1 is full light.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10)))]
    pub brightness: f32,
    /// A fact of the object, which must be true for the light to be on.
    switch: Option<Name>,
}

/// A lamp, which has a `radius`, or a volume of light, which has a `size`, as the inspector draws it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LightInfo {
    /// Where the light's object stands.
    pub position: Vec3,
    /// The way that the object faces, which turns a volume.
    pub facing: Vec3,
    /// How far a lamp reaches. Metres.
    pub radius: Option<f32>,
    /// The size of a volume. Metres.
    pub size: Option<Vec3>,
    /// How bright it is, from 0 to 1.
    pub brightness: f32,
    /// Whether it is switched on.
    pub is_on: bool,
}

impl Default for Light {
    fn default() -> Self {
        Self { radius: None, height: 1.5, size: None, brightness: 1.0, switch: None }
    }
}

impl Light {
    pub fn check(&self, cursor: &SourceCursor) {
        match (self.radius, self.size) {
            (Some(radius), None) => cursor.check_range("radius", radius, 0.01, 1000.0),
            (None, Some(size)) => {
                for measure in size.to_array() {
                    cursor.check_range("size", measure, 0.01, 1000.0);
                }
            }
            _ => cursor.report("a light needs either `radius`, for a lamp, or `size`, for a volume"),
        }
        cursor.check_range("height", self.height, 0.0, 100.0);
        cursor.check_range("brightness", self.brightness, 0.0, 10.0);
        if let Some(switch) = &self.switch {
            cursor.key("switch").number_fact(switch);
        }
    }

    /// How far from its object the light can reach. Metres.
    pub fn reach(&self) -> f32 {
        let to_corner = |size: Vec3| (size * Vec3::new(0.5, 1.0, 0.5)).length();
        self.size.map_or(self.radius.unwrap_or(0.0) + self.height, to_corner)
    }

    pub fn is_on(&self, world: &World, object: EntityId) -> bool {
        self.switch.as_ref().is_none_or(|switch| world.fact(object, FactKey::new(switch)) > 0.0)
    }

    /// The light as the inspector draws it.
    pub(super) fn info(&self, world: &World, object: &Body) -> LightInfo {
        LightInfo {
            position: object.position,
            facing: object.facing,
            radius: self.radius,
            size: self.size,
            brightness: self.brightness,
            is_on: self.is_on(world, object.id),
        }
    }

    pub fn origin(&self, object: &Body) -> Vec3 {
        object.position + Vec3::Y * self.height
    }

    /// The light that a lamp gives to a point, if nothing is in the way.
    pub fn shine_on(&self, object: &Body, point: Vec3) -> f32 {
        let Some(radius) = self.radius else { return 0.0 };
        self.brightness * (1.0 - self.origin(object).distance_squared(point) / (radius * radius)).max(0.0)
    }

    /// The size of a volume that holds a point. Cubic metres. The volume turns with its object.
    pub fn volume_holding(&self, object: &Body, point: Vec3) -> Option<f32> {
        let size = self.size?;
        let offset = point - object.position;
        let is_inside = offset.dot(Vec3::Y.cross(object.facing)).abs() <= size.x / 2.0
            && offset.dot(object.facing).abs() <= size.z / 2.0
            && (0.0..=size.y).contains(&offset.y);
        is_inside.then(|| size.element_product())
    }
}
