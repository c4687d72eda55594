//! How a level is cut into tiles, and a tile into voxels.
//!
//! Doors and stairs need fine voxels, and open ground doesn't. So a tile is baked at one of two sizes, and the corners
//! of all tiles lie on the grid of the finer one.

use super::settings::BakeSettings;
use crate::geometry::Geometry;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// The most coarse voxels in a level as seen from above, which is 6 km square at the default cell size. More is nearly
/// always a mistake of units, and would bake for very long.
const MAX_CELLS: f32 = 400e6;
/// The most voxels from a level's bottom to its top. rerecast counts heights in 16 bits.
const MAX_CELLS_HIGH: f32 = 30_000.0;
const MAX_TILES: i32 = 1 << 20;
/// A level up to this wide is baked as one tile, unless the settings give a tile size. Fine voxels.
const LARGEST_SINGLE_TILE: i32 = 512;
/// The longest side that a tile may have. Fine voxels.
const LARGEST_TILE: i32 = 2048;
/// The side of a tile, in coarse voxels. A polygon holds at most 127 height samples, which is too few for hills in a
/// much larger tile.
const DEFAULT_TILE: i32 = 128;
/// How many fine voxels make a coarse one, across and upwards, unless the settings give a size.
const SPLIT: [i32; 2] = [3, 4];
/// A foot spans an open gap of the first width, and a groove of the second. Metres.
const WIDEST_GAPS: [f32; 2] = [0.18, 0.3];
/// The highest step of ordinary stairs. Metres.
pub(super) const RISER: f32 = 0.24;
/// A margin that keeps a quotient that should be whole from being rounded to the next number.
const SLACK: f32 = 1e-3;

/// The grid of tiles over one level.
pub(super) struct Tiling<'a> {
    settings: &'a BakeSettings,
    /// The lowest corner of the level.
    origin: Vec3,
    /// The size of a coarse voxel.
    pub cell: Vec3,
    /// How many fine voxels make a coarse one, across and upwards.
    split: [i32; 2],
    /// The level's size in fine voxels.
    cells: IVec2,
    /// A tile's side in fine voxels.
    side: i32,
    /// The level's size in tiles.
    tiles: IVec2,
}

/// One tile's voxels, and the agent's measures in them.
#[derive(PartialEq)]
pub(super) struct TileGrid {
    /// The size of one voxel.
    pub cell: Vec3,
    /// How many of the level's fine voxels one of these is, across and upwards.
    pub scale: [i32; 2],
    /// The tile's first cell, without its border.
    pub first: IVec2,
    /// The tile's size in cells, without its border.
    pub size: IVec2,
    /// How many cells of its neighbours it also bakes, so that walls there push its mesh back.
    pub border: i32,
    /// How many cells lie between the level's lowest point and the tile's.
    pub base: i32,
    /// How many cells high the tile is.
    pub layers: i32,
    /// The agent's radius, in cells.
    pub radius: u16,
    /// The agent's height, in cells.
    pub headroom: u16,
    /// The headroom that is enough at the edge of a tread, in cells. It gives back what rounding may have taken.
    pub edge_headroom: u16,
    /// With less headroom than this, even the edge of a tread counts as a wall. Cells.
    pub least_headroom: u16,
    /// Whether a height that lies on the border between two voxels is kept exactly.
    pub snaps_heights: bool,
    /// The highest step that the agent can take, in cells.
    pub climb: u16,
    /// The widest gap in the floor that is filled, and the widest groove.
    pub widest_gaps: [u16; 2],
}

impl<'a> Tiling<'a> {
    /// Fails if the level is too small or too large for the settings, and says which is more likely to blame.
    pub fn new([min, max]: [Vec3; 2], settings: &'a BakeSettings) -> Result<Self, String> {
        let split = [(settings.cell_size, SPLIT[0]), (settings.cell_height, SPLIT[1])];
        let cell = settings.cell();
        let split = split.map(|(given, split)| if given == 0.0 { split } else { 1 });
        let extent = max - min;
        let cells = (max - min) / cell;
        let refuse = |problem: &str| {
            let [x, y, z] = extent.to_array();
            Err(format!("it is {x} m by {z} m and {y} m high, which is {problem}"))
        };
        let is_too_large = |cells: Vec3| cells.y > MAX_CELLS_HIGH || cells.x * cells.z > MAX_CELLS;
        let usual_cells = extent / BakeSettings::default().cell();
        if cells.x.min(cells.z) < 2.0 {
            return match usual_cells.x.min(usual_cells.z) < 2.0 {
                true => refuse("too small to stand on. Is it in metres, with Y up?"),
                false => refuse(&format!("too small for voxels of {} m. Lower `cell_size`", cell.x)),
            };
        }
        if is_too_large(cells) {
            return match is_too_large(usual_cells) {
                true => refuse("too large for its cell size. If it is in centimetres, scale it by 0.01"),
                false => refuse(&format!(
                    "too many voxels of {} by {} m. Raise `cell_size` or `cell_height`",
                    cell.x, cell.y
                )),
            };
        }
        let cells = (cells.xz() * split[0] as f32 + 0.5).as_ivec2();
        let side = match settings.tile_size {
            Some(side) => i32::from(side).min(LARGEST_TILE / split[0]) * split[0],
            None if cells.max_element() <= LARGEST_SINGLE_TILE => LARGEST_SINGLE_TILE,
            None => DEFAULT_TILE * split[0],
        };
        let tiles = (cells + side - 1) / side;
        if tiles.element_product() > MAX_TILES {
            return refuse("too large for its tile size");
        }
        Ok(Self { settings, origin: min, cell, split, cells, side, tiles })
    }

