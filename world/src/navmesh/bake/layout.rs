//! How a level is cut into tiles, and a tile into voxels.
//!
//! Doors and stairs need fine voxels, and open ground doesn't. So a tile is baked at one of two sizes, and the corners of
//! all tiles lie on the grid of the finer one.

use super::BakeSettings;
use crate::Geometry;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// 6 km square at the default cell size. More is nearly always a mistake of units, and would bake for very long.
const MAX_CELLS: f32 = 400e6;
/// rerecast counts heights in 16 bits.
const MAX_CELLS_HIGH: f32 = 30_000.0;
const MAX_TILES: i32 = 1 << 20;
/// In fine voxels.
const LARGEST_SINGLE_TILE: i32 = 512;
const LARGEST_TILE: i32 = 2048;
/// A polygon holds at most 127 height samples, which is too few for hills in a much larger tile.
const DEFAULT_TILE: i32 = 128;
/// How many fine voxels make a coarse one, across and upwards, unless the settings give a size.
const SPLIT: [i32; 2] = [3, 4];
/// A foot spans an open gap of the first width, and a groove of the second. Metres.
const SEAMS: [f32; 2] = [0.18, 0.3];
/// Keeps a quotient that should be whole from being rounded to the next number.
const SLACK: f32 = 1e-3;

pub(super) struct Layout<'a> {
    settings: &'a BakeSettings,
    origin: Vec3,
    /// A coarse voxel.
    pub cell: Vec3,
    split: [i32; 2],
    /// The level's size, and a tile's side, in fine voxels.
    cells: IVec2,
    side: i32,
    tiles: IVec2,
}

/// One tile's voxels, and the agent's measures in them.
#[derive(PartialEq)]
pub(super) struct Voxels {
    pub cell: Vec3,
    /// How many of the level's fine voxels one of these is, across and upwards.
    pub scale: [i32; 2],
    /// Its first cell and its size, without its border.
    pub first: IVec2,
    pub size: IVec2,
    /// How many cells of its neighbours it also bakes, so that walls there push its mesh back.
    pub border: i32,
    /// How many cells lie between the level's lowest point and its own, and how many it is high.
    pub base: i32,
    pub layers: i32,
    pub radius: u16,
    pub headroom: u16,
    pub climb: u16,
    /// The widest gap in the floor that is filled, and the widest groove.
    pub seams: [u16; 2],
}

impl<'a> Layout<'a> {
    pub fn new([min, max]: [Vec3; 2], settings: &'a BakeSettings) -> Result<Self, String> {
        let split = [(settings.cell_size, SPLIT[0]), (settings.cell_height, SPLIT[1])];
        let (cell, split) = (settings.cell(), split.map(|(given, split)| if given == 0.0 { split } else { 1 }));
        let (extent, cells) = (max - min, (max - min) / cell);
        let misfit = |problem: &str| {
            let [x, y, z] = extent.to_array();
            Err(format!("it is {x} m by {z} m and {y} m high, which is {problem}"))
        };
        let is_too_large = |cells: Vec3| cells.y > MAX_CELLS_HIGH || cells.x * cells.z > MAX_CELLS;
        let usual_cells = extent / BakeSettings::default().cell();
        if cells.x.min(cells.z) < 2.0 {
            return match usual_cells.x.min(usual_cells.z) < 2.0 {
                true => misfit("too small to stand on. Is it in metres, with Y up?"),
                false => misfit(&format!("too small for voxels of {} m. Lower `cell_size`", cell.x)),
            };
        }
        if is_too_large(cells) {
            return match is_too_large(usual_cells) {
                true => misfit("too large for its cell size. If it is in centimetres, scale it by 0.01"),
                false => misfit(&format!(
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
            return misfit("too large for its tile size");
        }
        Ok(Self { settings, origin: min, cell, split, cells, side, tiles })
    }

    /// For a tile whose triangles lie between two heights.
    pub fn coarse(&self, tile: usize, heights: [f32; 2]) -> Voxels {
        self.voxels(tile, self.split, heights)
    }

    /// Likewise. They are the coarse ones if the settings give both sizes.
    pub fn fine(&self, tile: usize, heights: [f32; 2]) -> Voxels {
        let is_too_high = (heights[1] - heights[0]) / self.cell.y * self.split[1] as f32 > MAX_CELLS_HIGH;
        self.voxels(tile, [1, if is_too_high { self.split[1] } else { 1 }], heights)
    }

    /// How many whole voxels of a tile's kind the level has along each side.
    pub fn extent(&self, voxels: &Voxels) -> IVec2 {
        self.cells / voxels.scale[0]
    }

    /// A point in a tile's cells, from the lowest corner of its border.
    pub fn in_cells(&self, point: Vec3, voxels: &Voxels) -> Vec3 {
        let first = voxels.first - voxels.border;
        (point - self.origin) / voxels.cell - Vec3::new(first.x as f32, voxels.base as f32, first.y as f32)
    }

    /// The lowest corner of a tile's border.
    pub fn origin_of(&self, voxels: &Voxels) -> Vec3 {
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
    pub fn sort(&self, geometry: &Geometry) -> Vec<Vec<u32>> {
        let mut tiles = vec![Vec::new(); self.tiles.element_product() as usize];
        let fine = self.cell.x / self.split[0] as f32;
        let tile_at =
            |at: Vec2| (((at - self.origin.xz()) / fine).as_ivec2() / self.side).clamp(IVec2::ZERO, self.tiles - 1);
        let margin = (self.coarse(0, [0.0; 2]).border + 1) as f32 * self.cell.x;
        for ([a, b, c], triangle) in geometry.triangles().zip(0..) {
            let (first, last) = (tile_at(a.min(b).min(c).xz() - margin), tile_at(a.max(b).max(c).xz() + margin));
            for z in first.y..=last.y {
                (first.x..=last.x).for_each(|x| tiles[(z * self.tiles.x + x) as usize].push(triangle));
            }
        }
        tiles
    }

    fn voxels(&self, tile: usize, scale: [i32; 2], [low, high]: [f32; 2]) -> Voxels {
        let [across, upwards] = [0, 1].map(|axis| (self.split[axis] / scale[axis]) as f32);
        let (cell, settings) = (self.cell / Vec3::new(across, upwards, across), self.settings);
        // A wall fills every voxel that it touches, which keeps the mesh half a voxel further from it on average.
        let radius = (settings.agent_radius / cell.x - 0.5 - SLACK).ceil() as u16;
        let radius = radius.clamp((settings.agent_radius > 0.0).into(), 127);
        let seams = SEAMS.map(|width| (width / cell.x + SLACK) as u16);
        let (corner, base) = (self.corner(tile), ((low - self.origin.y) / cell.y) as i32);
        Voxels {
            cell,
            scale,
            first: corner / scale[0],
            size: (self.cells - corner).min(IVec2::splat(self.side)) / scale[0],
            border: if self.tiles == IVec2::ONE { 0 } else { i32::from(radius + seams[1]) + 3 },
            base,
            layers: ((high - self.origin.y) / cell.y) as i32 + 2 - base,
            radius,
            headroom: ((settings.agent_height / cell.y - SLACK).ceil() as u16).min(255),
            climb: (settings.agent_max_climb / cell.y + SLACK) as u16,
            seams,
        }
    }
}
