//! A level with its layout applied, and the sight and navmesh queries on it.

use super::data::TerrainData;
use super::history::TerrainHistory;
use super::layout::Layout;
use super::scenery::rect_round;
use crate::cells::CellGrid;
use crate::door::{Door, DoorState};
use crate::geometry::Geometry;
use crate::level::Level;
use crate::name::Name;
use crate::navmesh::{Link, NavMesh};
use crate::obstacle::Obstacle;
use crate::ray::Ray;
use crate::shared_map::SharedMap;
use glam::Vec3;
use std::{fmt, sync::Arc};

/// A [`Level`] with a [`Layout`] worked in. It is immutable and cheap to clone, and doesn't depend on the order in which
/// its layout came about.
#[derive(Clone)]
pub struct Terrain(Arc<TerrainData>);

impl From<Level> for Terrain {
    fn from(level: Level) -> Self {
        Self::new(level, Layout::default(), 0)
    }
}

impl Terrain {
    /// Applies a layout to a level. `version` is for telling one terrain from the next.
    pub fn new(level: Level, layout: Layout, version: u64) -> Self {
        Self(Arc::new(TerrainData::new(level, layout, version)))
    }

    /// The same terrain with another layout. Only the tiles that the differences touch are built again.
    ///
    /// Finding those differences is quickest for an edited clone of its own [`layout`](Self::layout).
    #[must_use]
    pub fn with_layout(&self, layout: Layout) -> Self {
        if layout.level != self.0.layout.level || layout.meshes != self.0.layout.meshes {
            return Self::new(self.0.first_level.clone(), layout, self.version() + 1).with_ajar(self.0.ajar.clone());
        }
        let mut data = TerrainData::clone(&self.0);
        data.update(layout, self.0.ajar.clone());
        Self(Arc::new(data))
    }

    /// The level as it was baked, without its chunks and its changed cells.
    pub fn level(&self) -> &Level {
        &self.0.scenery.level
    }

    /// What has been added to the level or changed in it.
    pub fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// A number that rises with each change to a navmesh.
    pub fn version(&self) -> u64 {
        self.0.history.version
    }

    /// The cells as they are now, if the level is a grid.
    pub fn cells(&self) -> Option<&CellGrid> {
        self.0.scenery.cells.as_ref()
    }

    /// The lowest and highest corner of the box round the level and its chunks.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.0.scenery.bounds
    }

    /// A copy of the triangles of the level, its cells as they are now and its chunks, for drawing.
    pub fn geometry(&self) -> Geometry {
        self.0.scenery.geometry(self.layout())
    }

    /// A link by name, whether the game has set it or a bake has found it.
    pub fn link(&self, name: &str) -> Option<&Link> {
        self.0.links.get(self.layout(), name)
    }

    /// Every link with its name: first the game's, and then those of the bakes.
    pub fn links(&self) -> impl Iterator<Item = (&Name, &Link)> {
        let own = &self.layout().links;
        own.iter().chain(self.0.links.baked.iter().filter(|(name, _)| !own.contains_key(*name)))
    }

    /// A door by name.
    pub fn door(&self, name: &str) -> Option<&Door> {
        self.layout().doors.get(name)
    }

    /// Whether a door stands open, because the game has left it so or because an NPC is passing.
    pub fn is_door_open(&self, name: &str) -> bool {
        self.door(name).is_some_and(|door| door.state == DoorState::Open || self.0.ajar.contains_key(name))
    }

    /// A navmesh by name, carved and linked.
    pub fn navmesh(&self, name: &str) -> Option<&NavMesh> {
        self.navmeshes().find(|(other, _)| **other == name).map(|(_, mesh)| mesh)
    }

    /// Every navmesh with its name, by rising agent radius.
    pub fn navmeshes(&self) -> impl Iterator<Item = (&Name, &NavMesh)> {
        self.0.meshes.iter().map(|named| (&named.name, &named.mesh))
    }

    /// The narrowest navmesh that an agent of this radius fits. If it fits none, the widest.
    #[inline]
    pub fn navmesh_for(&self, radius: f32) -> &NavMesh {
        let meshes = self.navmeshes().map(|(_, mesh)| mesh);
        meshes
            .reduce(|best, wider| if best.agent_radius() >= radius { best } else { wider })
            .unwrap_or(self.level().navmesh())
    }

    /// Whether no wall, obstacle or shut door stops sight between two points.
    #[inline]
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.hits(from, to, |obstacle| obstacle.blocks_sight).next().is_none() && self.is_clear_of_walls(from, to)
    }

    /// Whether nothing of the level, its cells or its chunks lies between two points. Obstacles and doors don't count.
    #[inline]
    pub fn is_clear_of_walls(&self, from: Vec3, to: Vec3) -> bool {
        self.0.scenery.is_clear(from, to)
    }

    /// The distance along `ray` to the first thing that stops sight, if that is within `range` metres.
    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        let wall = self.0.scenery.cast(ray, range);
        let end = ray.origin + ray.direction.normalize_or_zero() * wall.unwrap_or(range);
        self.hits(ray.origin, end, |obstacle| obstacle.blocks_sight).reduce(f32::min).or(wall)
    }

    /// Whether someone whose feet are here is inside a solid of the level, of its cells or of a chunk.
    pub fn encloses(&self, feet: Vec3) -> bool {
        self.0.scenery.encloses(feet)
    }

    /// The distance to each obstacle between two points for which `stops` holds, in no fixed order.
    #[inline]
    pub(super) fn hits(
        &self,
        from: Vec3,
        to: Vec3,
        stops: impl Fn(&Obstacle) -> bool + Copy,
    ) -> impl Iterator<Item = f32> {
        let direction = if self.0.obstacles.is_empty() { None } else { (to - from).try_normalize() };
        direction.into_iter().flat_map(move |direction| {
            let range = from.distance(to);
            let near = self.0.obstacles.within(rect_round(from, to)).filter(move |obstacle| stops(obstacle));
            near.filter_map(move |obstacle| obstacle.hit(Ray::new(from, direction))).filter(move |&hit| hit <= range)
        })
    }

    pub(super) fn data(&self) -> &TerrainData {
        &self.0
    }
}

