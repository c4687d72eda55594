//! Short moves and looks along the surface, which stay right on edges and corners.

use crate::navmesh::mesh::{NavMesh, NavPoint, nearest_on};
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

impl NavMesh {
    /// Moves from `from` by the offset to `to`, as seen from above, and glides along any wall in the way.
    ///
    /// `areas` is a set of [`Area::flag`](crate::Area::flag)s. Other areas count as walls, except the one that
    /// `from` is in, so whoever stands on forbidden ground can leave it.
    pub fn slide(&self, from: NavPoint, to: impl Into<Vec3>, areas: u16) -> NavPoint {
        self.slide_flat(from, to.into().xz(), areas)
    }

    /// As [`slide`](Self::slide), to a point on the ground plane.
    pub(super) fn slide_flat(&self, from: NavPoint, to: Vec2, areas: u16) -> NavPoint {
        let line = to - from.position.xz();
        if !line.is_finite() || !self.has_polygon_of(from) {
            return from;
        }
        if self.covers(from.polygon, to) {
            return self.on_surface(from.polygon, to);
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
        let start = from.position.xz();
        let mut polygon = from.polygon;
        let areas = areas | self.flag_of(from.polygon);
        for _ in 0..MAX_VISITS {
            let mut exit = range;
            let mut beyond = None;
            let mut least = range;
            for edge in self.edges(polygon) {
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
                        beyond = edge.neighbour;
                        least = rank;
                    }
                }
            }
            match beyond.filter(|&beyond| self.flag_of(beyond) & areas != 0) {
                Some(beyond) => polygon = beyond,
                None => return exit.max(0.0),
            }
        }
        range
    }

    /// Whether the mesh has a polygon with the place's number, so that looking it up won't panic.
    pub(super) fn has_polygon_of(&self, point: NavPoint) -> bool {
        (point.polygon as usize) < self.polygons.len()
    }

    /// Whether a place lies exactly on this mesh, in the polygon that it names.
    pub(super) fn holds(&self, point: NavPoint) -> bool {
        let flat = point.position.xz();
        self.has_polygon_of(point) && self.covers(point.polygon, flat) && self.on_surface(point.polygon, flat) == point
    }

    fn flag_of(&self, polygon: u32) -> u16 {
        self.polygons[polygon as usize].area.flag()
    }

    /// Whether a polygon contains a point, as seen from above.
    fn covers(&self, polygon: u32, point: Vec2) -> bool {
        let corners = self.corners(polygon);
        let mut from = corners[corners.len() - 1].xz();
        let mut is_inside = true;
        for to in corners {
            is_inside &= (to.xz() - from).perp_dot(point - from) >= 0.0;
            from = to.xz();
        }
        is_inside
    }

    /// The nearest place to `to` in the polygons that can be entered within `width` of the line to it, and
    /// within the circle that has that line as its diameter.
    ///
    /// A ray has to choose one edge where it meets a corner, and rounding can make that a wall. This tries them all.
    fn nearest_reachable(&self, from: NavPoint, to: Vec2, width: f32, areas: u16) -> NavPoint {
        let start = from.position.xz();
        let areas = areas | self.flag_of(from.polygon);
        let centre = start.midpoint(to);
        let radius = start.distance(to) / 2.0 + slide_tolerance(to);
        let heading = (to - start).normalize_or_zero();
        let mut queue = [from.polygon; MAX_VISITS];
        let mut len = 1;
        let mut next = 0;
        let mut best = (from.polygon, start);
        let mut least = start.distance_squared(to);
        while next < len {
            let polygon = queue[next];
            next += 1;
            if self.covers(polygon, to) {
                return self.on_surface(polygon, to);
            }
            for edge in self.edges(polygon) {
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
                    best = (polygon, near);
                    least = near.distance_squared(to);
                }
                if let Some(beyond) = edge.neighbour
                    && len < MAX_VISITS
                    && self.flag_of(beyond) & areas != 0
                    && !queue[..len].contains(&beyond)
                {
                    queue[len] = beyond;
                    len += 1;
                }
            }
        }
        self.on_surface(best.0, best.1)
    }
}
