//! Makes neighbours of polygons that share only a part of an edge, by adding corners to both.

use super::mesh::Outline;
use glam::{I64Vec2, IVec2, Vec3};
use std::{collections::BTreeMap, ops::Range};

/// The most corners that an [`Outline`] may have.
pub(super) const MAX_CORNERS: usize = 250;

/// An edge with no neighbour yet, and its ends on a grid, where tests are exact.
pub(super) struct Seam<T> {
    pub polygon: u32,
    pub edge: usize,
    pub ends: [IVec2; 2],
    pub tag: T,
}

/// Where a seam lies on its line, whether it runs forwards along it, and its number.
type Stretch = (Range<i64>, bool, usize);

/// A part of an edge, counted in steps between the grid points on it.
struct Share {
    steps: Range<usize>,
    neighbour: u32,
    /// The corners to add where it starts and ends, if the edge has none there.
    added: [Option<Vec3>; 2],
}

/// `joins` is asked about each two seams that face each other, with the steps of each that overlap.
pub(super) fn stitch<T>(outlines: &mut [Outline], seams: &[Seam<T>], joins: impl Fn([(&T, Range<usize>); 2]) -> bool) {
    let mut lines: BTreeMap<[i64; 3], Vec<Stretch>> = BTreeMap::new();
    for (number, seam) in seams.iter().enumerate() {
        let [from, to] = seam.ends.map(|end| end.as_i64vec2());
        let forwards = from.to_array() < to.to_array();
        let step = unit_step(if forwards { to - from } else { from - to });
        let [from_at, to_at] = [from, to].map(|end| end.dot(step).div_euclid(step.length_squared()));
        let line = lines.entry([step.x, step.y, step.perp_dot(from)]).or_default();
        line.push((from_at.min(to_at)..from_at.max(to_at), forwards, number));
    }
    let mut shares: Vec<Vec<Share>> = seams.iter().map(|_| Vec::new()).collect();
    let mut corners: Vec<usize> = outlines.iter().map(|outline| outline.corners.len()).collect();
    for line in lines.values_mut() {
        line.sort_by_key(|(span, _, number)| (span.start, *number));
        for (at, first) in line.iter().enumerate() {
            for second in line[at + 1..].iter().take_while(|second| second.0.start < first.0.end) {
                let both = second.0.start..first.0.end.min(second.0.end);
                let sides = [(first, second), (second, first)].map(|((span, forwards, number), (.., other))| {
                    let steps = match forwards {
                        true => (both.start - span.start) as usize..(both.end - span.start) as usize,
                        false => (span.end - both.end) as usize..(span.end - both.start) as usize,
                    };
                    // A part ends short of this edge's end only where the other edge ends.
                    let Seam { polygon: neighbour, edge, .. } = seams[*other];
                    let ring = &outlines[neighbour as usize].corners;
                    let start = (steps.start > 0).then_some(ring[(edge + 1) % ring.len()]);
                    let end = (steps.end < (span.end - span.start) as usize).then_some(ring[edge]);
                    (*number, Share { steps, neighbour, added: [start, end] })
                });
                let new_corners = |taken: &[Share], share: &Share| {
                    let starts = share.added[0].is_some() && taken.iter().all(|old| old.steps.end != share.steps.start);
                    let ends = share.added[1].is_some() && taken.iter().all(|old| old.steps.start != share.steps.end);
                    usize::from(starts) + usize::from(ends)
                };
                let fits = |(number, share): &(usize, Share)| {
                    let (taken, polygon) = (&shares[*number], seams[*number].polygon as usize);
                    taken.iter().all(|old| old.steps.end <= share.steps.start || share.steps.end <= old.steps.start)
                        && corners[polygon] + new_corners(taken, share) <= MAX_CORNERS
                };
                let tags = sides.each_ref().map(|(number, share)| (&seams[*number].tag, share.steps.clone()));
                if first.1 != second.1 && sides.iter().all(fits) && joins(tags) {
                    for (number, share) in sides {
                        corners[seams[number].polygon as usize] += new_corners(&shares[number], &share);
                        shares[number].push(share);
                    }
                }
            }
        }
    }
    // Later edges first, so that the numbers of earlier ones hold.
    let mut edges: Vec<_> = seams.iter().zip(shares).collect();
    edges.sort_by_key(|(seam, _)| std::cmp::Reverse(seam.edge));
    edges.into_iter().for_each(|(seam, shares)| split(&mut outlines[seam.polygon as usize], seam.edge, shares));
}

fn split(outline: &mut Outline, edge: usize, mut shares: Vec<Share>) {
    shares.sort_by_key(|share| share.steps.start);
    let (mut at, mut reached) = (edge, 0);
    for Share { steps, neighbour, added: [start, end] } in shares {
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

/// The way from one grid point to the next along a direction.
fn unit_step(direction: I64Vec2) -> I64Vec2 {
    let [mut a, mut b] = direction.abs().to_array();
    while b != 0 {
        (a, b) = (b, a % b);
    }
    direction / a
}
