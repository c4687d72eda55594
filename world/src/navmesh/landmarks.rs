//! The table of distances to landmarks that a mesh carries. `search` computes it, and uses it to estimate distances
//! round walls.

use serde::{Deserialize, Serialize};

/// How many landmarks a mesh has, if it has any.
pub(super) const LANDMARK_COUNT: usize = 16;

/// One vertex's distance to each landmark. NaN is unknown.
pub(super) type Row = [f32; LANDMARK_COUNT];

/// Each vertex's true distance to a few far-apart places on the largest island. It is empty where landmarks wouldn't
/// help.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Landmarks(pub Vec<Row>);

impl Landmarks {
    /// A table of only these rows, in this order.
    pub fn select(&self, rows: impl Iterator<Item = u32>) -> Self {
        if self.0.is_empty() {
            return Self::default();
        }
        Self(rows.map(|row| self.0.get(row as usize).copied().unwrap_or([f32::NAN; LANDMARK_COUNT])).collect())
    }
}
