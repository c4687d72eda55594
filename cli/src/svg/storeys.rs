//! Sorts a navmesh's polygons into storeys, so that no picture has one floor drawn over another.
//!
//! A storey is not a height, since one hillside can span many of those. It is how many floors lie underneath.

use greenroom_world::glam::{IVec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;

/// A floor is under another if it is at least this much lower. Metres.
const LEAST_HEIGHT: f32 = 1.0;
/// Two polygons that touch are one floor if their middles differ in height by no more than this. Metres.
const SAME_FLOOR: f32 = 0.3;

pub struct Storeys<'a> {
    polygons: Vec<&'a [Vec3]>,
    /// Each polygon's storey, counted from 0.
    pub of_polygon: Vec<usize>,
    /// The polygons whose bounds reach into each cell of a grid.
    by_cell: HashMap<IVec2, Vec<usize>>,
    cell_size: f32,
}

fn middle(corners: &[Vec3]) -> Vec3 {
    corners.iter().sum::<Vec3>() / corners.len() as f32
}

fn bounds<'a>(corners: impl Iterator<Item = &'a Vec3>) -> [Vec3; 2] {
    corners.fold([Vec3::MAX, Vec3::MIN], |[min, max], corner| [min.min(*corner), max.max(*corner)])
}

impl<'a> Storeys<'a> {
    pub fn new(polygons: Vec<&'a [Vec3]>) -> Self {
        let [min, max] = bounds(polygons.iter().copied().flatten());
        let cell_size = ((max - min).xz().max_element() / (polygons.len() as f32).sqrt()).max(0.1);
        let mut storeys = Self { of_polygon: Vec::new(), by_cell: HashMap::new(), cell_size, polygons };
        for number in 0..storeys.polygons.len() {
            let [low, high] = bounds(storeys.polygons[number].iter()).map(|corner| storeys.cell(corner));
            for cell in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| IVec2::new(x, z))) {
                storeys.by_cell.entry(cell).or_default().push(number);
            }
        }
        storeys.of_polygon = storeys.polygons.iter().map(|corners| storeys.floors_under(corners)).collect();
        storeys.join_floors();
        storeys
    }

    pub fn count(&self) -> usize {
        self.of_polygon.iter().max().map_or(1, |top| top + 1)
    }

    /// The storey of the floor that is nearest in height to a point, if any is above or below it.
    pub fn at(&self, point: Vec3) -> Option<usize> {
        let nearest = self.floors_at(point).min_by(|a, b| (a.1 - point.y).abs().total_cmp(&(b.1 - point.y).abs()));
        nearest.map(|(number, _)| self.of_polygon[number])
    }

    fn cell(&self, point: Vec3) -> IVec2 {
        (point.xz() / self.cell_size).floor().as_ivec2()
    }

    /// Each polygon above or below a point, with about its height there.
    fn floors_at(&self, point: Vec3) -> impl Iterator<Item = (usize, f32)> {
        self.by_cell.get(&self.cell(point)).into_iter().flatten().filter_map(move |&number| {
            let corners = self.polygons[number];
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let is_inside = edges.clone().all(|(a, b)| (b - a).xz().perp_dot((point - a).xz()) >= -1e-3);
            let weight = |corner: &Vec3| 1.0 / (corner.xz().distance_squared(point.xz()) + 1e-6);
            let height =
                || corners.iter().map(|it| it.y * weight(it)).sum::<f32>() / corners.iter().map(weight).sum::<f32>();
            is_inside.then(|| (number, height()))
        })
    }

    /// The most floors that lie under any of a few places in a polygon.
    fn floors_under(&self, corners: &[Vec3]) -> usize {
        let centre = middle(corners);
        let count_under = |point: Vec3| {
            // A polygon can't be under itself, nor under one that it only touches.
            let is_other =
                |(number, _): &(usize, f32)| !self.polygons[*number].iter().any(|corner| corners.contains(corner));
            let mut heights: Vec<f32> = self.floors_at(point).filter(is_other).map(|(_, height)| height).collect();
            heights.retain(|height| *height < point.y - LEAST_HEIGHT);
            heights.sort_by(f32::total_cmp);
            heights.dedup_by(|higher, lower| *higher - *lower < LEAST_HEIGHT);
            heights.len()
        };
        corners.iter().map(|corner| centre.lerp(*corner, 0.7)).chain([centre]).map(count_under).max().unwrap_or(0)
    }

    /// Puts the parts of a floor that have only a wall or a stairwell under them on the storey of the rest.
    fn join_floors(&mut self) {
        let key = |corner: &Vec3| corner.to_array().map(f32::to_bits);
        let mut by_corner: HashMap<[u32; 3], Vec<usize>> = HashMap::new();
        for (number, corners) in self.polygons.iter().enumerate() {
            for corner in *corners {
                by_corner.entry(key(corner)).or_default().push(number);
            }
        }
        let mut open: Vec<usize> = (0..self.polygons.len()).filter(|&number| self.of_polygon[number] > 0).collect();
        while let Some(number) = open.pop() {
            let height = middle(self.polygons[number]).y;
            for &other in self.polygons[number].iter().flat_map(|corner| &by_corner[&key(corner)]) {
                let [low, high] = bounds(self.polygons[other].iter()).map(|corner| corner.y);
                let is_same_floor = (low - height).abs().max((high - height).abs()) <= SAME_FLOOR;
                if is_same_floor && self.of_polygon[other] < self.of_polygon[number] {
                    self.of_polygon[other] = self.of_polygon[number];
                    open.push(other);
                }
            }
        }
    }
}
