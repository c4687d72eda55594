//! The part of a game's world that doesn't move: its triangles and its navmesh, and the files that they are read from.

mod chunk_bake;
mod gltf;
mod heightfield;
mod jumps;
mod load;
mod obj;
mod options;
mod stored;
mod warnings;

pub use options::LoadOptions;

use crate::cells::CellGrid;
use crate::error::LevelError;
use crate::geometry::{Geometry, file_name};
use crate::navmesh::{Area, BakeProgress, BakeSettings, Link, NavMesh, Probe};
use crate::ray::Ray;
use crate::solids::Solids;
use glam::Vec3;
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

/// A level's navmesh, and what is worked out from it when that is first asked for.
struct Floor {
    navmesh: NavMesh,
    fingerprint: OnceLock<u64>,
    /// The level without its triangles, which all places where it is an unloaded chunk share.
    bare: OnceLock<Level>,
    rim_edges: OnceLock<Vec<[Vec3; 2]>>,
}

impl Probe for Solids {
    fn floor_below(&self, point: Vec3, reach: f32) -> Option<f32> {
        self.cast(Ray::new(point, Vec3::NEG_Y), reach)
    }

    fn encloses(&self, feet: Vec3) -> bool {
        Self::encloses(self, feet)
    }
}

fn bake_mesh(
    solids: &Solids,
    settings: &BakeSettings,
    progress: &mut dyn FnMut(BakeProgress),
) -> Result<NavMesh, LevelError> {
    let blame = |cause| LevelError::new(solids.geometry.name(), cause);
    settings.check().map_err(blame)?;
    if let Some(cells) = &solids.cells {
        cells.clone().agent_radius(settings.agent_radius).check().map_err(blame)?;
        return Ok(NavMesh::of_cells(cells, settings.agent_radius));
    }
    if solids.geometry.triangle_count() == 0 {
        return Ok(NavMesh::empty(settings.agent_radius, settings.agent_height));
    }
    let Some(rim) = settings.chunk else {
        return NavMesh::bake(&solids.geometry, solids.bounds, settings, solids, progress).map_err(blame);
    };
    let mirrored = Solids::new(chunk_bake::mirrored(&solids.geometry, rim, settings.agent_radius))?;
    let mesh = NavMesh::bake(&mirrored.geometry, mirrored.bounds, settings, &*mirrored, progress).map_err(blame)?;
    let on_floor = |point: Vec3| {
        let above = point + Vec3::Y * (0.9 * settings.agent_height);
        mirrored.floor_below(above, 2.0 * settings.agent_height).map_or(point, |drop| above - Vec3::Y * drop)
    };
    mesh.clipped_to(rim, on_floor).ok_or_else(|| blame("it has no floor inside the chunk's area".to_owned()))
}

impl Level {
    /// A level with a navmesh that is ready. The triangles only block sight.
    ///
    /// # Errors
    /// When there are no triangles, or one has a bad index or corner.
    pub fn new(geometry: Geometry, navmesh: NavMesh) -> Result<Self, LevelError> {
        Ok(Self::assemble(Solids::new(geometry)?, navmesh))
    }

    /// A level with no ground, for a world that is made of [chunks](crate::Chunk) which were baked with these settings.
    pub fn empty(settings: &BakeSettings) -> Self {
        Self::assemble(Solids::empty("the empty level"), NavMesh::empty(settings.agent_radius, settings.agent_height))
    }

    /// A level of cells, which needs no baking. Errors and traces use the name.
    ///
    /// # Errors
    /// When one of the grid's settings is out of range.
    pub fn from_cells(name: &str, cells: CellGrid) -> Result<Self, LevelError> {
        let bare = NavMesh::empty(cells.radius(), cells.storey_height());
        Ok(Self::assemble(Solids::of_cells(name, cells)?, bare))
    }

    /// The level that a mesh was baked for or taken from, with that mesh as its own. `None` if it came from no level.
    pub fn of_navmesh(navmesh: &NavMesh) -> Option<Self> {
        Some(Self::assemble(navmesh.solids.clone()?, navmesh.clone()))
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
        let mut solids = Solids::new(geometry)?;
        if let Some(rim) = settings.chunk.filter(|_| settings.check().is_ok()) {
            let cause = format!("it has no faces in the chunk's area, from {} to {}", rim[0], rim[1]);
            solids = Solids::new(chunk_bake::touching(&solids.geometry, rim))
                .map_err(|error| LevelError { cause, ..error })?;
        }
        let navmesh = bake_mesh(&solids, settings, &mut progress)?;
        let warnings = warnings::export_warnings(&solids.geometry, solids.bounds, settings);
        let level = Self::assemble(solids, navmesh).with_warnings(warnings);
        Ok(Self { links: jumps::find_links(&level, settings).into(), ..level })
    }

