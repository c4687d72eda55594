//! Exact shortest paths, by the interval search of Cui, Harabor and Grastien ("Compromise-free
//! Pathfinding on a Navigation Mesh", IJCAI 2017).
//!
//! A node is a cone of sight from a *root*, the path's last bend, through part of an edge. It is pushed
//! across one polygon at a time, and where a wall's corner casts a shadow, that corner becomes a new root.
//! A cone's rays are kept as differences of mesh corners, never as computed points. In `f64` every
//! left-or-right test is then as good as exact, and needs no tolerance.

use super::estimate::Estimator;
use super::marks::Marks;
use super::node::{IntervalNode, NodeKind, Root, length, start_of};
use super::options::{LinkCosts, PathOptions};
use super::queue::Queue;
use super::starts::Starts;
use super::status::SearchStatus;
use super::tile_cache::CachedMesh;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::Path;
use crate::navmesh::planar::{nearest_on, tolerance};
use crate::navmesh::point::{NavPoint, PolygonId};
use crate::navmesh::tile::{NONE, PORTAL, Side, Tile, Vertex};
use crate::navmesh::tile_id::TileId;
use glam::{DVec2, Vec3, Vec3Swizzles};

/// A path that the exact search has found.
pub(super) struct ExactPath {
    pub path: Path,
    /// Whether it crosses an area that costs more than the cheapest, so that a longer path may be cheaper.
    pub crosses_costly_area: bool,
}

/// What a search looks for.
#[derive(Debug, Default)]
enum Target {
    /// The way to one place.
    Goal(NavPoint),
    /// The ways from many places. The search then sets out from their goal, and takes links backwards.
    Starts(Starts),
    /// The distance of each vertex of a mesh that is one tile.
    Vertices(Vec<f32>),
    #[default]
    Nothing,
}

/// The state of one exact search. Its memory is reused by the next.
#[derive(Debug, Default)]
pub(super) struct IntervalSearch {
    queue: Queue,
    nodes: Vec<IntervalNode>,
    roots: Vec<Root>,
    /// The nodes that the last step made, which aren't queued yet.
    unqueued: Vec<IntervalNode>,
    /// The best root at each vertex and at the end of each link.
    best: Marks,
    /// The steps that this search may still take. No search on a valid mesh comes near the limit, but none can go on
    /// for ever on a malformed one.
    steps_left: usize,
    /// Roots from this one on were made in the current step, which may still add to their shadows.
    first_new_root: u32,
    /// Working memory: the polygons that touch a starting place.
    touched: Vec<PolygonId>,
    /// Working memory: the roots of the path.
    chain: Vec<u32>,
    start: Vec3,
    target: Target,
    /// The polygon of a [`Target::Goal`].
    goal_polygon: PolygonId,
    /// Whether any other polygon may hold something that the search looks for.
    has_other_targets: bool,
    estimator: Estimator,
    link_costs: LinkCosts,
    /// The flags of the areas that may be entered.
    allowed: u16,
    /// The flags of the areas that cost more than the cheapest.
    costly_areas: u16,
    /// The vertex flags that let a path bend.
    bend_flags: u32,
}

impl IntervalSearch {
    pub fn begin(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint, options: &PathOptions, costs: &LinkCosts) {
        self.estimator.aim_at(mesh, &[to], 0, options);
        self.restart(mesh, from, Target::Goal(to), options, costs);
    }

    /// Begins a search for the ways from many `starts` to one goal. It has found them all when it is exhausted.
    pub fn begin_many(
        &mut self,
        mesh: &NavMesh,
        starts: &[NavPoint],
        to: NavPoint,
        options: &PathOptions,
        costs: &LinkCosts,
    ) {
        self.estimator.aim_at(mesh, starts, 1, options);
        self.restart(mesh, to, Target::Starts(Starts::new(starts)), options, costs);
    }

