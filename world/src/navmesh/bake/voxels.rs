//! Triangles into columns of solid spans.
//!
//! rerecast 0.5 has this step, but when a face ends exactly on a cell's border, its clipper goes
//! on with the previous cell's corners. That raises ridges where the level has none.

use glam::Vec3;
use rerecast::{AreaType, Heightfield, Span};

/// No heights at all.
const EMPTY: (f32, f32) = (f32::MAX, f32::MIN);

/// A triangle cut by the two sides of a row has at most five corners. The rest is for rounding.
#[derive(Clone, Copy, Default)]
struct Piece {
    corners: [Vec3; 7],
    len: usize,
}

impl Piece {
    fn push(&mut self, corner: Vec3) {
        if let Some(free) = self.corners.get_mut(self.len) {
            (*free, self.len) = (corner, self.len + 1);
        }
    }

    fn range(&self, axis: usize) -> (f32, f32) {
        let values = self.corners[..self.len].iter().map(|corner| corner[axis]);
        values.fold(EMPTY, widen)
    }

    /// Cuts off and returns the part up to z = `limit`. Corners on the cut go to both parts.
    fn cut(&mut self, limit: f32) -> Self {
        let (whole, mut below) = (std::mem::take(self), Self::default());
        let corners = &whole.corners[..whole.len];
        let Some(&(mut from)) = corners.last() else { return below };
        for &to in corners {
            let (before, after) = (from.z - limit, to.z - limit);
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
        let (low, high) = self.range(2);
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
    fn columns(&self, count: u16, mut visit: impl FnMut(u16, (f32, f32))) {
        let (low, high) = self.range(0);
        if high < 0.0 || low >= f32::from(count) || (high == 0.0 && low < 0.0) {
            return;
        }
        // A face that ends exactly on a border doesn't reach into the next column.
        let last = high as u16 - u16::from(high > low && f32::from(high as u16) == high);
        let mut left = if low < 0.0 { self.heights(0.0).1 } else { EMPTY };
        for at in low as u16..=last.min(count - 1) {
            let (corners, right) = self.heights(f32::from(at) + 1.0);
            visit(at, [left, right].into_iter().fold(corners, |a, b| (a.0.min(b.0), a.1.max(b.1))));
            left = right;
        }
    }

    /// The heights of the corners in the column that ends at `border`, and of the edges where they cross it.
    fn heights(&self, border: f32) -> ((f32, f32), (f32, f32)) {
        let (mut corners, mut crossings, mut from) = (EMPTY, EMPTY, self.corners[self.len - 1]);
        for &to in &self.corners[..self.len] {
            let (before, after) = (from.x - border, to.x - border);
            if before * after < 0.0 {
                crossings = widen(crossings, from.y + (to.y - from.y) * (before / (before - after)));
            }
            if (-1.0..=0.0).contains(&after) {
                corners = widen(corners, to.y);
            }
            from = to;
        }
        (corners, crossings)
    }
}

fn widen((low, high): (f32, f32), value: f32) -> (f32, f32) {
    (if value < low { value } else { low }, if value > high { value } else { high })
}

/// The corners are in cells. Where spans meet, the top one's area wins unless the other's top is within `climb` cells of it.
pub(super) fn add_triangle(field: &mut Heightfield, triangle: [Vec3; 3], area: AreaType, climb: u16) {
    let mut piece = Piece::default();
    triangle.into_iter().for_each(|corner| piece.push(corner));
    piece.rows(field.height, |z, row| {
        row.columns(field.width, |x, (bottom, top)| {
            let min = (bottom as u16).min(u16::MAX - 1);
            // Without SSE4, `ceil` is a call.
            let max = (top as u16).saturating_add((f32::from(top as u16) < top).into());
            let span = Span { min, max: max.max(min + 1), area, next: None };
            add_span(field, usize::from(z) * usize::from(field.width) + usize::from(x), span, climb);
        });
    });
}

/// A column is a list of spans from the bottom up, none touching another.
pub(super) fn add_span(field: &mut Heightfield, column: usize, mut span: Span, climb: u16) {
    let (spans, mut below, mut next) = (&mut field.allocated_spans, None, field.spans[column]);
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
        (span.min, span.max) = (span.min.min(other.min), span.max.max(other.max));
        spans.remove(key);
    }
    let key = Some(spans.insert(Span { next, ..span }));
    match below {
        Some(below) => spans[below].next = key,
        None => field.spans[column] = key,
    }
}
