//! Building a mesh that is ready to search.

use super::mesh::{NavMesh, Outline};
use super::search::compute_landmarks;
use std::sync::Arc;

impl NavMesh {
    /// Assembles the outlines, and computes the landmarks.
    pub(super) fn new(outlines: impl Iterator<Item = Outline>, agent_radius: f32) -> Self {
        let mut mesh = Self::without_landmarks(outlines, agent_radius);
        mesh.landmarks = Arc::new(compute_landmarks(&mesh));
        mesh
    }
}
