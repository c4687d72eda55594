//! Turning one tile's voxels into polygons with rerecast.

use super::settings::BakeSettings;
use super::solid::Solid;
use super::strips::{self, Cut};
use super::tiling::{RISER, TileGrid, Tiling};
use super::{cracks, gaps, headroom, holes, storeys};
use glam::{IVec2, Vec2};
use rerecast::{BuildContoursFlags, CompactHeightfield, DetailNavmesh, Heightfield, PolygonNavmesh, RegionVertexId};
use std::error::Error;

/// A baked tile. Coordinates count from its lowest corner: in `open` with its border, and in `polygons` without.
pub(super) struct Tile {
    pub voxels: TileGrid,
    pub is_open_ground: bool,
    /// The open space above the floors, with its regions.
    pub open: CompactHeightfield,
    pub polygons: PolygonNavmesh,
    /// The heights inside the polygons.
    pub detail: DetailNavmesh,
}

/// Bakes any tile of one level.
pub(super) struct Baker<'a> {
    pub settings: &'a BakeSettings,
    pub tiling: &'a Tiling<'a>,
}

impl Baker<'_> {
    pub fn bake(&self, Solid { field, voxels, is_open_ground }: Solid) -> Result<Tile, Box<dyn Error>> {
        let mut open = self.regions(field, &voxels, is_open_ground)?;
        let settings = self.settings;
        let mut polygons = self.simplest_polygons(&open, true);
        for cut in [Cut::Strips, Cut::Rows] {
            if polygons.is_err() {
                strips::cut_regions(&mut open, cut)?;
                polygons = self.simplest_polygons(&open, cut != Cut::Rows);
            }
        }
        let polygons = polygons?;
        // rerecast panics on a spacing of 0. One that is wider than any tile also takes no samples.
        let spacing = if settings.detail_sample_dist < 0.9 { 1e4 } else { settings.detail_sample_dist };
        // Stairs need closer samples than hills do, but following each step would take too many.
        let tolerance = settings.detail_sample_max_error * voxels.cell.y.max(self.tiling.cell.y / 2.0);
        let detail = DetailNavmesh::new(&polygons, &open, spacing * voxels.cell.x, tolerance)?;
        Ok(Tile { voxels, is_open_ground, open, polygons, detail })
    }

    /// Finds the floors that the agent can stand on, marks their areas, and divides them into regions.
    fn regions(
        &self,
        mut solid: Heightfield,
        voxels: &TileGrid,
        is_open_ground: bool,
    ) -> Result<CompactHeightfield, Box<dyn Error>> {
        let settings = self.settings;
        let cell = voxels.cell;
        let slope = Vec2::from_angle(settings.agent_max_slope.to_radians());
        let rise_over = |cells: f32| (cells * cell.x * slope.y / slope.x / cell.y - 1e-3).ceil().min(255.0) as u16;
        // In wide voxels a slope looks like high steps. Open ground has no real ones to mistake for it.
        let climb = if is_open_ground { voxels.climb.max(rise_over(1.0) + 1) } else { voxels.climb };
        solid.filter_low_hanging_walkable_obstacles(voxels.climb);
        solid.filter_walkable_low_height_spans(voxels.least_headroom);
        if !is_open_ground && gaps::fill(&mut solid, voxels.widest_gaps, voxels.climb) {
            solid.filter_walkable_low_height_spans(voxels.least_headroom);
        }
        // This filter also drops a cell whose neighbours on two sides differ by more than the climb, as those on a
        // slope do, and those on the narrow treads of a spiral.
        let three_risers = (3.0 * RISER / cell.y) as u16;
        solid.filter_ledge_spans(
            voxels.least_headroom,
            climb.max(rise_over(2.0)).max(three_risers.min(2 * climb.min(255))),
        );
        let mut open = solid.into_compact(voxels.least_headroom, climb)?;
        headroom::erode(&mut open, voxels);
        for volume in &settings.volumes {
            open.mark_convex_poly_area(&volume.relative_to(self.tiling.origin_of(voxels), cell.y));
        }
        open.build_distance_field();
        let sides =
            [settings.region_min_size, settings.region_merge_size].map(|side| side * self.tiling.cell.x / cell.x);
        let [least, merged] = sides.map(|side| (side * side + 0.01) as u16);
        open.build_regions(voxels.border as u16, least, merged)?;
        storeys::cut_winding_regions(&mut open)?;
        Ok(open)
    }

    /// Tries ever closer outlines until one works. Simplifying can make an outline cross itself, and one that stays
    /// closer to the voxels doesn't.
    fn simplest_polygons(&self, open: &CompactHeightfield, is_strict: bool) -> Result<PolygonNavmesh, Box<dyn Error>> {
        let error = self.settings.edge_max_error;
        let polygons = |error| self.polygons(open, error, is_strict);
        polygons(error).or_else(|_| polygons(error.min(1.6) / 2.0)).or_else(|_| polygons(0.0))
    }

    /// Makes polygons whose edges stray from the voxels by up to `error`. With `is_strict`, a crack in the floor is an
    /// error.
    fn polygons(
        &self,
        open: &CompactHeightfield,
        error: f32,
        is_strict: bool,
    ) -> Result<PolygonNavmesh, Box<dyn Error>> {
        // The length is limited because rerecast squares it in 16 bits.
        let longest = ((self.settings.edge_max_len / open.cell_size) as u16).min(255);
        let mut contours = open.build_contours(error, longest, BuildContoursFlags::default());
        // rerecast's removal of corners on the border can panic, and joining tiles doesn't need it.
        for (_, flags) in contours.contours.iter_mut().flat_map(|contour| &mut contour.vertices) {
            *flags &= !RegionVertexId::BORDER_VERTEX.bits();
        }
        let walls = cracks::walls(&contours);
        holes::bridge(&mut contours)?;
        let polygons = contours.into_polygon_mesh(self.settings.verts_per_poly.into())?;
        if is_strict && cracks::has_any(&polygons, &walls) {
            return Err("its floor has a crack".into());
        }
        if !all_near_their_regions(&polygons, open) {
            return Err("a polygon lies off its floor".into());
        }
        Ok(polygons)
    }
}

/// Whether every polygon has a voxel of its region near it. rerecast panics when it looks for the heights of one that
/// hasn't.
fn all_near_their_regions(mesh: &PolygonNavmesh, open: &CompactHeightfield) -> bool {
    let border = i32::from(open.border_size);
    let size = IVec2::new(open.width.into(), open.height.into());
    mesh.polygons().zip(&mesh.regions).all(|(corners, &region)| {
        let corners = corners.map(|at| mesh.vertices[usize::from(at)]).map(|at| IVec2::new(at.x.into(), at.z.into()));
        let (min, max) = corners.fold((IVec2::MAX, IVec2::ZERO), |(min, max), at| (min.min(at), max.max(at)));
        let min = (min - 1).max(IVec2::ZERO) + border;
        let max = (max + 1 + border).min(size);
        let mut cells = (min.y..max.y).flat_map(|z| (min.x..max.x).map(move |x| open.cell_at(x as u16, z as u16)));
        cells.any(|cell| open.spans[cell.index_range()].iter().any(|span| span.region == region))
    })
}
