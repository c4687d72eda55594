//! Makes neighbours of polygons that share only a part of an edge, by adding corners to both.

use super::assemble::Outline;
use glam::{I64Vec2, IVec2, Vec3};
use std::{collections::BTreeMap, ops::Range};

/// The most corners that an [`Outline`] may have.
pub(super) const MAX_CORNERS: usize = 250;

/// An edge with no neighbour yet, and its ends on a grid, where tests are exact.
pub(super) struct OpenEdge<T> {
    pub polygon: u32,
    pub edge: usize,
    pub ends: [IVec2; 2],
    /// What the caller needs in order to decide whether two edges join.
    pub tag: T,
}

/// Where an open edge lies on its line.
struct Stretch {
    /// Its extent along the line, in steps between grid points.
    span: Range<i64>,
    /// Whether it runs forwards along the line.
    forwards: bool,
    /// Its index among the open edges.
    number: usize,
}

/// A part of an edge that is shared with one neighbour, counted in steps between the grid points on the edge.
struct SharedPart {
    steps: Range<usize>,
    neighbour: u32,
    /// The corners to add where it starts and ends, if the edge has none there.
    added: [Option<Vec3>; 2],
}

/// Makes neighbours of the open edges that overlap. `joins` is asked about each two that face each other, with the
/// steps of each that overlap.
pub(super) fn stitch<T>(
    outlines: &mut [Outline],
    open_edges: &[OpenEdge<T>],
    joins: impl Fn([(&T, Range<usize>); 2]) -> bool,
) {
    let mut lines = group_by_line(open_edges);
    let mut parts: Vec<Vec<SharedPart>> = open_edges.iter().map(|_| Vec::new()).collect();
    let mut corners: Vec<usize> = outlines.iter().map(|outline| outline.corners.len()).collect();
    for line in lines.values_mut() {
        line.sort_by_key(|stretch| (stretch.span.start, stretch.number));
        for (at, first) in line.iter().enumerate() {
            for second in line[at + 1..].iter().take_while(|second| second.span.start < first.span.end) {
                let both = second.span.start..first.span.end.min(second.span.end);
                let sides = [(first, second), (second, first)].map(|(Stretch { span, forwards, number }, other)| {
                    let steps = match forwards {
                        true => (both.start - span.start) as usize..(both.end - span.start) as usize,
                        false => (span.end - both.end) as usize..(span.end - both.start) as usize,
                    };
                    // A part ends short of this edge's end only where the other edge ends.
                    let OpenEdge { polygon: neighbour, edge, .. } = open_edges[other.number];
                    let ring = &outlines[neighbour as usize].corners;
                    let start = (steps.start > 0).then_some(ring[(edge + 1) % ring.len()]);
                    let end = (steps.end < (span.end - span.start) as usize).then_some(ring[edge]);
                    (*number, SharedPart { steps, neighbour, added: [start, end] })
                });
                let new_corners = |taken: &[SharedPart], part: &SharedPart| {
                    let starts = part.added[0].is_some() && taken.iter().all(|old| old.steps.end != part.steps.start);
                    let ends = part.added[1].is_some() && taken.iter().all(|old| old.steps.start != part.steps.end);
                    usize::from(starts) + usize::from(ends)
                };
                let fits = |(number, part): &(usize, SharedPart)| {
                    let taken = &parts[*number];
                    let polygon = open_edges[*number].polygon as usize;
                    taken.iter().all(|old| old.steps.end <= part.steps.start || part.steps.end <= old.steps.start)
                        && corners[polygon] + new_corners(taken, part) <= MAX_CORNERS
                };
                let tags = sides.each_ref().map(|(number, part)| (&open_edges[*number].tag, part.steps.clone()));
                if first.forwards != second.forwards && sides.iter().all(fits) && joins(tags) {
                    for (number, part) in sides {
                        corners[open_edges[number].polygon as usize] += new_corners(&parts[number], &part);
                        parts[number].push(part);
                    }
                }
            }
        }
    }
    // A polygon's later edges are split first, so that the numbers of its earlier ones hold.
    let mut edges: Vec<_> = open_edges.iter().zip(parts).collect();
    edges.sort_by_key(|(open_edge, _)| std::cmp::Reverse(open_edge.edge));
    for (open_edge, parts) in edges {
        split(&mut outlines[open_edge.polygon as usize], open_edge.edge, parts);
    }
}

/// Groups the edges that lie on one line. A line's key is its direction and its offset from the origin.
fn group_by_line<T>(open_edges: &[OpenEdge<T>]) -> BTreeMap<[i64; 3], Vec<Stretch>> {
    let mut lines: BTreeMap<[i64; 3], Vec<Stretch>> = BTreeMap::new();
    for (number, open_edge) in open_edges.iter().enumerate() {
        let [from, to] = open_edge.ends.map(|end| end.as_i64vec2());
        let forwards = from.to_array() < to.to_array();
        let step = unit_step(if forwards { to - from } else { from - to });
        let [from_at, to_at] = [from, to].map(|end| end.dot(step).div_euclid(step.length_squared()));
        let line = lines.entry([step.x, step.y, step.perp_dot(from)]).or_default();
        line.push(Stretch { span: from_at.min(to_at)..from_at.max(to_at), forwards, number });
    }
    lines
}

/// Splits one edge of an outline into its shared parts, and the walls between them.
fn split(outline: &mut Outline, edge: usize, mut parts: Vec<SharedPart>) {
    parts.sort_by_key(|part| part.steps.start);
    let mut at = edge;
    let mut reached = 0;
    for SharedPart { steps, neighbour, added: [start, end] } in parts {
        if let Some(corner) = start.filter(|_| steps.start > reached) {
            at += 1;
            outline.corners.insert(at, corner);
            outline.neighbours.insert(at, None);
        }
        outline.neighbours[at] = Some(neighbour);
        if let Some(corner) = end {
            at += 1;
            outline.corners.insert(at, corner);
            outline.neighbours.insert(at, None);
        }
        reached = steps.end;
    }
}

/// The way from one grid point to the next along a direction, which is the direction over its greatest common divisor.
fn unit_step(direction: I64Vec2) -> I64Vec2 {
    let [mut a, mut b] = direction.abs().to_array();
    while b != 0 {
        (a, b) = (b, a % b);
    }
    direction / a
}
