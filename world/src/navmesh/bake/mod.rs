//! Baking with rerecast, and the checks that keep it from panicking.

mod holes;
mod settings;
mod voxels;

pub use settings::BakeSettings;

use super::mesh::{NavMesh, Outline};
use crate::Geometry;
use glam::{Vec2, Vec3};
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh};
use std::error::Error;

/// About 1.5 GB while baking.
const MAX_CELLS: f32 = 16e6;
/// rerecast counts cells along each axis in 16 bits.
const MAX_CELLS_ACROSS: f32 = 30_000.0;

impl NavMesh {
    /// `floor_below` gives the drop from a point to the first triangle within a reach.
    pub(crate) fn bake(
        geometry: &Geometry,
        bounds: [Vec3; 2],
        settings: &BakeSettings,
        floor_below: impl Fn(Vec3, f32) -> Option<f32>,
    ) -> Result<Self, String> {
        settings.check()?;
        check_extent(bounds[1] - bounds[0], settings)?;
        let (polygons, detail) =
            run_rerecast(geometry, bounds, settings).map_err(|error| format!("baking failed: {error}"))?;
        if polygons.polygon_count() == 0 {
            return Err(why_empty(geometry, settings));
        }
        // Voxels leave the mesh a cell or two above the floor, where NPCs would seem to hover.
        let settle = |point: Vec3| {
            let above = point + Vec3::Y * settings.cell_height;
            floor_below(above, settings.cell_height * 4.0).map_or(point, |drop| above - Vec3::Y * drop)
        };
        Ok(Self::new(
            (0..polygons.polygon_count()).map(|polygon| outline(&polygons, &detail, polygon, settle)),
            settings.agent_radius,
        ))
    }
}

fn check_extent(extent: Vec3, settings: &BakeSettings) -> Result<(), String> {
    let cells = extent / Vec3::new(settings.cell_size, settings.cell_height, settings.cell_size);
    let problem = if cells.x.min(cells.z) < 2.0 {
        "too small to stand on"
    } else if cells.max_element() > MAX_CELLS_ACROSS || cells.x * cells.z > MAX_CELLS {
        "too large for its cell size"
    } else {
        return Ok(());
    };
    let [x, y, z] = extent.to_array();
    Err(format!("it is {x} m by {z} m and {y} m high, which is {problem}. Is it in metres, with Y up?"))
}

fn run_rerecast(
    geometry: &Geometry,
    [min, max]: [Vec3; 2],
    settings: &BakeSettings,
) -> Result<(PolygonNavmesh, DetailNavmesh), Box<dyn Error>> {
    let &BakeSettings { cell_size, cell_height, .. } = settings;
    let height = (settings.agent_height / cell_height).ceil() as u16;
    let climb = (settings.agent_max_climb / cell_height).floor() as u16;

    let steepest = Vec2::from_angle(settings.agent_max_slope.to_radians()).x;

    let aabb = Aabb3d { min, max: max + Vec3::Y * cell_height };
    let mut solid = HeightfieldBuilder { aabb, cell_size, cell_height }.build()?;
    for [a, b, c] in geometry.triangles() {
        let is_floor = (b - a).cross(c - a).normalize_or_zero().y > steepest;
        let area = if is_floor { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        voxels::add_triangle(&mut solid, [a, b, c], area, climb);
    }
    solid.filter_low_hanging_walkable_obstacles(climb);
    solid.filter_ledge_spans(height, climb);
    solid.filter_walkable_low_height_spans(height);
    let mut open = solid.into_compact(height, climb)?;
    open.erode_walkable_area((settings.agent_radius / cell_size).ceil() as u16);
    open.build_distance_field();
    // From here on, the figures are Recast's own defaults.
    open.build_regions(0, 8 * 8, 20 * 20)?;
    let mut contours = open.build_contours(1.3, (12.0 / cell_size) as u16, BuildContoursFlags::default());
    holes::bridge(&mut contours);
    let polygons = contours.into_polygon_mesh(6)?;
    let detail = DetailNavmesh::new(&polygons, &open, 6.0 * cell_size, cell_height)?;
    Ok((polygons, detail))
}

fn outline(
    polygons: &PolygonNavmesh,
    detail: &DetailNavmesh,
    polygon: usize,
    settle: impl Fn(Vec3) -> Vec3,
) -> Outline {
    let stride = usize::from(polygons.max_vertices_per_polygon);
    let slots = polygon * stride..(polygon + 1) * stride;
    let count = polygons.polygons[slots.clone()].iter().take_while(|&&at| at != PolygonNavmesh::NO_INDEX).count();
    let part = &detail.meshes[polygon];
    let points = &detail.vertices[part.base_vertex_index as usize..][..part.vertex_count as usize];
    let points: Vec<Vec3> = points.iter().copied().map(settle).collect();
    let triangles = &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
    // rerecast winds the other way. Reversed, the edge that starts at a corner is the one before.
    let across = |corner: usize| polygons.polygon_neighbors[slots.start + (corner + count - 1) % count];
    Outline {
        area: super::Area::GROUND,
        corners: points[..count].iter().rev().copied().collect(),
        neighbours: (0..count)
            .rev()
            .map(|corner| Some(u32::from(across(corner))).filter(|&other| (other as usize) < polygons.polygon_count()))
            .collect(),
        surface: triangles.iter().map(|triangle| triangle.map(|at| points[usize::from(at)])).collect(),
    }
}

fn why_empty(geometry: &Geometry, settings: &BakeSettings) -> String {
    let upward_area: f32 = geometry.triangles().map(|[a, b, c]| (b - a).cross(c - a).y).sum();
    if upward_area < 0.0 {
        return "it has no floor, because its faces point down. Is their winding flipped?".to_owned();
    }
    let BakeSettings { agent_radius, agent_height, .. } = settings;
    format!(
        "it has no floor with room for an agent of radius {agent_radius} m and height {agent_height} m. \
         Is it in metres, with Y up?"
    )
}
