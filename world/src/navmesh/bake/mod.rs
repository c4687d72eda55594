//! Baking with rerecast, tile by tile, and the checks that keep it from panicking.

mod holes;
mod layout;
mod parallel;
mod patch;
mod settings;
mod strips;
mod tile;
mod volume;
mod voxels;

pub use parallel::BakeProgress;
pub use settings::BakeSettings;
pub use volume::AreaVolume;

use super::{Area, mesh::NavMesh};
use crate::Geometry;
use glam::Vec3;
use layout::Layout;
use patch::Patch;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tile::Baker;

impl NavMesh {
    /// `floor_below` gives the drop from a point to the first triangle within a reach.
    pub(crate) fn bake(
        geometry: &Geometry,
        bounds: [Vec3; 2],
        settings: &BakeSettings,
        floor_below: impl Fn(Vec3, f32) -> Option<f32> + Sync,
        progress: &mut dyn FnMut(BakeProgress),
    ) -> Result<Self, String> {
        settings.check()?;
        let layout = Layout::new(bounds, settings)?;
        let baker = Baker { geometry, settings, layout: &layout, areas: areas(geometry, settings) };
        // Voxels leave the mesh a cell or two above the floor, and more on a slope, where NPCs would seem to hover.
        let settle = |point: Vec3| {
            let above = point + Vec3::Y * settings.cell_height;
            let reach = settings.cell_height * 4.0 + settings.cell_size * 2.0;
            floor_below(above, reach).map_or(point, |drop| above - Vec3::Y * drop)
        };
        let triangles = layout.sort(geometry);
        let bake = |tile: usize| {
            if triangles[tile].is_empty() {
                return Ok(Patch::default());
            }
            let patch = || baker.bake(tile, &triangles[tile]).map(|baked| Patch::new(&baked, tile, &layout, settle));
            // rerecast has assertions of its own, and a level must never take the game down.
            catch_unwind(AssertUnwindSafe(patch)).unwrap_or_else(|_| Err("the baker gave up".into())).map_err(|error| {
                let Vec3 { x, z, .. } = layout.place(layout.tile(tile).0, 0.0);
                format!("baking failed in the tile from x = {x}, z = {z}: {error}. Try another cell size or tile size")
            })
        };
        let outlines = patch::join(parallel::each_tile(triangles.len(), settings.threads, bake, progress)?);
        if outlines.is_empty() {
            return Err(why_empty(geometry, settings));
        }
        Ok(Self::new(outlines.into_iter(), settings.agent_radius))
    }
}

fn areas(geometry: &Geometry, settings: &BakeSettings) -> Vec<Area> {
    let (mut areas, mut area) = (Vec::new(), Area::GROUND);
    for (first, material) in geometry.materials() {
        areas.resize(first, area);
        area = settings.materials.get(material).copied().unwrap_or_default();
    }
    areas.resize(geometry.triangle_count(), area);
    areas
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
