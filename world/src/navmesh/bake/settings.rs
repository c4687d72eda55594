use super::AreaVolume;
use crate::Area;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How triangles become a navmesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BakeSettings {
    /// The width of a voxel. Smaller follows walls more closely and bakes more slowly. Metres, 0.01 to 10.
    pub cell_size: f32,
    /// The height of a voxel. Metres, 0.01 to 10.
    pub cell_height: f32,
    /// The headroom that an agent needs. Metres, 0.1 to 100, and at most 255 voxels.
    pub agent_height: f32,
    /// How far the mesh stays from walls and drops. Metres, 0 to 100, and at most 127 voxels.
    pub agent_radius: f32,
    /// The highest step that an agent can take. Metres, 0 to 100.
    pub agent_max_climb: f32,
    /// The steepest floor. Degrees, 0 to 89.
    pub agent_max_slope: f32,
    /// An island smaller than a square of this side is dropped, unless it reaches a tile's border. Voxels, 0 to 255.
    pub region_min_size: f32,
    /// A region smaller than a square of this side joins a neighbour if it can. Voxels, 0 to 255.
    pub region_merge_size: f32,
    /// Longer edges along walls are split, and 0 splits none. Metres, 0 to 1,000. Over 255 voxels counts as 255.
    pub edge_max_len: f32,
    /// How far an edge may stray from the voxels' outline. Voxels, 0 to 10.
    pub edge_max_error: f32,
    /// The most corners that a polygon gets, before tiles are joined. 3 to 12.
    pub verts_per_poly: u8,
    /// The spacing of height samples inside a polygon. Under 0.9, none are taken. Voxels, 0 to 100.
    pub detail_sample_dist: f32,
    /// How far the surface may stray from a height sample. Voxel heights, 0 to 100.
    pub detail_sample_max_error: f32,
    /// The side of a tile. Voxels, 16 to 2,048. With none, 128, but a level up to 512 across is one tile.
    pub tile_size: Option<u16>,
    /// How many tiles are baked at once. With 0, one for each core. The result doesn't depend on it.
    pub threads: usize,
    /// The area of floors that have a material of each name.
    pub materials: BTreeMap<String, Area>,
    /// The area of floors inside each volume. It overrides materials and earlier volumes.
    pub volumes: Vec<AreaVolume>,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self {
            cell_size: 0.3,
            cell_height: 0.2,
            agent_height: 2.0,
            agent_radius: 0.6,
            agent_max_climb: 0.9,
            agent_max_slope: 45.0,
            region_min_size: 8.0,
            region_merge_size: 20.0,
            edge_max_len: 12.0,
            edge_max_error: 1.3,
            verts_per_poly: 6,
            detail_sample_dist: 6.0,
            detail_sample_max_error: 1.0,
            tile_size: None,
            threads: 0,
            materials: BTreeMap::new(),
            volumes: Vec::new(),
        }
    }
}

impl BakeSettings {
    pub(super) fn check(&self) -> Result<(), String> {
        let ranges = [
            ("cell_size", self.cell_size, 0.01, 10.0),
            ("cell_height", self.cell_height, 0.01, 10.0),
            // rerecast keeps headroom, and twice the distance to a wall, in a byte each.
            ("agent_height", self.agent_height, 0.1, (self.cell_height * 255.0).min(100.0)),
            ("agent_radius", self.agent_radius, 0.0, (self.cell_size * 127.0).min(100.0)),
            ("agent_max_climb", self.agent_max_climb, 0.0, 100.0),
            ("agent_max_slope", self.agent_max_slope, 0.0, 89.0),
            ("region_min_size", self.region_min_size, 0.0, 255.0),
            ("region_merge_size", self.region_merge_size, 0.0, 255.0),
            ("edge_max_len", self.edge_max_len, 0.0, 1000.0),
            ("edge_max_error", self.edge_max_error, 0.0, 10.0),
            ("verts_per_poly", self.verts_per_poly.into(), 3.0, 12.0),
            ("detail_sample_dist", self.detail_sample_dist, 0.0, 100.0),
            ("detail_sample_max_error", self.detail_sample_max_error, 0.0, 100.0),
            ("tile_size", self.tile_size.map_or(16.0, f32::from), 16.0, 2048.0),
        ];
        if let Some((name, value, low, high)) =
            ranges.iter().find(|(_, value, low, high)| !(low..=high).contains(&value))
        {
            return Err(format!("`{name}` is {value}, and must be from {low} to {high}"));
        }
        match self.volumes.iter().position(|volume| !volume.is_sound()) {
            Some(at) => {
                Err(format!("volume {at} needs three or more corners, all numbers, and a bottom below its top"))
            }
            None => Ok(()),
        }
    }

    pub(super) fn radius_in_cells(&self) -> u16 {
        ((self.agent_radius / self.cell_size).ceil() as u16).min(127)
    }
}
