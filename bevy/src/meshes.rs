//! Collects the triangles of the meshes that are marked as the level.

use crate::errors::ErrorReporter;
use bevy_asset::{AssetServer, Assets, LoadState, UntypedAssetId};
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_mesh::{Indices, Mesh, Mesh3d, MeshAccessError, MeshTrianglesError};
use bevy_transform::prelude::*;
use bevy_world_serialization::{DynamicWorldRoot, WorldAssetRoot, WorldInstance, WorldInstanceSpawner};
use greenroom::{Error, Geometry};
use std::{borrow::Cow, iter};

/// The entity's `Mesh3d` and those of its descendants are part of the level: they block sight, and NPCs walk on them.
///
/// Once each `LevelMesh` has a mesh and all meshes and scenes under them have loaded, they are baked on another thread,
/// and [`Greenroom`](crate::Greenroom) is inserted. Spawn them all in one frame. Later changes count only when the game
/// removes that resource, which bakes again.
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

type Scene = (AnyOf<(&'static WorldAssetRoot, &'static DynamicWorldRoot)>, Option<&'static WorldInstance>);

/// Reads the entities that have a [`LevelMesh`], and their descendants.
#[derive(SystemParam)]
pub(crate) struct LevelMeshes<'w, 's> {
    marked: Query<'w, 's, (Entity, &'static LevelMesh)>,
    parts: Query<'w, 's, (Entity, &'static Mesh3d, &'static GlobalTransform)>,
    children: Query<'w, 's, &'static Children>,
    parents: Query<'w, 's, &'static ChildOf>,
    scenes: Query<'w, 's, Scene>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
}

impl LevelMeshes<'_, '_> {
    /// Says what baking still waits for, or returns `None` when nothing more can load.
    pub fn missing(&self) -> Option<String> {
        if self.marked.is_empty() {
            return Some("no entity has a `LevelMesh`".to_owned());
        }
        self.marked.iter().find_map(|(root, _)| {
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
        })
    }

    /// Returns the level's triangles. If any mesh is unusable it reports that and returns `None`, since a level with a
    /// hole in it would be a worse surprise.
    pub fn geometry(&self, reporter: &mut ErrorReporter) -> Option<Geometry> {
        for entity in self.marked.iter().flat_map(|(root, _)| self.with_descendants(root)) {
            if let Some(cause) = self.unspawned_scene(entity).and_then(|scene| self.load_failure(scene)) {
                return reporter.check(entity, Err(Error::Invalid(format!("the level's scene {entity} {cause}"))));
            }
        }
        let mut faces = Vec::new();
        for (entity, handle, transform) in &self.parts {
            let mut with_ancestors = iter::once(entity).chain(self.parents.iter_ancestors(entity));
            let Some((_, marker)) = with_ancestors.find_map(|entity| self.marked.get(entity).ok()) else { continue };
            let triangles = self.mesh(handle)?.and_then(|mesh| triangles(mesh, transform));
            let triangles = triangles.map_err(|cause| Error::Invalid(format!("the level's mesh {entity} {cause}")));
            faces.extend(reporter.check(entity, triangles)?.into_iter().map(|corners| (&marker.material, corners)));
        }
        // A save fits only the same triangles in the same order, and Bevy's order changes from run to run.
        faces.sort_by_key(|&(material, corners)| (material, corners.map(|corner| corner.map(f32::to_bits))));
        let mut geometry = Geometry::new("Bevy's level meshes");
        for (material, corners) in faces {
            geometry = geometry.material(material).triangle(corners);
        }
        Some(geometry)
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
