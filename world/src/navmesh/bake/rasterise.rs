//! Rasterising triangles into columns of solid spans.
//!
//! rerecast 0.5 has this step, but when a face ends exactly on a cell's border, its clipper goes
//! on with the previous cell's corners. That raises ridges where the level has none.

use super::tiling::TileGrid;
use glam::Vec3;
use rerecast::{AreaType, Heightfield, Span};

/// A height this near the border between two voxels is on it, in a grid that snaps heights. Voxels.
const SNAP: f32 = 0.01;

/// The lowest and highest of some values.
#[derive(Clone, Copy)]
struct Extent {
    low: f32,
    high: f32,
}

impl Extent {
    /// The extent of no values at all.
    const EMPTY: Self = Self { low: f32::MAX, high: f32::MIN };

    fn including(self, value: f32) -> Self {
        Self {
            low: if value < self.low { value } else { self.low },
            high: if value > self.high { value } else { self.high },
        }
    }

    fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

/// A convex part of a triangle. One that is cut by the two sides of a row has at most five corners, and the rest of the
/// room is for rounding.
#[derive(Clone, Copy, Default)]
struct Piece {
    corners: [Vec3; 7],
    len: usize,
}

impl Piece {
    fn push(&mut self, corner: Vec3) {
        if let Some(free) = self.corners.get_mut(self.len) {
            *free = corner;
            self.len += 1;
        }
    }

    fn extent(&self, axis: usize) -> Extent {
        let values = self.corners[..self.len].iter().map(|corner| corner[axis]);
        values.fold(Extent::EMPTY, Extent::including)
    }

    /// Cuts off and returns the part up to z = `limit`. Corners on the cut go to both parts.
    fn cut(&mut self, limit: f32) -> Self {
        let whole = std::mem::take(self);
        let mut below = Self::default();
        let corners = &whole.corners[..whole.len];
        let Some(&(mut from)) = corners.last() else { return below };
        for &to in corners {
            let before = from.z - limit;
            let after = to.z - limit;
            if before * after < 0.0 {
                let crossing = from + (to - from) * (before / (before - after));
                below.push(crossing);
                self.push(crossing);
            }
            if after <= 0.0 {
                below.push(to);
            }
            if after >= 0.0 {
                self.push(to);
            }
            from = to;
        }
        below
    }

    /// Calls `visit` with the part in each of `count` rows of unit width along Z.
    fn rows(mut self, count: u16, mut visit: impl FnMut(u16, &Self)) {
        let Extent { low, high } = self.extent(2);
        if high < 0.0 || low >= f32::from(count) {
            return;
        }
        if low < 0.0 {
            self.cut(0.0);
        }
        for at in low as u16..=(high as u16).min(count - 1) {
            let part = self.cut(f32::from(at) + 1.0);
            if part.len >= 3 {
                visit(at, &part);
            }
        }
    }

    /// Calls `visit` with the lowest and highest point in each of `count` columns of unit width along X.
    /// Only heights are wanted here, and finding just those is far quicker than cutting.
    fn columns(&self, count: u16, mut visit: impl FnMut(u16, Extent)) {
        let Extent { low, high } = self.extent(0);
        if high < 0.0 || low >= f32::from(count) || (high == 0.0 && low < 0.0) {
            return;
        }
        // A face that ends exactly on a border doesn't reach into the next column.
        let last = high as u16 - u16::from(high > low && f32::from(high as u16) == high);
        let mut left = if low < 0.0 { self.heights(0.0).1 } else { Extent::EMPTY };
        for at in low as u16..=last.min(count - 1) {
            let (corners, right) = self.heights(f32::from(at) + 1.0);
            visit(at, corners.union(left).union(right));
            left = right;
        }
    }

    /// The heights of the corners in the column that ends at `border`, and of the edges where they cross it.
    fn heights(&self, border: f32) -> (Extent, Extent) {
        let mut corners = Extent::EMPTY;
        let mut crossings = Extent::EMPTY;
        let mut from = self.corners[self.len - 1];
        for &to in &self.corners[..self.len] {
            let before = from.x - border;
            let after = to.x - border;
            if before * after < 0.0 {
                crossings = crossings.including(from.y + (to.y - from.y) * (before / (before - after)));
            }
            if (-1.0..=0.0).contains(&after) {
                corners = corners.including(to.y);
            }
            from = to;
        }
        (corners, crossings)
    }
}

/// Adds the spans of a triangle whose corners are in cells.
pub(super) fn add_triangle(field: &mut Heightfield, triangle: [Vec3; 3], area: AreaType, grid: &TileGrid) {
    // Levels are full of round heights, which lie on borders. Recast gives a floor there the whole voxel above it, which
    // costs headroom, and the least error in a height makes a step a voxel higher or lower.
    let margin = if grid.snaps_heights { SNAP } else { 0.0 };
    let least_thickness = u16::from(!grid.snaps_heights);
    let mut piece = Piece::default();
    for corner in triangle {
        piece.push(corner);
    }
    piece.rows(field.height, |z, row| {
        row.columns(field.width, |x, heights| {
            let bottom = heights.low + margin;
            let top = heights.high - margin;
            let min = (bottom as u16).min(u16::MAX - 1);
            // This rounds up by hand, because without SSE4 `ceil` is a function call.
            let max = (top as u16).saturating_add((f32::from(top as u16) < top).into());
            let span = Span { min, max: max.max(min + least_thickness), area, next: None };
            add_span(field, usize::from(z) * usize::from(field.width) + usize::from(x), span, grid.climb);
        });
    });
}

/// Adds a span to a column, which is a list of spans from the bottom up, none touching another.
///
/// Spans that touch are merged. The top one's area wins, unless the other's top is within `climb` cells of it.
pub(super) fn add_span(field: &mut Heightfield, column: usize, mut span: Span, climb: u16) {
    let spans = &mut field.allocated_spans;
    let mut below = None;
    let mut next = field.spans[column];
    while let Some(key) = next.filter(|&key| spans[key].min <= span.max) {
        let other = spans[key].clone();
        next = other.next;
        if other.max < span.min {
            below = Some(key);
            continue;
        }
        if span.max.abs_diff(other.max) <= climb {
            span.area = AreaType(span.area.0.max(other.area.0));
        } else if other.max > span.max {
            span.area = other.area;
        }
        span.min = span.min.min(other.min);
        span.max = span.max.max(other.max);
        spans.remove(key);
    }
    let key = Some(spans.insert(Span { next, ..span }));
    match below {
        Some(below) => spans[below].next = key,
        None => field.spans[column] = key,
    }
}