    /// Each vertex's distance from a place, with NaN where there is no way. `None` if the budget runs out.
    pub fn distances_from(&mut self, mesh: &NavMesh, from: NavPoint, mut budget: u32) -> Option<Vec<f32>> {
        let distances = vec![f32::NAN; mesh.tile(TileId::WHOLE).vertices.len()];
        self.estimator = Estimator::default();
        self.restart(mesh, from, Target::Vertices(distances), &PathOptions::default(), &LinkCosts::default());
        match (self.run(mesh, &mut budget), std::mem::take(&mut self.target)) {
            (SearchStatus::Exhausted, Target::Vertices(distances)) => Some(distances),
            _ => None,
        }
    }

    /// Searches on until the path is found or the budget is spent.
    pub fn run(&mut self, mesh: &NavMesh, budget: &mut u32) -> SearchStatus<ExactPath> {
        let mesh = &CachedMesh::new(mesh);
        while *budget > 0 {
            *budget -= 1;
            self.steps_left = self.steps_left.saturating_sub(1);
            let Some(node) = self.next(mesh).filter(|_| self.steps_left > 0) else {
                return SearchStatus::Exhausted;
            };
            let root = self.roots[node.root as usize];
            let tile = mesh.tile(node.tile);
            self.first_new_root = self.roots.len() as u32;
            match node.kind {
                NodeKind::Goal => {
                    let crosses_costly_area = node.areas & self.costly_areas != 0;
                    return SearchStatus::Found(ExactPath { path: self.path(mesh, node.root), crosses_costly_area });
                }
                // A shorter way to this root has been found since the node was queued.
                _ if root.key != NONE && self.best.get(root.key) != Some(node.root) => {}
                NodeKind::Cone => self.expand_cone(mesh, tile, &node, root),
                NodeKind::Fan => self.expand_fan(mesh, tile, &node),
                NodeKind::LinkEnd => {
                    let end = mesh.links.all()[root.link as usize].end(1 - self.near_end());
                    self.expand_from(mesh, end, node.root, node.areas);
                }
            }
        }
        SearchStatus::Paused
    }

    /// The path from one of the starts, once a search for many is exhausted.
    pub fn path_from(&self, mesh: &NavMesh, start: usize) -> Option<ExactPath> {
        let Target::Starts(starts) = &self.target else { return None };
        let way = starts.ways[start].as_ref()?;
        let mut path = Path::starting_at(starts.places[start].position);
        let mut root = &self.roots[way.root as usize];
        while let Some(parent) = self.roots.get(root.parent as usize) {
            pass_root(mesh, root, &mut path);
            root = parent;
        }
        path.go_to(self.start);
        Some(ExactPath { path, crosses_costly_area: way.areas & self.costly_areas != 0 })
    }

    /// Forgets the last search, and makes the first nodes of a new one.
    fn restart(&mut self, mesh: &NavMesh, from: NavPoint, target: Target, options: &PathOptions, costs: &LinkCosts) {
        self.start = from.position;
        self.goal_polygon = if let Target::Goal(goal) = target { goal.polygon_id() } else { (TileId::WHOLE, NONE) };
        self.has_other_targets = mesh.has_links() || !matches!(target, Target::Goal(_));
        self.target = target;
        self.link_costs.clone_from(costs);
        self.allowed = options.allowed();
        self.costly_areas = if mesh.area_flags.is_power_of_two() { 0 } else { options.cheapest(mesh.area_flags).1 };
        self.bend_flags = Vertex::OUTER_CORNER | u32::from(!self.allowed);
        self.best.restart(mesh, |tile| tile.vertices.len());
        self.queue.clear();
        self.nodes.clear();
        self.unqueued.clear();
        self.roots.clear();
        self.roots.push(Root {
            at: from.flat(),
            cost: 0.0,
            parent: NONE,
            tile: from.tile,
            side: NONE,
            link: NONE,
            key: NONE,
        });
        self.first_new_root = 1;
        self.steps_left = 100_000 + 500 * mesh.polygon_count();
        self.expand_from(&CachedMesh::new(mesh), from, 0, 0);
    }

