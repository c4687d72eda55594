//! A* over the polygons' edges, for when areas differ in cost. It settles where a path goes from
//! one area to the next, and leaves the stretches in between to the exact search. It also finds the way round jams.

use super::funnel::{self, crossing};
use super::jam::Jam;
use super::marks::Marks;
use super::options::{LinkCosts, PathOptions};
use super::queue::Queue;
use super::status::SearchStatus;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::point::{NavPoint, PolygonId};
use crate::navmesh::tile::NONE;
use crate::navmesh::tile_id::TileId;
use glam::{Vec3, Vec3Swizzles};
use std::collections::VecDeque;

/// A part of a path.
#[derive(Clone, Copy, Debug)]
pub(super) enum Leg {
    /// A walk between two places in the same patch of one area.
    Walk(NavPoint, NavPoint),
    /// A straight walk to a point. The exact search knows nothing of jams, so a way round them is given in these.
    Straight(Vec3),
    /// The placed link with this number.
    Link(u32),
}

/// How the search came to a node.
#[derive(Clone, Copy, Debug)]
enum Via {
    Start,
    /// The side by which it left the last polygon.
    Side(TileId, u32),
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
    /// The sides and the links that the search has gone through.
    closed: Marks,
    goal: Vec3,
    goal_polygon: PolygonId,
    link_costs: LinkCosts,
    options: PathOptions,
    /// The cost of a metre of the cheapest area, which keeps the estimate a lower bound.
    least_cost: f32,
}

impl CorridorSearch {
    pub fn begin(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint, options: &PathOptions, costs: &LinkCosts) {
        self.goal = to.position;
        self.goal_polygon = to.polygon_id();
        self.link_costs.clone_from(costs);
        self.options = *options;
        self.least_cost = options.cheapest(mesh.area_flags).0;
        self.closed.restart(mesh, |tile| tile.sides.len());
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
                Via::Side(tile, side) => Some(self.closed.first_key(tile, mesh.tile(tile).sides.len()) + side),
                Via::Link(link) => Some(link),
            };
            if let Some(key) = key {
                if self.closed.get(key).is_some() {
                    continue;
                }
                self.closed.set(key, number);
            }
            self.expand(mesh, number);
        }
        SearchStatus::Paused
    }

    /// Queues every way on from a node: to the goal, across each side, and along each link.
    fn expand(&mut self, mesh: &NavMesh, parent: u32) {
        let CorridorNode { at: place, cost, via, .. } = self.nodes[parent as usize];
        let tile = mesh.tile(place.tile);
        let area = tile.area(place.polygon);
        let rate = self.options.cost_of(area.number().into());
        let cost_to = |search: &Self, point: Vec3| {
            let delay = Jam::cost_between(search.link_costs.jams(), place.position, point);
            cost + rate * place.position.xz().distance(point.xz()) + search.least_cost * delay
        };
        if place.polygon_id() == self.goal_polygon {
            let at = NavPoint { position: self.goal, ..place };
            self.push(CorridorNode { at, cost: cost_to(self, self.goal), parent, via: Via::Goal });
        }
        let first_key = self.closed.first_key(tile.id, tile.sides.len());
        for edge in tile.edges(place.polygon) {
            // The polygon's own area counts as allowed, so that one who starts in a forbidden patch can cross it.
            if tile.side(edge.side).beyond & (self.options.allowed() | area.flag()) != 0
                && self.closed.get(first_key + edge.side).is_none()
                && let Some((other, twin)) = mesh.twin(tile, edge.side)
                && !matches!(via, Via::Side(entry_tile, entry) if (entry_tile, entry) == (other.id, twin))
            {
                // The midpoint of a long edge would send paths the long way round small polygons.
                let position = crossing(edge, place.position, self.goal);
                let at = NavPoint { position, polygon: other.side(twin).polygon, tile: other.id };
                self.push(CorridorNode {
                    at,
                    cost: cost_to(self, position),
                    parent,
                    via: Via::Side(tile.id, edge.side),
                });
            }
        }
        for number in mesh.links.by_end[0].items(place.polygon_id()) {
            let link = &mesh.links.all()[number as usize];
            let extra = self.link_costs.of(&link.name);
            if link.is_allowed(1, self.options.allowed()) && extra < f32::INFINITY {
                let cost = cost_to(self, link.from.position) + self.least_cost * (link.cost as f32 + extra);
                self.push(CorridorNode { at: link.to, cost, parent, via: Via::Link(number) });
            }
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
        let add_walk = if self.link_costs.jams().is_empty() { split_by_area } else { split_at_turns };
        for node in chain.collect::<Vec<_>>().into_iter().rev() {
            match node.via {
                Via::Start => {}
                Via::Side(tile, side) => sides.push((tile, side)),
                Via::Link(number) => {
                    let link = &mesh.links.all()[number as usize];
                    add_walk(mesh, start, &std::mem::take(&mut sides), link.from, &mut legs);
                    legs.push_back(Leg::Link(number));
                    start = link.to;
                }
                Via::Goal => add_walk(mesh, start, &sides, node.at, &mut legs),
            }
        }
        legs
    }
}

/// Adds the walk from `start` through `sides` to `end`, as one straight leg for each turn.
fn split_at_turns(mesh: &NavMesh, start: NavPoint, sides: &[(TileId, u32)], end: NavPoint, legs: &mut VecDeque<Leg>) {
    let portals: Vec<_> = sides.iter().map(|&(tile, side)| mesh.tile(tile).edge(side)).collect();
    legs.extend(funnel::turns(start.position, &portals, end.position).into_iter().map(Leg::Straight));
}

/// Adds the walk from `start` through `sides` to `end`, as one leg for each area that it passes through.
fn split_by_area(
    mesh: &NavMesh,
    mut start: NavPoint,
    sides: &[(TileId, u32)],
    end: NavPoint,
    legs: &mut VecDeque<Leg>,
) {
    let portals: Vec<_> = sides.iter().map(|&(tile, side)| mesh.tile(tile).edge(side)).collect();
    for (&(tile, at), point) in sides.iter().zip(funnel::crossings(start.position, &portals, end.position)) {
        let tile = mesh.tile(tile);
        if tile.side(at).beyond != mesh.area_at(start).flag()
            && let Some((other, polygon)) = mesh.neighbour(tile, at)
        {
            let border = tile.on_surface(tile.side(at).polygon, point.xz());
            legs.push_back(Leg::Walk(start, border));
            start = NavPoint { polygon, tile: other.id, ..border };
        }
    }
    legs.push_back(Leg::Walk(start, end));
}
