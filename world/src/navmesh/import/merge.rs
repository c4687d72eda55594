//! Joins neighbours whose union is convex. The surface stays exactly the same, and searches cross fewer edges.

use super::convex::{flat, sides, twice_area};
use crate::navmesh::assemble::Outline;
use crate::navmesh::stitch::MAX_CORNERS;
use glam::Vec3;

/// Merges polygons that are on one plane and all of one area, across the longest edges first. A polygon that was taken
/// into another is left with no corners.
pub(super) fn merge(outlines: &mut [Outline]) {
    let mut edges = Vec::new();
    for (outline, polygon) in outlines.iter().zip(0u32..) {
        let shared = sides(&outline.corners).zip(&outline.neighbours).filter(|(_, other)| **other > Some(polygon));
        edges.extend(shared.map(|(side, _)| (polygon, side)));
    }
    let length = |[from, to]: [Vec3; 2]| from.distance_squared(to);
    edges.sort_by(|a, b| length(b.1).total_cmp(&length(a.1)));
    let mut taken_into: Vec<u32> = (0..outlines.len() as u32).collect();
    for (mut polygon, side) in edges {
        while taken_into[polygon as usize] != polygon {
            polygon = taken_into[polygon as usize];
        }
        let Some((other, whole)) = union(outlines, polygon, side) else { continue };
        for &beyond in whole.neighbours.iter().flatten() {
            for neighbour in outlines[beyond as usize].neighbours.iter_mut().flatten() {
                if *neighbour == other {
                    *neighbour = polygon;
                }
            }
        }
        outlines[polygon as usize] = whole;
        outlines[other as usize].corners.clear();
        taken_into[other as usize] = polygon;
    }
}

/// The neighbour across one edge of a polygon and the union of the two, if that union is a valid polygon.
fn union(outlines: &[Outline], polygon: u32, [from, to]: [Vec3; 2]) -> Option<(u32, Outline)> {
    let first = &outlines[polygon as usize];
    let edge = sides(&first.corners).position(|side| side == [from, to])?;
    let other = first.neighbours[edge]?;
    let second = &outlines[other as usize];
    let back = sides(&second.corners).position(|side| side == [to, from])?;
    let rest = |outline: &Outline, edge: usize| {
        let count = outline.corners.len();
        (1..count).map(|step| (edge + step) % count).map(|at| (outline.corners[at], outline.neighbours[at])).collect()
    };
    let parts: [Vec<(Vec3, Option<u32>)>; 2] = [rest(first, edge), rest(second, back)];
    let (corners, neighbours): (Vec<_>, Vec<_>) = parts.into_iter().flatten().unzip();
    let bends_left = |at: usize| {
        let [a, b, c] = [corners.len() - 1, 0, 1].map(|step| flat(corners[(at + step) % corners.len()]));
        let turn = (b - a).perp_dot(c - b);
        turn > 0.0 || (turn == 0.0 && (b - a).dot(c - b) > 0.0)
    };
    let is_valid =
        corners.len() <= MAX_CORNERS && (0..corners.len()).all(bends_left) && !neighbours.contains(&Some(other));
    is_valid.then(|| (other, Outline { area: first.area, corners, neighbours, surface: Vec::new() }))
}

/// Drops the polygons that have no area, and numbers the rest anew.
pub(super) fn compact(outlines: &mut Vec<Outline>) {
    let mut next = 0u32..;
    let has_area = |outline: &Outline| twice_area(&outline.corners) > 0.0;
    let ids: Vec<Option<u32>> =
        outlines.iter().map(|outline| if has_area(outline) { next.next() } else { None }).collect();
    outlines.retain(has_area);
    for neighbour in outlines.iter_mut().flat_map(|outline| &mut outline.neighbours) {
        *neighbour = neighbour.and_then(|other| ids[other as usize]);
    }
}
