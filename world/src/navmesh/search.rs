//! A* over polygons.

use super::funnel::{self, Portal, crossing};
use super::mesh::{NavMesh, NavPoint};
use super::path::{Path, PathStatus};
use glam::{Vec3, Vec3Swizzles};
use std::{cmp::Reverse, collections::BinaryHeap};

/// Finds paths. It holds only working memory, so keep one for each thread and reuse it.
#[derive(Debug, Default)]
pub struct PathFinder {
    nodes: Vec<Node>,
    /// Nodes of any other search count as unvisited, which saves clearing them.
    search: u64,
    /// Estimated total length and polygon. Positive floats order as their bits do.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    portals: Vec<Portal>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    search: u64,
    closed: bool,
    cost: f32,
    entry: Vec3,
    entered_by: Portal,
}

impl PathFinder {
    /// A path between two places, or as near to `to` as can be reached.
    pub fn find(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint) -> Path {
        let end = self.explore(mesh, from, to);
        self.portals.clear();
        let mut polygon = end.polygon;
        while polygon != from.polygon {
            let portal = self.nodes[polygon as usize].entered_by;
            self.portals.push(portal);
            polygon = portal.leaves;
        }
        self.portals.reverse();
        let status = if mesh.connects(from, to) { PathStatus::Complete } else { PathStatus::Partial };
        funnel::pull_tight(mesh, from, &self.portals, end, status)
    }

    /// Searches until `to` is found, and returns the nearest place to it that was reached.
    fn explore(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint) -> NavPoint {
        self.search += 1;
        self.nodes.resize(mesh.polygons.len(), Node::default());
        self.nodes[from.polygon as usize] = Node { search: self.search, entry: from.position, ..Node::default() };
        self.open.clear();
        self.open.push(Reverse((0, from.polygon)));
        let (mut nearest, reachable) = (from, mesh.connects(from, to));

        while let Some(Reverse((_, polygon))) = self.open.pop() {
            if polygon == to.polygon {
                return to;
            }
            let node = self.nodes[polygon as usize];
            if std::mem::replace(&mut self.nodes[polygon as usize].closed, true) {
                continue;
            }
            if !reachable {
                let candidate = mesh.clamp_into(polygon, to.position.xz());
                if candidate.position.distance(to.position) < nearest.position.distance(to.position) {
                    nearest = candidate;
                }
            }
            for edge in mesh.edges(polygon) {
                let Some(neighbour) = edge.neighbour else { continue };
                let portal = Portal { right: edge.from, left: edge.to, leaves: polygon };
                // The midpoint of a long edge would send paths the long way round small polygons.
                let entry = crossing(portal, node.entry, to.position);
                let cost = node.cost + node.entry.distance(entry);
                let known = &mut self.nodes[neighbour as usize];
                let estimate = cost + entry.distance(to.position);
                if known.search != self.search
                    || (!known.closed && estimate < known.cost + known.entry.distance(to.position))
                {
                    *known = Node { search: self.search, closed: false, cost, entry, entered_by: portal };
                    self.open.push(Reverse((estimate.to_bits(), neighbour)));
                }
            }
        }
        nearest
    }
}
