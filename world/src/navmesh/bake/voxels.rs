//! Triangles into columns of solid spans.
//!
//! rerecast 0.5 has this step, but when a face ends exactly on a cell's border, its clipper goes
//! on with the previous cell's corners. That raises ridges where the level has none.

use glam::Vec3;
use rerecast::{AreaType, Heightfield, Span};

/// A triangle cut by the four sides of a cell has at most seven corners. The rest is for rounding.
#[derive(Clone, Copy, Default)]
struct Piece {
    corners: [Vec3; 10],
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
        values.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
    }

    /// Cuts off and returns the part up to `limit`. Corners on the cut go to both parts.
    fn cut(&mut self, axis: usize, limit: f32) -> Self {
        let (whole, mut below) = (std::mem::take(self), Self::default());
        let corners = &whole.corners[..whole.len];
        let Some(&(mut from)) = corners.last() else { return below };
        for &to in corners {
            let (before, after) = (from[axis] - limit, to[axis] - limit);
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

    /// Calls `visit` with the part in each of `count` slices of unit width along `axis`.
    fn slice(mut self, axis: usize, count: u16, mut visit: impl FnMut(u16, Self)) {
        let (low, high) = self.range(axis);
        if high < 0.0 || low >= f32::from(count) {
            return;
        }
        if low < 0.0 {
            self.cut(axis, 0.0);
        }
        for at in low as u16..=(high as u16).min(count - 1) {
            let part = self.cut(axis, f32::from(at) + 1.0);
            if part.len >= 3 {
                visit(at, part);
            }
        }
    }
}

/// The corners are in cells. Where spans meet, the top one's area wins unless the other's top is within `climb` cells of it.
pub(super) fn add_triangle(field: &mut Heightfield, triangle: [Vec3; 3], area: AreaType, climb: u16) {
    let mut piece = Piece::default();
    triangle.into_iter().for_each(|corner| piece.push(corner));
    piece.slice(2, field.height, |z, row| {
        row.slice(0, field.width, |x, part| {
            let (bottom, top) = part.range(1);
            let min = (bottom as u16).min(u16::MAX - 1);
            let span = Span { min, max: (top.ceil() as u16).max(min + 1), area, next: None };
            add_span(field, usize::from(z) * usize::from(field.width) + usize::from(x), span, climb);
        });
    });
}

/// A column is a list of spans from the bottom up, none touching another.
fn add_span(field: &mut Heightfield, column: usize, mut span: Span, climb: u16) {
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
