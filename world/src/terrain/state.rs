//! A level with its layout applied, and the sight, sound and navmesh queries on it.

use super::layout::Layout;
use crate::grid::{Grid, cell_width};
use crate::level::Level;
use crate::name::Name;
use crate::navmesh::NavMesh;
use crate::obstacle::Obstacle;
use crate::ray::Ray;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::{fmt, sync::Arc};

/// A [`Level`] with a [`Layout`] worked in. It is immutable and cheap to clone, and depends on those two alone.
#[derive(Clone)]
pub struct Terrain(Arc<Parts>);

struct Parts {
    level: Level,
    layout: Layout,
    version: u64,
    /// The carved and linked meshes, by rising agent radius. `None` is the level's own mesh, untouched.
    meshes: Vec<(Name, Option<Arc<NavMesh>>)>,
    /// The obstacles that stop sight or sound.
    blockers: Vec<Obstacle>,
    blocker_index: Grid<u32>,
    /// The obstacles that block movement and are new or changed since the version before, with their bounds.
    new_obstacles: Vec<([Vec2; 2], Obstacle)>,
}

impl From<Level> for Terrain {
    fn from(level: Level) -> Self {
        Self::new(level, Layout::default(), 0)
    }
}

impl Terrain {
    /// Applies a layout to a level. `version` is for telling one terrain from the next.
    pub fn new(level: Level, layout: Layout, version: u64) -> Self {
        Self(Arc::new(Parts::new(level, layout, version)))
    }

    /// The next version, with another layout. However much has changed, each mesh is carved once.
    #[must_use]
    pub fn with_layout(&self, layout: Layout) -> Self {
        let is_new = |(name, obstacle): &(&Name, &Obstacle)| self.layout().obstacles.get(*name) != Some(obstacle);
        let new_obstacles = layout.obstacles.iter().filter(is_new).map(|(_, obstacle)| *obstacle);
        let new_obstacles: Vec<Obstacle> = new_obstacles.filter(|it| it.blocks_movement).collect();
        let is_same = |(new, old): (&Arc<NavMesh>, &Arc<NavMesh>)| Arc::ptr_eq(new, old) || new == old;
        let same_meshes = layout.meshes.len() == self.layout().meshes.len()
            && layout.meshes.values().zip(self.layout().meshes.values()).all(is_same);
        // A gap in the versions tells walkers that any path may be out of date.
        let version = self.version() + if same_meshes { 1 } else { 2 };
        Self::with_new_obstacles(self.level().clone(), layout, version, &new_obstacles)
    }

    /// The level as it was baked.
    pub fn level(&self) -> &Level {
        &self.0.level
    }

    /// What has been added to the level.
    pub fn layout(&self) -> &Layout {
        &self.0.layout
    }

    /// A number that rises with each change. A [`NavPoint`](crate::NavPoint) is good only for one version.
    pub fn version(&self) -> u64 {
        self.0.version
    }

    /// A navmesh by name, carved and linked.
    pub fn navmesh(&self, name: &str) -> Option<&NavMesh> {
        self.navmeshes().find(|(other, _)| **other == name).map(|(_, mesh)| mesh)
    }

    /// Every navmesh with its name, by rising agent radius.
    pub fn navmeshes(&self) -> impl Iterator<Item = (&Name, &NavMesh)> {
        self.0.meshes.iter().map(|(name, mesh)| (name, mesh.as_deref().unwrap_or(self.level().navmesh())))
    }

    /// The narrowest navmesh that an agent of this radius fits. If it fits none, the widest.
    #[inline]
    pub fn navmesh_for(&self, radius: f32) -> &NavMesh {
        let meshes = self.navmeshes().map(|(_, mesh)| mesh);
        meshes
            .reduce(|best, wider| if best.agent_radius() >= radius { best } else { wider })
            .unwrap_or(self.level().navmesh())
    }

    /// Whether neither the level nor an obstacle stops sight between two points.
    #[inline]
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.first_blocker(from, to, |obstacle| obstacle.blocks_sight).is_none() && self.level().is_clear(from, to)
    }

    /// The distance along `ray` to the first thing that stops sight, if that is within `range` metres.
    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        let wall = self.level().cast(ray, range);
        let end = ray.origin + ray.direction.normalize_or_zero() * wall.unwrap_or(range);
        self.first_blocker(ray.origin, end, |obstacle| obstacle.blocks_sight).or(wall)
    }

    /// Whether no obstacle stops sound between two points. The level's own walls don't.
    pub fn carries_sound(&self, from: Vec3, to: Vec3) -> bool {
        self.first_blocker(from, to, |obstacle| obstacle.blocks_sound).is_none()
    }

    /// The distance to the first obstacle between two points for which `stops` holds.
    #[inline]
    fn first_blocker(&self, from: Vec3, to: Vec3, stops: impl Fn(&Obstacle) -> bool) -> Option<f32> {
        if self.0.blockers.is_empty() {
            return None;
        }
        let ray = Ray::new(from, (to - from).try_normalize()?);
        let range = from.distance(to);
        let near = self
            .0
            .blocker_index
            .within([from.min(to).xz(), from.max(to).xz()])
            .map(|&at| &self.0.blockers[at as usize]);
        near.filter(|obstacle| stops(obstacle))
            .filter_map(|obstacle| obstacle.hit(ray))
            .filter(|&hit| hit <= range)
            .reduce(f32::min)
    }
}

