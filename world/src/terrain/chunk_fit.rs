//! Whether a new chunk fits among the ground that is there.

use super::chunk::Chunk;
use crate::buckets::Rect;
use crate::navmesh::{MAX_STEP, NavMesh, Placement};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Rims that face each other across less than this were meant to meet. Metres.
pub(super) const MAX_SLIP: f32 = 0.5;
/// Grounds that are nearer in height than this are on one storey. Metres.
const SAME_STOREY: f32 = 1.0;
/// A step between two chunks that is at least this high is taken for a cliff, and not for a mistake. Metres.
const CLIFF: f32 = 2.0;
/// How many places are looked at along each side of an area.
const SAMPLES: usize = 16;

/// A mesh where it is put.
pub(super) struct PlacedMesh<'a> {
    pub mesh: &'a NavMesh,
    pub placement: Placement,
    /// The area that it fills.
    pub area: Rect,
}

impl<'a> PlacedMesh<'a> {
    pub fn of(chunk: &'a Chunk) -> Self {
        Self { mesh: chunk.level.navmesh(), placement: chunk.placement(), area: chunk.rim() }
    }

    /// Says what is wrong with this mesh beside another.
    pub fn misfit_with(&self, other: &Self) -> Option<String> {
        let shared = [self.area[0].max(other.area[0]), self.area[1].min(other.area[1])];
        let size = shared[1] - shared[0];
        let least_step = |point: Vec2| Some((self.least_step(other, point)?, point));
        if size.min_element() > 0.0 {
            let (_, at) = samples(shared).filter_map(least_step).find(|(step, _)| *step < SAME_STOREY)?;
            return Some(format!("overlaps it at x = {:.2}, z = {:.2}, by {:.2} m", at.x, at.y, size.min_element()));
        }
        if size.max_element() <= 0.0 || self.mesh.rim.is_none() || other.mesh.rim.is_none() {
            return None;
        }
        let gap = -size.min_element();
        let (step, at) = samples(shared).filter_map(least_step).min_by(|a, b| a.0.total_cmp(&b.0))?;
        if step >= CLIFF || gap >= MAX_SLIP {
            None
        } else if gap > 0.0 {
            Some(format!("misses it by {gap:.3} m at x = {:.2}, z = {:.2}", at.x, at.y))
        } else {
            (step > MAX_STEP)
                .then(|| format!("meets it with a step of {step:.2} m or more, at x = {:.2}, z = {:.2}", at.x, at.y))
        }
    }

    /// The least difference in height between the two grounds at a point, if both are there.
    fn least_step(&self, other: &Self, point: Vec2) -> Option<f32> {
        let theirs = other.heights_at(point);
        let own = self.heights_at(point);
        own.iter().flat_map(|own| theirs.iter().map(move |theirs| (own - theirs).abs())).reduce(f32::min)
    }

    /// The height of each storey at the point of its area that is nearest to `point`.
    fn heights_at(&self, point: Vec2) -> Vec<f32> {
        let point = point.max(self.area[0]).min(self.area[1]);
        let local = self.placement.to_local(Vec3::new(point.x, 0.0, point.y));
        let places = self.mesh.places_around(local, 0.01, f32::INFINITY);
        places.iter().map(|place| place.position().y + self.placement.offset.y).collect()
    }

    /// A level's own mesh, which lies within these bounds.
    pub fn of_level(mesh: &'a NavMesh, bounds: [Vec3; 2]) -> Self {
        let placement = Placement::default();
        Self { mesh, placement, area: mesh.rim.map_or(bounds.map(Vec3::xz), |rim| placement.rim_to_world(rim)) }
    }
}

/// Places spread evenly over an area, or along it if it has no width.
fn samples([min, max]: Rect) -> impl Iterator<Item = Vec2> {
    let counts = (max - min).to_array().map(|size| if size > 0.0 { SAMPLES } else { 1 });
    let share = move |at: usize, axis: usize| (at as f32 + 0.5) / counts[axis] as f32;
    (0..counts[0])
        .flat_map(move |x| (0..counts[1]).map(move |z| min + (max - min) * Vec2::new(share(x, 0), share(z, 1))))
}
