//! Which zone owns which ground.

use crate::error::{Result, ZoneError};
use greenroom_agents::internal::zones::MAX_ZONES;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::{Chunk, MAX_COORDINATE};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::Xxh3;

/// An NPC leaves when it is this much nearer to another zone than to its own, so that one on the line doesn't go to and fro. Metres.
const MARGIN: f32 = 1.0;
/// The most rectangles that a map has, once those which make up a larger one have been joined.
const MAX_AREAS: usize = 16_384;

/// The ground that each zone owns, as rectangles in x and z at any height. All zones of a world need the same map.
#[derive(Clone, Debug)]
#[must_use]
pub struct ZoneMap {
    areas: Vec<(u32, Rect)>,
    mirror_range: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Rect {
    min: Vec2,
    max: Vec2,
}

/// The part of a map that one zone needs.
#[derive(Debug)]
pub(crate) struct Borders {
    own: Vec<Rect>,
    neighbours: BTreeMap<u32, Vec<Rect>>,
    pub mirror_range: f32,
    /// How many zones the world has.
    pub zones: u32,
    /// A hash of the whole map.
    pub fingerprint: u64,
}

impl Default for ZoneMap {
    fn default() -> Self {
        Self::new()
    }
}

impl ZoneMap {
    /// A map with no zones.
    pub fn new() -> Self {
        Self { areas: Vec::new(), mirror_range: 40.0 }
    }

    /// Gives a zone the rectangle between two opposite corners, each as x and z. Zones count from 1.
    pub fn area(mut self, zone: u32, corner: impl Into<Vec2>, opposite: impl Into<Vec2>) -> Self {
        let (a, b) = (corner.into(), opposite.into());
        // `min` and `max` would pass over a NaN, which the check has to see.
        let rect = Rect { min: Vec2::select(a.cmplt(b), a, b), max: Vec2::select(a.cmplt(b), b, a) };
        self.areas.push((zone, rect));
        self
    }

    /// Gives a zone the ground of a chunk, where that is placed.
    pub fn chunk(self, zone: u32, chunk: &Chunk) -> Self {
        let [min, max] = chunk.area();
        self.area(zone, min, max)
    }

    /// How far across a border bodies can be seen. Zones that are this near to each other are neighbours. Metres, from 2 to 10,000, and
    /// 40 by default.
    pub fn mirror_range(self, mirror_range: f32) -> Self {
        Self { mirror_range, ..self }
    }

    /// The zone that owns a place, which is the nearest if it lies in none. Of two that are equally near, it is the lower.
    pub fn zone_at(&self, place: impl Into<Vec3>) -> Option<u32> {
        let place = place.into().xz();
        let distances = self.areas.iter().map(|(zone, rect)| (rect.distance_squared(place).to_bits(), *zone));
        distances.min().map(|(_, zone)| zone)
    }

    /// The same map with as few rectangles as joining rows and columns gives, once it has been checked.
    pub(crate) fn checked(mut self) -> Result<Self> {
        let invalid = |cause: String| Err(ZoneError::Invalid(format!("the zone map is wrong: {cause}")));
        if !(2.0..=1e4).contains(&self.mirror_range) {
            return invalid(format!("`mirror_range` is {}, and must be from 2 to 10000", self.mirror_range));
        }
        for (zone, Rect { min, max }) in &self.areas {
            let is_in_range = |corner: Vec2| corner.abs().cmple(Vec2::splat(MAX_COORDINATE)).all();
            if !(is_in_range(*min) && is_in_range(*max) && min.cmplt(*max).all()) {
                return invalid(format!(
                    "the area of zone {zone} from {min} to {max} is empty, or lies over {MAX_COORDINATE} m out"
                ));
            }
            if !(1..=MAX_ZONES).contains(zone) {
                return invalid(format!("there is a zone {zone}, but zones count from 1 to {MAX_ZONES}"));
            }
        }
        self.join_along(0);
        self.join_along(1);
        if self.areas.len() > MAX_AREAS {
            return invalid(format!("it has over {MAX_AREAS} rectangles that can't be joined"));
        }
        if let Some(missing) = (1..=self.zones()).find(|zone| self.areas_of(*zone).next().is_none()) {
            return invalid(format!("zone {missing} has no area, though zone {} has", self.zones()));
        }
        for (index, (zone, rect)) in self.areas.iter().enumerate() {
            if let Some((other, _)) = self.areas[..index].iter().find(|(other, it)| other != zone && it.overlaps(*rect))
            {
                return invalid(format!(
                    "zones {other} and {zone} overlap, in the area from {} to {}",
                    rect.min, rect.max
                ));
            }
        }
        Ok(self)
    }

    pub(crate) fn borders(&self, zone: u32) -> Result<Borders> {
        let own: Vec<Rect> = self.areas_of(zone).collect();
        if own.is_empty() {
            return Err(ZoneError::Invalid(format!("there is no zone {zone}: the map has {}, from 1", self.zones())));
        }
        let is_near = |rect: &Rect| own.iter().any(|own| own.gap(*rect) <= self.mirror_range);
        let near = self.areas.iter().filter(|(other, rect)| *other != zone && is_near(rect));
        let neighbours = near.map(|&(other, _)| (other, self.areas_of(other).collect())).collect();

        let mut hasher = Xxh3::new();
        for (zone, Rect { min, max }) in &self.areas {
            hasher.update(&zone.to_le_bytes());
            hasher.update([min.x, min.y, max.x, max.y].map(f32::to_le_bytes).as_flattened());
        }
        Ok(Borders {
            own,
            neighbours,
            mirror_range: self.mirror_range,
            zones: self.zones(),
            fingerprint: hasher.digest(),
        })
    }

