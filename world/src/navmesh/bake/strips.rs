//! A last resort for a tile whose regions can't be outlined, as when one touches itself at a corner.

use super::specks;
use rerecast::{CompactHeightfield, RegionId};
use std::collections::BTreeMap;

// These are rerecast's numbers for the directions -Z and -X.
const ROW_BEFORE: u8 = 3;
const CELL_BEFORE: u8 = 0;

/// What regions are cut into.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    /// Parts with one run in each row, which can have neither holes nor overlaps.
    Strips,
    /// Single runs. They make many polygons, but their borders are straight already, so simplifying can't spoil them.
    Rows,
}

/// Joined voxels of one region in one row.
struct Run {
    /// The x of its first voxel.
    first: i32,
    spans: Vec<usize>,
}

/// Replaces the regions with simpler ones, row by row.
pub(super) fn cut_regions(open: &mut CompactHeightfield, cut: Cut) -> Result<(), &'static str> {
    let regions: Vec<RegionId> = open.spans.iter().map(|span| span.region).collect();
    // rerecast numbers the borders from 1 to 4, so new regions start after those.
    let mut last_id = 4;
    // The runs of the row before that no run of this row has continued yet, by their new region.
    let mut above = BTreeMap::<u16, Run>::new();
    for z in 0..i32::from(open.height) {
        let mut row = BTreeMap::new();
        for run in runs(open, &regions, z) {
            let cells = || (run.first..).zip(run.spans.iter().copied());
            let continues = |id: &u16| {
                let Some(other) = above.get(id) else { return false };
                let over = |x: i32| other.spans.get(usize::try_from(x - other.first).ok()?).copied();
                cells().all(|(x, span)| over(x).is_none_or(|over| joined(open, [x, z], span, ROW_BEFORE) == Some(over)))
            };
            let touched = cells().filter_map(|(x, span)| joined(open, [x, z], span, ROW_BEFORE));
            let mut ids = touched
                .filter(|&span| regions[span] == regions[run.spans[0]])
                .map(|span| open.spans[span].region.bits());
            let id = ids.find(continues).filter(|_| cut == Cut::Strips).unwrap_or(last_id + 1);
            if id >= RegionId::BORDER_REGION.bits() {
                return Err("it has too many regions");
            }
            last_id = last_id.max(id);
            above.remove(&id);
            for &span in &run.spans {
                open.spans[span].region = id.into();
            }
            row.insert(id, run);
        }
        above = row;
    }
    open.max_region = last_id.into();
    specks::merge(open);
    Ok(())
}

/// The runs in row `z`.
fn runs(open: &CompactHeightfield, regions: &[RegionId], z: i32) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    let mut ending_at = BTreeMap::new();
    for x in 0..i32::from(open.width) {
        let is_floor =
            |&span: &usize| regions[span] != RegionId::NONE && !regions[span].contains(RegionId::BORDER_REGION);
        for span in open.cell_at(x as u16, z as u16).index_range().filter(is_floor) {
            let before = joined(open, [x, z], span, CELL_BEFORE).filter(|&before| regions[before] == regions[span]);
            let run = before.and_then(|before| ending_at.remove(&before)).unwrap_or_else(|| {
                runs.push(Run { first: x, spans: Vec::new() });
                runs.len() - 1
            });
            runs[run].spans.push(span);
            ending_at.insert(span, run);
        }
    }
    runs
}

/// The span that can be walked to from `span` in a direction.
fn joined(open: &CompactHeightfield, [x, z]: [i32; 2], span: usize, direction: u8) -> Option<usize> {
    Some(open.con_indices(x, z, direction, open.spans[span].con(direction)?).2)
}
