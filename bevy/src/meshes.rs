//! Bevy's meshes as a level's triangles.

use crate::{LevelMesh, errors::Complaints};
use bevy_asset::{AssetServer, Assets, LoadState, UntypedAssetId};
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_mesh::{Indices, Mesh, Mesh3d, MeshAccessError, MeshTrianglesError};
use bevy_transform::prelude::*;
use bevy_world_serialization::{DynamicWorldRoot, WorldAssetRoot, WorldInstance, WorldInstanceSpawner};
use greenroom::{Error, Geometry};
use std::{borrow::Cow, iter};

type Scene = (AnyOf<(&'static WorldAssetRoot, &'static DynamicWorldRoot)>, Option<&'static WorldInstance>);

#[derive(SystemParam)]
pub(crate) struct Meshes<'w, 's> {
    marked: Query<'w, 's, (Entity, &'static LevelMesh)>,
    parts: Query<'w, 's, (Entity, &'static Mesh3d, &'static GlobalTransform)>,
    children: Query<'w, 's, &'static Children>,
    parents: Query<'w, 's, &'static ChildOf>,
    scenes: Query<'w, 's, Scene>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
}

impl Meshes<'_, '_> {
    /// What baking still waits for.
    pub fn missing(&self) -> Option<String> {
        if self.marked.is_empty() {
            return Some("no entity has a `LevelMesh`".to_owned());
        }
        self.marked.iter().find_map(|(root, _)| {
            match self.family(root).find_map(|entity| Some((entity, self.unspawned_scene(entity)?))) {
                Some((entity, scene)) if self.failure(scene).is_none() => {
                    return Some(format!("the scene of {entity} hasn't loaded"));
                }
                Some(_) => return None,
                None => {}
            }
            let mut parts = self.family(root).filter_map(|entity| self.parts.get(entity).ok()).peekable();
            if parts.peek().is_none() {
                return Some(format!("the `LevelMesh` {root} has no `Mesh3d`, and nor have its descendants"));
            }
            let (entity, ..) = parts.find(|(_, handle, _)| self.mesh(handle).is_none())?;
            Some(format!("the mesh of {entity} hasn't loaded"))
        })
    }

    /// `None` if a mesh is unusable, since a level with a hole in it would be a worse surprise.
    pub fn geometry(&self, complaints: &mut Complaints) -> Option<Geometry> {
        for entity in self.marked.iter().flat_map(|(root, _)| self.family(root)) {
            if let Some(cause) = self.unspawned_scene(entity).and_then(|scene| self.failure(scene)) {
                return complaints.check(entity, Err(Error::Invalid(format!("the level's scene {entity} {cause}"))));
            }
        }
        let mut faces = Vec::new();
        for (entity, handle, transform) in &self.parts {
            let mut line = iter::once(entity).chain(self.parents.iter_ancestors(entity));
            let Some((_, marker)) = line.find_map(|entity| self.marked.get(entity).ok()) else { continue };
            let triangles = self.mesh(handle)?.and_then(|mesh| triangles(mesh, transform));
            let triangles = triangles.map_err(|cause| Error::Invalid(format!("the level's mesh {entity} {cause}")));
            faces.extend(complaints.check(entity, triangles)?.into_iter().map(|corners| (&marker.material, corners)));
        }
        // A save fits only the same triangles in the same order, and Bevy's order changes from run to run.
        faces.sort_by_key(|&(material, corners)| (material, corners.map(|corner| corner.map(f32::to_bits))));
        let add = |geometry: Geometry, (material, corners): (&String, _)| geometry.material(material).triangle(corners);
        Some(faces.into_iter().fold(Geometry::new("Bevy's level meshes"), add))
    }

    /// `None` while it may yet load.
    fn mesh(&self, handle: &Mesh3d) -> Option<Result<&Mesh, String>> {
        if let Some(mesh) = self.assets.as_ref()?.get(&handle.0) {
            return Some(Ok(mesh));
        }
        self.failure(handle.id().untyped()).map(Err)
    }

    fn failure(&self, asset: UntypedAssetId) -> Option<String> {
        match self.server.as_ref()?.load_state(asset) {
            LoadState::Failed(error) => Some(format!("didn't load: {error}")),
            _ => None,
        }
    }

    fn family(&self, root: Entity) -> impl Iterator<Item = Entity> {
        iter::once(root).chain(self.children.iter_descendants(root))
    }

    /// The asset of a scene, such as a glTF file's, whose entities have yet to come under this one.
    fn unspawned_scene(&self, entity: Entity) -> Option<UntypedAssetId> {
        let ((fixed, dynamic), instance) = self.scenes.get(entity).ok()?;
        let is_ready = instance.zip(self.spawner.as_ref()).is_some_and(|(it, spawner)| spawner.instance_is_ready(**it));
        let asset = fixed.map(|root| root.id().untyped()).or(dynamic.map(|root| root.id().untyped()));
        asset.filter(|_| !is_ready)
    }
}

/// In world space, and wound as they look from outside.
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
