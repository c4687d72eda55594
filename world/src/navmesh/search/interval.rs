//! Exact shortest paths, by the interval search of Cui, Harabor and Grastien ("Compromise-free
//! Pathfinding on a Navigation Mesh", IJCAI 2017).
//!
//! A node is a cone of sight from a *root*, the path's last bend, through part of an edge. It is pushed
//! across one polygon at a time, and where a wall's corner casts a shadow, that corner becomes a new root.
//! A cone's rays are kept as differences of mesh corners, never as computed points. In `f64` every
//! left-or-right test is then as good as exact, and needs no tolerance.

use super::landmarks::GoalBounds;
use super::{PathOptions, Progress, queue::Queue};
use crate::navmesh::mesh::{NONE, Side, Vertex, tolerance};
use crate::navmesh::{NavMesh, NavPoint, Path, locate::nearest_on};
use glam::{DVec2, Vec3, Vec3Swizzles};

/// The most by which a near-shortest path may be longer.
const NEAR_SHORTEST: f64 = 1.02;

#[derive(Clone, Copy, Debug)]
struct Root {
    at: DVec2,
    /// The length of the path to here.
    cost: f64,
    parent: u32,
    /// The side that starts here, or the jump that ends here. The start has neither.
    side: u32,
    jump: u32,
    /// Its place in `best`.
    key: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Cone,
    /// The root is an end of the side, so it sees all of the polygon.
    Fan,
    /// The root is the end of a jump.
    Landing,
    /// The root sees the goal.
    Arrival,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    right: DVec2,
    left: DVec2,
    root: u32,
    /// The side by which it enters its polygon.
    side: u32,
    /// The flags of the areas that it has come through.
    areas: u16,
    kind: Kind,
}

#[derive(Debug, Default)]
pub(super) struct IntervalSearch {
    queue: Queue,
    nodes: Vec<Node>,
    roots: Vec<Root>,
    /// The nodes that the last step made, which aren't queued yet.
    fresh: Vec<Node>,
    /// For each vertex and then each jump, the search that last reached it, and its best root in that search.
    best: Vec<(u32, u32)>,
    search: u32,
    /// No sound search comes near the limit. It is there so that none can go on for ever on a malformed mesh.
    steps_left: usize,
    /// Roots from this one on were made in the current step, which may still add to their shadows.
    first_new_root: u32,
    seeds: Vec<u32>,
    start: Vec3,
    /// `None` while surveying, when there is no goal and every vertex's distance is wanted.
    goal: Option<NavPoint>,
    target: DVec2,
    goal_polygon: u32,
    distances: Vec<f32>,
    bounds: Option<GoalBounds>,
    allowed: u16,
    dear: u16,
    /// The vertex flags that let a path bend.
    bends: u32,
    weight: f64,
    /// Dead ends can be skipped only when nothing but the goal can be in one.
    skip_dead_ends: bool,
}

#[inline]
fn length(vector: DVec2) -> f64 {
    vector.length_squared().sqrt()
}

#[inline]
fn start_of(side: &Side) -> DVec2 {
    side.start.as_dvec2()
}

impl IntervalSearch {
    pub fn begin(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint, options: &PathOptions) {
        (self.goal, self.target, self.goal_polygon) = (Some(to), to.flat(), to.polygon);
        // A link can be a shortcut that the landmarks know nothing of.
        self.skip_dead_ends = mesh.jumps.is_empty();
        self.bounds = if mesh.jumps.is_empty() { mesh.landmarks.bounds(mesh, to) } else { None };
        self.weight = if options.near_shortest { NEAR_SHORTEST } else { 1.0 };
        self.dear = if mesh.area_flags.is_power_of_two() { 0 } else { options.cheapest(mesh.area_flags).1 };
        self.set_out(mesh, from, options.allowed());
    }