    /// Bakes a further navmesh from its triangles, such as one for larger agents.
    ///
    /// # Errors
    /// As [`bake`](Self::bake).
    pub fn bake_navmesh(&self, settings: &BakeSettings) -> Result<NavMesh, LevelError> {
        let mut mesh = bake_mesh(&self.solids, settings, &mut |_| ())?;
        mesh.solids = Some(self.solids.clone());
        Ok(mesh)
    }

    /// The level's navmesh alone, which keeps none of its triangles in memory.
    pub(crate) fn without_triangles(&self) -> Self {
        self.floor.bare.get_or_init(|| Self::assemble(Solids::empty(self.name()), self.navmesh().clone())).clone()
    }

    /// The edges by which a chunk's navmesh may lead into other chunks.
    pub(crate) fn rim_edges(&self) -> &[[Vec3; 2]] {
        self.floor.rim_edges.get_or_init(|| {
            let rim = self.navmesh().rim;
            let is_on_rim = |[a, b]: &[Vec3; 2]| {
                rim.iter().flatten().any(|bound| [a.x, b.x] == [bound.x; 2] || [a.z, b.z] == [bound.y; 2])
            };
            self.navmesh().walls().filter(is_on_rim).collect()
        })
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

    /// The cells that it was made from, if it was.
    pub fn cells(&self) -> Option<&CellGrid> {
        self.solids.cells.as_ref()
    }

    /// Whether two levels have the same triangles.
    pub fn has_same_geometry(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.solids, &other.solids) || self.geometry().triangles().eq(other.geometry().triangles())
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
        self.solids.is_clear(from.into(), to.into())
    }

    /// The distance to the first triangle along `ray`, if there is one within `range` metres.
    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        self.solids.cast(ray, range)
    }

    /// Whether someone whose feet are here is inside a solid, such as a thick wall: most of what is round them is the
    /// backs of faces.
    pub fn encloses(&self, feet: Vec3) -> bool {
        self.solids.encloses(feet)
    }

    /// Whether the first face on the way between two points is met from behind, as on the way out of a solid.
    pub(crate) fn leaves_solid(&self, from: Vec3, to: Vec3) -> bool {
        from != to && self.solids.meets_back(Ray::new(from, to - from), from.distance(to))
    }

    /// A hash of the triangles, the navmesh and the links. A save goes on exactly only on a level with the same one.
    pub fn fingerprint(&self) -> u64 {
        *self.floor.fingerprint.get_or_init(|| self.hash())
    }

    fn assemble(solids: Arc<Solids>, navmesh: NavMesh) -> Self {
        let mut navmesh = match &solids.cells {
            // A grid's mesh follows from its cells, so of another mesh only the radius counts.
            Some(cells) => NavMesh::of_cells(cells, navmesh.agent_radius()),
            None if navmesh.is_one_tile() => navmesh,
            None => navmesh.as_one_tile(),
        };
        navmesh.solids = Some(solids.clone());
        let floor = Arc::new(Floor {
            navmesh,
            fingerprint: OnceLock::new(),
            bare: OnceLock::new(),
            rim_edges: OnceLock::new(),
        });
        Self { solids, floor, links: Arc::default(), warnings: Arc::default() }
    }

    fn with_warnings(self, more: Vec<String>) -> Self {
        Self { warnings: self.warnings.iter().cloned().chain(more).collect(), ..self }
    }

    fn hash(&self) -> u64 {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        if let Some(cells) = self.cells() {
            hash.update(cells.to_text().as_bytes());
            hash.update(&self.navmesh().agent_radius().to_le_bytes());
            return hash.digest();
        }
        for coordinate in self.navmesh().rim.iter().flatten().flat_map(|corner| corner.to_array()) {
            hash.update(&coordinate.to_le_bytes());
        }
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

/// Levels are equal if their [fingerprints](Level::fingerprint) and their agents' radii are.
impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let identity = |level: &Self| (level.fingerprint(), level.navmesh().agent_radius());
        Arc::ptr_eq(&self.floor, &other.floor) || identity(self) == identity(other)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("name", &self.name()).field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
