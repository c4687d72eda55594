//! Filling the gaps and grooves between floor modules, which a foot would span.

use super::rasterise::add_span;
use rerecast::{Heightfield, Span};

/// Lays floor over each short run of cells that has floor at about one height on both sides. The run is a groove if
/// something solid lies at about that height all along it, and otherwise a gap.
///
/// A wall in the run stays a wall, because the top of a span decides whether it can be walked on. Returns whether
/// it has laid any.
pub(super) fn fill(field: &mut Heightfield, widest: [u16; 2], climb: u16) -> bool {
    let width = usize::from(field.width);
    let depth = usize::from(field.height);
    let mut fillings = Vec::new();
    let mut has_filled = false;
    // The field is swept along X and then along Z. The second sweep closes the place where two gaps cross.
    for stride in [1, width] {
        for z in 0..depth {
            for x in 0..width {
                let column = z * width + x;
                let ahead = if stride == 1 { width - 1 - x } else { depth - 1 - z };
                for floor in spans(field, column).filter(|span| span.area.is_walkable()) {
                    let beyond = (1..=ahead).map(|step| column + step * stride);
                    if let Some((run @ 1.., top)) = far_side(field, floor, beyond, widest, climb) {
                        let max = top.min(floor.max);
                        let span = Span { min: max.saturating_sub(1), max, area: floor.area, next: None };
                        fillings.extend((1..=run).map(|step| (column + step * stride, span.clone())));
                    }
                }
            }
        }
        has_filled |= !fillings.is_empty();
        for (column, span) in fillings.drain(..) {
            add_span(field, column, span, climb);
        }
    }
    has_filled
}

/// How many of the columns `beyond` a floor come before the next floor, and how high that one is.
#[inline]
fn far_side(
    field: &Heightfield,
    floor: &Span,
    beyond: impl Iterator<Item = usize>,
    [widest_gap, mut widest]: [u16; 2],
    climb: u16,
) -> Option<(usize, u16)> {
    for (run, column) in beyond.enumerate() {
        let mut is_gap = true;
        for span in spans(field, column).filter(|span| span.max.abs_diff(floor.max) <= climb) {
            if span.area.is_walkable() {
                return Some((run, span.max));
            }
            is_gap = false;
        }
        if is_gap {
            widest = widest_gap;
        }
        if run >= widest.into() {
            break;
        }
    }
    None
}

/// A column's spans, from the bottom up.
#[inline]
fn spans(field: &Heightfield, column: usize) -> impl Iterator<Item = &Span> {
    let first = field.spans[column].map(|key| &field.allocated_spans[key]);
    std::iter::successors(first, |span| span.next.map(|key| &field.allocated_spans[key]))
}