    /// Each vertex's distance from a place, with NaN where there is no way. `None` if the budget runs out.
    pub fn survey(&mut self, mesh: &NavMesh, from: NavPoint, mut budget: u32) -> Option<Vec<f32>> {
        (self.goal, self.goal_polygon, self.bounds, self.skip_dead_ends, self.weight) = (None, NONE, None, false, 1.0);
        self.distances = vec![f32::NAN; mesh.vertices.len()];
        self.set_out(mesh, from, u16::MAX);
        matches!(self.run(mesh, &mut budget), Progress::Exhausted).then(|| std::mem::take(&mut self.distances))
    }

    /// Finds the path, and whether it crosses an area that costs more than the cheapest.
    pub fn run(&mut self, mesh: &NavMesh, budget: &mut u32) -> Progress<(Path, bool)> {
        while *budget > 0 {
            *budget -= 1;
            self.steps_left = self.steps_left.saturating_sub(1);
            let Some(node) = self.next(mesh).filter(|_| self.steps_left > 0) else { return Progress::Exhausted };
            let root = self.roots[node.root as usize];
            self.first_new_root = self.roots.len() as u32;
            match node.kind {
                Kind::Arrival => return Progress::Found((self.path(mesh, node.root), node.areas & self.dear != 0)),
                _ if root.key != NONE && self.best[root.key as usize].1 != node.root => {}
                Kind::Cone => self.cross(mesh, &node, root),
                Kind::Fan => self.spread(mesh, &node),
                Kind::Landing => self.land(mesh, mesh.jumps[root.jump as usize].to, node.root, node.areas),
            }
        }
        Progress::Paused
    }

    fn set_out(&mut self, mesh: &NavMesh, from: NavPoint, allowed: u16) {
        (self.start, self.allowed, self.bends) = (from.position, allowed, Vertex::JUTS | u32::from(!allowed));
        self.search = self.search.wrapping_add(1);
        if self.search == 0 {
            (self.best, self.search) = (Vec::new(), 1);
        }
        self.best.resize(mesh.vertices.len() + mesh.jumps.len(), (0, NONE));
        self.queue.clear();
        self.nodes.clear();
        self.fresh.clear();
        self.roots.clear();
        self.roots.push(Root { at: from.flat(), cost: 0.0, parent: NONE, side: NONE, jump: NONE, key: NONE });
        (self.first_new_root, self.steps_left) = (1, 100_000 + 100 * mesh.sides.len());
        self.land(mesh, from, 0, 0);
    }

    #[inline]
    fn next(&mut self, mesh: &NavMesh) -> Option<Node> {
        // An only child is followed at once. Most are, and that spares them the estimate and the queue.
        if let [only @ Node { kind: Kind::Cone | Kind::Fan, .. }] = self.fresh[..]
            && self.goal.is_some()
        {
            self.fresh.clear();
            return Some(only);
        }
        while let Some(node) = self.fresh.pop() {
            self.queue.push(self.estimate(mesh, &node), self.nodes.len() as u32);
            self.nodes.push(node);
        }
        self.queue.pop().map(|node| self.nodes[node as usize])
    }

