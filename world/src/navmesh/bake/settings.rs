//! The settings of a bake, and their ranges.

use super::volume::AreaVolume;
use crate::body::Size;
use crate::geometry::MAX_COORDINATE;
use crate::navmesh::area::Area;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How triangles become a navmesh. The defaults fit a [standing adult](Size::STANDING) and ordinary buildings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BakeSettings {
    /// The width of a voxel. Smaller follows walls more closely and bakes more slowly. Metres, 0.01 to 10.
    ///
    /// With 0 it follows from the agent's radius, and a tile that holds more than open ground has voxels a third as
    /// wide.
    pub cell_size: f32,
    /// The height of a voxel. Metres, 0.01 to 10.
    ///
    /// With 0 it follows from the agent's height, and a tile that holds more than open ground has voxels a quarter as
    /// high.
    pub cell_height: f32,
    /// The headroom that an agent needs. Metres, 0.1 to 100, and at most 255 voxels.
    pub agent_height: f32,
    /// How far the mesh stays from walls and drops. Metres, 0 to 100, and at most 127 voxels.
    pub agent_radius: f32,
    /// The highest step that an agent can take. Metres, 0 to 100.
    ///
    /// It is rounded down to whole voxels, and a step that is less than one voxel higher than that may be taken too. The
    /// default keeps agents off seats, which are 0.4 m high or more.
    pub agent_max_climb: f32,
    /// The steepest floor. Degrees, 0 to 89.
    pub agent_max_slope: f32,
    /// The highest ledge that an agent drops from. The bake adds [links](crate::Level::links) that lead down such
    /// ledges, and with 0 it adds none. Metres, 0 to 100.
    pub agent_max_drop: f32,
    /// The widest gap that an agent jumps, from the edge of the ground to the edge of the ground. The link goes both
    /// ways if the heights allow. With 0 no gap is jumped. Metres, 0 to 100.
    pub agent_max_jump: f32,
    /// The highest ledge that an agent jumps up, across a gap or not. A link that is no higher than this goes both
    /// ways, whatever `agent_max_drop` is. Metres, 0 to 100.
    pub agent_max_jump_height: f32,
    /// An island smaller than a square of this side is dropped, and so is one of twice the side inside a solid. Voxels,
    /// 0 to 255.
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
    /// The side of a tile. Voxels, 16 to 2,048. With none, 128, but a level up to 512 of the finest voxels across is
    /// one tile.
    pub tile_size: Option<u16>,
    /// How many tiles are baked at once. With 0, one for each core. The result doesn't depend on it.
    ///
    /// With 1, or for a level of one tile, no thread is started. Where threads can't be started, as in a browser, the
    /// calling thread bakes every tile.
    pub threads: usize,
    /// The area of floors that have a material of each name.
    pub materials: BTreeMap<String, Area>,
    /// The area of floors inside each volume. It overrides materials and earlier volumes.
    pub volumes: Vec<AreaVolume>,
    /// Bakes a [`Chunk`](crate::Chunk) that fills the area between these two corners, each given as x and z. Its mesh
    /// reaches right to that border, where it joins its neighbours. Metres, 1 to 2,048 along each side.
    pub chunk: Option<[Vec2; 2]>,
}

impl Default for BakeSettings {
    fn default() -> Self {
        Self {
            cell_size: 0.0,
            cell_height: 0.0,
            agent_height: Size::STANDING.height,
            agent_radius: Size::STANDING.radius,
            agent_max_climb: 0.35,
            agent_max_slope: 45.0,
            agent_max_drop: 0.0,
            agent_max_jump: 0.0,
            agent_max_jump_height: 0.0,
            region_min_size: 4.0,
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
            chunk: None,
        }
    }
}

impl BakeSettings {
    /// The default settings for a [chunk](Self::chunk) between two corners, each given as x and z.
    pub fn for_chunk(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        Self { chunk: Some([min.into(), max.into()]), ..Self::default() }
    }

    /// Names the first setting that is out of range.
    pub(crate) fn check(&self) -> Result<(), String> {
        let cell = self.cell();
        // rerecast keeps headroom, and twice the distance to a wall, in a byte each.
        let tallest = if self.cell_height == 0.0 { 100.0 } else { (cell.y * 255.0).min(100.0) };
        let widest = if self.cell_size == 0.0 { 100.0 } else { (cell.x * 127.0).min(100.0) };
        let ranges = [
            ("cell_size", if self.cell_size == 0.0 { 1.0 } else { cell.x }, 0.01, 10.0),
            ("cell_height", if self.cell_height == 0.0 { 1.0 } else { cell.y }, 0.01, 10.0),
            ("agent_height", self.agent_height, 0.1, tallest),
            ("agent_radius", self.agent_radius, 0.0, widest),
            ("agent_max_climb", self.agent_max_climb, 0.0, 100.0),
            ("agent_max_slope", self.agent_max_slope, 0.0, 89.0),
            ("agent_max_drop", self.agent_max_drop, 0.0, 100.0),
            ("agent_max_jump", self.agent_max_jump, 0.0, 100.0),
            ("agent_max_jump_height", self.agent_max_jump_height, 0.0, 100.0),
            ("region_min_size", self.region_min_size, 0.0, 255.0),
            ("region_merge_size", self.region_merge_size, 0.0, 255.0),
            ("edge_max_len", self.edge_max_len, 0.0, 1000.0),
            ("edge_max_error", self.edge_max_error, 0.0, 10.0),
            ("verts_per_poly", self.verts_per_poly.into(), 3.0, 12.0),
            ("detail_sample_dist", self.detail_sample_dist, 0.0, 100.0),
            ("detail_sample_max_error", self.detail_sample_max_error, 0.0, 100.0),
            ("tile_size", self.tile_size.map_or(16.0, f32::from), 16.0, 2048.0),
        ];
        for (name, value, low, high) in ranges {
            if !(low..=high).contains(&value) {
                return Err(format!("`{name}` is {value}, and must be from {low} to {high}"));
            }
        }
        if let Some([min, max]) = self.chunk
            && !(0..2)
                .all(|axis| (1.0..=2048.0).contains(&(max - min)[axis]) && min[axis].abs() <= MAX_COORDINATE - 2048.0)
        {
            return Err(format!("`chunk` is from {min} to {max}, and must go up by 1 to 2048 m along both x and z"));
        }
        if let Some(at) = self.volumes.iter().position(|volume| !volume.is_valid()) {
            return Err(format!("volume {at} needs three or more corners, all numbers, and a bottom below its top"));
        }
        Ok(())
    }

    /// The size of a voxel on open ground. For the default agent it is 0.3 m wide and 0.2 m high.
    pub(super) fn cell(&self) -> Vec3 {
        let radius = self.agent_radius;
        let height = self.agent_height;
        // A third of this width, taken three and a half times, is the radius.
        let width = (radius / 0.35 * 0.3).clamp(0.15, 0.45).max(radius / 40.0);
        let width = if self.cell_size == 0.0 { width } else { self.cell_size };
        let height =
            if self.cell_height == 0.0 { (height / 9.0).clamp(0.1, 0.2).max(height / 60.0) } else { self.cell_height };
        Vec3::new(width, height, width)
    }
}
