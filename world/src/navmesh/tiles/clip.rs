//! Clipping a convex polygon to a box, so that neighbours on either side of a cut get the same corners.

use crate::buckets::Rect;
use crate::navmesh::assemble::Corner;
use crate::navmesh::tile::{NONE, SEAM};
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

/// A corner that isn't rounded until all four sides of the box have been dealt with.
#[derive(Clone, Copy)]
struct ExactCorner {
    at: DVec2,
    /// Its height, unless a cut has made it.
    height: Option<f32>,
    neighbour: u32,
    landmark_row: u32,
}

type Ring = SmallVec<[ExactCorner; 12]>;

/// The part of a polygon that is inside the box, or nothing if that has no area. Edges that a cut makes are seams, and
/// corners that it makes get their `height`.
pub(in crate::navmesh) fn clip(
    corners: impl Iterator<Item = Corner>,
    area: Rect,
    height: impl Fn(Vec2) -> f32,
) -> Vec<Corner> {
    let exact = |Corner { at, neighbour, landmark_row }| ExactCorner {
        at: at.xz().as_dvec2(),
        height: Some(at.y),
        neighbour,
        landmark_row,
    };
    let mut ring: Ring = corners.map(exact).collect();
    for axis in 0..2 {
        for (bound, inwards) in area.into_iter().zip([1.0, -1.0]) {
            let line = f64::from(bound[axis]);
            if ring.iter().any(|corner| (corner.at[axis] - line) * inwards < 0.0) {
                ring = clip_to_line(&ring, axis, line, inwards);
            }
        }
    }

    let mut clipped = Vec::with_capacity(ring.len());
    for (corner, next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        // Adding zero turns -0 into 0, so equal corners have equal bits.
        let at = corner.at.as_vec2() + 0.0;
        if at != next.at.as_vec2() {
            let at = Vec3::new(at.x, corner.height.unwrap_or_else(|| height(at)), at.y);
            clipped.push(Corner { at, neighbour: corner.neighbour, landmark_row: corner.landmark_row });
        }
    }
    let offset = |corner: &Corner| corner.at.xz().as_dvec2() - clipped[0].at.xz().as_dvec2();
    let twice_area: f64 = clipped.windows(2).map(|pair| offset(&pair[0]).perp_dot(offset(&pair[1]))).sum();
    if twice_area <= 0.0 {
        clipped.clear();
    }
    clipped
}

/// The part of a polygon on one side of the line where the coordinate along `axis` is `line`.
fn clip_to_line(ring: &Ring, axis: usize, line: f64, inwards: f64) -> Ring {
    let mut kept = Ring::new();
    for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let [before, after] = [from, to].map(|end| (end.at[axis] - line) * inwards);
        if before >= 0.0 {
            let neighbour = if before == 0.0 && after < 0.0 { SEAM } else { from.neighbour };
            kept.push(ExactCorner { neighbour, ..*from });
        }
        if before * after < 0.0 {
            // The sum is the same whichever way round the edge comes.
            let [low, high] = if from.at[axis] < to.at[axis] { [from.at, to.at] } else { [to.at, from.at] };
            let mut at = low + (high - low) * ((line - low[axis]) / (high[axis] - low[axis]));
            at[axis] = line;
            let neighbour = if before > 0.0 { SEAM } else { from.neighbour };
            kept.push(ExactCorner { at, height: None, neighbour, landmark_row: NONE });
        }
    }
    kept
}
