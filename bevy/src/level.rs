//! Baking a level from meshes, and putting a stage on it.

use crate::{Greenroom, errors::Complaints, meshes::Meshes};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use greenroom::{BakeSettings, Content, Error, Level, Stage, StageBuilder};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The entity's `Mesh3d` and those of its descendants are part of the level: they block sight, and NPCs walk on them.
///
/// Once each `LevelMesh` has a mesh and all meshes and scenes under them have loaded, they are baked on another thread, and [`Greenroom`] is inserted.
/// Spawn them all in one frame. Later changes count only when the game removes that resource, which bakes again.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct LevelMesh {
    pub(crate) material: String,
}

impl LevelMesh {
    /// With a material that the [bake settings](BakeSettings::materials) give an area, such as a road or water.
    /// A descendant's own `LevelMesh` overrides it.
    pub fn material(name: impl Into<String>) -> Self {
        Self { material: name.into() }
    }
}

#[derive(Resource, Clone)]
pub(crate) struct Recipe {
    pub content: Content,
    pub settings: BakeSettings,
    pub build: Arc<dyn Fn(StageBuilder) -> greenroom::Result<Stage> + Send + Sync>,
}

impl Recipe {
    fn start(&self, geometry: greenroom::Geometry) -> greenroom::Result<JoinHandle<greenroom::Result<Stage>>> {
        let Self { content, settings, build } = self.clone();
        let work = move || {
            let level = Level::bake(geometry, &settings)?;
            level.warnings().iter().for_each(|warning| tracing::warn!(target: "greenroom", "{warning}"));
            build(Stage::builder(level, content))
        };
        thread::Builder::new().name("greenroom-bake".to_owned()).spawn(work).map_err(Error::Thread)
    }
}

#[derive(Default)]
pub(crate) enum Progress {
    #[default]
    Idle,
    /// For meshes, until it is time to say so.
    Waiting(Option<Instant>),
    Baking(JoinHandle<greenroom::Result<Stage>>),
    /// Until a `LevelMesh` is inserted or changed.
    Failed,
}

pub(crate) fn bake(
    recipe: Res<Recipe>,
    meshes: Meshes,
    changed: Query<(), Changed<LevelMesh>>,
    mut progress: Local<Progress>,
    mut complaints: Complaints,
    mut commands: Commands,
) {
    const PATIENCE: Duration = Duration::from_secs(10);
    *progress = match std::mem::take(&mut *progress) {
        Progress::Failed if changed.is_empty() => Progress::Failed,
        Progress::Baking(work) if !work.is_finished() => Progress::Baking(work),
        Progress::Baking(work) => {
            let result = work.join().unwrap_or_else(|_| Err(Error::Invalid("building the stage panicked".to_owned())));
            complaints.check(None, result).map_or(Progress::Failed, |stage| {
                commands.insert_resource(Greenroom::new(stage));
                Progress::Idle
            })
        }
        before => match (meshes.missing(), before) {
            (None, _) => {
                let work = meshes.geometry(&mut complaints).map(|geometry| recipe.start(geometry));
                work.and_then(|work| complaints.check(None, work)).map_or(Progress::Failed, Progress::Baking)
            }
            (Some(missing), Progress::Waiting(Some(deadline))) if Instant::now() > deadline => {
                tracing::warn!(target: "greenroom", "there is no stage yet, because {missing}");
                Progress::Waiting(None)
            }
            (Some(_), waiting @ Progress::Waiting(_)) => waiting,
            (Some(_), _) => Progress::Waiting(Some(Instant::now() + PATIENCE)),
        },
    };
}
