//! The part of a game's world that doesn't move: its triangles and its navmesh, and the files that they are read from.

mod gltf;
mod heightfield;
mod jumps;
mod load;
mod obj;
mod options;
mod sight;
mod simd;
mod stored;
mod warnings;

pub use options::LoadOptions;

use crate::error::LevelError;
use crate::geometry::{Geometry, file_name};
use crate::navmesh::{Area, BakeProgress, BakeSettings, Link, NavMesh, Probe};
use crate::ray::Ray;
use glam::Vec3;
use sight::Occluders;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Triangles that block sight, and a navmesh. Cheap to clone.
#[derive(Clone)]
pub struct Level {
    solids: Arc<Solids>,
    floor: Arc<Floor>,
    links: Arc<[Link]>,
    warnings: Arc<[String]>,
}

/// A level's checked triangles, ready for rays. Levels that differ only in their navmesh share them.
struct Solids {
    geometry: Geometry,
    bounds: [Vec3; 2],
    occluders: Occluders,
}

/// A level's navmesh, and the fingerprint that depends on it, which is worked out when it is first asked for.
struct Floor {
    navmesh: NavMesh,
    fingerprint: OnceLock<u64>,
}

impl Solids {
    fn new(geometry: Geometry) -> Result<Arc<Self>, LevelError> {
        let bounds = geometry.checked_bounds().map_err(|cause| LevelError::new(geometry.name(), cause))?;
        Ok(Arc::new(Self { occluders: Occluders::new(&geometry), geometry, bounds }))
    }

    fn bake(&self, settings: &BakeSettings, progress: &mut dyn FnMut(BakeProgress)) -> Result<NavMesh, LevelError> {
        NavMesh::bake(&self.geometry, self.bounds, settings, self, progress)
            .map_err(|cause| LevelError::new(self.geometry.name(), cause))
    }
}

impl Probe for Solids {
    fn floor_below(&self, point: Vec3, reach: f32) -> Option<f32> {
        self.occluders.cast(Ray::new(point, Vec3::NEG_Y), reach)
    }

    fn encloses(&self, feet: Vec3) -> bool {
        /// The directions of the rays. None runs along a wall that follows an axis or a diagonal.
        const BEARINGS: [[f32; 2]; 8] =
            [[5.0, 2.0], [-5.0, -2.0], [-2.0, 5.0], [2.0, -5.0], [2.0, 5.0], [-2.0, -5.0], [-5.0, 2.0], [5.0, -2.0]];
        const RANGE: f32 = 200.0;
        let is_open = |[x, z]: &[f32; 2]| !self.occluders.meets_back(Ray::new(feet + Vec3::Y, [*x, 0.0, *z]), RANGE);
        // The place is enclosed if fewer than half of the rays find open space or the front of a face.
        BEARINGS.into_iter().filter(is_open).nth(3).is_none()
    }
}

impl Level {
    /// A level with a navmesh that is ready. The triangles only block sight.
    ///
    /// # Errors
    /// When there are no triangles, or one has a bad index or corner.
    pub fn new(geometry: Geometry, navmesh: NavMesh) -> Result<Self, LevelError> {
        Ok(Self::assemble(Solids::new(geometry)?, navmesh))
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
        let solids = Solids::new(geometry)?;
        let navmesh = solids.bake(settings, &mut progress)?;
        let warnings = warnings::export_warnings(&solids.geometry, solids.bounds, settings);
        let level = Self::assemble(solids, navmesh).with_warnings(warnings);
        Ok(Self { links: jumps::find_links(&level, settings).into(), ..level })
    }

    /// Bakes a further navmesh from its triangles, such as one for larger agents.
    ///
    /// # Errors
    /// As [`bake`](Self::bake).
    pub fn bake_navmesh(&self, settings: &BakeSettings) -> Result<NavMesh, LevelError> {
        self.solids.bake(settings, &mut |_| ())
    }

    /// The same level with another navmesh. The triangles are shared, not copied, and the links are kept.
    #[must_use]
    pub fn with_navmesh(&self, navmesh: NavMesh) -> Self {
        Self {
            links: self.links.clone(),
            warnings: self.warnings.clone(),
            ..Self::assemble(self.solids.clone(), navmesh)
        }
    }

    /// What looked like a mistake when it was read or baked, such as centimetre units. Show these to the designer.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The file that it came from, or the name that its geometry was given. A baked file keeps that name without its
    /// folders.
    pub fn name(&self) -> &str {
        self.solids.geometry.name()
    }

    /// Its [name](Self::name) without any folders, which is safe to put in a file that is passed on to others.
    pub fn short_name(&self) -> &str {
        file_name(self.name())
    }

    /// The triangles that block sight.
    pub fn geometry(&self) -> &Geometry {
        &self.solids.geometry
    }

    /// The lowest and highest corner of its bounding box.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.solids.bounds
    }

    /// Where NPCs can walk.
    pub fn navmesh(&self) -> &NavMesh {
        &self.floor.navmesh
    }

    /// The drops and jumps that the bake found, within the limits of its [settings](BakeSettings::agent_max_drop).
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// Whether no triangle lies between two points.
    pub fn is_clear(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> bool {
        self.solids.occluders.is_clear(from.into(), to.into())
    }

    /// The distance to the first triangle along `ray`, if there is one within `range` metres.
    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        self.solids.occluders.cast(ray, range)
    }

    /// Whether someone whose feet are here is inside a solid, such as a thick wall: most of what is round them is the
    /// backs of faces.
    pub fn encloses(&self, feet: Vec3) -> bool {
        self.solids.encloses(feet)
    }

    /// Whether the first face on the way between two points is met from behind, as on the way out of a solid.
    pub(crate) fn leaves_solid(&self, from: Vec3, to: Vec3) -> bool {
        from != to && self.solids.occluders.meets_back(Ray::new(from, to - from), from.distance(to))
    }

    /// A hash of the triangles, the navmesh and the links. A save goes on exactly only on a level with the same one.
    pub fn fingerprint(&self) -> u64 {
        *self.floor.fingerprint.get_or_init(|| self.hash())
    }

    fn assemble(solids: Arc<Solids>, navmesh: NavMesh) -> Self {
        let floor = Arc::new(Floor { navmesh, fingerprint: OnceLock::new() });
        Self { solids, floor, links: Arc::default(), warnings: Arc::default() }
    }

    fn with_warnings(self, more: Vec<String>) -> Self {
        Self { warnings: self.warnings.iter().cloned().chain(more).collect(), ..self }
    }

    fn hash(&self) -> u64 {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        for point in self.geometry().triangles().flatten().chain(self.navmesh().polygons().flatten().copied()) {
            for coordinate in point.to_array() {
                hash.update(&coordinate.to_le_bytes());
            }
        }
        // Ordinary ground adds nothing to the hash.
        for (area, polygon) in self.navmesh().areas().zip(0u32..).filter(|(area, _)| *area != Area::GROUND) {
            hash.update(&polygon.to_le_bytes());
            hash.update(&[area.number()]);
        }
        for link in self.links() {
            let timing = [link.extra_cost, link.duration.unwrap_or(0.0)];
            for number in link.from.to_array().into_iter().chain(link.to.to_array()).chain(timing) {
                hash.update(&number.to_le_bytes());
            }
            hash.update(&[link.two_way.into(), link.enabled.into(), link.area.number()]);
        }
        hash.digest()
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("name", &self.name()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
