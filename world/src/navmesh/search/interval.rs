//! Exact shortest paths, by the interval search of Cui, Harabor and Grastien ("Compromise-free
//! Pathfinding on a Navigation Mesh", IJCAI 2017).
//!
//! A node is a cone of sight from a *root*, the path's last bend, through part of an edge. It is pushed
//! across one polygon at a time, and where a wall's corner casts a shadow, that corner becomes a new root.
//! A cone's rays are kept as differences of mesh corners, never as computed points. In `f64` every
//! left-or-right test is then as good as exact, and needs no tolerance.

use super::bounds::GoalBounds;
use super::options::PathOptions;
use super::queue::Queue;
use super::status::SearchStatus;
use crate::navmesh::mesh::{NONE, NavMesh, NavPoint, Side, Vertex, nearest_on, tolerance};
use crate::navmesh::path::Path;
use glam::{DVec2, Vec3, Vec3Swizzles};

/// The factor by which a near-shortest path may be longer than the shortest.
const NEAR_SHORTEST: f64 = 1.02;

/// A path that the exact search has found.
pub(super) struct ExactPath {
    pub path: Path,
    /// Whether it crosses an area that costs more than the cheapest, so that a longer path may be cheaper.
    pub crosses_costly_area: bool,
}

/// A place where a path starts, bends or comes off a link.
#[derive(Clone, Copy, Debug)]
struct Root {
    at: DVec2,
    /// The length of the path to here.
    cost: f64,
    parent: u32,
    /// The side that starts here, if this is a bend, or else `NONE`.
    side: u32,
    /// The link that ends here, or `NONE`.
    link: u32,
    /// Its index in `best`, or `NONE` if it competes with no other root.
    key: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum NodeKind {
    /// The root sees the part of the side that lies between the node's two rays.
    Cone,
    /// The root is an end of the side, so it sees all of the polygon.
    Fan,
    /// The root is the end of a link.
    LinkEnd,
    /// The root sees the goal.
    Goal,
}

/// What can be seen from a root through one side.
#[derive(Clone, Copy, Debug)]
struct IntervalNode {
    /// The cone's right ray, from the root.
    right: DVec2,
    /// The cone's left ray, from the root.
    left: DVec2,
    root: u32,
    /// The side by which it enters its polygon.
    side: u32,
    /// The flags of the areas that it has come through.
    areas: u16,
    kind: NodeKind,
}

/// The state of one exact search. Its memory is reused by the next.
#[derive(Debug, Default)]
pub(super) struct IntervalSearch {
    queue: Queue,
    nodes: Vec<IntervalNode>,
    roots: Vec<Root>,
    /// The nodes that the last step made, which aren't queued yet.
    unqueued: Vec<IntervalNode>,
    /// For each vertex and then each link, the search that last reached it, and its best root in that search.
    best: Vec<(u32, u32)>,
    /// The number of the current search.
    search: u32,
    /// The steps that this search may still take. No search on a valid mesh comes near the limit, but none can go on
    /// for ever on a malformed one.
    steps_left: usize,
    /// Roots from this one on were made in the current step, which may still add to their shadows.
    first_new_root: u32,
    /// Working memory: the polygons that touch a starting place, and later the roots of the path.
    scratch: Vec<u32>,
    start: Vec3,
    /// The goal, or `None` while measuring every vertex's distance.
    goal: Option<NavPoint>,
    /// The goal as seen from above.
    target: DVec2,
    goal_polygon: u32,
    /// Each vertex's distance so far, while there is no goal.
    distances: Vec<f32>,
    bounds: Option<GoalBounds>,
    /// The flags of the areas that may be entered.
    allowed: u16,
    /// The flags of the areas that cost more than the cheapest.
    costly_areas: u16,
    /// The vertex flags that let a path bend.
    bend_flags: u32,
    /// The factor on the estimate of the way that is left. Above 1, the search is quicker and less exact.
    weight: f64,
    /// Whether dead ends are skipped, which they can be only when nothing but the goal can be in one.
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
        self.goal = Some(to);
        self.target = to.flat();
        self.goal_polygon = to.polygon;
        // A link can be a shortcut that the landmarks know nothing of.
        self.skip_dead_ends = mesh.links.is_empty();
        self.bounds = if mesh.links.is_empty() { GoalBounds::new(mesh, to) } else { None };
        self.weight = if options.near_shortest { NEAR_SHORTEST } else { 1.0 };
        self.costly_areas = if mesh.area_flags.is_power_of_two() { 0 } else { options.cheapest(mesh.area_flags).1 };
        self.restart(mesh, from, options.allowed());
    }