    /// The end of a link by which the search gets on it: 0 for its start, or 1 for its end.
    #[inline]
    fn near_end(&self) -> usize {
        usize::from(matches!(self.target, Target::Starts(_)))
    }

    /// The node to expand next.
    #[inline]
    fn next(&mut self, mesh: &CachedMesh) -> Option<IntervalNode> {
        // An only child is followed at once. Most are, and that spares them the estimate and the queue.
        if let [only @ IntervalNode { kind: NodeKind::Cone | NodeKind::Fan, .. }] = self.unqueued[..]
            && !matches!(self.target, Target::Vertices(_))
        {
            self.unqueued.clear();
            return Some(only);
        }
        while let Some(node) = self.unqueued.pop() {
            let root = &self.roots[node.root as usize];
            let estimate = self.estimator.estimate(mesh, mesh.tile(node.tile), &node, root);
            self.queue.push(estimate, self.nodes.len() as u32);
            self.nodes.push(node);
        }
        if let Target::Starts(starts) = &mut self.target
            && starts.are_settled(self.queue.least()?)
        {
            return None;
        }
        self.queue.pop().map(|node| self.nodes[node as usize])
    }

    /// Makes the nodes for setting out from a place anywhere in a polygon. A place on an edge or a corner is in several
    /// polygons.
    fn expand_from(&mut self, mesh: &CachedMesh, place: NavPoint, root: u32, areas: u16) {
        let point = place.position.xz();
        let near = tolerance(place.position.xz()) as f32;
        self.touched.clear();
        self.touched.push(place.polygon_id());
        let mut done = 0;
        while let Some(&(tile, polygon)) = self.touched.get(done) {
            done += 1;
            let tile = mesh.tile(tile);
            let areas = areas | tile.area(polygon).flag();
            self.visit(mesh, tile, polygon, areas, |_, _| Some(root));
            let allowed = self.allowed;
            for at in tile.sides_of(polygon).filter(|&at| tile.side(at).beyond & allowed != 0) {
                let side = tile.side(at);
                if nearest_on(side.start, tile.side(side.next).start, point).distance_squared(point) > near * near {
                    self.look_through(mesh, tile, at, root, areas);
                } else if let Some((other, neighbour)) = mesh.neighbour(tile, at)
                    && !self.touched.contains(&(other.id, neighbour))
                {
                    self.touched.push((other.id, neighbour));
                }
            }
        }
    }

    /// Looks through every other side of a polygon that the root sees all of.
    fn expand_fan(&mut self, mesh: &CachedMesh, tile: &Tile, node: &IntervalNode) {
        let entry = tile.side(node.side);
        if self.may_hold_target(mesh, (tile.id, entry.polygon)) {
            self.visit(mesh, tile, entry.polygon, node.areas, |_, _| Some(node.root));
        }
        let mut at = entry.next;
        while at != node.side {
            if self.is_open(mesh, tile, tile.side(at)) {
                self.look_through(mesh, tile, at, node.root, node.areas);
            }
            at = tile.side(at).next;
        }
    }

