//! One tile's way through rerecast.

use super::{BakeSettings, holes, layout::Layout, strips, volume::area_type, voxels};
use crate::{Area, Geometry};
use glam::{IVec2, Vec2, Vec3};
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, HeightfieldBuilder};
use rerecast::{DetailNavmesh, PolygonNavmesh, RegionVertexId};
use std::error::Error;

/// Coordinates count from the lowest corner of the tile: `open` with its border, and `polygons` without.
pub(super) struct Tile {
    pub open: CompactHeightfield,
    pub polygons: PolygonNavmesh,
    pub detail: DetailNavmesh,
}

pub(super) struct Baker<'a> {
    pub geometry: &'a Geometry,
    pub settings: &'a BakeSettings,
    pub layout: &'a Layout,
    /// The area of each triangle.
    pub areas: Vec<Area>,
}

impl Baker<'_> {
    pub fn bake(&self, tile: usize, triangles: &[u32]) -> Result<Tile, Box<dyn Error>> {
        let (mut open, settings) = (self.regions(tile, triangles)?, self.settings);
        let polygons = self.simplest_polygons(&open).or_else(|_| {
            strips::cut_regions(&mut open)?;
            self.simplest_polygons(&open)
        })?;
        // rerecast panics on a spacing of 0. One that is wider than any tile also takes no samples.
        let spacing = if settings.detail_sample_dist < 0.9 { 1e4 } else { settings.detail_sample_dist };
        let tolerance = settings.detail_sample_max_error * settings.cell_height;
        let detail = DetailNavmesh::new(&polygons, &open, spacing * settings.cell_size, tolerance)?;
        Ok(Tile { open, polygons, detail })
    }

    fn regions(&self, tile: usize, triangles: &[u32]) -> Result<CompactHeightfield, Box<dyn Error>> {
        let Self { settings, layout, .. } = self;
        let &&BakeSettings { cell_size, cell_height, .. } = settings;
        let height = ((settings.agent_height / cell_height).ceil() as u16).min(255);
        let climb = (settings.agent_max_climb / cell_height).floor() as u16;
        let steepest = Vec2::from_angle(settings.agent_max_slope.to_radians()).x;

        let (first, size) = layout.tile(tile);
        let (first, size) = (first - layout.border, (size + 2 * layout.border).as_vec2() * cell_size);
        let aabb = Aabb3d { min: Vec3::ZERO, max: Vec3::new(size.x, layout.height, size.y) };
        let mut solid = HeightfieldBuilder { aabb, cell_size, cell_height }.build()?;
        let offset = Vec3::new(first.x as f32, 0.0, first.y as f32);
        for &triangle in triangles {
            let Some([a, b, c]) = self.geometry.corners(triangle as usize) else { continue };
            let is_floor = (b - a).cross(c - a).normalize_or_zero().y >= steepest;
            let area = if is_floor { area_type(self.areas[triangle as usize]) } else { AreaType::NOT_WALKABLE };
            voxels::add_triangle(&mut solid, [a, b, c].map(|corner| layout.in_cells(corner) - offset), area, climb);
        }
        solid.filter_low_hanging_walkable_obstacles(climb);
        solid.filter_ledge_spans(height, climb);
        solid.filter_walkable_low_height_spans(height);
        let mut open = solid.into_compact(height, climb)?;
        open.erode_walkable_area(settings.radius_in_cells());
        for volume in &settings.volumes {
            open.mark_convex_poly_area(&volume.relative_to(layout.place(first, layout.origin.y), cell_height));
        }
        open.build_distance_field();
        let [least, merged] = [settings.region_min_size, settings.region_merge_size].map(|side| (side * side) as u16);
        open.build_regions(layout.border as u16, least, merged)?;
        Ok(open)
    }

    /// Simplifying can make an outline cross itself. One that stays closer to the voxels doesn't.
    fn simplest_polygons(&self, open: &CompactHeightfield) -> Result<PolygonNavmesh, Box<dyn Error>> {
        let error = self.settings.edge_max_error;
        let polygons = self.polygons(open, error).or_else(|_| self.polygons(open, error.min(1.6) / 2.0));
        polygons.or_else(|_| self.polygons(open, 0.0))
    }

    fn polygons(&self, open: &CompactHeightfield, error: f32) -> Result<PolygonNavmesh, Box<dyn Error>> {
        // rerecast squares this in 16 bits.
        let longest = ((self.settings.edge_max_len / self.settings.cell_size) as u16).min(255);
        let mut contours = open.build_contours(error, longest, BuildContoursFlags::default());
        // rerecast's removal of corners on the border can panic, and joining tiles doesn't need it.
        for (_, flags) in contours.contours.iter_mut().flat_map(|contour| &mut contour.vertices) {
            *flags &= !RegionVertexId::BORDER_VERTEX.bits();
        }
        holes::bridge(&mut contours)?;
        let polygons = contours.into_polygon_mesh(self.settings.verts_per_poly.into())?;
        if !all_near_their_regions(&polygons, open) {
            return Err("a polygon lies off its floor".into());
        }
        Ok(polygons)
    }
}

/// rerecast panics when it looks for the heights of a polygon that has no voxel of its region near it.
fn all_near_their_regions(mesh: &PolygonNavmesh, open: &CompactHeightfield) -> bool {
    let (border, size) = (i32::from(open.border_size), IVec2::new(open.width.into(), open.height.into()));
    mesh.polygons().zip(&mesh.regions).all(|(corners, &region)| {
        let corners = corners.map(|at| mesh.vertices[usize::from(at)]).map(|at| IVec2::new(at.x.into(), at.z.into()));
        let (min, max) = corners.fold((IVec2::MAX, IVec2::ZERO), |(min, max), at| (min.min(at), max.max(at)));
        let (min, max) = ((min - 1).max(IVec2::ZERO) + border, (max + 1 + border).min(size));
        let mut cells = (min.y..max.y).flat_map(|z| (min.x..max.x).map(move |x| open.cell_at(x as u16, z as u16)));
        cells.any(|cell| open.spans[cell.index_range()].iter().any(|span| span.region == region))
    })
}
