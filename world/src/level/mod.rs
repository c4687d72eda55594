//! The part of a game's world that doesn't move.

mod error;
mod geometry;
mod obj;
mod sight;

pub use error::LevelError;
pub use geometry::{Geometry, MAX_COORDINATE};
pub use sight::Ray;

use crate::{BakeSettings, NavMesh};
use glam::Vec3;
use sight::Occluders;
use std::{fmt, path::Path, sync::Arc};

/// Triangles that block sight, and the navmesh baked from them. Cheap to clone.
#[derive(Clone)]
pub struct Level(Arc<Parts>);

struct Parts {
    geometry: Geometry,
    bounds: [Vec3; 2],
    occluders: Occluders,
    navmesh: NavMesh,
}

impl Level {
    /// Reads a Wavefront OBJ file and bakes it with the default settings.
    ///
    /// # Errors
    /// As [`Geometry::load`] and [`Level::bake`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Self::bake(Geometry::load(path)?, &BakeSettings::default())
    }

    /// Bakes a level from triangles.
    ///
    /// # Errors
    /// When the triangles or the settings are unusable, or leave no floor to stand on.
    pub fn bake(geometry: Geometry, settings: &BakeSettings) -> Result<Self, LevelError> {
        let blame = |cause| LevelError::new(geometry.name(), cause);
        let bounds = geometry.checked_bounds().map_err(blame)?;
        let occluders = Occluders::new(&geometry);
        let floor_below = |point, reach| occluders.cast(Ray::new(point, Vec3::NEG_Y), reach);
        let navmesh = NavMesh::bake(&geometry, bounds, settings, floor_below).map_err(blame)?;
        Ok(Self(Arc::new(Parts { geometry, bounds, occluders, navmesh })))
    }

    /// The file that it came from, or the name that its geometry was given.
    pub fn name(&self) -> &str {
        self.0.geometry.name()
    }

    /// The triangles that it was baked from.
    pub fn geometry(&self) -> &Geometry {
        &self.0.geometry
    }

    /// The lowest and highest corner of its bounding box.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.0.bounds
    }

    /// Where NPCs can walk.
    pub fn navmesh(&self) -> &NavMesh {
        &self.0.navmesh
    }

    /// Whether no triangle lies between two points.
    pub fn is_clear(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> bool {
        self.0.occluders.is_clear(from.into(), to.into())
    }

    /// The distance to the first triangle along `ray`, if there is one within `range` metres.
    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        self.0.occluders.cast(ray, range)
    }

    /// A hash of the triangles and the navmesh. A save fits only a level with the same one.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        for point in self.geometry().triangles().flatten().chain(self.navmesh().polygons().flatten().copied()) {
            point.to_array().iter().for_each(|coordinate| hash.update(&coordinate.to_le_bytes()));
        }
        hash.digest()
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("name", &self.name()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
