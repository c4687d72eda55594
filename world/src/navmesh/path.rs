use super::mesh::{NavMesh, NavPoint};
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// Whether a path gets to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PathStatus {
    /// It ends at the goal.
    Complete,
    /// The goal is out of reach, and it ends as near as it can.
    Partial,
}

/// A way across a navmesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub(super) status: PathStatus,
    /// The start, every place where the path leaves a polygon, and the end. So the stretch that
    /// leads to each one lies in that one's polygon, and following needs no search.
    pub(super) steps: Vec<NavPoint>,
    /// The start, the turns and the end.
    pub(super) points: Vec<Vec3>,
}

impl Path {
    /// Whether it gets to its goal.
    pub fn status(&self) -> PathStatus {
        self.status
    }

    /// The start, each turn, and the end.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The length of the line through its points. Metres.
    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }
}

/// A path and how far along it someone is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    path: Path,
    next: usize,
    at: NavPoint,
}

impl Route {
    /// Stands at the start of `path`.
    pub fn new(path: Path) -> Self {
        Self { at: path.steps[0], path, next: 1 }
    }

    /// The whole path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The place reached so far.
    pub fn at(&self) -> NavPoint {
        self.at
    }

    /// Whether the end has been reached.
    pub fn is_done(&self) -> bool {
        self.next >= self.path.steps.len()
    }

    /// Goes on by `distance` metres as seen from above, or to the end.
    pub fn advance(&mut self, mesh: &NavMesh, mut distance: f32) {
        while let Some(&step) = self.path.steps.get(self.next) {
            let ahead = (step.position - self.at.position).xz();
            let length = ahead.length();
            if length > distance {
                self.at = mesh.lift(step.polygon, self.at.position.xz() + ahead * (distance / length));
                return;
            }
            (self.at, self.next, distance) = (step, self.next + 1, distance - length);
        }
    }
}
