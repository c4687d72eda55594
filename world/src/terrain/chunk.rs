//! Chunks: parts of a world that come and go in play.

use crate::buckets::Rect;
use crate::geometry::MAX_COORDINATE;
use crate::level::Level;
use crate::name::Name;
use crate::navmesh::{Link, Placement};
use crate::obstacle::Obstacle;
use crate::ray::Ray;
use crate::shared_map::SharedMap;
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::collections::BTreeMap;

/// A level that was [baked as a chunk](crate::BakeSettings::chunk), and where it is put. Cheap to clone, so one level
/// can be put in many places.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Chunk {
    /// Its triangles, its navmesh and its jumps.
    pub level: Level,
    /// Where the level's origin is put.
    pub position: Vec3,
    /// Its turn about that origin, counter-clockwise from above. Degrees, a multiple of 90.
    pub yaw: f32,
}

impl Chunk {
    /// A chunk that lies where it was baked.
    pub fn new(level: Level) -> Self {
        Self { level, position: Vec3::ZERO, yaw: 0.0 }
    }

    /// Puts the level's origin at `position`.
    pub fn at(self, position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Turns it about its origin. Degrees, a multiple of 90.
    pub fn yaw(self, yaw: f32) -> Self {
        Self { yaw, ..self }
    }

    /// Where a point of its level comes to be.
    pub fn to_world(&self, point: impl Into<Vec3>) -> Vec3 {
        self.placement().to_world(point.into())
    }

    /// The lowest and highest corner of its triangles' bounding box, where it is put.
    pub fn bounds(&self) -> [Vec3; 2] {
        let [a, b] = self.level.bounds().map(|corner| self.to_world(corner));
        [a.min(b), a.max(b)]
    }

    /// The lowest and highest corner of the rectangle that it was baked to fill, as x and z, where it is put.
    pub fn area(&self) -> [glam::Vec2; 2] {
        self.rim()
    }

    /// Checks the chunk on its own.
    ///
    /// # Errors
    /// When its level wasn't baked as a chunk, or a number is NaN or out of range.
    pub fn check(&self) -> Result<(), String> {
        if self.level.navmesh().rim.is_none() {
            return Err(format!(
                "{} wasn't baked as a chunk, so it would join no other. Bake it with `chunk` set to its area",
                self.level.name()
            ));
        }
        if self.yaw % 90.0 != 0.0 {
            return Err(format!("the chunk's yaw {} must be a multiple of 90 degrees", self.yaw));
        }
        let rim = self.rim().map(|corner| Vec3::new(corner.x, self.position.y, corner.y));
        if !rim.iter().chain(&self.bounds()).all(|corner| corner.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()) {
            return Err(format!("a chunk at {} isn't within {MAX_COORDINATE} m of the origin", self.position));
        }
        Ok(())
    }

    pub(super) fn placement(&self) -> Placement {
        Placement { offset: self.position, turns: (self.yaw / 90.0).rem_euclid(4.0) as u8 }
    }

    /// The area that its mesh fills.
    pub(super) fn rim(&self) -> Rect {
        self.placement().rim_to_world(self.level.navmesh().rim.unwrap_or_default())
    }

    /// The area that its mesh or its triangles reach into.
    pub(super) fn extent(&self) -> Rect {
        let [min, max] = self.bounds().map(Vec3::xz);
        [min.min(self.rim()[0]), max.max(self.rim()[1])]
    }

    pub(super) fn agent_radius(&self) -> f32 {
        self.level.navmesh().agent_radius()
    }

    pub(super) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.level.is_clear(self.placement().to_local(from), self.placement().to_local(to))
    }

    pub(super) fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        let placement = self.placement();
        self.level.cast(Ray::new(placement.to_local(ray.origin), placement.direction_to_local(ray.direction)), range)
    }

    /// An obstacle of the world in the coordinates of the chunk's level.
    pub(super) fn obstacle_to_local(&self, obstacle: &Obstacle) -> Obstacle {
        Obstacle { position: self.placement().to_local(obstacle.position), yaw: obstacle.yaw - self.yaw, ..*obstacle }
    }

    /// Its drops and jumps where it is put, with the names that they have on a stage.
    pub(super) fn links(&self, name: &Name) -> impl Iterator<Item = (Name, Link)> {
        self.level.links().iter().enumerate().map(move |(number, link)| {
            let mut link = *link;
            link.from = self.to_world(link.from);
            link.to = self.to_world(link.to);
            (format!("{name}/jump {number}").into(), link)
        })
    }
}

/// Chunks as a save holds them: each level once, however often it is placed.
#[derive(Serialize, Deserialize)]
struct StoredChunks {
    levels: Vec<Level>,
    /// Each chunk's name, the number of its level, its position and its yaw.
    placed: Vec<(Name, usize, Vec3, f32)>,
}

pub(super) fn serialize<S: Serializer>(chunks: &SharedMap<Name, Chunk>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut stored = StoredChunks { levels: Vec::new(), placed: Vec::new() };
    let mut numbers = BTreeMap::new();
    for (name, chunk) in chunks.iter() {
        let number =
            *numbers.entry((chunk.level.fingerprint(), chunk.agent_radius().to_bits())).or_insert(stored.levels.len());
        if number == stored.levels.len() {
            stored.levels.push(chunk.level.clone());
        }
        stored.placed.push((name.clone(), number, chunk.position, chunk.yaw));
    }
    stored.serialize(serializer)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SharedMap<Name, Chunk>, D::Error> {
    let StoredChunks { levels, placed } = StoredChunks::deserialize(deserializer)?;
    let chunk = |(name, number, position, yaw): (Name, usize, Vec3, f32)| {
        let level = levels.get(number).ok_or_else(|| D::Error::custom(format!("the chunk `{name}` has no level")))?;
        Ok((name, Chunk { level: level.clone(), position, yaw }))
    };
    placed.into_iter().map(chunk).collect()
}