    fn zones(&self) -> u32 {
        self.areas.iter().map(|(zone, _)| *zone).max().unwrap_or(0)
    }

    fn areas_of(&self, zone: u32) -> impl Iterator<Item = Rect> {
        self.areas.iter().filter(move |(owner, _)| *owner == zone).map(|(_, rect)| *rect)
    }

    /// Joins the rectangles of a zone that follow each other along an axis, so that a zone of many chunks is quick to test against.
    fn join_along(&mut self, axis: usize) {
        let across = |rect: &Rect| [rect.min[1 - axis], rect.max[1 - axis]].map(f32::to_bits);
        self.areas.sort_by(|(a_zone, a), (b_zone, b)| {
            (a_zone, across(a)).cmp(&(b_zone, across(b))).then(a.min[axis].total_cmp(&b.min[axis]))
        });
        self.areas.dedup_by(|(zone, next), (last_zone, last)| {
            let follows = zone == last_zone && across(next) == across(last) && next.min[axis] <= last.max[axis];
            if follows {
                last.max = last.max.max(next.max);
            }
            follows
        });
    }
}

impl Borders {
    pub fn neighbours(&self) -> impl Iterator<Item = u32> {
        self.neighbours.keys().copied()
    }

    /// The neighbour that an NPC at this place should go to, if any.
    #[inline]
    pub fn beyond(&self, place: Vec3) -> Option<u32> {
        let own = distance(&self.own, place);
        if own <= MARGIN {
            return None;
        }
        self.nearest_neighbour(place).filter(|zone| distance(&self.neighbours[zone], place) + MARGIN < own)
    }

    /// Which of the neighbours and this zone, whose number is `own`, is nearest to a place. Of two that are equally near, it is the lower.
    pub fn zone_at(&self, place: Vec3, own: u32) -> u32 {
        let others = self.neighbours.iter().map(|(zone, areas)| (distance(areas, place).to_bits(), *zone));
        others.fold((distance(&self.own, place).to_bits(), own), Ord::min).1
    }

    pub fn nearest_neighbour(&self, place: Vec3) -> Option<u32> {
        self.neighbours.iter().min_by_key(|(_, areas)| distance(areas, place).to_bits()).map(|(zone, _)| *zone)
    }

    /// Tells whether a place is within some distance of a neighbour's ground.
    pub fn is_within(&self, neighbour: u32, reach: f32) -> impl Fn(Vec3) -> bool {
        let areas = &self.neighbours[&neighbour];
        move |place| areas.iter().any(|rect| rect.distance_squared(place.xz()) <= reach * reach)
    }
}

#[inline]
fn distance(areas: &[Rect], place: Vec3) -> f32 {
    areas.iter().map(|rect| rect.distance_squared(place.xz())).fold(f32::INFINITY, f32::min).sqrt()
}

impl Rect {
    #[inline]
    fn distance_squared(self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length_squared()
    }

    fn gap(self, other: Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max(Vec2::ZERO).length()
    }

    /// Chunks that meet may overlap by a rounding error.
    fn overlaps(self, other: Self) -> bool {
        (self.max.min(other.max) - self.min.max(other.min)).min_element() > 0.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use greenroom_world::glam::vec3;

    /// Two zones of 50 by 100 squares of 10 m, and a third that lies beyond the second.
    fn squares() -> ZoneMap {
        let mut map = ZoneMap::new().area(3, [1000.0, 0.0], [2000.0, 1000.0]);
        for (x, z) in (0..100).flat_map(|x| (0..100).map(move |z| (x, z))) {
            let corner = Vec2::new(x as f32, z as f32) * 10.0;
            map = map.area(1 + x / 50, corner + 10.0, corner);
        }
        map
    }

    #[test]
    fn squares_are_joined_and_only_near_zones_are_neighbours() {
        let map = squares().checked().unwrap();
        assert_eq!(map.areas.len(), 3);
        assert_eq!(
            [1, 2, 3].map(|zone| map.borders(zone).unwrap().neighbours().collect::<Vec<_>>()),
            [vec![2], vec![1, 3], vec![2]]
        );
    }

    #[test]
    fn an_npc_on_the_line_stays_where_it_is() {
        let map = squares().checked().unwrap();
        let [west, east] = [1, 2].map(|zone| map.borders(zone).unwrap());
        assert_eq!([499.5, 500.5, 501.5].map(|x| west.beyond(vec3(x, 9.0, 5.0))), [None, None, Some(2)]);
        assert_eq!([498.5, 499.5, 500.5].map(|x| east.beyond(vec3(x, 9.0, 5.0))), [Some(1), None, None]);
        assert_eq!([400.0, 600.0].map(|x| west.beyond(vec3(x, 0.0, -50.0))), [None, Some(2)]);
        assert_eq!([500.0, 501.0, 9000.0].map(|x| map.zone_at([x, 0.0, 5.0])), [Some(1), Some(2), Some(3)]);
    }

    #[test]
    fn a_wrong_map_is_refused_with_its_cause() {
        let square = || ZoneMap::new().area(1, [0.0, 0.0], [10.0, 10.0]);
        for (map, cause) in [
            (square().area(2, [9.0, 0.0], [20.0, 10.0]), "zones 1 and 2 overlap"),
            (square().area(3, [10.0, 0.0], [20.0, 10.0]), "zone 2 has no area"),
            (square().area(0, [10.0, 0.0], [20.0, 10.0]), "count from 1"),
            (square().area(2, [f32::NAN, 0.0], [20.0, 10.0]), "NaN"),
            (square().area(2, [10.0, 0.0], [10.0, 10.0]), "is empty"),
            (square().mirror_range(-1.0), "`mirror_range`"),
        ] {
            let error = map.checked().unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
