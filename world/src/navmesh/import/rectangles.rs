//! Covers a grid's open cells with rectangles, the large and square ones first.

use glam::IVec2;
use std::{cmp::Reverse, collections::BinaryHeap};

/// The longest side of a rectangle, in cells. With a corner at every cell along its rim, it then still has few enough
/// corners for an outline.
const MAX_SIDE: usize = 62;

/// Each rectangle's lowest and highest corner, in order of rows.
pub(super) fn cover(open: &[bool], width: usize) -> Vec<[IVec2; 2]> {
    // How many cells from each one to the right are open and not yet covered.
    let mut runs = vec![0u8; open.len()];
    for cell in (0..open.len()).rev().filter(|&cell| open[cell]) {
        let further = if (cell + 1).is_multiple_of(width) { 0 } else { runs[cell + 1] };
        runs[cell] = (further + 1).min(MAX_SIDE as u8);
    }
    let score = |cell| Some((best_from(&runs, width, cell)?.score, Reverse(cell)));
    let mut queue: BinaryHeap<(usize, Reverse<usize>)> = (0..open.len()).filter_map(score).collect();
    let mut rectangles = Vec::new();
    // Covering cells only lowers the scores of others, so a score that still holds is the highest.
    while let Some((promised, Reverse(cell))) = queue.pop() {
        let Some(Candidate { score, across, down }) = best_from(&runs, width, cell) else { continue };
        if score < promised {
            queue.push((score, Reverse(cell)));
            continue;
        }
        for start in (0..down).map(|row| cell + row * width) {
            runs[start..start + across].fill(0);
            for back in 1..=(start % width).min(MAX_SIDE) {
                runs[start - back] = runs[start - back].min(back as u8);
            }
        }
        let corner = IVec2::new((cell % width) as i32, (cell / width) as i32);
        rectangles.push([corner, corner + IVec2::new(across as i32, down as i32)]);
    }
    rectangles.sort_by_key(|[corner, _]| (corner.y, corner.x));
    rectangles
}

/// A rectangle that could be taken. Candidates are compared by their score first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// Its area times its shorter side, which favours squares.
    score: usize,
    across: usize,
    down: usize,
}

/// The best rectangle whose first cell this is.
fn best_from(runs: &[u8], width: usize, cell: usize) -> Option<Candidate> {
    let mut across = MAX_SIDE;
    let rows = runs[cell..].iter().step_by(width).take_while(|&&run| run > 0).zip(1..=MAX_SIDE);
    rows.map(|(&run, down)| {
        across = across.min(run.into());
        Candidate { score: across * down * across.min(down), across, down }
    })
    .max()
}
