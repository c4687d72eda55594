//! A tile's triangles as solid voxels, of the coarsest size that loses no detail that matters.

use super::rasterise;
use super::settings::BakeSettings;
use super::tiling::{TileGrid, Tiling};
use super::volume::area_type;
use crate::geometry::Geometry;
use crate::navmesh::area::Area;
use glam::{IVec2, Vec2, Vec3};
use rerecast::{Aabb3d, AreaType, Heightfield, HeightfieldBuilder};
use std::error::Error;

/// A face whose normal points up by less than this is a wall or an overhang: the cosine of 75°.
const WALL: f32 = 0.26;
/// A level that is narrower than this may be one corridor, which coarse voxels would lose. Coarse voxels.
const NARROWEST_GROUND: i32 = 16;

/// One tile's solid voxels.
pub(super) struct Solid {
    pub field: Heightfield,
    pub voxels: TileGrid,
    /// Whether the tile is one unbroken surface, with no wall, edge or second storey.
    pub is_open_ground: bool,
}

/// Turns the triangles of any tile of one level into voxels.
pub(super) struct Voxeliser<'a> {
    pub geometry: &'a Geometry,
    pub settings: &'a BakeSettings,
    pub tiling: &'a Tiling<'a>,
    /// The area of each triangle.
    pub areas: Vec<Area>,
}

impl Voxeliser<'_> {
    /// Uses coarse voxels if they show the tile to be open ground, and fine ones otherwise.
    pub fn voxelise(&self, tile: usize, triangles: &[u32]) -> Result<Solid, Box<dyn Error>> {
        let mut heights = [f32::MAX, f32::MIN];
        let mut has_wall = false;
        for [a, b, c] in triangles.iter().filter_map(|&triangle| self.geometry.corners(triangle as usize)) {
            heights = [heights[0].min(a.y).min(b.y).min(c.y), heights[1].max(a.y).max(b.y).max(c.y)];
            has_wall |= (b - a).cross(c - a).try_normalize().is_some_and(|normal| normal.y < WALL);
        }
        let coarse = self.tiling.coarse(tile, heights);
        let fine = self.tiling.fine(tile, heights);
        let extent = self.tiling.extent(&coarse);
        let mut field = None;
        if !has_wall && extent.min_element() >= NARROWEST_GROUND && coarse.size.min_element() > 0 {
            let tried = self.rasterise(triangles, &coarse)?;
            if is_unbroken(&tried, coarse.first - coarse.border, extent) {
                return Ok(Solid { field: tried, voxels: coarse, is_open_ground: true });
            }
            field = (fine == coarse).then_some(tried);
        }
        let field = match field {
            Some(field) => field,
            None => self.rasterise(triangles, &fine)?,
        };
        Ok(Solid { field, voxels: fine, is_open_ground: false })
    }

    fn rasterise(&self, triangles: &[u32], grid: &TileGrid) -> Result<Heightfield, Box<dyn Error>> {
        let steepest = Vec2::from_angle(self.settings.agent_max_slope.to_radians()).x - 1e-6;
        let size = grid.size + 2 * grid.border;
        let aabb =
            Aabb3d { min: Vec3::ZERO, max: Vec3::new(size.x as f32, grid.layers as f32, size.y as f32) * grid.cell };
        let mut field = HeightfieldBuilder { aabb, cell_size: grid.cell.x, cell_height: grid.cell.y }.build()?;
        for &triangle in triangles {
            let Some([a, b, c]) = self.geometry.corners(triangle as usize) else { continue };
            let is_floor = (b - a).cross(c - a).normalize_or_zero().y >= steepest;
            let area = if is_floor { area_type(self.areas[triangle as usize]) } else { AreaType::NOT_WALKABLE };
            let corners = [a, b, c].map(|corner| self.tiling.in_cells(corner, grid));
            rasterise::add_triangle(&mut field, corners, area, grid);
        }
        Ok(field)
    }
}

/// Whether each column within the level has one span, which touches those beside it. `first` is the field's first cell.
fn is_unbroken(field: &Heightfield, first: IVec2, extent: IVec2) -> bool {
    let size = IVec2::new(field.width.into(), field.height.into());
    let from = (-first).max(IVec2::ZERO).as_u16vec2();
    let to = (extent - first).min(size).as_u16vec2();
    (from.y..to.y).all(|z| {
        (from.x..to.x).all(|x| {
            let Some(span) = field.span_at(x, z).filter(|span| span.next.is_none()) else { return false };
            let before = [(x.max(from.x + 1) - 1, z), (x, z.max(from.y + 1) - 1)];
            before
                .into_iter()
                .filter_map(|(x, z)| field.span_at(x, z))
                .all(|it| it.min <= span.max && span.min <= it.max)
        })
    })
}
