//! A navmesh from polygons that a game has made elsewhere.

use super::convex::{check, sides, twice_area};
use crate::error::LevelError;
use crate::navmesh::area::Area;
use crate::navmesh::assemble::Outline;
use crate::navmesh::mesh::NavMesh;
use glam::Vec3;
use std::collections::BTreeMap;

/// A convex piece of floor, for [`NavMesh::from_polygons`].
#[derive(Clone, Debug, PartialEq)]
pub struct NavPolygon {
    corners: Vec<Vec3>,
    area: Area,
}

impl NavPolygon {
    /// Ordinary ground with 3 to 250 corners, in order, either way round.
    pub fn new(corners: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self { corners: corners.into_iter().map(Into::into).collect(), area: Area::GROUND }
    }

    /// Makes it another kind of ground.
    #[must_use]
    pub fn area(self, area: Area) -> Self {
        Self { area, ..self }
    }
}

impl NavMesh {
    /// A mesh that was made elsewhere, and already stays `agent_radius` metres from walls.
    ///
    /// Two polygons are neighbours where both have an edge between exactly the same two corners.
    ///
    /// # Errors
    /// When there are none, or one isn't convex, has no area or overlaps another along an edge. They count from 0.
    pub fn from_polygons(
        polygons: impl IntoIterator<Item = NavPolygon>,
        agent_radius: f32,
    ) -> Result<Self, LevelError> {
        let blame = |cause| LevelError::new("navmesh", cause);
        if !(0.0..=100.0).contains(&agent_radius) {
            return Err(blame(format!("`agent_radius` is {agent_radius}, and must be from 0 to 100")));
        }
        let key = |side: [Vec3; 2]| side.map(|corner| corner.to_array().map(f32::to_bits));
        let mut outlines = Vec::new();
        let mut owners = BTreeMap::new();
        for (NavPolygon { mut corners, area }, number) in polygons.into_iter().zip(0u32..) {
            // Adding zero turns -0 into 0, so equal corners have equal bits.
            for corner in &mut corners {
                *corner += 0.0;
            }
            if twice_area(&corners) < 0.0 {
                corners.reverse();
            }
            if corners.len() >= 3
                && corners.iter().all(|it| it.z == corners[0].z)
                && corners.iter().any(|it| it.y != corners[0].y)
            {
                return Err(blame(format!(
                    "polygon {number} stands upright, in X and Y. Y is up, so give it as (x, 0, y)"
                )));
            }
            check(&corners).map_err(|fault| blame(format!("polygon {number} {fault}")))?;
            if twice_area(&corners) <= 0.0 {
                return Err(blame(format!("polygon {number} has no area when seen from above")));
            }
            for side @ [from, to] in sides(&corners) {
                if let Some(other) = owners.insert(key(side), number) {
                    return Err(blame(format!("polygon {number} overlaps polygon {other} from {from} to {to}")));
                }
            }
            outlines.push(Outline { area, corners, neighbours: Vec::new(), surface: Vec::new() });
        }
        if outlines.is_empty() {
            return Err(blame("it has no polygons".to_owned()));
        }
        for Outline { corners, neighbours, .. } in &mut outlines {
            neighbours.extend(sides(corners).map(|[from, to]| owners.get(&key([to, from])).copied()));
        }
        Ok(Self::new(outlines.into_iter(), agent_radius))
    }
}
