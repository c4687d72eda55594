//! Collects the triangles of the meshes that are marked as the level.

use crate::errors::ErrorReporter;
use bevy_asset::{AssetId, AssetServer, Assets, LoadState, UntypedAssetId};
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_mesh::{Indices, Mesh, Mesh3d, MeshAccessError, MeshTrianglesError};
use bevy_transform::prelude::*;
use bevy_world_serialization::{DynamicWorldRoot, WorldAssetRoot, WorldInstance, WorldInstanceSpawner};
use greenroom::{Error, Geometry};
use std::{borrow::Cow, collections::BTreeSet, iter};

/// The entity's `Mesh3d` and those of its descendants are part of the level: they block sight, and NPCs walk on them.
///
/// Once each `LevelMesh` has a mesh and all meshes and scenes under them have loaded, they are baked on another thread,
/// and [`Greenroom`](crate::Greenroom) is inserted. When a mesh comes or goes later, the whole level is baked again and
/// takes the old one's place on the stage. Moving a mesh doesn't start a bake.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct LevelMesh {
    material: String,
}

impl LevelMesh {
    /// Marks meshes with a material that the [bake settings](greenroom::BakeSettings::materials) give an area, such as
    /// a road or water. A descendant's own `LevelMesh` overrides it.
    pub fn material(name: impl Into<String>) -> Self {
        Self { material: name.into() }
    }
}

/// The entity's `Mesh3d` and those of its descendants are one [chunk](greenroom::nav::Chunk) of an open world.
///
/// It is baked on another thread once those meshes have loaded, joins the chunks beside it, and goes when the entity
/// does. Chunks with the same meshes share one bake. The entity can be moved, and turned about Y by quarter turns. To
/// bake it again after its meshes have changed, insert this component again.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct LevelChunk {
    area: [[f32; 2]; 2],
}

impl LevelChunk {
    /// A chunk that fills the area between two corners, each given as x and z from the entity. Metres.
    pub fn new(min: impl Into<[f32; 2]>, max: impl Into<[f32; 2]>) -> Self {
        Self { area: [min.into(), max.into()] }
    }

    pub(crate) fn area(&self) -> [[f32; 2]; 2] {
        self.area
    }
}

/// A mesh of the level: its entity, its asset and its material.
pub(crate) type Part = (Entity, AssetId<Mesh>, String);

