//! Keeping bodies from overlapping when several are put down near each other.

use crate::navmesh::NavMesh;
use glam::{IVec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

/// The side of a cell of the index. Metres.
const CELL: f32 = 4.0;
/// How far from the wanted place the search goes, in body widths.
const RINGS: i32 = 12;
/// Bodies whose feet are further apart in height than this are on different storeys. Metres.
const STOREY: f32 = 1.5;

/// The places that are taken, each with the radius of the one who stands there.
#[derive(Debug, Default)]
pub struct Occupancy {
    cells: BTreeMap<[i32; 2], Vec<(Vec3, f32)>>,
}

impl Occupancy {
    /// Notes that someone stands here.
    pub fn occupy(&mut self, place: Vec3, radius: f32) {
        for cell in cells_under(place, radius) {
            self.cells.entry(cell).or_default().push((place, radius));
        }
    }

    /// Undoes [`occupy`](Self::occupy).
    pub fn vacate(&mut self, place: Vec3, radius: f32) {
        for cell in cells_under(place, radius) {
            let taken = self.cells.entry(cell).or_default();
            if let Some(at) = taken.iter().position(|it| *it == (place, radius)) {
                taken.swap_remove(at);
            }
        }
    }

    /// Takes the nearest free place that is a straight walk from `wanted`, or `wanted` itself if there is none.
    pub fn occupy_near(&mut self, mesh: &NavMesh, wanted: Vec3, radius: f32) -> Vec3 {
        let place = self.free_place(mesh, wanted, radius).unwrap_or(wanted);
        self.occupy(place, radius);
        place
    }

    /// Searches square rings of growing size round `wanted`.
    fn free_place(&self, mesh: &NavMesh, wanted: Vec3, radius: f32) -> Option<Vec3> {
        if self.is_free(wanted, radius) {
            return Some(wanted);
        }
        let start = mesh.project(wanted, 0.01, STOREY)?;
        let step = 2.0 * radius + 0.01;
        (1..=RINGS).find_map(|ring| {
            let square = (-ring..=ring).flat_map(|x| (-ring..=ring).map(move |z| IVec2::new(x, z)));
            square
                .filter(|offset| offset.abs().max_element() == ring)
                .map(|offset| mesh.walk(start, wanted + (offset.as_vec2() * step).extend(0.0).xzy()).position())
                .filter(|place| self.is_free(*place, radius))
                .min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)))
        })
    }

    fn is_free(&self, place: Vec3, radius: f32) -> bool {
        let mut near = cells_under(place, radius).filter_map(|cell| self.cells.get(&cell)).flatten();
        near.all(|(other, its_radius)| {
            (other.y - place.y).abs() > STOREY || other.xz().distance(place.xz()) >= radius + its_radius
        })
    }
}

/// The cells of the index that a body touches.
fn cells_under(place: Vec3, radius: f32) -> impl Iterator<Item = [i32; 2]> {
    // A giant counts only as far as the cells beside its own, which bounds the work.
    let reach = radius.min(CELL);
    let [low, high] = [-reach, reach].map(|side| ((place.xz() + side) / CELL).floor().as_ivec2());
    (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| [x, z]))
}