    /// Each vertex's distance from a place, with NaN where there is no way. `None` if the budget runs out.
    pub fn distances_from(&mut self, mesh: &NavMesh, from: NavPoint, mut budget: u32) -> Option<Vec<f32>> {
        self.goal = None;
        self.goal_polygon = NONE;
        self.bounds = None;
        self.skip_dead_ends = false;
        self.weight = 1.0;
        self.distances = vec![f32::NAN; mesh.vertices.len()];
        self.restart(mesh, from, u16::MAX);
        match self.run(mesh, &mut budget) {
            SearchStatus::Exhausted => Some(std::mem::take(&mut self.distances)),
            _ => None,
        }
    }

    /// Searches on until the path is found or the budget is spent.
    pub fn run(&mut self, mesh: &NavMesh, budget: &mut u32) -> SearchStatus<ExactPath> {
        while *budget > 0 {
            *budget -= 1;
            self.steps_left = self.steps_left.saturating_sub(1);
            let Some(node) = self.next(mesh).filter(|_| self.steps_left > 0) else { return SearchStatus::Exhausted };
            let root = self.roots[node.root as usize];
            self.first_new_root = self.roots.len() as u32;
            match node.kind {
                NodeKind::Goal => {
                    let crosses_costly_area = node.areas & self.costly_areas != 0;
                    return SearchStatus::Found(ExactPath { path: self.path(mesh, node.root), crosses_costly_area });
                }
                // A shorter way to this root has been found since the node was queued.
                _ if root.key != NONE && self.best[root.key as usize].1 != node.root => {}
                NodeKind::Cone => self.expand_cone(mesh, &node, root),
                NodeKind::Fan => self.expand_fan(mesh, &node),
                NodeKind::LinkEnd => self.expand_from(mesh, mesh.links[root.link as usize].to, node.root, node.areas),
            }
        }
        SearchStatus::Paused
    }

    /// Forgets the last search, and makes the first nodes of a new one.
    fn restart(&mut self, mesh: &NavMesh, from: NavPoint, allowed: u16) {
        self.start = from.position;
        self.allowed = allowed;
        self.bend_flags = Vertex::OUTER_CORNER | u32::from(!allowed);
        self.search = self.search.wrapping_add(1);
        if self.search == 0 {
            self.best = Vec::new();
            self.search = 1;
        }
        self.best.resize(mesh.vertices.len() + mesh.links.len(), (0, NONE));
        self.queue.clear();
        self.nodes.clear();
        self.unqueued.clear();
        self.roots.clear();
        self.roots.push(Root { at: from.flat(), cost: 0.0, parent: NONE, side: NONE, link: NONE, key: NONE });
        self.first_new_root = 1;
        self.steps_left = 100_000 + 100 * mesh.sides.len();
        self.expand_from(mesh, from, 0, 0);
    }

    /// The node to expand next.
    #[inline]
    fn next(&mut self, mesh: &NavMesh) -> Option<IntervalNode> {
        // An only child is followed at once. Most are, and that spares them the estimate and the queue.
        if let [only @ IntervalNode { kind: NodeKind::Cone | NodeKind::Fan, .. }] = self.unqueued[..]
            && self.goal.is_some()
        {
            self.unqueued.clear();
            return Some(only);
        }
        while let Some(node) = self.unqueued.pop() {
            self.queue.push(self.estimate(mesh, &node), self.nodes.len() as u32);
            self.nodes.push(node);
        }
        self.queue.pop().map(|node| self.nodes[node as usize])
    }

