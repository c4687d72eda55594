//! The default level, for scenarios that have none of their own.

use greenroom_agents::Result;
use greenroom_world::{BakeSettings, Geometry, Level, glam::vec3};

/// The side of the square plots that the yard is made of, each with something to hide behind. Metres.
const PLOT: f32 = 14.0;
const NPCS_PER_PLOT: usize = 5;
/// The yard grows no wider than this, which keeps the bake to a few seconds. A bigger crowd stands closer together.
const MAX_PLOTS_ACROSS: usize = 45;

/// Bakes a walled yard with stalls and screens, big enough for `npcs` at about one to 40 square metres.
///
/// # Errors
/// When the level can't be baked.
pub fn yard(npcs: usize) -> Result<Level> {
    let across = (npcs.div_ceil(NPCS_PER_PLOT) as f32).sqrt().ceil().clamp(2.0, MAX_PLOTS_ACROSS as f32) as usize;
    let half = across as f32 * PLOT / 2.0;
    let mut geometry = Geometry::new("yard").floor([-half, 0.0, -half], 2.0 * half, 2.0 * half);
    for edge in [-half, half - 0.4] {
        geometry = geometry.block([edge, 0.0, -half], [edge + 0.4, 3.0, half]);
        geometry = geometry.block([-half, 0.0, edge], [half, 3.0, edge + 0.4]);
    }
    for (column, row) in (0..across).flat_map(|column| (0..across).map(move |row| (column, row))) {
        let centre = vec3(column as f32 + 0.5, 0.0, row as f32 + 0.5) * PLOT - vec3(half, 0.0, half);
        // Each of these blocks is too narrow, inside and on top, to get a navmesh of its own.
        let reach = [vec3(2.5, 0.0, 0.2), vec3(0.7, 0.0, 0.7), vec3(0.2, 0.0, 2.5)][(column + 2 * row) % 3];
        geometry = geometry.block(centre - reach, (centre + reach).with_y(2.4));
    }
    Ok(Level::bake(geometry, &BakeSettings::default())?)
}
