//! Finding places on the mesh.

use super::mesh::{Edge, NavMesh, NavPoint, fan, flat_area, nearest_on};
use crate::rng::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

impl NavMesh {
    /// The nearest place on the mesh within `radius` metres of `point`.
    pub fn nearest(&self, point: impl Into<Vec3>, radius: f32) -> Option<NavPoint> {
        let point = point.into();
        // Nearly every point that is asked about is on the mesh, and then one cell of the index is enough.
        self.nearest_where(point, radius.min(0.01), |_| true).or_else(|| self.nearest_where(point, radius, |_| true))
    }

    /// Drops or lifts `point` onto the mesh by up to `rise` metres, and moves it by up to `reach` metres as seen from
    /// above.
    pub fn project(&self, point: impl Into<Vec3>, reach: f32, rise: f32) -> Option<NavPoint> {
        let point = point.into();
        let gaps = |place: &NavPoint| (place.position.xz().distance(point.xz()), (place.position.y - point.y).abs());
        let cost = |place: &NavPoint| gaps(place).0 + 0.5 * gaps(place).1;
        self.nearest_where(point, 0.01_f32.min(reach).min(rise), |_| true)
            .or_else(|| self.places_around(point, reach, rise).min_by(|a, b| cost(a).total_cmp(&cost(b))))
    }

    /// The nearest place in each polygon that is within `reach` metres of `point` as seen from above, and `rise` metres
    /// of its height.
    pub(crate) fn places_around(&self, point: Vec3, reach: f32, rise: f32) -> impl Iterator<Item = NavPoint> {
        let near = self.index.within([point.xz() - reach, point.xz() + reach]);
        near.map(move |&polygon| self.clamp_into(polygon, point.xz())).filter(move |place| {
            place.position.xz().distance(point.xz()) <= reach && (place.position.y - point.y).abs() <= rise
        })
    }

    /// The number of a place's island. Places with the same island are joined on foot.
    pub(crate) fn island_of(&self, place: NavPoint) -> u32 {
        self.polygons[place.polygon as usize].island
    }

    /// The area of each island, as seen from above. Square metres.
    pub(crate) fn island_areas(&self) -> BTreeMap<u32, f32> {
        let mut areas = BTreeMap::new();
        for (polygon, corners) in self.polygons.iter().zip(self.polygons()) {
            *areas.entry(polygon.island).or_default() += fan(corners).map(flat_area).sum::<f32>();
        }
        areas
    }

    /// Whether `point` is within `tolerance` metres of the mesh.
    pub fn contains(&self, point: impl Into<Vec3>, tolerance: f32) -> bool {
        self.nearest(point, tolerance).is_some()
    }

    /// A place drawn evenly from those within `radius` metres of `centre`, as seen from above, that can
    /// be walked to from it. Where hardly any of the circle can, it may be `centre` itself.
    pub fn random_point_near(&self, centre: NavPoint, radius: f32, rng: &mut Rng) -> NavPoint {
        const TRIES: usize = 64;
        let draw = |_| {
            let point = (centre.position + rng.heading() * (radius * rng.unit().sqrt())).xz();
            let storeys = self.index.within([point; 2]).map(|&polygon| self.clamp_into(polygon, point));
            let rise = |place: &NavPoint| (place.position.y - centre.position.y).abs();
            let reachable = storeys.filter(|&place| place.position.xz() == point && self.connects(centre, place));
            reachable.min_by(|a, b| rise(a).total_cmp(&rise(b)))
        };
        (0..TRIES).find_map(draw).unwrap_or(centre)
    }

    /// The nearest place within `radius` metres of `point`, among the polygons for which `admits` holds.
    pub(super) fn nearest_where(&self, point: Vec3, radius: f32, admits: impl Fn(u32) -> bool) -> Option<NavPoint> {
        let mut best = None;
        let mut limit = radius * radius;
        for &polygon in self.index.within([point.xz() - radius, point.xz() + radius]) {
            let [min, max] = self.polygons[polygon as usize].bounds;
            if point.distance_squared(point.max(min).min(max)) <= limit && admits(polygon) {
                let candidate = self.clamp_into(polygon, point.xz());
                let distance = candidate.position.distance_squared(point);
                if distance < limit || (best.is_none() && distance == limit) {
                    best = Some(candidate);
                    limit = distance;
                }
                if limit == 0.0 && best.is_some() {
                    break;
                }
            }
        }
        best
    }

    /// A place drawn evenly from the whole mesh. `None` when all of it has been carved away.
    pub fn random_point(&self, rng: &mut Rng) -> Option<NavPoint> {
        let last = self.polygons.len().checked_sub(1)?;
        let share = rng.unit() * self.area();
        let polygon = self.running_area.partition_point(|&area| area <= share).min(last) as u32;
        let corners = self.corners(polygon);
        let triangles = fan(corners).map(|triangle| (triangle, flat_area(triangle)));
        let [a, b, c] = rng.weighted(triangles).unwrap_or([corners[0]; 3]);
        let reach = rng.unit().sqrt();
        let side = rng.unit();
        Some(self.on_surface(polygon, a.lerp(b.lerp(c, side), reach).xz()))
    }

    /// The place in `polygon` that is nearest to `point` when seen from above.
    pub(super) fn clamp_into(&self, polygon: u32, point: Vec2) -> NavPoint {
        let outside = |edge: &Edge| (edge.to - edge.from).xz().perp_dot(point - edge.from.xz()) < 0.0;
        let on_rim = self
            .edges(polygon)
            .filter(outside)
            .map(|edge| nearest_on(edge.from.xz(), edge.to.xz(), point))
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        self.on_surface(polygon, on_rim.unwrap_or(point))
    }

    /// The place on the surface of `polygon` that is above or below `point`.
    pub(super) fn on_surface(&self, polygon: u32, point: Vec2) -> NavPoint {
        /// Baking leaves a level floor uneven by less than this. Metres.
        const LEVEL: f32 = 1e-5;
        let mut height = self.corners(polygon)[0].y;
        let mut deepest = f32::NEG_INFINITY;
        let [low, high] = self.polygons[polygon as usize].bounds;
        let triangles = if high.y - low.y < LEVEL { &[] } else { self.surface(polygon) };
        for &[a, b, c] in triangles {
            let ab = (b - a).xz();
            let ac = (c - a).xz();
            let offset = point - a.xz();
            let u = offset.perp_dot(ac) / ab.perp_dot(ac);
            let v = ab.perp_dot(offset) / ab.perp_dot(ac);
            // Rounding can put a point just outside every triangle, so take the one that it is most inside.
            let depth = u.min(v).min(1.0 - u - v);
            if depth > deepest && (u + v).is_finite() {
                height = a.y + u * (b.y - a.y) + v * (c.y - a.y);
                deepest = depth;
                if depth >= 0.0 {
                    break;
                }
            }
        }
        NavPoint { position: Vec3::new(point.x, height, point.y), polygon }
    }
}
