//! The part of a game's world that doesn't move.

mod error;
mod geometry;
mod gltf;
mod heightfield;
mod load;
mod obj;
mod options;
mod quads;
mod sight;
mod stored;
mod warnings;

pub use error::LevelError;
pub use geometry::{Geometry, MAX_COORDINATE};
pub use options::LoadOptions;
pub use sight::Ray;

use crate::{Area, BakeProgress, BakeSettings, NavMesh, navmesh::Probe};
use glam::Vec3;
use sight::Occluders;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Triangles that block sight, and a navmesh. Cheap to clone.
#[derive(Clone)]
pub struct Level {
    shape: Arc<Shape>,
    floor: Arc<Floor>,
    warnings: Arc<[String]>,
}

struct Shape {
    geometry: Geometry,
    bounds: [Vec3; 2],
    occluders: Occluders,
}

struct Floor {
    navmesh: NavMesh,
    fingerprint: OnceLock<u64>,
}

impl Shape {
    fn new(geometry: Geometry) -> Result<Arc<Self>, LevelError> {
        let bounds = geometry.checked_bounds().map_err(|cause| LevelError::new(geometry.name(), cause))?;
        Ok(Arc::new(Self { occluders: Occluders::new(&geometry), geometry, bounds }))
    }

    fn bake(&self, settings: &BakeSettings, progress: &mut dyn FnMut(BakeProgress)) -> Result<NavMesh, LevelError> {
        NavMesh::bake(&self.geometry, self.bounds, settings, self, progress)
            .map_err(|cause| LevelError::new(self.geometry.name(), cause))
    }
}

impl Probe for Shape {
    fn floor_below(&self, point: Vec3, reach: f32) -> Option<f32> {
        self.occluders.cast(Ray::new(point, Vec3::NEG_Y), reach)
    }

    fn encloses(&self, feet: Vec3) -> bool {
        /// None runs along a wall that follows an axis or a diagonal.
        const BEARINGS: [[f32; 2]; 8] =
            [[5.0, 2.0], [-5.0, -2.0], [-2.0, 5.0], [2.0, -5.0], [2.0, 5.0], [-2.0, -5.0], [-5.0, 2.0], [5.0, -2.0]];
        const RANGE: f32 = 200.0;
        let is_open = |[x, z]: &[f32; 2]| !self.occluders.meets_back(Ray::new(feet + Vec3::Y, [*x, 0.0, *z]), RANGE);
        BEARINGS.into_iter().filter(is_open).nth(3).is_none()
    }
}

impl Level {
    /// A level with a navmesh that is ready. The triangles only block sight.
    ///
    /// # Errors
    /// When there are no triangles, or one has a bad index or corner.
    pub fn new(geometry: Geometry, navmesh: NavMesh) -> Result<Self, LevelError> {
        Ok(Self::assemble(Shape::new(geometry)?, navmesh))
    }

    /// Bakes a level from triangles.
    ///
    /// # Errors
    /// When the triangles or the settings are unusable, or leave no floor to stand on.
    pub fn bake(geometry: Geometry, settings: &BakeSettings) -> Result<Self, LevelError> {
        Self::bake_with_progress(geometry, settings, |_| ())
    }

    /// As [`bake`](Self::bake), and calls `progress` on this thread as tiles are finished.
    ///
    /// # Errors
    /// As [`bake`](Self::bake).
    pub fn bake_with_progress(
        geometry: Geometry,
        settings: &BakeSettings,
        mut progress: impl FnMut(BakeProgress),
    ) -> Result<Self, LevelError> {
        let shape = Shape::new(geometry)?;
        let navmesh = shape.bake(settings, &mut progress)?;
        let warnings = warnings::suspicions(&shape.geometry, shape.bounds, settings);
        Ok(Self::assemble(shape, navmesh).warned(warnings))
    }

    /// Bakes a further navmesh from its triangles, such as one for larger agents.
    ///
    /// # Errors
    /// As [`bake`](Self::bake).
    pub fn bake_navmesh(&self, settings: &BakeSettings) -> Result<NavMesh, LevelError> {
        self.shape.bake(settings, &mut |_| ())
    }

    /// The same level with another navmesh. The triangles are shared, not copied.
    #[must_use]
    pub fn with_navmesh(&self, navmesh: NavMesh) -> Self {
        Self { warnings: self.warnings.clone(), ..Self::assemble(self.shape.clone(), navmesh) }
    }

    /// What looked like a mistake when it was read or baked, such as centimetre units. Show these to the designer.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The file that it came from, or the name that its geometry was given. A baked file keeps that name without its folders.
    pub fn name(&self) -> &str {
        self.shape.geometry.name()
    }

    /// Its name without any folders, as files that are passed on to others hold it.
    #[doc(hidden)]
    pub fn short_name(&self) -> &str {
        geometry::file_name(self.name())
    }

    /// The triangles that block sight.
    pub fn geometry(&self) -> &Geometry {
        &self.shape.geometry
    }

    /// The lowest and highest corner of its bounding box.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.shape.bounds
    }

    /// Where NPCs can walk.
    pub fn navmesh(&self) -> &NavMesh {
        &self.floor.navmesh
    }

    /// Whether no triangle lies between two points.
    pub fn is_clear(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> bool {
        self.shape.occluders.is_clear(from.into(), to.into())
    }

    /// The distance to the first triangle along `ray`, if there is one within `range` metres.
    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        self.shape.occluders.cast(ray, range)
    }

    /// Whether someone whose feet are here is inside a solid, such as a thick wall: most of what is round them is the
    /// backs of faces.
    #[doc(hidden)]
    pub fn encloses(&self, feet: Vec3) -> bool {
        self.shape.encloses(feet)
    }

    /// Whether the first face on the way between two points is met from behind, as on the way out of a solid.
    pub(crate) fn leaves_solid(&self, from: Vec3, to: Vec3) -> bool {
        from != to && self.shape.occluders.meets_back(Ray::new(from, to - from), from.distance(to))
    }

    /// A hash of the triangles and the navmesh. A save goes on exactly only on a level with the same one.
    pub fn fingerprint(&self) -> u64 {
        *self.floor.fingerprint.get_or_init(|| self.hash())
    }

    fn assemble(shape: Arc<Shape>, navmesh: NavMesh) -> Self {
        Self { shape, floor: Arc::new(Floor { navmesh, fingerprint: OnceLock::new() }), warnings: Arc::default() }
    }

    fn warned(self, more: Vec<String>) -> Self {
        Self { warnings: self.warnings.iter().cloned().chain(more).collect(), ..self }
    }

    fn hash(&self) -> u64 {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        for point in self.geometry().triangles().flatten().chain(self.navmesh().polygons().flatten().copied()) {
            point.to_array().iter().for_each(|coordinate| hash.update(&coordinate.to_le_bytes()));
        }
        for (area, polygon) in self.navmesh().areas().zip(0u32..).filter(|(area, _)| *area != Area::GROUND) {
            hash.update(&polygon.to_le_bytes());
            hash.update(&[area.number()]);
        }
        hash.digest()
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("name", &self.name()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
