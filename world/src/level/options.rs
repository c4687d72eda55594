//! The options for loading a level.

use crate::navmesh::BakeSettings;
use serde::{Deserialize, Serialize};

/// How a file becomes a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Whether the file has Z up. Its (x, y, z) then becomes (x, z, -y). Heightmaps and Moving AI files have no up
    /// axis.
    pub z_up: bool,
    /// Metres for each unit, pixel or cell of the file: 0.01 for centimetres. 0.0001 to 10,000.
    pub scale: f32,
    /// How far a heightmap's white lies above its black, whatever the scale. Metres, 0 to 10,000.
    pub height_range: f32,
    /// How its triangles are baked.
    pub bake: BakeSettings,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { z_up: false, scale: 1.0, height_range: 25.5, bake: BakeSettings::default() }
    }
}

impl LoadOptions {
    pub(super) fn check(&self) -> Result<(), String> {
        for (name, value, low) in [("scale", self.scale, 1e-4), ("height_range", self.height_range, 0.0)] {
            if !(low..=1e4).contains(&value) {
                return Err(format!("`{name}` is {value}, and must be from {low} to 10000"));
            }
        }
        Ok(())
    }
}