    /// A lower bound on the length of any path to the goal through the node, times the weight beyond its root.
    #[inline]
    fn estimate(&self, mesh: &NavMesh, node: &IntervalNode) -> f64 {
        let root = &self.roots[node.root as usize];
        let mut goal = self.target - root.at;
        match node.kind {
            NodeKind::Cone => {}
            NodeKind::Goal => return root.cost + length(goal),
            _ if self.goal.is_none() => return root.cost,
            NodeKind::LinkEnd => return root.cost + self.weight * length(goal),
            NodeKind::Fan => {
                let bound = self.bounds.as_ref().map_or(0.0, |bounds| bounds.distance_from(mesh, root.key));
                return root.cost + self.weight * length(goal).max(bound);
            }
        }
        let entry = mesh.side(node.side);
        let after = mesh.side(mesh.side(node.side).next);
        let left_end = start_of(entry) - root.at;
        let right_end = start_of(after) - root.at;
        let along = right_end - left_end;
        // `max` and `min` turn the NaN of a ray along the edge into that end of it.
        let meet = |ray: DVec2| left_end.perp_dot(ray) / ray.perp_dot(along);
        let left_share = meet(node.left).max(0.0);
        let right_share = meet(node.right).min(1.0);
        let left = left_end + along * left_share;
        let right = left_end + along * right_share;
        if self.goal.is_none() {
            let to_nearest = (-left.dot(along) / along.length_squared()).max(0.0).min(right_share - left_share);
            return root.cost + length(left + along * to_nearest);
        }

        // A goal on this side of the edge is as far away as its mirror image.
        let depth = along.perp_dot(goal - left_end);
        if depth < 0.0 {
            goal -= along.perp() * (2.0 * depth / along.length_squared());
        }
        let to_left = length(left);
        let to_right = length(right);
        let (to_bend, bend) = if right.perp_dot(goal) < 0.0 {
            (to_right, right)
        } else if left.perp_dot(goal) > 0.0 {
            (to_left, left)
        } else {
            (0.0, DVec2::ZERO)
        };
        let mut rest = to_bend + length(goal - bend);
        if let Some(bounds) = &self.bounds {
            // No point of the interval is nearer to the goal than an end of the edge, less the way to that end.
            let width = length(along);
            rest = rest.max(to_right - width * right_share + bounds.distance_from(mesh, entry.vertex));
            rest = rest.max(to_left - width * (1.0 - left_share) + bounds.distance_from(mesh, after.vertex));
        }
        root.cost + self.weight * rest
    }

    /// Makes the nodes for setting out from a place anywhere in a polygon. A place on an edge or a corner is in several
    /// polygons.
    fn expand_from(&mut self, mesh: &NavMesh, place: NavPoint, root: u32, areas: u16) {
        let point = place.position.xz();
        let near = tolerance(place.position.xz()) as f32;
        self.scratch.clear();
        self.scratch.push(place.polygon);
        let mut done = 0;
        while let Some(&polygon) = self.scratch.get(done) {
            done += 1;
            let areas = areas | mesh.polygons[polygon as usize].area.flag();
            self.visit(mesh, polygon, areas, |_, _| Some(root));
            let allowed = self.allowed;
            for at in mesh.sides_of(polygon).filter(|&at| mesh.side(at).beyond & allowed != 0) {
                let side = mesh.side(at);
                let neighbour = mesh.side(mesh.side(at).twin).polygon;
                if nearest_on(side.start, mesh.side(side.next).start, point).distance_squared(point) > near * near {
                    self.look_through(mesh, at, root, areas);
                } else if !self.scratch.contains(&neighbour) {
                    self.scratch.push(neighbour);
                }
            }
        }
    }

    /// Looks through every other side of a polygon that the root sees all of.
    fn expand_fan(&mut self, mesh: &NavMesh, node: &IntervalNode) {
        let entry = mesh.side(node.side);
        if self.may_hold_target(mesh, entry.polygon) {
            self.visit(mesh, entry.polygon, node.areas, |_, _| Some(node.root));
        }
        let mut at = entry.next;
        while at != node.side {
            if self.is_open(mesh, mesh.side(at)) {
                self.look_through(mesh, at, node.root, node.areas);
            }
            at = mesh.side(at).next;
        }
    }