    /// Pushes a cone across its polygon, whose far sides run from its right to its left.
    #[inline]
    fn expand_cone(&mut self, mesh: &CachedMesh, tile: &Tile, node: &IntervalNode, root: Root) {
        let &IntervalNode { right, left, areas, .. } = node;
        let entry = tile.side(node.side);
        let mut at = entry.next;
        let mut side = tile.side(entry.next);
        let mut from = start_of(side) - root.at;
        // A shadow can start at an end of the entry only if the cone reaches that far.
        let grazes_right = (right.perp_dot(from) >= 0.0).then_some(entry.next);
        let grazes_left = (left.perp_dot(start_of(entry) - root.at) <= 0.0).then_some(node.side);
        if self.may_hold_target(mesh, (tile.id, entry.polygon)) {
            self.visit(mesh, tile, entry.polygon, areas, |search, point| match point - root.at {
                point if right.perp_dot(point) < 0.0 => search.add_final_root(tile, grazes_right?, node.root),
                point if left.perp_dot(point) > 0.0 => search.add_final_root(tile, grazes_left?, node.root),
                _ => Some(node.root),
            });
        }

        let [shadow_right, shadow_left] =
            [grazes_right, grazes_left].map(|corner| corner.filter(|&at| self.may_bend(mesh, tile, at)));
        while at != node.side {
            let next = tile.side(side.next);
            let to = start_of(next) - root.at;
            let nearer = || if from.length_squared() < to.length_squared() { from } else { to };
            if !self.is_open(mesh, tile, side) {
                // A wall, a forbidden area or a dead end has nothing to look at beyond it.
            } else if from.perp_dot(to) == 0.0 && right.perp_dot(nearer()).min(nearer().perp_dot(left)) >= 0.0 {
                // The side lies along a ray, where a wall may end that the entry's own end doesn't.
                self.look_through(mesh, tile, at, node.root, areas);
            } else {
                // Each of these is positive if that end of the side is on the cone's side of that ray.
                let from_right = right.perp_dot(from);
                let to_right = right.perp_dot(to);
                let from_left = from.perp_dot(left);
                let to_left = to.perp_dot(left);
                if to_right > 0.0 && from_left > 0.0 && from.perp_dot(to) > 0.0 {
                    let right = if from_right >= 0.0 { from } else { right };
                    let left = if to_left >= 0.0 { to } else { left };
                    self.push_through(mesh, tile, side, IntervalNode { right, left, ..*node });
                }
                if (from_right < 0.0 || to_right <= 0.0)
                    && let Some(bend) = shadow_right.and_then(|corner| self.bend(tile, corner, node.root))
                {
                    self.look_between(mesh, tile, at, bend, areas, [None, (to_right > 0.0).then_some(right)]);
                }
                if (to_left < 0.0 || from_left <= 0.0)
                    && let Some(bend) = shadow_left.and_then(|corner| self.bend(tile, corner, node.root))
                {
                    self.look_between(mesh, tile, at, bend, areas, [(from_left > 0.0).then_some(left), None]);
                }
            }
            at = side.next;
            side = next;
            from = to;
        }
    }

    /// Looks through all of a side from a root in or on its polygon.
    #[inline]
    fn look_through(&mut self, mesh: &CachedMesh, tile: &Tile, at: u32, root: u32, areas: u16) {
        self.look_between(mesh, tile, at, root, areas, [None; 2]);
    }

    /// Looks through a side from a root in or on its polygon, no farther right and left than the given rays.
    #[inline]
    fn look_between(
        &mut self,
        mesh: &CachedMesh,
        tile: &Tile,
        at: u32,
        root: u32,
        areas: u16,
        limits: [Option<DVec2>; 2],
    ) {
        let side = tile.side(at);
        let origin = self.roots[root as usize].at;
        let right = start_of(side) - origin;
        let left = start_of(tile.side(side.next)) - origin;
        let node = IntervalNode { right, left, root, tile: tile.id, side: NONE, areas, kind: NodeKind::Cone };
        if right.perp_dot(left) > 0.0 {
            let right = limits[0].unwrap_or(right);
            let left = limits[1].unwrap_or(left);
            if right.perp_dot(left) > 0.0 {
                self.push_through(mesh, tile, side, IntervalNode { right, left, ..node });
            }
            return;
        }
        // The side is seen end on, so what lies beyond it is reached only round its nearer end.
        let (nearer, gap) =
            if right.length_squared() < left.length_squared() { (at, right) } else { (side.next, left) };
        let pivot = if gap == DVec2::ZERO {
            Some(root)
        } else if self.may_bend(mesh, tile, nearer) {
            self.bend(tile, nearer, root)
        } else {
            None
        };
        if let Some(root) = pivot {
            self.push_through(mesh, tile, side, IntervalNode { root, kind: NodeKind::Fan, ..node });
        }
    }

