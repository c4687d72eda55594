//! Finding places on the mesh, and asking about them.

use super::area::Area;
use super::mesh::NavMesh;
use super::planar::{fan, flat_area};
use super::point::NavPoint;
use super::tile::Tile;
use crate::rng::Rng;
use glam::{Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

impl NavMesh {
    /// The nearest place on the mesh within `radius` metres of `point`.
    pub fn nearest(&self, point: impl Into<Vec3>, radius: f32) -> Option<NavPoint> {
        let point = point.into();
        // Nearly every point that is asked about is on the mesh, and then one cell of the index is enough.
        let within = |radius: f32| self.nearest_where(point, radius, |_, _| true);
        within(radius.min(0.01)).or_else(|| within(radius))
    }

    /// Drops or lifts `point` onto the mesh by up to `rise` metres, and moves it by up to `reach` metres as seen from
    /// above.
    pub fn project(&self, point: impl Into<Vec3>, reach: f32, rise: f32) -> Option<NavPoint> {
        let point = point.into();
        let cost =
            |place: &NavPoint| place.position.xz().distance(point.xz()) + 0.5 * (place.position.y - point.y).abs();
        self.nearest_where(point, 0.01_f32.min(reach).min(rise), |_, _| true).or_else(|| {
            let mut best: Option<NavPoint> = None;
            self.for_each_place_around(point, reach, rise, |place| {
                best = best.filter(|best| cost(best) <= cost(&place)).or(Some(place));
            });
            best
        })
    }

    /// Whether `point` is within `tolerance` metres of the mesh.
    pub fn contains(&self, point: impl Into<Vec3>, tolerance: f32) -> bool {
        self.nearest(point, tolerance).is_some()
    }

    /// The kind of ground at a place.
    #[inline]
    pub fn area_at(&self, place: NavPoint) -> Area {
        self.locate(place).map_or(Area::GROUND, |(tile, place)| tile.area(place.polygon))
    }

    /// Whether two places are joined on foot, over any area and through any door, but by no link. This takes no
    /// search.
    pub fn connects(&self, a: NavPoint, b: NavPoint) -> bool {
        let islands = &self.connectivity().islands_through_doors;
        let [a, b] = [a, b].map(|place| Some(islands[self.region_at(self.locate(place)?.1) as usize]));
        a.is_some() && a == b
    }

    /// A place drawn evenly from those within `radius` metres of `centre`, as seen from above, that can
    /// be walked to from it. Where hardly any of the circle can, it may be `centre` itself.
    pub fn random_point_near(&self, centre: NavPoint, radius: f32, rng: &mut Rng) -> NavPoint {
        const TRIES: usize = 64;
        let draw = |_| {
            let point = (centre.position + rng.heading() * (radius * rng.unit().sqrt())).xz();
            let rise = |place: &NavPoint| (place.position.y - centre.position.y).abs();
            let mut best: Option<NavPoint> = None;
            self.for_each_near([point; 2], |tile, polygon| {
                let place = tile.clamp_into(polygon, point);
                if place.position.xz() == point && self.connects(centre, place) {
                    best = best.filter(|best| rise(best) <= rise(&place)).or(Some(place));
                }
            });
            best
        };
        (0..TRIES).find_map(draw).unwrap_or(centre)
    }

    /// A place drawn evenly from the whole mesh. `None` when it has no ground.
    pub fn random_point(&self, rng: &mut Rng) -> Option<NavPoint> {
        let running_area = self.running_area();
        let last = running_area.len().checked_sub(1)?;
        let share = rng.unit() * self.area();
        let (tile, polygon, _) = running_area[running_area.partition_point(|&(.., area)| area <= share).min(last)];
        let tile = self.tile(tile);
        let corners = tile.corners(polygon);
        let triangles = fan(corners).map(|triangle| (triangle, flat_area(triangle)));
        let [a, b, c] = rng.weighted(triangles).unwrap_or([corners[0]; 3]);
        let reach = rng.unit().sqrt();
        let side = rng.unit();
        Some(tile.on_surface(polygon, a.lerp(b.lerp(c, side), reach).xz()))
    }

    /// The nearest place in each polygon that is within `reach` metres of `point` as seen from above, and `rise` metres
    /// of its height.
    pub(crate) fn places_around(&self, point: Vec3, reach: f32, rise: f32) -> Vec<NavPoint> {
        let mut places = Vec::new();
        self.for_each_place_around(point, reach, rise, |place| places.push(place));
        places
    }

    /// The number of a place's island. Places with the same island are joined on foot.
    pub(crate) fn island_of(&self, place: NavPoint) -> u32 {
        self.connectivity().islands_through_doors[self.region_at(place) as usize]
    }

    /// The area of each island, as seen from above. Square metres.
    pub(crate) fn island_areas(&self) -> BTreeMap<u32, f32> {
        let connectivity = self.connectivity();
        let mut areas = BTreeMap::new();
        for (tile, polygon) in self.all_polygons() {
            let island = connectivity.islands_through_doors[connectivity.regions.region_of(tile, polygon) as usize];
            *areas.entry(island).or_default() += tile.size_of(polygon);
        }
        areas
    }

    /// A place with its tile. One from another version of the mesh gives the nearest place on this one.
    #[inline]
    pub(super) fn locate(&self, place: NavPoint) -> Option<(&Tile, NavPoint)> {
        self.tile_of(place).map(|tile| (tile, place)).or_else(|| self.locate_afresh(place.position))
    }

    #[cold]
    fn locate_afresh(&self, point: Vec3) -> Option<(&Tile, NavPoint)> {
        let place = [2.0, 30.0, 1e7].into_iter().find_map(|radius| self.nearest(point, radius))?;
        Some((self.tile(place.tile), place))
    }

    /// The nearest place within `radius` metres of `point`, among the polygons for which `admits` holds.
    pub(super) fn nearest_where(
        &self,
        point: Vec3,
        radius: f32,
        admits: impl Fn(&Tile, u32) -> bool,
    ) -> Option<NavPoint> {
        let mut best = None;
        let mut limit = radius * radius;
        self.for_each_near([point.xz() - radius, point.xz() + radius], |tile, polygon| {
            if limit == 0.0 && best.is_some() {
                return;
            }
            let [min, max] = tile.polygons[polygon as usize].bounds;
            if point.distance_squared(point.max(min).min(max)) <= limit && admits(tile, polygon) {
                let candidate = tile.clamp_into(polygon, point.xz());
                let distance = candidate.position.distance_squared(point);
                if distance < limit || (best.is_none() && distance == limit) {
                    best = Some(candidate);
                    limit = distance;
                }
            }
        });
        best
    }

    fn for_each_place_around(&self, point: Vec3, reach: f32, rise: f32, mut visit: impl FnMut(NavPoint)) {
        self.for_each_near([point.xz() - reach, point.xz() + reach], |tile, polygon| {
            let place = tile.clamp_into(polygon, point.xz());
            if place.position.xz().distance(point.xz()) <= reach && (place.position.y - point.y).abs() <= rise {
                visit(place);
            }
        });
    }
}
