//! A whole bake, from triangles to a mesh, and the reason when it gives no floor.

use super::islands;
use super::parallel::{self, BakeProgress};
use super::patch::{self, Patch};
use super::settings::BakeSettings;
use super::solid::Voxeliser;
use super::tile::Baker;
use super::tiling::Tiling;
use crate::geometry::Geometry;
use crate::navmesh::area::Area;
use crate::navmesh::assemble::Outline;
use crate::navmesh::mesh::NavMesh;
use glam::Vec3;
use std::{error::Error, panic::AssertUnwindSafe, panic::catch_unwind};

/// What baking asks of a level's triangles, with rays.
pub(crate) trait Probe: Sync {
    /// The drop from a point to the first triangle within a reach.
    fn floor_below(&self, point: Vec3, reach: f32) -> Option<f32>;
    /// Whether someone whose feet are here is inside a solid.
    fn encloses(&self, feet: Vec3) -> bool;
}

impl NavMesh {
    /// Bakes a mesh from geometry that has been checked, and that lies within `bounds`.
    pub(crate) fn bake(
        geometry: &Geometry,
        bounds: [Vec3; 2],
        settings: &BakeSettings,
        probe: &impl Probe,
        progress: &mut dyn FnMut(BakeProgress),
    ) -> Result<Self, String> {
        settings.check()?;
        let outlines = outlines(geometry, bounds, settings, probe, progress)?;
        if outlines.is_empty() {
            let has_floor = |settings| {
                self::outlines(geometry, bounds, &settings, probe, &mut |_| ()).is_ok_and(|it| !it.is_empty())
            };
            return Err(why_empty(geometry, settings, has_floor));
        }
        Ok(Self { agent_height: Some(settings.agent_height), ..Self::new(outlines.into_iter(), settings.agent_radius) })
    }
}

/// Bakes every tile, joins them, and drops the islands that are too small.
fn outlines(
    geometry: &Geometry,
    bounds: [Vec3; 2],
    settings: &BakeSettings,
    probe: &impl Probe,
    progress: &mut dyn FnMut(BakeProgress),
) -> Result<Vec<Outline>, String> {
    let tiling = &Tiling::new(bounds, settings)?;
    let voxeliser = Voxeliser { geometry, settings, tiling, areas: areas(geometry, settings) };
    let triangles = tiling.triangles_by_tile(geometry);
    let patch = |tile: usize| -> Result<Patch, Box<dyn Error>> {
        let baked = Baker { settings, tiling }.bake(voxeliser.voxelise(tile, &triangles[tile])?)?;
        // Voxels leave the mesh a cell or two above the floor, and more on a slope, where NPCs would seem to hover.
        let cell = baked.voxels.cell;
        let drop_to_floor = |point: Vec3| {
            let above = point + Vec3::Y * cell.y;
            probe
                .floor_below(above, cell.y * 4.0 + (cell.x * 2.0).max(settings.agent_max_climb.min(0.5)))
                .map_or(point, |drop| above - Vec3::Y * drop)
        };
        Ok(Patch::new(&baked, tile, tiling, drop_to_floor))
    };
    let bake = |tile: usize| {
        if triangles[tile].is_empty() {
            return Ok(Patch::default());
        }
        // rerecast has assertions of its own, and a level must never take the game down.
        let patch = catch_unwind(AssertUnwindSafe(|| patch(tile))).unwrap_or_else(|_| Err("the baker gave up".into()));
        patch.map_err(|error| {
            let Vec3 { x, z, .. } = tiling.place(tiling.corner(tile), 0.0);
            format!("baking failed in the tile from x = {x}, z = {z}: {error}. Try another cell size or tile size")
        })
    };
    let patches = parallel::each_tile(triangles.len(), settings.threads, bake, progress)?;
    let mut outlines = patch::join(patches);
    let side = settings.region_min_size * tiling.cell.x;
    let least = side * side;
    islands::retain(&mut outlines, |area, place| area >= 4.0 * least || (area >= least && !probe.encloses(place)));
    Ok(outlines)
}

/// The area of each triangle, from its material.
fn areas(geometry: &Geometry, settings: &BakeSettings) -> Vec<Area> {
    let mut areas = Vec::new();
    let mut area = Area::GROUND;
    for (first, material) in geometry.materials() {
        areas.resize(first, area);
        area = settings.materials.get(material).copied().unwrap_or_default();
    }
    areas.resize(geometry.triangle_count(), area);
    areas
}

/// Says why a bake gave no floor. `has_floor` bakes again with other settings, to find the one that is to blame.
fn why_empty(geometry: &Geometry, settings: &BakeSettings, has_floor: impl Fn(BakeSettings) -> bool) -> String {
    let upward_area: f32 = geometry.triangles().map(|[a, b, c]| (b - a).cross(c - a).y).sum();
    if upward_area < 0.0 {
        return "it has no floor, because its faces point down. Is their winding flipped?".to_owned();
    }
    let Vec3 { x: width, y: height, .. } = settings.cell();
    if settings.cell_size.max(settings.cell_height) > 0.0
        && has_floor(BakeSettings { cell_size: 0.0, cell_height: 0.0, ..settings.clone() })
    {
        return format!(
            "its floors are too fine for voxels of {width} by {height} m. Lower `cell_size` and `cell_height`, or leave them out"
        );
    }
    if has_floor(BakeSettings { region_min_size: 0.0, ..settings.clone() }) {
        let side = settings.region_min_size * width;
        return format!(
            "each of its floors is smaller than `region_min_size`, a square of {side:.1} m. Is it in metres?"
        );
    }
    let BakeSettings { agent_radius, agent_height, .. } = settings;
    format!(
        "it has no floor with room for an agent of radius {agent_radius} m and height {agent_height} m. \
         Is it in metres, with Y up?"
    )
}
