use serde::{Deserialize, Serialize};

/// How triangles become a navmesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BakeSettings {
    /// The width of a voxel. Smaller follows walls more closely and bakes more slowly. Metres, 0.01 to 10.
    pub cell_size: f32,
    /// The height of a voxel. Metres, 0.01 to 10.
    pub cell_height: f32,
    /// The headroom that an agent needs. Metres, 0.1 to 100.
    pub agent_height: f32,
    /// How far the mesh stays from walls and drops. Metres, 0 to 100.
    pub agent_radius: f32,
    /// The highest step that an agent can take. Metres, 0 to 100.
    pub agent_max_climb: f32,
    /// The steepest floor. Degrees, 0 to 89.
    pub agent_max_slope: f32,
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
        }
    }
}

impl BakeSettings {
    pub(super) fn check(&self) -> Result<(), String> {
        let ranges = [
            ("cell_size", self.cell_size, 0.01, 10.0),
            ("cell_height", self.cell_height, 0.01, 10.0),
            ("agent_height", self.agent_height, 0.1, 100.0),
            ("agent_radius", self.agent_radius, 0.0, 100.0),
            ("agent_max_climb", self.agent_max_climb, 0.0, 100.0),
            ("agent_max_slope", self.agent_max_slope, 0.0, 89.0),
        ];
        match ranges.iter().find(|(_, value, low, high)| !(low..=high).contains(&value)) {
            Some((name, value, low, high)) => Err(format!("`{name}` is {value}, and must be from {low} to {high}")),
            None => Ok(()),
        }
    }
}
