//! Cutting a region that winds over itself, as on spiral stairs. rerecast would give it the heights of one turn on
//! another.

use super::specks;
use rerecast::{CompactHeightfield, RegionId};
use std::collections::BTreeSet;

/// Cuts each region that lies over itself into parts. Each part is connected, and rises by less than an agent's height,
/// so it can't lie over itself.
pub(super) fn cut_winding_regions(open: &mut CompactHeightfield) -> Result<(), &'static str> {
    let mut winding = BTreeSet::new();
    for cell in open.cells.iter().filter(|cell| cell.count() > 1) {
        let spans = &open.spans[cell.index_range()];
        let repeated =
            spans.iter().enumerate().filter(|(at, span)| spans[..*at].iter().any(|it| it.region == span.region));
        winding.extend(repeated.map(|(_, span)| span.region.bits()));
    }
    winding.retain(|region| (1..RegionId::BORDER_REGION.bits()).contains(region));
    if winding.is_empty() {
        return Ok(());
    }

    let rise = open.walkable_height.max(1);
    for (x, z) in (0..open.height).flat_map(|z| (0..open.width).map(move |x| (x, z))).collect::<Vec<_>>() {
        for first in open.cell_at(x, z).index_range() {
            let old = open.spans[first].region;
            let band = open.spans[first].y / rise;
            if !winding.contains(&old.bits()) {
                continue;
            }
            let id = open.max_region.bits() + 1;
            if id >= RegionId::BORDER_REGION.bits() {
                return Err("it has too many regions");
            }
            open.max_region = id.into();
            open.spans[first].region = open.max_region;
            let mut reached = vec![(i32::from(x), i32::from(z), first)];
            while let Some((x, z, span)) = reached.pop() {
                for direction in 0..4 {
                    let Some(layer) = open.spans[span].con(direction) else { continue };
                    let next @ (.., other) = open.con_indices(x, z, direction, layer);
                    if open.spans[other].region == old && open.spans[other].y / rise == band {
                        open.spans[other].region = open.max_region;
                        reached.push(next);
                    }
                }
            }
        }
    }
    specks::merge(open);
    Ok(())
}