/// The methods of [`Terrain`] that only Greenroom's own crates call.
pub trait TerrainInternals: Sized {
    /// Its version, and what the latest versions have taken away.
    fn history(&self) -> &TerrainHistory;

    /// A number that differs between any two terrains that one stage has had in a row. While it is the same, so is the
    /// answer to every sight ray.
    fn revision(&self) -> u64;

    /// The same terrain with the history that a save has kept for it.
    #[must_use]
    fn with_history(&self, history: TerrainHistory) -> Self;

    /// The doors that NPCs hold open.
    fn ajar(&self) -> &SharedMap<Name, ()>;

    /// The same terrain with these doors held open.
    #[must_use]
    fn with_ajar(&self, ajar: SharedMap<Name, ()>) -> Self;

    /// The boxes round the ground that has gone after a version, or `None` if that may be anywhere.
    fn lost_areas(&self, version: u64) -> Option<Vec<[Vec3; 2]>>;

    /// Whether a path through `points`, found in an earlier `version` for an agent of this radius, may be blocked now.
    fn may_block_path(&self, version: u64, points: impl Iterator<Item = Vec3> + Clone, radius: f32) -> bool;
}

impl TerrainInternals for Terrain {
    fn history(&self) -> &TerrainHistory {
        &self.0.history
    }

    #[inline]
    fn revision(&self) -> u64 {
        self.version() << 32 | u64::from(self.0.update_count)
    }

    fn with_history(&self, history: TerrainHistory) -> Self {
        let mut data = TerrainData::clone(&self.0);
        data.history = history;
        Self(Arc::new(data))
    }

    fn ajar(&self) -> &SharedMap<Name, ()> {
        &self.0.ajar
    }

    fn with_ajar(&self, ajar: SharedMap<Name, ()>) -> Self {
        let mut data = TerrainData::clone(&self.0);
        data.update(self.layout().clone(), ajar);
        Self(Arc::new(data))
    }

    fn lost_areas(&self, version: u64) -> Option<Vec<[Vec3; 2]>> {
        self.0.history.lost_areas(version)
    }

    fn may_block_path(&self, version: u64, points: impl Iterator<Item = Vec3> + Clone, radius: f32) -> bool {
        let mesh = self.navmesh_for(radius);
        version != self.version() && self.0.history.may_block(version, points, mesh.agent_radius(), mesh.headroom())
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain").field("level", self.level()).field("version", &self.version()).finish_non_exhaustive()
    }
}