    /// Makes a node that looks through `side` into the polygon beyond.
    #[inline]
    fn push_through(&mut self, mesh: &CachedMesh, tile: &Tile, side: &Side, node: IntervalNode) {
        let twin = if side.twin < PORTAL { Some((tile, side.twin)) } else { mesh.through_portal(tile, side.twin) };
        if let Some((tile, twin)) = twin {
            self.unqueued.push(IntervalNode { tile: tile.id, side: twin, areas: node.areas | side.beyond, ..node });
        }
    }

    /// Whether the search may cross a side. A dead end is worth entering only for what is in it.
    #[inline]
    fn is_open(&self, mesh: &CachedMesh, tile: &Tile, side: &Side) -> bool {
        side.beyond & self.allowed != 0
            && (!side.dead_end || self.may_hold_target(mesh, (tile.id, tile.side(side.twin).polygon)))
    }

    /// Whether a shortest path may bend at the start of a side.
    #[inline]
    fn may_bend(&self, mesh: &CachedMesh, tile: &Tile, side: u32) -> bool {
        let flags = tile.vertices[tile.side(side).vertex as usize].flags;
        flags & self.bend_flags != 0
            || (flags & Vertex::ON_BORDER != 0 && mesh.flags_across_tiles(tile, side) & self.bend_flags != 0)
    }

    /// The root for going round the corner at which `side` starts, unless a path as short has been there.
    #[inline]
    fn bend(&mut self, tile: &Tile, side: u32, parent: u32) -> Option<u32> {
        let key = self.best.first_key(tile.id, tile.vertices.len()) + tile.side(side).vertex;
        self.add_if_shortest(Root { key, ..self.root_at(tile, side, parent) })
    }

    /// Adds a root that serves only the last stretch to a goal or a link, and competes with no other.
    fn add_final_root(&mut self, tile: &Tile, side: u32, parent: u32) -> Option<u32> {
        self.roots.push(self.root_at(tile, side, parent));
        Some(self.roots.len() as u32 - 1)
    }

    #[inline]
    fn root_at(&self, tile: &Tile, side: u32, parent: u32) -> Root {
        let at = start_of(tile.side(side));
        Root { at, cost: self.cost_to(parent, at), parent, tile: tile.id, side, link: NONE, key: NONE }
    }

    /// The length of the path through a root to a point that it sees.
    #[inline]
    fn cost_to(&self, root: u32, point: DVec2) -> f64 {
        let root = &self.roots[root as usize];
        root.cost + length(point - root.at)
    }

    /// Adds a root, unless a path as short has been to its place. In that case it gives the earlier root if the current
    /// step made that one, and otherwise `None`.
    #[inline]
    fn add_if_shortest(&mut self, root: Root) -> Option<u32> {
        if let Some(rival) = self.best.get(root.key)
            && self.roots[rival as usize].cost <= root.cost + 1e-9
        {
            return (rival >= self.first_new_root && root.link == NONE).then_some(rival);
        }
        let number = self.roots.len() as u32;
        self.best.set(root.key, number);
        self.roots.push(root);
        Some(number)
    }

    /// Whether a polygon may hold something that the search looks for: the goal, a start, a link or a vertex.
    #[inline]
    fn may_hold_target(&self, mesh: &CachedMesh, polygon: PolygonId) -> bool {
        let has_other = || match &self.target {
            Target::Goal(_) => mesh.links.by_end[0].may_have(polygon),
            Target::Starts(starts) => starts.table.may_have(polygon) || mesh.links.by_end[1].may_have(polygon),
            Target::Vertices(_) | Target::Nothing => true,
        };
        polygon == self.goal_polygon || (self.has_other_targets && has_other())
    }

