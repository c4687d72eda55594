//! Merging regions of a single voxel, which cutting regions can leave. rerecast gives them no outline, so each would be
//! a hole in the floor, and a few in a line would close narrow stairs.

use rerecast::{CompactHeightfield, RegionId};

/// rerecast's numbers for the four directions. Those along X come first, so that a region that is one row stays one.
const DIRECTIONS: [u8; 4] = [0, 2, 1, 3];

/// Gives each region of one voxel to a neighbour of the same area that doesn't lie above or below it.
pub(super) fn merge(open: &mut CompactHeightfield) {
    let is_floor = |region: RegionId| region != RegionId::NONE && !region.contains(RegionId::BORDER_REGION);
    for z in 0..open.height {
        for x in 0..open.width {
            let column = open.cell_at(x, z).index_range();
            for index in column.clone() {
                let span = &open.spans[index];
                let neighbours = DIRECTIONS.into_iter().filter_map(|direction| {
                    Some(open.con_indices(x.into(), z.into(), direction, span.con(direction)?).2)
                });
                if !is_floor(span.region) || neighbours.clone().any(|other| open.spans[other].region == span.region) {
                    continue;
                }
                let is_in_column = |region| open.spans[column.clone()].iter().any(|other| other.region == region);
                let chosen = neighbours
                    .filter(|&other| open.areas[other] == open.areas[index])
                    .map(|other| open.spans[other].region)
                    .find(|&region| is_floor(region) && !is_in_column(region));
                if let Some(region) = chosen {
                    open.spans[index].region = region;
                }
            }
        }
    }
}
