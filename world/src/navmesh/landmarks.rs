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

/// Bounds on a place's distance to each landmark. The place is no vertex, so the table doesn't have the distances
/// themselves.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowBounds {
    pub at_least: Row,
    pub at_most: Row,
}

/// What the landmarks tell of a mesh's links, which can be shorter than any walk.
#[derive(Debug)]
pub(super) struct Shortcuts {
    /// The bounds at each link's start and at its end.
    pub ends: Vec<[RowBounds; 2]>,
    /// Whether each of those ends is on an island that has a vertex with known distances.
    pub is_measured: Vec<[bool; 2]>,
    /// For each two links, a length that no walk from the first one's end to the second one's start is shorter than.
    pub walks: Vec<Vec<f32>>,
}

impl Landmarks {
    /// A table of only these rows, in this order.
    pub fn select(&self, rows: impl Iterator<Item = u32>) -> Self {
        if self.0.is_empty() {
            return Self::default();
        }
        Self(rows.map(|row| self.0.get(row as usize).copied().unwrap_or([f32::NAN; LANDMARK_COUNT])).collect())
    }
}