    /// A lower bound on the length of any path to the goal through the node, times the weight beyond its root.
    #[inline]
    fn estimate(&self, mesh: &NavMesh, node: &Node) -> f64 {
        let root = &self.roots[node.root as usize];
        let mut goal = self.target - root.at;
        match node.kind {
            Kind::Cone => {}
            Kind::Arrival => return root.cost + length(goal),
            _ if self.goal.is_none() => return root.cost,
            Kind::Landing => return root.cost + self.weight * length(goal),
            Kind::Fan => {
                let bound = self.bounds.as_ref().map_or(0.0, |bounds| bounds.distance_from(mesh, root.key));
                return root.cost + self.weight * length(goal).max(bound);
            }
        }
        let (entry, after) = (mesh.side(node.side), mesh.side(mesh.side(node.side).next));
        let (left_end, right_end) = (start_of(entry) - root.at, start_of(after) - root.at);
        let along = right_end - left_end;
        // `max` and `min` turn the NaN of a ray along the edge into that end of it.
        let meet = |ray: DVec2| left_end.perp_dot(ray) / ray.perp_dot(along);
        let left_share = meet(node.left).max(0.0);
        let right_share = meet(node.right).min(1.0);
        let (left, right) = (left_end + along * left_share, left_end + along * right_share);
        if self.goal.is_none() {
            return root.cost
                + length(
                    left + along * (-left.dot(along) / along.length_squared()).max(0.0).min(right_share - left_share),
                );
        }

        // A goal on this side of the edge is as far away as its mirror image.
        let depth = along.perp_dot(goal - left_end);
        if depth < 0.0 {
            goal -= along.perp() * (2.0 * depth / along.length_squared());
        }
        let (to_left, to_right) = (length(left), length(right));
        let bend = if right.perp_dot(goal) < 0.0 {
            (to_right, right)
        } else if left.perp_dot(goal) > 0.0 {
            (to_left, left)
        } else {
            (0.0, DVec2::ZERO)
        };
        let mut rest = bend.0 + length(goal - bend.1);
        if let Some(bounds) = &self.bounds {
            // No point of the interval is nearer to the goal than an end of the edge, less the way to that end.
            let width = length(along);
            rest = rest.max(to_right - width * right_share + bounds.distance_from(mesh, entry.vertex));
            rest = rest.max(to_left - width * (1.0 - left_share) + bounds.distance_from(mesh, after.vertex));
        }
        root.cost + self.weight * rest
    }

    /// Sets out from a place anywhere in a polygon. One on an edge or a corner is in several.
    fn land(&mut self, mesh: &NavMesh, place: NavPoint, root: u32, areas: u16) {
        let (point, near) = (place.position.xz(), tolerance(place.position.xz()) as f32);
        self.seeds.clear();
        self.seeds.push(place.polygon);
        let mut done = 0;
        while let Some(&polygon) = self.seeds.get(done) {
            done += 1;
            let areas = areas | mesh.polygons[polygon as usize].area.flag();
            self.visit(mesh, polygon, areas, |_, _| Some(root));
            let allowed = self.allowed;
            for at in mesh.ring(polygon).filter(|&at| mesh.side(at).beyond & allowed != 0) {
                let (side, neighbour) = (mesh.side(at), mesh.side(mesh.side(at).twin).polygon);
                if nearest_on(side.start, mesh.side(side.next).start, point).distance_squared(point) > near * near {
                    self.see_whole(mesh, at, root, areas);
                } else if !self.seeds.contains(&neighbour) {
                    self.seeds.push(neighbour);
                }
            }
        }
    }

    fn spread(&mut self, mesh: &NavMesh, node: &Node) {
        let entry = mesh.side(node.side);
        if self.has_business(mesh, entry.polygon) {
            self.visit(mesh, entry.polygon, node.areas, |_, _| Some(node.root));
        }
        let mut at = entry.next;
        while at != node.side {
            if self.is_open(mesh, mesh.side(at)) {
                self.see_whole(mesh, at, node.root, node.areas);
            }
            at = mesh.side(at).next;
        }
    }

