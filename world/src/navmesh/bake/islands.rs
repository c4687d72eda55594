//! Dropping the scraps of mesh on table tops and inside pillars.

use crate::navmesh::assemble::Outline;
use glam::Vec3;

/// Keeps the islands for which `is_wanted` holds. It is given an island's area, and a place on it.
pub(super) fn retain(outlines: &mut Vec<Outline>, is_wanted: impl Fn(f32, Vec3) -> bool) {
    let mut is_seen = vec![false; outlines.len()];
    let mut is_kept = vec![false; outlines.len()];
    for first in 0..outlines.len() {
        if std::mem::replace(&mut is_seen[first], true) {
            continue;
        }
        let mut island = vec![first];
        let mut next = 0;
        let mut area = 0.0;
        while let Some(&polygon) = island.get(next) {
            let Outline { corners, neighbours, .. } = &outlines[polygon];
            area +=
                corners.windows(2).map(|pair| (pair[1] - corners[0]).cross(pair[0] - corners[0]).y / 2.0).sum::<f32>();
            let neighbours = neighbours.iter().flatten().map(|&other| other as usize);
            island.extend(neighbours.filter(|&other| !std::mem::replace(&mut is_seen[other], true)));
            next += 1;
        }
        let corners = &outlines[first].corners;
        if is_wanted(area, corners.iter().sum::<Vec3>() / corners.len() as f32) {
            for polygon in island {
                is_kept[polygon] = true;
            }
        }
    }

    // The polygons that are kept get new numbers, which their neighbours must follow.
    let mut numbers = 0..;
    let numbers: Vec<Option<u32>> =
        is_kept.iter().map(|&is_kept| if is_kept { numbers.next() } else { None }).collect();
    let mut is_kept = is_kept.into_iter();
    outlines.retain(|_| is_kept.next() == Some(true));
    for neighbour in outlines.iter_mut().flat_map(|outline| &mut outline.neighbours) {
        *neighbour = neighbour.and_then(|old| numbers[old as usize]);
    }
}