type Scene = (AnyOf<(&'static WorldAssetRoot, &'static DynamicWorldRoot)>, Option<&'static WorldInstance>);

/// Reads the entities that have a [`LevelMesh`], and their descendants.
#[derive(SystemParam)]
pub(crate) struct LevelMeshes<'w, 's> {
    marked: Query<'w, 's, (Entity, &'static LevelMesh)>,
    parts: Query<'w, 's, (Entity, &'static Mesh3d, &'static GlobalTransform)>,
    chunks: Query<'w, 's, (), With<LevelChunk>>,
    transforms: Query<'w, 's, &'static Transform>,
    children: Query<'w, 's, &'static Children>,
    parents: Query<'w, 's, &'static ChildOf>,
    scenes: Query<'w, 's, Scene>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
}

impl LevelMeshes<'_, '_> {
    /// Says what the first stage still waits for, or returns `None` when it can be built.
    pub fn missing_for_stage(&self) -> Option<String> {
        if self.marked.is_empty() && self.chunks.is_empty() {
            return Some("no entity has a `LevelMesh` or a `LevelChunk`".to_owned());
        }
        self.missing()
    }

    /// Says what baking the level still waits for, or returns `None` when nothing more can load.
    pub fn missing(&self) -> Option<String> {
        self.roots().find_map(|root| self.missing_under(root))
    }

    /// As [`missing`](Self::missing), for one entity and its descendants.
    pub fn missing_under(&self, root: Entity) -> Option<String> {
        match self.with_descendants(root).find_map(|entity| Some((entity, self.unspawned_scene(entity)?))) {
            Some((entity, scene)) if self.load_failure(scene).is_none() => {
                return Some(format!("the scene of {entity} hasn't loaded"));
            }
            Some(_) => return None,
            None => {}
        }
        let mut parts = self.with_descendants(root).filter_map(|entity| self.parts.get(entity).ok()).peekable();
        if parts.peek().is_none() {
            return Some(format!("the `LevelMesh` {root} has no `Mesh3d`, and nor have its descendants"));
        }
        let (entity, ..) = parts.find(|(_, handle, _)| self.mesh(handle).is_none())?;
        Some(format!("the mesh of {entity} hasn't loaded"))
    }

    /// The meshes that the level is made of, without those of chunks.
    pub fn parts(&self) -> BTreeSet<Part> {
        let parts = self.level_entities().filter_map(|entity| self.parts.get(entity).ok());
        parts.map(|(entity, handle, _)| (entity, handle.id(), self.material(entity).to_owned())).collect()
    }

    /// Returns the level's triangles. If any mesh is unusable it reports that and returns `None`, since a level with a
    /// hole in it would be a worse surprise.
    pub fn geometry(&self, reporter: &mut ErrorReporter) -> Option<Geometry> {
        self.collect("Bevy's level meshes", self.level_entities().collect(), |_, transform| *transform, reporter)
    }

    /// As [`geometry`](Self::geometry), for a chunk, from its own origin.
    pub fn chunk_geometry(&self, root: Entity, reporter: &mut ErrorReporter) -> Option<Geometry> {
        // Undoing the root's own transform would round each placement otherwise, and no two could share a bake.
        let from_root = |entity: Entity, _: &GlobalTransform| {
            let chain =
                self.with_ancestors(entity).take_while(|&it| it != root).filter_map(|it| self.transforms.get(it).ok());
            chain.fold(GlobalTransform::IDENTITY, |inner, outer| GlobalTransform::from(*outer) * inner)
        };
        self.collect("a chunk of Bevy's meshes", self.with_descendants(root).collect(), from_root, reporter)
    }

    fn collect(
        &self,
        name: &str,
        entities: BTreeSet<Entity>,
        place: impl Fn(Entity, &GlobalTransform) -> GlobalTransform,
        reporter: &mut ErrorReporter,
    ) -> Option<Geometry> {
        for &entity in &entities {
            if let Some(cause) = self.unspawned_scene(entity).and_then(|scene| self.load_failure(scene)) {
                return reporter.check(entity, Err(Error::Invalid(format!("the level's scene {entity} {cause}"))));
            }
        }
        let mut faces = Vec::new();
        for (entity, handle, transform) in self.parts.iter_many(&entities) {
            let triangles = self.mesh(handle)?.and_then(|mesh| triangles(mesh, &place(entity, transform)));
            let triangles = triangles.map_err(|cause| Error::Invalid(format!("the level's mesh {entity} {cause}")));
            let material = self.material(entity);
            faces.extend(reporter.check(entity, triangles)?.into_iter().map(|corners| (material, corners)));
        }
        // A save fits only the same triangles in the same order, and Bevy's order changes from run to run.
        faces.sort_by_key(|&(material, corners)| (material, corners.map(|corner| corner.map(f32::to_bits))));
        let mut geometry = Geometry::new(name);
        for (material, corners) in faces {
            geometry = geometry.material(material).triangle(corners);
        }
        Some(geometry)
    }

    /// The entities with a [`LevelMesh`] that are in no chunk.
    fn roots(&self) -> impl Iterator<Item = Entity> {
        self.marked.iter().map(|(root, _)| root).filter(|&root| !self.is_in_chunk(root))
    }

    /// Those entities and their descendants, but for any chunk among these.
    fn level_entities(&self) -> impl Iterator<Item = Entity> {
        self.roots().flat_map(|root| self.with_descendants(root)).filter(|&it| !self.is_in_chunk(it))
    }

    fn is_in_chunk(&self, entity: Entity) -> bool {
        self.with_ancestors(entity).any(|entity| self.chunks.contains(entity))
    }

    fn material(&self, entity: Entity) -> &str {
        self.with_ancestors(entity)
            .find_map(|entity| self.marked.get(entity).ok())
            .map_or("", |(_, marker)| &marker.material)
    }

    fn with_ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    /// Returns a mesh or the reason why it didn't load, or `None` while it may yet load.
    fn mesh(&self, handle: &Mesh3d) -> Option<Result<&Mesh, String>> {
        if let Some(mesh) = self.assets.as_ref()?.get(&handle.0) {
            return Some(Ok(mesh));
        }
        self.load_failure(handle.id().untyped()).map(Err)
    }

    fn load_failure(&self, asset: UntypedAssetId) -> Option<String> {
        match self.server.as_ref()?.load_state(asset) {
            LoadState::Failed(error) => Some(format!("didn't load: {error}")),
            _ => None,
        }
    }

    fn with_descendants(&self, root: Entity) -> impl Iterator<Item = Entity> {
        iter::once(root).chain(self.children.iter_descendants(root))
    }

    /// Returns the asset of a scene, such as a glTF file's, whose entities have yet to be spawned under this one.
    fn unspawned_scene(&self, entity: Entity) -> Option<UntypedAssetId> {
        let ((fixed, dynamic), instance) = self.scenes.get(entity).ok()?;
        let is_ready = instance.zip(self.spawner.as_ref()).is_some_and(|(it, spawner)| spawner.instance_is_ready(**it));
        let asset = fixed.map(|root| root.id().untyped()).or(dynamic.map(|root| root.id().untyped()));
        asset.filter(|_| !is_ready)
    }
}

/// Returns a mesh's triangles in world space, wound as they look from outside even under a mirroring transform.
fn triangles(mesh: &Mesh, transform: &GlobalTransform) -> Result<Vec<[[f32; 3]; 3]>, String> {
    let unreadable = |error: MeshTrianglesError| match error {
        MeshTrianglesError::MeshAccessError(MeshAccessError::ExtractedToRenderWorld) => {
            "is kept only for rendering: give it `RenderAssetUsages::MAIN_WORLD` too".to_owned()
        }
        other => format!("can't be read: {other}"),
    };
    let mut mesh = Cow::Borrowed(mesh);
    if mesh.try_indices_option().map_err(|error| unreadable(error.into()))?.is_none() {
        let in_order = Indices::U32((0..mesh.count_vertices() as u32).collect());
        mesh.to_mut().insert_indices(in_order);
    }
    let is_mirrored = transform.affine().matrix3.determinant() < 0.0;
    let triangles = mesh.triangles().map_err(unreadable)?.map(|triangle| {
        let [a, b, c] = triangle.vertices.map(|corner| transform.transform_point(corner).to_array());
        if is_mirrored { [a, c, b] } else { [a, b, c] }
    });
    Ok(triangles.collect())
}
