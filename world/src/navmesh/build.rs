//! Building a mesh that is ready to search.

use super::assemble::Outline;
use super::mesh::NavMesh;
use super::search::compute_landmarks;
use super::tile::Tile;
use std::sync::Arc;

impl NavMesh {
    /// Assembles the outlines, and computes the landmarks.
    pub(super) fn new(outlines: impl Iterator<Item = Outline>, agent_radius: f32) -> Self {
        let mut mesh = Self::of_tile(Tile::from_outlines(outlines), agent_radius);
        mesh.landmarks = Arc::new(compute_landmarks(&mesh));
        mesh
    }

    /// A mesh with no ground.
    pub(crate) fn empty(agent_radius: f32, agent_height: f32) -> Self {
        Self { agent_height: Some(agent_height), ..Self::new(std::iter::empty(), agent_radius) }
    }
}
