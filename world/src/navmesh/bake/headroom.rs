//! Headroom on stairs that have more stairs above them, as a spiral has.
//!
//! A column of voxels at the edge of a tread has the floor of the higher tread and the ceiling of the lower one, so it
//! is a riser short of headroom, and rounding takes up to two voxels more. Near a spiral's pole, two columns side by
//! side span two such edges. If all of those counted as walls, the agent's radius would clear the stairs of floor.
//!
//! So the open space is built with less headroom than the agent needs, and the low places are removed in two steps:
//! ordinary low ceilings before the floor is eroded, and the edges of treads after it.

use super::tiling::TileGrid;
use rerecast::{AreaType, CompactHeightfield, CompactSpan};

/// How far from a column the treads before and after it are looked for. Treads overlap, so 1 is too little. Voxels.
const REACH: u16 = 2;
/// A floor that is lower by less than this may be the same floor, rounded the other way. Voxels.
const LOWEST_STEP: u16 = 2;

/// Erodes the floor by the agent's radius, and removes what has too little headroom.
///
/// `open` must have been built with the headroom in [`TileGrid::least_headroom`].
pub(super) fn erode(open: &mut CompactHeightfield, voxels: &TileGrid) {
    let mut too_low_edges = Vec::new();
    if voxels.least_headroom < voxels.headroom {
        for z in 0..open.height {
            for x in 0..open.width {
                for index in open.cell_at(x, z).index_range() {
                    let span = &open.spans[index];
                    let height = u16::from(span.height());
                    if height >= voxels.headroom.saturating_add(voxels.climb) {
                        continue;
                    }
                    if height < voxels.headroom && !is_at_tread_edge(open, [x, z], span) {
                        open.areas[index] = AreaType::NOT_WALKABLE;
                    } else if room_to_step_up(open, [x, z], span) < voxels.edge_headroom {
                        too_low_edges.push(index);
                    }
                }
            }
        }
    }
    open.walkable_height = voxels.headroom;
    open.erode_walkable_area(voxels.radius);
    for index in too_low_edges {
        open.areas[index] = AreaType::NOT_WALKABLE;
    }
}

fn ceiling(span: &CompactSpan) -> u16 {
    span.y.saturating_add(span.height().into())
}

/// Whether floor and ceiling both step up here: a lower floor nearby has no higher ceiling, and a floor that is no
/// lower has one.
fn is_at_tread_edge(open: &CompactHeightfield, [x, z]: [u16; 2], span: &CompactSpan) -> bool {
    let mut has_tread_before = false;
    let mut has_tread_after = false;
    for z in z.saturating_sub(REACH)..(z + REACH + 1).min(open.height) {
        for x in x.saturating_sub(REACH)..(x + REACH + 1).min(open.width) {
            for other in &open.spans[open.cell_at(x, z).index_range()] {
                if other.y.abs_diff(span.y) <= open.walkable_climb {
                    has_tread_before |= other.y + LOWEST_STEP <= span.y && ceiling(other) <= ceiling(span);
                    has_tread_after |= other.y >= span.y && ceiling(other) > ceiling(span);
                }
            }
        }
    }
    has_tread_before && has_tread_after
}

/// The room between a span's ceiling and the highest floor among itself and its neighbours.
fn room_to_step_up(open: &CompactHeightfield, [x, z]: [u16; 2], span: &CompactSpan) -> u16 {
    let mut floor = span.y;
    for direction in 0..4 {
        if let Some(layer) = span.con(direction) {
            let (.., neighbour) = open.con_indices(x.into(), z.into(), direction, layer);
            floor = floor.max(open.spans[neighbour].y);
        }
    }
    ceiling(span).saturating_sub(floor)
}
