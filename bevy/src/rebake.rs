//! Bakes the level again when its meshes come or go, and swaps it into the running stage.

use crate::bake::{BakedMeshes, StageConfig};
use crate::bake_task::BakeTask;
use crate::errors::ErrorReporter;
use crate::meshes::{LevelMesh, LevelMeshes};
use crate::stage::Greenroom;
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_mesh::Mesh3d;
use greenroom::Level;

/// The bake that is under way, if any.
#[derive(Resource, Default)]
pub(crate) struct Rebake {
    pub work: Option<BakeTask<Level>>,
    /// Whether meshes may have come or gone since the last bake began.
    is_due: bool,
}

/// Any entity that has got a mesh, a marker or a parent.
type Arrived = Or<(Changed<LevelMesh>, Changed<Mesh3d>, Changed<ChildOf>)>;

/// Tells cheaply whether anything has happened that could add a mesh to the level, or take one away.
#[derive(SystemParam)]
pub(crate) struct MeshChanges<'w, 's> {
    arrived: Query<'w, 's, (), Arrived>,
    unmarked: RemovedComponents<'w, 's, LevelMesh>,
    removed: RemovedComponents<'w, 's, Mesh3d>,
    orphaned: RemovedComponents<'w, 's, ChildOf>,
}

impl MeshChanges<'_, '_> {
    pub fn any(&mut self) -> bool {
        self.unmarked.read().count() + self.removed.read().count() + self.orphaned.read().count() > 0
            || !self.arrived.is_empty()
    }
}

pub(crate) fn follow(
    config: Res<StageConfig>,
    greenroom: Res<Greenroom>,
    meshes: LevelMeshes,
    mut changes: MeshChanges,
    mut baked: ResMut<BakedMeshes>,
    mut rebake: ResMut<Rebake>,
    mut reporter: ErrorReporter,
) {
    rebake.is_due |= changes.any();
    if let Some(work) = rebake.work.take_if(|work| work.is_finished()) {
        reporter.check(None, work.join().and_then(|level| greenroom.set_level(level)));
    }
    if !rebake.is_due || rebake.work.is_some() || meshes.missing().is_some() {
        return;
    }
    rebake.is_due = false;
    let parts = meshes.parts();
    if parts != baked.0 {
        baked.0 = parts;
        let work =
            meshes.geometry(&mut reporter).map(|geometry| BakeTask::start(geometry, config.settings.clone(), Ok));
        rebake.work = work.and_then(|work| reporter.check(None, work));
    }
}
