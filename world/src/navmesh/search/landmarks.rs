//! Lower bounds on distances that know about walls, from the triangle inequality.

use super::interval::IntervalSearch;
use crate::navmesh::{NavMesh, NavPoint};
use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

const COUNT: usize = 16;
/// On a smaller mesh they would cost more than they save.
const MIN_POLYGONS: usize = 600;
/// A survey that takes more steps than this for each polygon is of open ground, where landmarks don't help.
const STEPS_PER_POLYGON: usize = 120;

type Row = [f32; COUNT];

/// Each vertex's true distance to a few far-flung places on the largest island. NaN is unknown.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(in crate::navmesh) struct Landmarks(Vec<Row>);

/// The goal is no vertex, so its distance to each landmark is known only to lie between two bounds.
#[derive(Debug)]
pub(super) struct GoalBounds {
    at_least: Row,
    at_most: Row,
}

impl Landmarks {
    /// Each landmark is the place farthest from those before it.
    pub fn survey(mesh: &NavMesh) -> Self {
        (mesh.polygons.len() >= MIN_POLYGONS).then(|| Self::try_survey(mesh)).flatten().unwrap_or_default()
    }

    fn try_survey(mesh: &NavMesh) -> Option<Self> {
        let mut sizes = vec![0_u32; mesh.polygons.len()];
        mesh.polygons.iter().for_each(|polygon| sizes[polygon.island as usize] += 1);
        let largest = (0..sizes.len()).max_by_key(|&island| sizes[island])? as u32;
        let budget = (mesh.polygons.len() * STEPS_PER_POLYGON).try_into().ok()?;
        let mut search = IntervalSearch::default();
        let mut survey = |polygon| search.survey(mesh, mesh.clamp_into(polygon, mesh.centre(polygon).xz()), budget);

        let (mut rows, mut nearest) = (vec![[f32::NAN; COUNT]; mesh.vertices.len()], survey(largest)?);
        for landmark in 0..COUNT {
            let known = mesh.sides.iter().filter(|side| !nearest[side.vertex as usize].is_nan());
            let farthest = known.max_by(|a, b| nearest[a.vertex as usize].total_cmp(&nearest[b.vertex as usize]))?;
            for ((row, nearest), distance) in rows.iter_mut().zip(&mut nearest).zip(survey(farthest.polygon)?) {
                (row[landmark], *nearest) = (distance, if landmark == 0 { distance } else { nearest.min(distance) });
            }
        }
        Some(Self(rows))
    }

    /// A table of only these rows.
    pub fn select(&self, marks: impl Iterator<Item = u32>) -> Self {
        let row = |mark| self.0.get(mark as usize).copied().unwrap_or([f32::NAN; COUNT]);
        Self(if self.0.is_empty() { Vec::new() } else { marks.map(row).collect() })
    }

    pub(super) fn bounds(&self, mesh: &NavMesh, goal: NavPoint) -> Option<GoalBounds> {
        self.0.first()?;
        let mut bounds = GoalBounds { at_least: [f32::MIN; COUNT], at_most: [f32::MAX; COUNT] };
        for side in mesh.ring(goal.polygon).map(|at| mesh.side(at)) {
            let gap = side.start.distance(goal.position.xz());
            for (landmark, &distance) in self.row(mesh, side.vertex).into_iter().flatten().enumerate() {
                // The distances were rounded to f32, and a bound must never be too high.
                let gap = gap + distance * 4e-7;
                bounds.at_least[landmark] = bounds.at_least[landmark].max(distance - gap);
                bounds.at_most[landmark] = bounds.at_most[landmark].min(distance + gap);
            }
        }
        Some(bounds)
    }

    #[inline]
    fn row(&self, mesh: &NavMesh, vertex: u32) -> Option<&Row> {
        self.0.get(mesh.vertices.get(vertex as usize)?.mark as usize)
    }
}

impl GoalBounds {
    /// No way from the vertex to the goal is shorter than this.
    #[inline]
    pub fn distance_from(&self, mesh: &NavMesh, vertex: u32) -> f64 {
        let Some(row) = mesh.landmarks.row(mesh, vertex) else { return 0.0 };
        // Spelled so that it compiles to vector instructions, and so that NaN loses.
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let mut lanes = [0.0; 4];
        for at in 0..COUNT {
            lanes[at % 4] = larger(larger(row[at] - self.at_most[at], self.at_least[at] - row[at]), lanes[at % 4]);
        }
        larger(larger(lanes[0], lanes[1]), larger(lanes[2], lanes[3])).into()
    }
}
