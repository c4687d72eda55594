//! Short moves and looks along the surface, which stay right on edges and corners.

use crate::navmesh::mesh::NavMesh;
use crate::navmesh::planar::nearest_on;
use crate::navmesh::point::NavPoint;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The longest move made in one piece, and so the widest thing that a slide can slip round. Metres.
const PIECE: f32 = 0.5;
/// Longer slides are cut into this many longer pieces.
const MAX_PIECES: f32 = 4096.0;
/// The most polygons that one piece or one look visits.
const MAX_VISITS: usize = 64;
/// Places farther apart in height than this are on different storeys. Metres.
pub(super) const STOREY: f32 = 1.6;

/// A distance that rounding can't amount to near `point`. Metres.
pub(super) fn slide_tolerance(point: Vec2) -> f32 {
    0.002 + point.abs().max_element() * 4.0 * f32::EPSILON
}

/// A wall that a look along the surface has met.
pub(super) struct Wall {
    /// How far along the look it is. Metres.
    pub distance: f32,
    /// The unit vector that points straight into it.
    pub towards: Vec2,
}

impl NavMesh {
    /// Moves from `from` by the offset to `to`, as seen from above, and glides along any wall in the way.
    ///
    /// `areas` is a set of [`Area::flag`](crate::Area::flag)s. Other areas count as walls, except the one that
    /// `from` is in, so whoever stands on forbidden ground can leave it.
    pub fn slide(&self, from: NavPoint, to: impl Into<Vec3>, areas: u16) -> NavPoint {
        self.locate(from).map_or(from, |(_, from)| self.slide_flat(from, to.into().xz(), areas))
    }

    /// As [`slide`](Self::slide), to a point on the ground plane.
    pub(super) fn slide_flat(&self, from: NavPoint, to: Vec2, areas: u16) -> NavPoint {
        let line = to - from.position.xz();
        let Some(tile) = self.tile_of(from).filter(|_| line.is_finite()) else { return from };
        if tile.covers(from.polygon, to) {
            return tile.on_surface(from.polygon, to);
        }
        let pieces = (line.length() / PIECE).ceil().clamp(1.0, MAX_PIECES);
        // `lost` is the movement that walls have taken so far, which later pieces don't make up for.
        let mut at = from;
        let mut lost = Vec2::ZERO;
        for left in (0..pieces as u32).rev() {
            let target = to - line * (left as f32 / pieces) - lost;
            at = self.nearest_reachable(at, target, f32::INFINITY, areas);
            lost += target - at.position.xz();
        }
        at
    }

    /// Whether one can walk straight from one place to the other. Grazing a wall doesn't count.
    pub fn is_straight_walk(&self, from: NavPoint, to: NavPoint) -> bool {
        let is_there =
            |place: NavPoint| place.position.distance(to.position) < 0.05 + slide_tolerance(to.position.xz());
        is_there(self.walk(from, to.position))
            || self
                .locate(from)
                .is_some_and(|(_, from)| self.is_open(from, to.position, f32::MAX.sqrt() / 2.0, u16::MAX))
    }

    /// Whether the first `range` metres of the line to `target` are free. Grazing a wall doesn't count.
    pub(super) fn is_open(&self, from: NavPoint, target: Vec3, range: f32, areas: u16) -> bool {
        let line = (target - from.position).xz();
        let end = from.position.xz() + line.clamp_length_max(range);
        let slack = 5.0 * slide_tolerance(target.xz());
        let reached = self.nearest_reachable(from, end, slack, areas).position;
        reached.xz().distance_squared(end) <= slack * slack
            && (line.length_squared() > range * range || (reached.y - target.y).abs() < STOREY)
    }

    /// How far it is to a wall along the unit vector `heading`, up to `range`.
    pub(super) fn clearance(&self, from: NavPoint, heading: Vec2, range: f32, areas: u16) -> f32 {
        self.wall_along(from, heading, range, areas).map_or(range, |wall| wall.distance)
    }

    /// The room between the walls to the left and the right of the unit vector `heading`, up to `range` on each side.
    pub(super) fn width_across(&self, at: NavPoint, heading: Vec2, range: f32, areas: u16) -> f32 {
        self.clearance(at, heading.perp(), range, areas) + self.clearance(at, -heading.perp(), range, areas)
    }