/// The methods of [`Terrain`] that only Greenroom's own crates call.
pub trait TerrainInternals {
    /// Like [`Terrain::new`], for a version that has brought these [`new_obstacles`](Self::new_obstacles).
    fn with_new_obstacles(level: Level, layout: Layout, version: u64, new_obstacles: &[Obstacle]) -> Self;

    /// The obstacles that are new or have moved in this version. A far NPC may have yet to check its path against them.
    fn new_obstacles(&self) -> impl Iterator<Item = Obstacle>;

    /// Whether a path through `points`, found in an earlier `version` for an agent of this radius, may be blocked now.
    fn may_block_path(&self, version: u64, points: impl Iterator<Item = Vec3> + Clone, radius: f32) -> bool;
}

impl TerrainInternals for Terrain {
    fn with_new_obstacles(level: Level, layout: Layout, version: u64, new_obstacles: &[Obstacle]) -> Self {
        let new_obstacles = new_obstacles.iter().map(|it| (it.bounds(it.margin), *it)).collect();
        Self(Arc::new(Parts { new_obstacles, ..Parts::new(level, layout, version) }))
    }

    fn new_obstacles(&self) -> impl Iterator<Item = Obstacle> {
        self.0.new_obstacles.iter().map(|(_, obstacle)| *obstacle)
    }

    fn may_block_path(&self, version: u64, points: impl Iterator<Item = Vec3> + Clone, radius: f32) -> bool {
        let growth = self.navmesh_for(radius).agent_radius();
        let [low, high] =
            points.clone().fold([Vec2::MAX, Vec2::MIN], |[low, high], it| [low.min(it.xz()), high.max(it.xz())]);
        let segments = points.clone().zip(points.skip(1));
        let touches = |([min, max], obstacle): &([Vec2; 2], Obstacle)| {
            if (low - 2.0 * growth).cmpgt(*max).any() || (high + 2.0 * growth).cmplt(*min).any() {
                return false;
            }
            let [min, max] = obstacle.bounds(growth + obstacle.margin);
            let near =
                |(from, to): &(Vec3, Vec3)| from.min(*to).xz().cmple(max).all() && from.max(*to).xz().cmpge(min).all();
            segments.clone().filter(near).any(|(from, to)| crosses(&obstacle.footprint(growth), from.xz(), to.xz()))
        };
        version != self.version() && (version + 1 != self.version() || self.0.new_obstacles.iter().any(touches))
    }
}

impl Parts {
    fn new(level: Level, layout: Layout, version: u64) -> Self {
        let untouched = layout.links.is_empty() && !layout.obstacles.values().any(|obstacle| obstacle.blocks_movement);
        let apply_layout = |mesh: &NavMesh| Arc::new(mesh.carved(layout.obstacles.values()).with_links(&layout.links));
        let named = layout
            .meshes
            .iter()
            .map(|(name, mesh)| (name.clone(), Some(if untouched { mesh.clone() } else { apply_layout(mesh) })));
        let mut meshes: Vec<_> = named.collect();
        if !layout.meshes.contains_key(&Layout::DEFAULT_MESH) {
            meshes.insert(0, (Layout::DEFAULT_MESH, (!untouched).then(|| apply_layout(level.navmesh()))));
        }
        let radius = |mesh: &Option<Arc<NavMesh>>| mesh.as_deref().unwrap_or(level.navmesh()).agent_radius();
        meshes.sort_by(|(_, a), (_, b)| radius(a).total_cmp(&radius(b)));

        let is_blocker =
            |obstacle: &&Obstacle| (obstacle.blocks_sight || obstacle.blocks_sound) && obstacle.check().is_ok();
        let blockers: Vec<Obstacle> = layout.obstacles.values().filter(is_blocker).copied().collect();
        let mut blocker_index = Grid::default();
        let bounds = level.bounds().map(Vec3::xz);
        let boxes = blockers.iter().zip(0..).map(|(obstacle, at)| (obstacle.bounds(0.0), at));
        blocker_index.rebuild(bounds, cell_width(bounds, blockers.len()), boxes);
        Self { level, layout, version, meshes, blockers, blocker_index, new_obstacles: Vec::new() }
    }
}

/// Whether a segment passes through a convex outline, and doesn't only graze it.
fn crosses(outline: &[Vec2], from: Vec2, to: Vec2) -> bool {
    const GRAZE: f32 = 1e-3;
    // Whether any of the points lies to the left of the line from `a` to `b`.
    let reaches = |a: Vec2, b: Vec2, points: &[Vec2]| {
        let along = (b - a).normalize_or_zero();
        along == Vec2::ZERO || points.iter().any(|&point| along.perp_dot(point - a) > GRAZE)
    };
    outline.iter().zip(outline.iter().cycle().skip(1)).all(|(&a, &b)| reaches(a, b, &[from, to]))
        && reaches(from, to, outline)
        && reaches(to, from, outline)
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain").field("level", self.level()).field("version", &self.version()).finish_non_exhaustive()
    }
}