    /// Deals with the targets and the links in a polygon. `seen_from` gives the root with a straight line to a point in
    /// it.
    fn visit(
        &mut self,
        mesh: &CachedMesh,
        tile: &Tile,
        polygon: u32,
        areas: u16,
        seen_from: impl Fn(&mut Self, DVec2) -> Option<u32>,
    ) {
        let id = (tile.id, polygon);
        let node = |root, kind| IntervalNode {
            right: DVec2::ZERO,
            left: DVec2::ZERO,
            root,
            tile: tile.id,
            side: NONE,
            areas,
            kind,
        };
        match &self.target {
            &Target::Goal(goal) if id == self.goal_polygon => {
                let root = seen_from(self, goal.flat());
                self.unqueued.extend(root.map(|root| node(root, NodeKind::Goal)));
            }
            Target::Starts(starts) => {
                for place in starts.table.places(id) {
                    self.visit_start(place, areas, &seen_from);
                }
            }
            Target::Vertices(_) => {
                for at in tile.sides_of(polygon) {
                    self.visit_vertex(tile.side(at), &seen_from);
                }
            }
            Target::Goal(_) | Target::Nothing => {}
        }

        let near_end = self.near_end();
        for number in mesh.links.by_end[near_end].items(id) {
            let link = &mesh.links.all()[number as usize];
            let extra = self.link_costs.of(&link.name);
            if !link.is_allowed(1 - near_end, self.allowed) || extra == f32::INFINITY {
                continue;
            }
            let [near, far] = [link.end(near_end), link.end(1 - near_end)];
            let Some(parent) = seen_from(self, near.flat()) else { continue };
            let cost = self.cost_to(parent, near.flat()) + link.cost + f64::from(extra);
            let root = Root { at: far.flat(), cost, parent, tile: far.tile, side: NONE, link: number, key: number };
            if let Some(root) = self.add_if_shortest(root) {
                self.unqueued.push(node(root, NodeKind::LinkEnd));
            }
        }
    }

    /// Notes the way to the start at a place in the starts' table, if it is the shortest so far.
    fn visit_start(&mut self, place: usize, areas: u16, seen_from: impl Fn(&mut Self, DVec2) -> Option<u32>) {
        let Target::Starts(starts) = &self.target else { return };
        let start = starts.table.item(place) as usize;
        let point = starts.places[start].flat();
        let kept = self.roots.len();
        let Some(root) = seen_from(self, point) else { return };
        let cost = self.cost_to(root, point);
        if let Target::Starts(starts) = &mut self.target
            && !starts.offer(start, cost, root, areas)
        {
            self.roots.truncate(kept);
        }
    }

    /// Notes the distance to the start of a side, if it is the shortest so far.
    fn visit_vertex(&mut self, side: &Side, seen_from: impl Fn(&mut Self, DVec2) -> Option<u32>) {
        let kept = self.roots.len();
        let Some(root) = seen_from(self, start_of(side)) else { return };
        let distance = self.cost_to(root, start_of(side)) as f32;
        if let Target::Vertices(distances) = &mut self.target {
            distances[side.vertex as usize] = distances[side.vertex as usize].min(distance);
        }
        self.roots.truncate(kept);
    }

    /// The path from the start through the chain of roots that ends at `last`, and on to the goal.
    fn path(&mut self, mesh: &CachedMesh, last: u32) -> Path {
        self.chain.clear();
        self.chain.extend(std::iter::successors(Some(last), |&root| {
            Some(self.roots[root as usize].parent).filter(|&parent| parent != NONE)
        }));
        let mut path = Path::starting_at(self.start);
        for &root in self.chain.iter().rev().skip(1) {
            pass_root(mesh, &self.roots[root as usize], &mut path);
        }
        if let Target::Goal(goal) = self.target {
            path.go_to(goal.position);
        }
        path
    }
}

/// Takes a path round a root's corner, or across its link.
#[inline]
fn pass_root(mesh: &NavMesh, root: &Root, path: &mut Path) {
    match mesh.links.all().get(root.link as usize) {
        Some(link) => path.take_link(link),
        None => path.go_to(mesh.tile(root.tile).corners[root.side as usize]),
    }
}
