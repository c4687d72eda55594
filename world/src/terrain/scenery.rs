//! The fixed part of a terrain as it is now: the level, its cells and the chunks, without obstacles or doors.

use super::chunk::Chunk;
use super::layout::Layout;
use crate::buckets::{Rect, SpatialMap, grown};
use crate::cells::{Cell, CellGrid};
use crate::geometry::Geometry;
use crate::level::Level;
use crate::name::Name;
use crate::ray::Ray;
use glam::{Vec3, Vec3Swizzles};
use std::sync::Arc;

/// The width of a cell of the chunks' index. Metres.
const INDEX_CELL: f32 = 64.0;

#[derive(Clone, Debug)]
pub(super) struct Scenery {
    pub level: Level,
    /// The level's cells with the layout's changes.
    pub cells: Option<CellGrid>,
    chunks: SpatialMap<(Name, Chunk)>,
    pub unloaded: SpatialMap<Arc<(Name, Chunk)>>,
    /// The box round the level and all loaded chunks.
    pub bounds: [Vec3; 2],
}

/// The box on the ground plane round a line.
#[inline]
pub(super) fn rect_round(from: Vec3, to: Vec3) -> Rect {
    [from.xz().min(to.xz()), from.xz().max(to.xz())]
}

impl Scenery {
    pub fn new(level: Level) -> Self {
        Self {
            cells: level.cells().cloned(),
            chunks: SpatialMap::new(INDEX_CELL),
            unloaded: SpatialMap::new(2.0 * INDEX_CELL),
            bounds: level.bounds(),
            level,
        }
    }

    /// Follows a change from one layout to another that has the same level.
    pub fn update(&mut self, old: &Layout, new: &Layout) {
        if let Some((cells, first)) = self.cells.as_mut().zip(self.level.cells()) {
            for (&place, _, cell) in old.cells.differences(&new.cells) {
                // A layout holds no cell that is outside the grid.
                let _ = cells.set(place, cell.copied().unwrap_or_else(|| first.get(place)));
            }
        }
        for (name, old, new) in old.unloaded_chunks.differences(&new.unloaded_chunks) {
            if let Some(old) = old.filter(|chunk| chunk.check().is_ok()) {
                self.unloaded.remove(old.rim(), &Arc::new((name.clone(), old.clone())));
            }
            if let Some(new) = new.filter(|chunk| chunk.check().is_ok()) {
                self.unloaded.insert(new.rim(), Arc::new((name.clone(), new.clone())));
            }
        }

        let changes = old.chunks.differences(&new.chunks);
        for &(name, old, new) in &changes {
            if let Some(old) = old.filter(|chunk| chunk.check().is_ok()) {
                self.chunks.remove(old.extent(), &(name.clone(), old.clone()));
            }
            if let Some(new) = new.filter(|chunk| chunk.check().is_ok()) {
                self.chunks.insert(new.extent(), (name.clone(), new.clone()));
            }
        }
        if !changes.is_empty() {
            let level = Some(self.level.bounds()).filter(|[min, max]| min != max);
            let all = new.chunks.values().map(Chunk::bounds).filter(|[min, max]| (max - min).is_finite()).chain(level);
            self.bounds = all.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]).unwrap_or(self.level.bounds());
        }
    }

    /// The chunks that reach into an area, in order of name.
    pub fn chunks_in(&self, area: Rect) -> Vec<&(Name, Chunk)> {
        let mut chunks: Vec<_> = self.chunks.within(area).collect();
        chunks.sort_unstable_by_key(|(name, _)| name);
        chunks
    }

    #[inline]
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let is_level_clear = match &self.cells {
            Some(cells) => cells.is_clear(from, to),
            None => self.level.is_clear(from, to),
        };
        is_level_clear
            && (self.chunks.is_empty() || self.chunks.within(rect_round(from, to)).all(|(_, it)| it.is_clear(from, to)))
    }

    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        let in_level = match &self.cells {
            Some(cells) => cells.cast(ray, range),
            None => self.level.cast(ray, range),
        };
        if self.chunks.is_empty() {
            return in_level;
        }
        let end = ray.origin + ray.direction.normalize_or_zero() * in_level.unwrap_or(range).min(1e7);
        let in_chunks = self.chunks.within(rect_round(ray.origin, end)).filter_map(|(_, chunk)| chunk.cast(ray, range));
        in_chunks.chain(in_level).reduce(f32::min)
    }

    /// Whether someone whose feet are here is inside a solid.
    pub fn encloses(&self, feet: Vec3) -> bool {
        let in_chunk = |(_, chunk): &(Name, Chunk)| chunk.level.encloses(chunk.placement().to_local(feet));
        self.cells.as_ref().is_some_and(|cells| cells.get(cells.cell_at(feet)) == Cell::Wall)
            || self.level.encloses(feet)
            || self.chunks.within([feet.xz(); 2]).any(in_chunk)
    }

    /// Whether a chunk, loaded or not, or a cell has ground within `reach` metres of a point.
    pub fn has_added_ground_near(&self, point: Vec3, reach: f32) -> bool {
        let in_chunk =
            |(_, chunk): &(Name, Chunk)| chunk.level.navmesh().contains(chunk.placement().to_local(point), reach);
        self.cells.as_ref().is_some_and(|cells| has_cell_near(cells, point, reach))
            || self.chunks.within(grown([point.xz(); 2], reach)).any(in_chunk)
            || self.unloaded.within([point.xz(); 2]).any(|entry| in_chunk(entry))
    }

    /// All triangles, for drawing. The layout must be the one that it has followed.
    pub fn geometry(&self, layout: &Layout) -> Geometry {
        let mut all = match &self.cells {
            Some(cells) if !layout.cells.is_empty() => cells.geometry(self.level.name()),
            _ => self.level.geometry().clone(),
        };
        for chunk in layout.chunks.values() {
            for (corners, material) in chunk.level.geometry().faces() {
                all = all.material(material).triangle(corners.map(|corner| chunk.to_world(corner)));
            }
        }
        all
    }
}

/// Whether the middle of a cell that can be walked on is within `reach` metres of a point, or the point is over one.
fn has_cell_near(cells: &CellGrid, point: Vec3, reach: f32) -> bool {
    let [low, high] = [-reach, reach].map(|offset| cells.cell_at(point + offset));
    let under = cells.cell_at(point);
    let is_near = |place: [i32; 3]| {
        let offset = cells.centre(place) - point;
        let is_over = place[..2] == [under.x, under.y];
        cells.get(place).is_walkable() && (if is_over { offset.y.abs() } else { offset.length() }) <= reach
    };
    (low.floor..=high.floor).any(|floor| (low.y..=high.y).any(|y| (low.x..=high.x).any(|x| is_near([x, y, floor]))))
}