    /// Pushes a cone across its polygon, whose far sides run from its right to its left.
    #[inline]
    fn expand_cone(&mut self, mesh: &NavMesh, node: &IntervalNode, root: Root) {
        let &IntervalNode { right, left, areas, .. } = node;
        let entry = mesh.side(node.side);
        let mut at = entry.next;
        let mut side = mesh.side(entry.next);
        let mut from = start_of(side) - root.at;
        // A shadow can start at an end of the entry only if the cone reaches that far.
        let grazes_right = (right.perp_dot(from) >= 0.0).then_some(entry.next);
        let grazes_left = (left.perp_dot(start_of(entry) - root.at) <= 0.0).then_some(node.side);
        if self.may_hold_target(mesh, entry.polygon) {
            self.visit(mesh, entry.polygon, areas, |search, point| match point - root.at {
                point if right.perp_dot(point) < 0.0 => search.add_final_root(mesh, grazes_right?, node.root),
                point if left.perp_dot(point) > 0.0 => search.add_final_root(mesh, grazes_left?, node.root),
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
                // A wall, a forbidden area or a dead end has nothing to look at beyond it.
            } else if from.perp_dot(to) == 0.0 && right.perp_dot(nearer()).min(nearer().perp_dot(left)) >= 0.0 {
                // The side lies along a ray, where a wall may end that the entry's own end doesn't.
                self.look_through(mesh, at, node.root, areas);
            } else {
                // Each of these is positive if that end of the side is on the cone's side of that ray.
                let from_right = right.perp_dot(from);
                let to_right = right.perp_dot(to);
                let from_left = from.perp_dot(left);
                let to_left = to.perp_dot(left);
                if to_right > 0.0 && from_left > 0.0 && from.perp_dot(to) > 0.0 {
                    let right = if from_right >= 0.0 { from } else { right };
                    let left = if to_left >= 0.0 { to } else { left };
                    self.push_through(side, IntervalNode { right, left, ..*node });
                }
                if (from_right < 0.0 || to_right <= 0.0)
                    && let Some(bend) = shadow_right.and_then(|corner| self.bend(mesh, corner, node.root))
                {
                    self.look_between(mesh, at, bend, areas, [None, (to_right > 0.0).then_some(right)]);
                }
                if (to_left < 0.0 || from_left <= 0.0)
                    && let Some(bend) = shadow_left.and_then(|corner| self.bend(mesh, corner, node.root))
                {
                    self.look_between(mesh, at, bend, areas, [(from_left > 0.0).then_some(left), None]);
                }
            }
            at = side.next;
            side = next;
            from = to;
        }
    }

    /// Looks through all of a side from a root in or on its polygon.
    #[inline]
    fn look_through(&mut self, mesh: &NavMesh, at: u32, root: u32, areas: u16) {
        self.look_between(mesh, at, root, areas, [None; 2]);
    }

    /// Looks through a side from a root in or on its polygon, no farther right and left than the given rays.
    #[inline]
    fn look_between(&mut self, mesh: &NavMesh, at: u32, root: u32, areas: u16, limits: [Option<DVec2>; 2]) {
        let side = mesh.side(at);
        let origin = self.roots[root as usize].at;
        let right = start_of(side) - origin;
        let left = start_of(mesh.side(side.next)) - origin;
        let node = IntervalNode { right, left, root, side: NONE, areas, kind: NodeKind::Cone };
        if right.perp_dot(left) > 0.0 {
            let right = limits[0].unwrap_or(right);
            let left = limits[1].unwrap_or(left);
            if right.perp_dot(left) > 0.0 {
                self.push_through(side, IntervalNode { right, left, ..node });
            }
            return;
        }
        // The side is seen end on, so what lies beyond it is reached only round its nearer end.
        let (nearer, gap) =
            if right.length_squared() < left.length_squared() { (at, right) } else { (side.next, left) };
        let pivot = if gap == DVec2::ZERO {
            Some(root)
        } else if self.may_bend(mesh, nearer) {
            self.bend(mesh, nearer, root)
        } else {
            None
        };
        if let Some(root) = pivot {
            self.push_through(side, IntervalNode { root, kind: NodeKind::Fan, ..node });
        }
    }

    /// Makes a node that looks through `side` into the polygon beyond.
    #[inline]
    fn push_through(&mut self, side: &Side, node: IntervalNode) {
        self.unqueued.push(IntervalNode { side: side.twin, areas: node.areas | side.beyond, ..node });
    }

    /// Whether the search may cross a side.
    #[inline]
    fn is_open(&self, mesh: &NavMesh, side: &Side) -> bool {
        side.beyond & self.allowed != 0
            && !(side.dead_end && self.skip_dead_ends && mesh.side(side.twin).polygon != self.goal_polygon)
    }

    /// Whether a shortest path may bend at the start of a side.
    #[inline]
    fn may_bend(&self, mesh: &NavMesh, side: u32) -> bool {
        mesh.vertices[mesh.side(side).vertex as usize].flags & self.bend_flags != 0
    }

    /// The root for going round the corner at which `side` starts, unless a path as short has been there.
    #[inline]
    fn bend(&mut self, mesh: &NavMesh, side: u32, parent: u32) -> Option<u32> {
        let root = self.root_at(mesh, side, parent);
        self.add_if_shortest(root)
    }

    /// Adds a root that serves only the last stretch to a goal or a link, and competes with no other.
    fn add_final_root(&mut self, mesh: &NavMesh, side: u32, parent: u32) -> Option<u32> {
        self.roots.push(Root { key: NONE, ..self.root_at(mesh, side, parent) });
        Some(self.roots.len() as u32 - 1)
    }

    #[inline]
    fn root_at(&self, mesh: &NavMesh, side: u32, parent: u32) -> Root {
        let at = start_of(mesh.side(side));
        let before = &self.roots[parent as usize];
        Root { at, cost: before.cost + length(at - before.at), parent, side, link: NONE, key: mesh.side(side).vertex }
    }

    /// Adds a root, unless a path as short has been to its place. In that case it gives the earlier root if the current
    /// step made that one, and otherwise `None`.
    #[inline]
    fn add_if_shortest(&mut self, root: Root) -> Option<u32> {
        let (search, holder) = &mut self.best[root.key as usize];
        if *search == self.search {
            let rival = &self.roots[*holder as usize];
            if rival.cost <= root.cost + 1e-9 {
                return (*holder >= self.first_new_root && root.link == NONE).then_some(*holder);
            }
        }
        *search = self.search;
        *holder = self.roots.len() as u32;
        self.roots.push(root);
        Some(*holder)
    }

    /// Whether a polygon may hold something that the search looks for: the goal, a link, or a vertex to measure.
    #[inline]
    fn may_hold_target(&self, mesh: &NavMesh, polygon: u32) -> bool {
        polygon == self.goal_polygon || self.goal.is_none() || !mesh.links.is_empty()
    }

    /// Deals with the goal, the links or the vertices to measure in a polygon. `seen_from` gives the root with a
    /// straight line to a point in it.
    fn visit(&mut self, mesh: &NavMesh, polygon: u32, areas: u16, seen_from: impl Fn(&mut Self, DVec2) -> Option<u32>) {
        let node = |root, kind| IntervalNode { right: DVec2::ZERO, left: DVec2::ZERO, root, side: NONE, areas, kind };
        let cost_to = |search: &Self, root: u32, point| {
            search.roots[root as usize].cost + length(point - search.roots[root as usize].at)
        };
        if self.goal.is_none() {
            for side in mesh.sides_of(polygon).map(|at| mesh.side(at)) {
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
            self.unqueued.push(node(root, NodeKind::Goal));
        }
        for (number, link) in mesh.links_from(polygon, self.allowed) {
            let Some(parent) = seen_from(self, link.from.flat()) else { continue };
            let cost = cost_to(self, parent, link.from.flat()) + link.cost;
            let key = mesh.vertices.len() as u32 + number;
            if let Some(root) =
                self.add_if_shortest(Root { at: link.to.flat(), cost, parent, side: NONE, link: number, key })
            {
                self.unqueued.push(node(root, NodeKind::LinkEnd));
            }
        }
    }

    /// The path from the start through the chain of roots that ends at `last`, and on to the goal.
    fn path(&mut self, mesh: &NavMesh, last: u32) -> Path {
        self.scratch.clear();
        self.scratch.extend(std::iter::successors(Some(last), |&root| {
            Some(self.roots[root as usize].parent).filter(|&parent| parent != NONE)
        }));
        let mut path = Path::starting_at(self.start);
        for root in self.scratch.iter().rev().skip(1).map(|&root| &self.roots[root as usize]) {
            match mesh.links.get(root.link as usize) {
                Some(link) => path.take_link(link),
                None => path.go_to(mesh.corners[root.side as usize]),
            }
        }
        if let Some(goal) = self.goal {
            path.go_to(goal.position);
        }
        path
    }
}
