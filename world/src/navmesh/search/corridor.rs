//! A* over the polygons' edges, for when areas differ in cost. It settles where a path goes from
//! one area to the next, and leaves the stretches in between to the exact search.

use super::funnel::{self, crossing};
use super::options::PathOptions;
use super::queue::Queue;
use super::status::SearchStatus;
use crate::navmesh::mesh::{NONE, NavMesh, NavPoint};
use glam::{Vec3, Vec3Swizzles};
use std::collections::VecDeque;

/// A part of a path.
#[derive(Clone, Copy, Debug)]
pub(super) enum Leg {
    /// A walk between two places in the same patch of one area.
    Walk(NavPoint, NavPoint),
    /// The placed link with this number.
    Link(u32),
}

/// How the search came to a node.
#[derive(Clone, Copy, Debug)]
enum Via {
    Start,
    /// The side by which it left the last polygon.
    Side(u32),
    Link(u32),
    Goal,
}

#[derive(Clone, Copy, Debug)]
struct CorridorNode {
    at: NavPoint,
    cost: f32,
    parent: u32,
    via: Via,
}

#[derive(Debug, Default)]
pub(super) struct CorridorSearch {
    queue: Queue,
    nodes: Vec<CorridorNode>,
    /// For each side and then each link, the number of the search that last went through it. That saves clearing it.
    closed: Vec<u64>,
    /// The number of the current search.
    search: u64,
    goal: Vec3,
    goal_polygon: u32,
    options: PathOptions,
    /// The cost of a metre of the cheapest area, which keeps the estimate a lower bound.
    least_cost: f32,
}

impl CorridorSearch {
    pub fn begin(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint, options: &PathOptions) {
        self.goal = to.position;
        self.goal_polygon = to.polygon;
        self.options = *options;
        self.least_cost = options.cheapest(mesh.area_flags).0;
        self.search += 1;
        self.closed.resize(mesh.sides.len() + mesh.links.len(), 0);
        self.queue.clear();
        self.nodes.clear();
        self.push(CorridorNode { at: from, cost: 0.0, parent: NONE, via: Via::Start });
    }

    /// Searches on until the legs are found or the budget is spent.
    pub fn run(&mut self, mesh: &NavMesh, budget: &mut u32) -> SearchStatus<VecDeque<Leg>> {
        while *budget > 0 {
            *budget -= 1;
            let Some(number) = self.queue.pop() else { return SearchStatus::Exhausted };
            let key = match self.nodes[number as usize].via {
                Via::Goal => return SearchStatus::Found(self.legs(mesh, number)),
                Via::Start => None,
                Via::Side(side) => Some(side as usize),
                Via::Link(link) => Some(mesh.sides.len() + link as usize),
            };
            if let Some(key) = key {
                if self.closed[key] == self.search {
                    continue;
                }
                self.closed[key] = self.search;
            }
            self.expand(mesh, number);
        }
        SearchStatus::Paused
    }

    /// Queues every way on from a node: to the goal, across each side, and along each link.
    fn expand(&mut self, mesh: &NavMesh, parent: u32) {
        let CorridorNode { at: NavPoint { position, polygon }, cost, via, .. } = self.nodes[parent as usize];
        let area = mesh.polygons[polygon as usize].area;
        let rate = self.options.cost_of(area.number().into());
        let cost_to = |point: Vec3| cost + rate * position.xz().distance(point.xz());
        if polygon == self.goal_polygon {
            self.push(CorridorNode {
                at: NavPoint { position: self.goal, polygon },
                cost: cost_to(self.goal),
                parent,
                via: Via::Goal,
            });
        }
        for at in mesh.sides_of(polygon) {
            let side = mesh.side(at);
            let edge = mesh.edge(at);
            let is_way_back = matches!(via, Via::Side(entry) if entry == side.twin);
            // The polygon's own area counts as allowed, so that one who starts in a forbidden patch can cross it.
            if let Some(neighbour) =
                edge.neighbour.filter(|_| side.beyond & (self.options.allowed() | area.flag()) != 0)
                && !is_way_back
                && self.closed[at as usize] != self.search
            {
                // The midpoint of a long edge would send paths the long way round small polygons.
                let position = crossing(edge, position, self.goal);
                self.push(CorridorNode {
                    at: NavPoint { position, polygon: neighbour },
                    cost: cost_to(position),
                    parent,
                    via: Via::Side(at),
                });
            }
        }
        for (number, link) in mesh.links_from(polygon, self.options.allowed()) {
            let cost = cost_to(link.from.position) + self.least_cost * link.cost as f32;
            self.push(CorridorNode { at: link.to, cost, parent, via: Via::Link(number) });
        }
    }

    fn push(&mut self, node: CorridorNode) {
        let rest = self.least_cost * node.at.position.xz().distance(self.goal.xz());
        self.queue.push((node.cost + rest).into(), self.nodes.len() as u32);
        self.nodes.push(node);
    }

    /// The legs of the way that ends at node `last`.
    fn legs(&self, mesh: &NavMesh, last: u32) -> VecDeque<Leg> {
        let chain = std::iter::successors(self.nodes.get(last as usize), |node| self.nodes.get(node.parent as usize));
        let mut legs = VecDeque::new();
        let mut sides = Vec::new();
        let mut start = self.nodes[0].at;
        for node in chain.collect::<Vec<_>>().into_iter().rev() {
            match node.via {
                Via::Start => {}
                Via::Side(side) => sides.push(side),
                Via::Link(number) => {
                    let link = &mesh.links[number as usize];
                    split_by_area(mesh, start, &std::mem::take(&mut sides), link.from, &mut legs);
                    legs.push_back(Leg::Link(number));
                    start = link.to;
                }
                Via::Goal => split_by_area(mesh, start, &sides, node.at, &mut legs),
            }
        }
        legs
    }
}

/// Adds the walk from `start` through `sides` to `end`, as one leg for each area that it passes through.
fn split_by_area(mesh: &NavMesh, mut start: NavPoint, sides: &[u32], end: NavPoint, legs: &mut VecDeque<Leg>) {
    let portals: Vec<_> = sides.iter().map(|&side| mesh.edge(side)).collect();
    for (&side, point) in sides.iter().zip(funnel::crossings(start.position, &portals, end.position)) {
        let side = mesh.side(side);
        if side.beyond != mesh.area_at(start).flag() {
            let border = mesh.on_surface(side.polygon, point.xz());
            legs.push_back(Leg::Walk(start, border));
            start = NavPoint { polygon: mesh.side(side.twin).polygon, ..border };
        }
    }
    legs.push_back(Leg::Walk(start, end));
}
