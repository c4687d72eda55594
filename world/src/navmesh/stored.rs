//! A mesh as files hold it: its polygons, and the landmarks that would be slow to work out again.

use super::landmarks::Landmarks;
use super::mesh::{NavMesh, Outline};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct StoredMesh {
    agent_radius: f32,
    outlines: Vec<Outline>,
    /// One row for each vertex, in the order in which assembling numbers them, or no rows at all.
    landmarks: Landmarks,
    #[serde(default)]
    agent_height: Option<f32>,
}

/// Links are left out: they belong to whoever added them.
impl Serialize for NavMesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let outlines = (0..self.polygons.len() as u32).map(|polygon| self.outline(polygon)).collect();
        let landmarks = self.landmarks.select(self.reassembled().vertices.iter().map(|vertex| vertex.landmark_row));
        StoredMesh { agent_radius: self.agent_radius, outlines, landmarks, agent_height: self.agent_height }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NavMesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMesh { agent_radius, outlines, landmarks, agent_height } = StoredMesh::deserialize(deserializer)?;
        let is_valid = |outline: &Outline| {
            outline.corners.len() >= 3
                && outline.corners.len() == outline.neighbours.len()
                && outline.corners.iter().chain(outline.surface.iter().flatten()).all(|point| point.is_finite())
        };
        if let Some(polygon) = outlines.iter().position(|outline| !is_valid(outline)) {
            return Err(D::Error::custom(format!("polygon {polygon} of the navmesh is malformed")));
        }
        Ok(Self {
            landmarks: Arc::new(landmarks),
            agent_height,
            ..Self::without_landmarks(outlines.into_iter(), agent_radius)
        })
    }
}
