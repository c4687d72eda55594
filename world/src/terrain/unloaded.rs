//! Finding the ground in chunks that have been unloaded, which are no part of the terrain's navmeshes.

use super::chunk::Chunk;
use super::state::Terrain;
use crate::name::Name;
use crate::navmesh::{NavMesh, NavPoint};
use glam::{Vec3, Vec3Swizzles};

/// How far from a chunk's navmesh someone may be. Metres.
pub(super) const REACH: f32 = 2.0;
/// How far free ground is looked for, round someone or a goal that an obstacle stands on. Metres.
pub(super) const MAX_DISPLACEMENT: f32 = 50.0;
/// Two points that are nearer to each other than this are the same place. Metres.
const SAME_PLACE: f32 = 0.02;

/// A place on a chunk's own navmesh.
#[derive(Clone, Copy)]
pub(super) struct ChunkPlace<'a> {
    pub name: &'a Name,
    pub chunk: &'a Chunk,
    /// The mesh that `local` is on.
    pub mesh: &'a NavMesh,
    pub local: NavPoint,
}

impl<'a> ChunkPlace<'a> {
    /// The nearest place to a point, within `reach` metres, in any of these chunks.
    pub fn nearest(chunks: impl Iterator<Item = &'a (Name, Chunk)>, point: Vec3, reach: f32) -> Option<Self> {
        let places = chunks.filter_map(|(name, chunk)| {
            let mesh = chunk.level.navmesh();
            Some(Self { name, chunk, mesh, local: mesh.nearest(chunk.placement().to_local(point), reach)? })
        });
        let distance = |place: &Self| place.position().distance_squared(point);
        places.min_by(|a, b| distance(a).total_cmp(&distance(b)).then_with(|| a.name.cmp(b.name)))
    }

    pub fn position(&self) -> Vec3 {
        self.chunk.to_world(self.local.position())
    }
}

impl Terrain {
    /// Whether a point is in a chunk that has been unloaded, where only dormant NPCs can be.
    #[inline]
    pub fn is_unloaded(&self, point: Vec3) -> bool {
        self.has_unloaded_chunks() && self.baked_unloaded_place(point).is_some()
    }

    /// Like [`standing_place`](Self::standing_place), but it finds the ground of unloaded chunks too.
    pub fn ground_near(&self, feet: Vec3, radius: f32) -> Option<Vec3> {
        match self.unloaded_place(feet) {
            Some(place) => Some(place.position()),
            None => Some(self.standing_place(feet, radius)?.position()),
        }
    }

    /// Whether someone of this radius has loaded or unloaded ground right under their feet.
    pub fn has_ground_at(&self, feet: Vec3, radius: f32) -> bool {
        match self.unloaded_place(feet) {
            Some(place) => place.position().xz().distance(feet.xz()) <= SAME_PLACE,
            None => self.navmesh_for(radius).contains(feet, SAME_PLACE),
        }
    }

    /// Where a straight walk from one point to another ends, on loaded ground or in one unloaded chunk.
    pub fn walk(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Vec3> {
        if let Some(start) = self.unloaded_place(from) {
            let end = start.mesh.walk(start.local, start.chunk.placement().to_local(to));
            return Some(start.chunk.to_world(end.position()));
        }
        let mesh = self.navmesh_for(radius);
        Some(mesh.walk(mesh.nearest(from, REACH)?, to).position())
    }

    #[inline]
    pub(super) fn has_unloaded_chunks(&self) -> bool {
        !self.data().scenery.unloaded.is_empty()
    }

    /// The nearest place to stand in the unloaded chunk that a point lies in, unless the point has loaded ground under it.
    pub(super) fn unloaded_place(&self, point: Vec3) -> Option<ChunkPlace<'_>> {
        self.clear_of_obstacles(self.baked_unloaded_place(point)?, MAX_DISPLACEMENT)
    }

    /// The nearest place within `reach` metres that no obstacle covers, on the mesh that they have been cut out of. It is on the same
    /// side of every wall, if that side has any ground left.
    pub(super) fn clear_of_obstacles<'a>(&'a self, place: ChunkPlace<'a>, reach: f32) -> Option<ChunkPlace<'a>> {
        let Some(mesh) = self.data().carved_chunks.get(place.name) else { return Some(place) };
        let from = place.local.position();
        let is_on_own_side = |free: &NavPoint| {
            place.mesh.walk(place.local, free.position()).position().distance(free.position()) < SAME_PLACE
        };
        let nearest = mesh.nearest(from, reach)?;
        if nearest.position().distance(from) < SAME_PLACE || is_on_own_side(&nearest) {
            return Some(ChunkPlace { mesh, local: nearest, ..place });
        }
        let around = mesh.places_around(from, reach, REACH).into_iter().filter(is_on_own_side);
        let own = around.min_by(|a, b| a.position().distance(from).total_cmp(&b.position().distance(from)));
        Some(ChunkPlace { mesh, local: own.unwrap_or(nearest), ..place })
    }

    /// Like [`unloaded_place`](Self::unloaded_place), but with no regard to obstacles.
    fn baked_unloaded_place(&self, point: Vec3) -> Option<ChunkPlace<'_>> {
        if !self.has_unloaded_chunks() {
            return None;
        }
        let chunks = self.data().scenery.unloaded.within([point.xz(); 2]).map(|entry| &**entry);
        let place = ChunkPlace::nearest(chunks, point, REACH)?;
        self.navmesh_for(place.chunk.agent_radius()).project(point, 0.01, REACH).is_none().then_some(place)
    }
}