    /// The coarse voxels of a tile whose triangles lie between two heights.
    pub fn coarse(&self, tile: usize, heights: [f32; 2]) -> TileGrid {
        self.voxels(tile, self.split, heights)
    }

    /// The fine voxels of a tile whose triangles lie between two heights. They are the coarse ones if the settings give
    /// both sizes.
    pub fn fine(&self, tile: usize, heights: [f32; 2]) -> TileGrid {
        let is_too_high = (heights[1] - heights[0]) / self.cell.y * self.split[1] as f32 > MAX_CELLS_HIGH;
        self.voxels(tile, [1, if is_too_high { self.split[1] } else { 1 }], heights)
    }

    /// How many whole voxels of a tile's kind the level has along each side.
    pub fn extent(&self, voxels: &TileGrid) -> IVec2 {
        self.cells / voxels.scale[0]
    }

    /// A point in a tile's cells, from the lowest corner of its border.
    pub fn in_cells(&self, point: Vec3, voxels: &TileGrid) -> Vec3 {
        let first = voxels.first - voxels.border;
        (point - self.origin) / voxels.cell - Vec3::new(first.x as f32, voxels.base as f32, first.y as f32)
    }

    /// The lowest corner of a tile's border.
    pub fn origin_of(&self, voxels: &TileGrid) -> Vec3 {
        self.place((voxels.first - voxels.border) * voxels.scale[0], self.origin.y + voxels.base as f32 * voxels.cell.y)
    }

    /// The place of a corner of the fine grid. Every tile gets it from here, so that they agree to the bit.
    pub fn place(&self, corner: IVec2, height: f32) -> Vec3 {
        let flat = self.origin.xz() + corner.as_vec2() * (self.cell.x / self.split[0] as f32);
        Vec3::new(flat.x, height, flat.y)
    }

    /// A tile's first corner on the fine grid.
    pub fn corner(&self, tile: usize) -> IVec2 {
        IVec2::new(tile as i32 % self.tiles.x, tile as i32 / self.tiles.x) * self.side
    }

    /// For each tile, the triangles that may reach it or its border.
    pub fn triangles_by_tile(&self, geometry: &Geometry) -> Vec<Vec<u32>> {
        let mut tiles = vec![Vec::new(); self.tiles.element_product() as usize];
        let fine = self.cell.x / self.split[0] as f32;
        let tile_at =
            |at: Vec2| (((at - self.origin.xz()) / fine).as_ivec2() / self.side).clamp(IVec2::ZERO, self.tiles - 1);
        let margin = (self.coarse(0, [0.0; 2]).border + 1) as f32 * self.cell.x;
        for ([a, b, c], triangle) in geometry.triangles().zip(0..) {
            let first = tile_at(a.min(b).min(c).xz() - margin);
            let last = tile_at(a.max(b).max(c).xz() + margin);
            for z in first.y..=last.y {
                for x in first.x..=last.x {
                    tiles[(z * self.tiles.x + x) as usize].push(triangle);
                }
            }
        }
        tiles
    }

    fn voxels(&self, tile: usize, scale: [i32; 2], [low, high]: [f32; 2]) -> TileGrid {
        let [across, upwards] = [0, 1].map(|axis| (self.split[axis] / scale[axis]) as f32);
        let cell = self.cell / Vec3::new(across, upwards, across);
        let settings = self.settings;
        // A wall fills every voxel that it touches, which keeps the mesh half a voxel further from it on average.
        let radius = (settings.agent_radius / cell.x - 0.5 - SLACK).ceil() as u16;
        let radius = radius.clamp((settings.agent_radius > 0.0).into(), 127);
        let widest_gaps = WIDEST_GAPS.map(|width| (width / cell.x + SLACK) as u16);
        let corner = self.corner(tile);
        let base = ((low - self.origin.y) / cell.y) as i32;
        let headroom = ((settings.agent_height / cell.y - SLACK).ceil() as u16).min(255);
        let climb = (settings.agent_max_climb / cell.y + SLACK) as u16;
        let mut edge_headroom = headroom;
        let mut least_headroom = headroom;
        // Voxels of a height that the settings give are treated as Recast treats them.
        let is_refined = scale[1] < self.split[1];
        if is_refined {
            // The floor and the ceiling can each lose a voxel. An agent that is only a few voxels high gets less back.
            edge_headroom -= (headroom / 16).min(2);
            least_headroom = edge_headroom - ((RISER / cell.y).ceil() as u16).min(climb).min(headroom / 4);
        }
        TileGrid {
            cell,
            scale,
            first: corner / scale[0],
            size: (self.cells - corner).min(IVec2::splat(self.side)) / scale[0],
            border: if self.tiles == IVec2::ONE { 0 } else { i32::from(radius + widest_gaps[1]) + 3 },
            base,
            layers: ((high - self.origin.y) / cell.y) as i32 + 2 - base,
            radius,
            headroom,
            edge_headroom,
            least_headroom,
            snaps_heights: is_refined,
            climb,
            widest_gaps,
        }
    }
}
