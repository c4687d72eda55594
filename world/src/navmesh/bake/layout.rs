//! How a level is cut into voxels and tiles.

use super::BakeSettings;
use crate::Geometry;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// 6 km square at the default cell size. More is nearly always a mistake of units, and would bake for very long.
const MAX_CELLS: f32 = 400e6;
/// rerecast counts heights in 16 bits.
const MAX_CELLS_HIGH: f32 = 30_000.0;
const MAX_TILES: i32 = 1 << 20;
const LARGEST_SINGLE_TILE: i32 = 512;
/// A polygon holds at most 127 height samples, which is too few for hills in a much larger tile.
const DEFAULT_TILE: i32 = 128;

pub(super) struct Layout {
    pub origin: Vec3,
    pub cell: Vec3,
    /// Metres.
    pub height: f32,
    /// How many cells of its neighbours a tile also bakes, so that walls there push its mesh back.
    pub border: i32,
    cells: IVec2,
    side: i32,
    tiles: IVec2,
}

impl Layout {
    pub fn new([min, max]: [Vec3; 2], settings: &BakeSettings) -> Result<Self, String> {
        let cell = Vec3::new(settings.cell_size, settings.cell_height, settings.cell_size);
        let (extent, cells) = (max - min, (max - min) / cell);
        let misfit = |problem| {
            let [x, y, z] = extent.to_array();
            Err(format!("it is {x} m by {z} m and {y} m high, which is {problem}"))
        };
        if cells.x.min(cells.z) < 2.0 {
            return misfit("too small to stand on. Is it in metres, with Y up?");
        }
        if cells.y > MAX_CELLS_HIGH || cells.x * cells.z > MAX_CELLS {
            return misfit("too large for its cell size. If it is in centimetres, scale it by 0.01");
        }
        let cells = (cells.xz() + 0.5).as_ivec2();
        let side = match settings.tile_size {
            Some(side) => side.into(),
            None if cells.max_element() <= LARGEST_SINGLE_TILE => LARGEST_SINGLE_TILE,
            None => DEFAULT_TILE,
        };
        let tiles = (cells + side - 1) / side;
        if tiles.element_product() > MAX_TILES {
            return misfit("too large for its tile size");
        }
        let border = if tiles == IVec2::ONE { 0 } else { i32::from(settings.radius_in_cells()) + 3 };
        Ok(Self { origin: min, cell, height: extent.y + cell.y, border, cells, side, tiles })
    }

    /// A tile's first cell and its size in cells, without its border.
    pub fn tile(&self, tile: usize) -> (IVec2, IVec2) {
        let first = IVec2::new(tile as i32 % self.tiles.x, tile as i32 / self.tiles.x) * self.side;
        (first, (self.cells - first).min(IVec2::splat(self.side)))
    }

    pub fn in_cells(&self, point: Vec3) -> Vec3 {
        (point - self.origin) / self.cell
    }

    /// Every tile gets a corner's place from here, so that they agree to the bit.
    pub fn place(&self, corner: IVec2, height: f32) -> Vec3 {
        let flat = self.origin.xz() + corner.as_vec2() * self.cell.x;
        Vec3::new(flat.x, height, flat.y)
    }

    /// For each tile, the triangles that may reach it or its border.
    pub fn sort(&self, geometry: &Geometry) -> Vec<Vec<u32>> {
        let mut tiles = vec![Vec::new(); self.tiles.element_product() as usize];
        let tile_at = |cell: Vec2| (cell.as_ivec2() / self.side).clamp(IVec2::ZERO, self.tiles - 1);
        let margin = self.border as f32 + 1.0;
        for ([a, b, c], triangle) in geometry.triangles().zip(0..) {
            let first = tile_at(self.in_cells(a.min(b).min(c)).xz() - margin);
            let last = tile_at(self.in_cells(a.max(b).max(c)).xz() + margin);
            for z in first.y..=last.y {
                (first.x..=last.x).for_each(|x| tiles[(z * self.tiles.x + x) as usize].push(triangle));
            }
        }
        tiles
    }
}
