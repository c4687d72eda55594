//! The estimates by which the exact search orders its nodes.

use super::bounds::GoalBounds;
use super::node::{IntervalNode, NodeKind, Root, length, start_of};
use super::options::PathOptions;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::point::NavPoint;
use crate::navmesh::tile::{Side, Tile};
use glam::DVec2;

/// The factor by which a near-shortest path may be longer than the shortest.
const NEAR_SHORTEST: f64 = 1.02;

/// Estimates the way to the nearest of some goals. By default it knows of none, and gives only the way so far.
#[derive(Debug, Default)]
pub(super) struct Estimator {
    /// The centre of a circle round the goals, as seen from above.
    centre: Option<DVec2>,
    /// That circle's radius, which is 0 for one goal.
    radius: f64,
    bounds: GoalBounds,
    /// The factor on the way that is left. Above 1, the search is quicker and less exact.
    weight: f64,
}

impl Estimator {
    /// Sets the goals, for a search that gets on links by their `near_end`.
    pub fn aim_at(&mut self, mesh: &NavMesh, goals: &[NavPoint], near_end: usize, options: &PathOptions) {
        let [min, max] =
            goals.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], it| [min.min(it.flat()), max.max(it.flat())]);
        let centre = min.midpoint(max);
        self.centre = Some(centre);
        self.radius = goals.iter().map(|goal| length(goal.flat() - centre)).fold(0.0, f64::max);
        self.weight = if options.near_shortest && near_end == 0 { NEAR_SHORTEST } else { 1.0 };
        self.bounds.aim_at(mesh, goals, (centre, self.radius), near_end);
    }

    /// A lower bound on the length of any path to a goal through the node, times the weight beyond its root.
    #[inline]
    pub fn estimate(&self, mesh: &NavMesh, tile: &Tile, node: &IntervalNode, root: &Root) -> f64 {
        let goal = self.centre.map(|centre| centre - root.at);
        if node.kind == NodeKind::Cone {
            return root.cost + self.through_cone(mesh, tile, node, root, goal);
        }
        let straight = goal.map_or(0.0, |goal| (length(goal) - self.radius).max(0.0));
        match node.kind {
            NodeKind::Goal => root.cost + straight,
            NodeKind::Fan if self.bounds.is_useful() => {
                let tile = if root.tile == tile.id { tile } else { mesh.tile(root.tile) };
                let bound = |side: &Side| self.bounds.distance_from(mesh, tile, side);
                root.cost + self.weight * straight.max(tile.sides.get(root.side as usize).map_or(0.0, bound))
            }
            _ => root.cost + self.weight * straight,
        }
    }

    /// The way from a cone's root, through its part of its side, to a `goal` that is given from that root.
    #[inline]
    fn through_cone(&self, mesh: &NavMesh, tile: &Tile, node: &IntervalNode, root: &Root, goal: Option<DVec2>) -> f64 {
        let entry = tile.side(node.side);
        let after = tile.side(entry.next);
        let left_end = start_of(entry) - root.at;
        let right_end = start_of(after) - root.at;
        let along = right_end - left_end;
        // `max` and `min` turn the NaN of a ray along the edge into that end of it.
        let meet = |ray: DVec2| left_end.perp_dot(ray) / ray.perp_dot(along);
        let left_share = meet(node.left).max(0.0);
        let right_share = meet(node.right).min(1.0);
        let left = left_end + along * left_share;
        let right = left_end + along * right_share;
        let to_side = || {
            let share = (-left.dot(along) / along.length_squared()).max(0.0).min(right_share - left_share);
            length(left + along * share)
        };
        let Some(mut goal) = goal else { return to_side() };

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
        if self.radius > 0.0 {
            rest = (rest - self.radius).max(to_side());
        }
        if self.bounds.is_useful() {
            // No point of the interval is nearer to the goal than an end of the edge, less the way to that end.
            let width = length(along);
            rest = rest.max(to_right - width * right_share + self.bounds.distance_from(mesh, tile, entry));
            rest = rest.max(to_left - width * (1.0 - left_share) + self.bounds.distance_from(mesh, tile, after));
        }
        self.weight * rest
    }
}