    /// The first wall along the unit vector `heading`, if it is within `range` metres.
    pub(super) fn wall_along(&self, from: NavPoint, heading: Vec2, range: f32, areas: u16) -> Option<Wall> {
        let start = from.position.xz();
        let mut polygon = from.polygon;
        let mut tile = self.tile(from.tile);
        let areas = areas | tile.area(from.polygon).flag();
        for _ in 0..MAX_VISITS {
            let mut exit = range;
            let mut beyond = None;
            let mut least = range;
            for edge in tile.edges(polygon) {
                let along = (edge.to - edge.from).xz();
                let offset = edge.from.xz() - start;
                let outwards = heading.perp_dot(along);
                if outwards > 0.0 {
                    let distance = offset.perp_dot(along) / outwards;
                    let share = offset.perp_dot(heading) / outwards;
                    // Edges in one line are met at once, and the one that is crossed must win.
                    let rank = distance + (share - share.clamp(0.0, 1.0)).abs();
                    if rank < least {
                        exit = distance;
                        beyond = Some(edge.side);
                        least = rank;
                    }
                }
            }
            let side = beyond?;
            let Some(next) = self.neighbour(tile, side).filter(|_| tile.side(side).beyond & areas != 0) else {
                let edge = tile.edge(side);
                let towards = -(edge.to - edge.from).xz().perp().normalize_or_zero();
                return Some(Wall { distance: exit.max(0.0), towards });
            };
            (tile, polygon) = next;
        }
        None
    }

    /// Whether the mesh has a polygon with the place's number, so that looking it up won't panic.
    pub(super) fn has_polygon_of(&self, point: NavPoint) -> bool {
        self.tile_of(point).is_some()
    }

    /// Whether a place lies exactly on this mesh, in the polygon that it names.
    pub(super) fn holds(&self, point: NavPoint) -> bool {
        let flat = point.position.xz();
        self.tile_of(point)
            .is_some_and(|tile| tile.covers(point.polygon, flat) && tile.on_surface(point.polygon, flat) == point)
    }

    /// The nearest place to `to` in the polygons that can be entered within `width` of the line to it, and
    /// within the circle that has that line as its diameter.
    ///
    /// A ray has to choose one edge where it meets a corner, and rounding can make that a wall. This tries them all.
    fn nearest_reachable(&self, from: NavPoint, to: Vec2, width: f32, areas: u16) -> NavPoint {
        let start = from.position.xz();
        let tile = self.tile(from.tile);
        let areas = areas | tile.area(from.polygon).flag();
        let centre = start.midpoint(to);
        let radius = start.distance(to) / 2.0 + slide_tolerance(to);
        let heading = (to - start).normalize_or_zero();
        let mut queue = [(tile, from.polygon); MAX_VISITS];
        let mut len = 1;
        let mut next = 0;
        let mut best = (tile, from.polygon, start);
        let mut least = start.distance_squared(to);
        while next < len {
            let (tile, polygon) = queue[next];
            next += 1;
            if tile.covers(polygon, to) {
                return tile.on_surface(polygon, to);
            }
            for edge in tile.edges(polygon) {
                let a = edge.from.xz();
                let b = edge.to.xz();
                let sides = Vec2::new(heading.perp_dot(a - start), heading.perp_dot(b - start));
                if sides.min_element() > width || sides.max_element() < -width {
                    continue;
                }
                if nearest_on(a, b, centre).distance_squared(centre) > radius * radius {
                    continue;
                }
                let near = nearest_on(a, b, to);
                // Round a sharp corner, the nearest place can lie farther away than `to` itself.
                if near.distance_squared(to) < least && near.distance_squared(start) <= 4.0 * radius * radius {
                    best = (tile, polygon, near);
                    least = near.distance_squared(to);
                }
                if len < MAX_VISITS
                    && tile.side(edge.side).beyond & areas != 0
                    && let Some(beyond) = self.neighbour(tile, edge.side)
                    && !queue[..len].iter().any(|seen| seen.1 == beyond.1 && seen.0.id == beyond.0.id)
                {
                    queue[len] = beyond;
                    len += 1;
                }
            }
        }
        best.0.on_surface(best.1, best.2)
    }
}