    /// Pushes a cone across its polygon, whose far sides run from its right to its left.
    #[inline]
    fn cross(&mut self, mesh: &NavMesh, node: &Node, root: Root) {
        let &Node { right, left, areas, .. } = node;
        let entry = mesh.side(node.side);
        let (mut at, mut side) = (entry.next, mesh.side(entry.next));
        let mut from = start_of(side) - root.at;
        // A shadow can start at an end of the entry only if the cone reaches that far.
        let grazes_right = (right.perp_dot(from) >= 0.0).then_some(entry.next);
        let grazes_left = (left.perp_dot(start_of(entry) - root.at) <= 0.0).then_some(node.side);
        if self.has_business(mesh, entry.polygon) {
            self.visit(mesh, entry.polygon, areas, |search, point| match point - root.at {
                point if right.perp_dot(point) < 0.0 => search.detour(mesh, grazes_right?, node.root),
                point if left.perp_dot(point) > 0.0 => search.detour(mesh, grazes_left?, node.root),
                _ => Some(node.root),
            });
        }

        let [shadow_right, shadow_left] =
            [grazes_right, grazes_left].map(|corner| corner.filter(|&at| self.may_bend(mesh, at)));
        while at != node.side {
            let next = mesh.side(side.next);
            let to = start_of(next) - root.at;
            let nearer = || if from.length_squared() < to.length_squared() { from } else { to };
            if !self.is_open(mesh, side) {
                // Nothing lies beyond.
            } else if from.perp_dot(to) == 0.0 && right.perp_dot(nearer()).min(nearer().perp_dot(left)) >= 0.0 {
                // The side lies along a ray, where a wall may end that the entry's own end doesn't.
                self.see_whole(mesh, at, node.root, areas);
            } else {
                // Positive is towards the inside of the cone, from that ray.
                let (from_right, to_right) = (right.perp_dot(from), right.perp_dot(to));
                let (from_left, to_left) = (from.perp_dot(left), to.perp_dot(left));
                if to_right > 0.0 && from_left > 0.0 && from.perp_dot(to) > 0.0 {
                    let (right, left) =
                        (if from_right >= 0.0 { from } else { right }, if to_left >= 0.0 { to } else { left });
                    self.see(side, Node { right, left, ..*node });
                }
                if (from_right < 0.0 || to_right <= 0.0)
                    && let Some(bend) = shadow_right.and_then(|corner| self.bend(mesh, corner, node.root))
                {
                    self.see_between(mesh, at, bend, areas, [None, (to_right > 0.0).then_some(right)]);
                }
                if (to_left < 0.0 || from_left <= 0.0)
                    && let Some(bend) = shadow_left.and_then(|corner| self.bend(mesh, corner, node.root))
                {
                    self.see_between(mesh, at, bend, areas, [(from_left > 0.0).then_some(left), None]);
                }
            }
            (at, side, from) = (side.next, next, to);
        }
    }

    /// Looks through all of a side from a root in or on its polygon.
    #[inline]
    fn see_whole(&mut self, mesh: &NavMesh, at: u32, root: u32, areas: u16) {
        self.see_between(mesh, at, root, areas, [None; 2]);
    }

    /// Looks through a side from a root in or on its polygon, no farther right and left than the given rays.
    #[inline]
    fn see_between(&mut self, mesh: &NavMesh, at: u32, root: u32, areas: u16, limits: [Option<DVec2>; 2]) {
        let (side, origin) = (mesh.side(at), self.roots[root as usize].at);
        let (right, left) = (start_of(side) - origin, start_of(mesh.side(side.next)) - origin);
        let node = Node { right, left, root, side: NONE, areas, kind: Kind::Cone };
        if right.perp_dot(left) > 0.0 {
            let (right, left) = (limits[0].unwrap_or(right), limits[1].unwrap_or(left));
            if right.perp_dot(left) > 0.0 {
                self.see(side, Node { right, left, ..node });
            }
            return;
        }
        // The side is seen end on, so what lies beyond it is reached only round its nearer end.
        let (nearer, gap) =
            if right.length_squared() < left.length_squared() { (at, right) } else { (side.next, left) };
        let pivot = if gap == DVec2::ZERO {
            Some(root)
        } else {
            self.may_bend(mesh, nearer).then(|| self.bend(mesh, nearer, root)).flatten()
        };
        if let Some(root) = pivot {
            self.see(side, Node { root, kind: Kind::Fan, ..node });
        }
    }

    #[inline]
    fn see(&mut self, side: &Side, node: Node) {
        self.fresh.push(Node { side: side.twin, areas: node.areas | side.beyond, ..node });
    }

    #[inline]
    fn is_open(&self, mesh: &NavMesh, side: &Side) -> bool {
        side.beyond & self.allowed != 0
            && !(side.dead_end && self.skip_dead_ends && mesh.side(side.twin).polygon != self.goal_polygon)
    }

    #[inline]
    fn may_bend(&self, mesh: &NavMesh, side: u32) -> bool {
        mesh.vertices[mesh.side(side).vertex as usize].flags & self.bends != 0
    }

