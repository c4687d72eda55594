//! Choosing the drops and jumps that are worth having, and what each one costs.

use crate::navmesh::{Link, NavMesh, NavPoint, PathFinder, PathOptions, PathStatus};
use glam::{IVec3, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

/// A jump is left out if another one starts and ends within this walk of its own ends. Metres.
const SPACING: f32 = 4.0;
/// What a path pays for a jump beyond its length, so that an NPC doesn't jump to save a step or two. Metres.
const EXTRA_COST: f32 = 2.0;
/// A jump is left out unless the walk between its ends is longer than this many times its length, plus its extra cost.
const DETOUR: f32 = 2.0;
/// How many polygons the search for a short walk may enter. It keeps the time for each jump the same in any level.
const SEARCH_BUDGET: u32 = 2000;
/// How fast an agent moves forward in a jump. Metres per second.
const SPEED: f32 = 4.0;
/// Metres per second squared.
const GRAVITY: f32 = 9.81;

/// A drop or a jump between two places on the mesh.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub from: NavPoint,
    pub to: NavPoint,
    pub two_way: bool,
}

impl Jump {
    /// The link for this jump. It takes as long as running its length and then falling its height.
    fn link(self) -> Link {
        let from = self.from.position();
        let to = self.to.position();
        let duration = from.xz().distance(to.xz()) / SPEED + (2.0 * (from.y - to.y).abs() / GRAVITY).sqrt();
        let link = if self.two_way { Link::two_way(from, to) } else { Link::one_way(from, to) };
        link.extra_cost(EXTRA_COST).duration(duration).jump()
    }
}

/// The jumps that have been chosen so far.
pub(super) struct Selection<'a> {
    mesh: &'a NavMesh,
    paths: PathFinder,
    links: Vec<Link>,
    /// Each direction of each jump, by the cube of side [`SPACING`] that it starts in.
    by_start: BTreeMap<[i32; 3], Vec<Jump>>,
}

impl<'a> Selection<'a> {
    pub fn new(mesh: &'a NavMesh) -> Self {
        Self { mesh, paths: PathFinder::default(), links: Vec::new(), by_start: BTreeMap::new() }
    }

    /// Whether a chosen jump nearby already does what this one would.
    pub fn covers(&mut self, jump: Jump) -> bool {
        let centre = cube(jump.from.position());
        let cubes = (0..27).map(|at| centre + IVec3::new(at % 3, at / 3 % 3, at / 9) - 1);
        let nearby: Vec<Jump> = cubes.filter_map(|it| self.by_start.get(&it.to_array())).flatten().copied().collect();
        nearby.into_iter().any(|other| {
            (other.two_way || !jump.two_way)
                && other.to.position().distance(jump.to.position()) <= SPACING
                && self.is_walk_within(jump.from, other.from, SPACING)
                && self.is_walk_within(other.to, jump.to, SPACING)
        })
    }

    /// Chooses a jump, unless walking is nearly as short.
    pub fn offer(&mut self, jump: Jump) {
        let length = jump.from.position().distance(jump.to.position());
        if self.is_walk_within(jump.from, jump.to, length * DETOUR + EXTRA_COST) {
            return;
        }
        self.links.push(jump.link());
        self.index(jump);
        if jump.two_way {
            self.index(Jump { from: jump.to, to: jump.from, two_way: true });
        }
    }

    pub fn into_links(self) -> Vec<Link> {
        self.links
    }

    fn index(&mut self, jump: Jump) {
        self.by_start.entry(cube(jump.from.position()).to_array()).or_default().push(jump);
    }

    /// Whether a walk of at most `limit` metres joins two places.
    fn is_walk_within(&mut self, from: NavPoint, to: NavPoint, limit: f32) -> bool {
        if from.position().distance(to.position()) > limit || !self.mesh.connects(from, to) {
            return false;
        }
        // Most of these walks are straight, and need no search.
        if self.mesh.walk(from, to.position()).position().abs_diff_eq(to.position(), 0.01) {
            return true;
        }
        let mut budget = SEARCH_BUDGET;
        self.paths.begin(self.mesh, from, to, &PathOptions::default());
        let path = self.paths.resume(self.mesh, &mut budget);
        path.is_some_and(|path| path.status() == PathStatus::Complete && path.length() <= limit)
    }
}

fn cube(point: Vec3) -> IVec3 {
    (point / SPACING).floor().as_ivec3()
}