    /// The root for going round the corner at which `side` starts, unless a path as short has been there.
    #[inline]
    fn bend(&mut self, mesh: &NavMesh, side: u32, parent: u32) -> Option<u32> {
        let root = self.root_at(mesh, side, parent);
        self.claim(root)
    }

    /// A root that serves only one last stretch, and competes with no other.
    fn detour(&mut self, mesh: &NavMesh, side: u32, parent: u32) -> Option<u32> {
        self.roots.push(Root { key: NONE, ..self.root_at(mesh, side, parent) });
        Some(self.roots.len() as u32 - 1)
    }

    #[inline]
    fn root_at(&self, mesh: &NavMesh, side: u32, parent: u32) -> Root {
        let (at, before) = (start_of(mesh.side(side)), &self.roots[parent as usize]);
        Root { at, cost: before.cost + length(at - before.at), parent, side, jump: NONE, key: mesh.side(side).vertex }
    }

    #[inline]
    fn claim(&mut self, root: Root) -> Option<u32> {
        let (search, holder) = &mut self.best[root.key as usize];
        if *search == self.search {
            let rival = &self.roots[*holder as usize];
            if rival.cost <= root.cost + 1e-9 {
                return (*holder >= self.first_new_root && root.jump == NONE).then_some(*holder);
            }
        }
        (*search, *holder) = (self.search, self.roots.len() as u32);
        self.roots.push(root);
        Some(*holder)
    }

    #[inline]
    fn has_business(&self, mesh: &NavMesh, polygon: u32) -> bool {
        polygon == self.goal_polygon || self.goal.is_none() || !mesh.jumps.is_empty()
    }

    /// Deals with all that is wanted in a polygon. `seen_from` gives the root with a straight line to a point in it.
    fn visit(&mut self, mesh: &NavMesh, polygon: u32, areas: u16, seen_from: impl Fn(&mut Self, DVec2) -> Option<u32>) {
        let node = |root, kind| Node { right: DVec2::ZERO, left: DVec2::ZERO, root, side: NONE, areas, kind };
        let cost_to = |search: &Self, root: u32, point| {
            search.roots[root as usize].cost + length(point - search.roots[root as usize].at)
        };
        if self.goal.is_none() {
            for side in mesh.ring(polygon).map(|at| mesh.side(at)) {
                let kept = self.roots.len();
                if let Some(root) = seen_from(self, start_of(side)) {
                    let distance = cost_to(self, root, start_of(side)) as f32;
                    self.distances[side.vertex as usize] = self.distances[side.vertex as usize].min(distance);
                }
                self.roots.truncate(kept);
            }
            return;
        }
        if polygon == self.goal_polygon
            && let Some(root) = seen_from(self, self.target)
        {
            self.fresh.push(node(root, Kind::Arrival));
        }
        for (number, jump) in mesh.jumps_from(polygon, self.allowed) {
            let Some(parent) = seen_from(self, jump.from.flat()) else { continue };
            let (cost, key) =
                (cost_to(self, parent, jump.from.flat()) + jump.cost, mesh.vertices.len() as u32 + number);
            if let Some(root) = self.claim(Root { at: jump.to.flat(), cost, parent, side: NONE, jump: number, key }) {
                self.fresh.push(node(root, Kind::Landing));
            }
        }
    }

    fn path(&mut self, mesh: &NavMesh, last: u32) -> Path {
        self.seeds.clear();
        self.seeds.extend(std::iter::successors(Some(last), |&root| {
            Some(self.roots[root as usize].parent).filter(|&parent| parent != NONE)
        }));
        let mut path = Path::starting_at(self.start);
        for root in self.seeds.iter().rev().skip(1).map(|&root| &self.roots[root as usize]) {
            match mesh.jumps.get(root.jump as usize) {
                Some(jump) => path.take(jump),
                None => path.go_to(mesh.corners[root.side as usize]),
            }
        }
        self.goal.inspect(|goal| path.go_to(goal.position));
        path
    }
}
