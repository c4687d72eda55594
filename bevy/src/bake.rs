//! Baking a level from meshes, and putting a stage on it.

use crate::errors::ErrorReporter;
use crate::meshes::{LevelMesh, LevelMeshes, Part};
use crate::stage::Greenroom;
use bevy_ecs::prelude::*;
use greenroom::{BakeSettings, Content, Error, Geometry, Level, Stage, StageBuilder};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How the plugin makes a stage from the level's meshes.
#[derive(Resource, Clone)]
pub(crate) struct StageConfig {
    pub content: Content,
    pub settings: BakeSettings,
    pub build: Arc<dyn Fn(StageBuilder) -> greenroom::Result<Stage> + Send + Sync>,
}

/// The meshes that the level was last baked from.
#[derive(Resource, Default)]
pub(crate) struct BakedMeshes(pub BTreeSet<Part>);

/// Starts a thread that bakes a level, and makes something of it. With no triangles the level is empty.
pub(crate) fn bake_on_thread<T: Send + 'static>(
    geometry: Geometry,
    settings: BakeSettings,
    finish: impl FnOnce(Level) -> greenroom::Result<T> + Send + 'static,
) -> greenroom::Result<JoinHandle<greenroom::Result<T>>> {
    let work = move || {
        let is_empty = geometry.triangle_count() == 0 && settings.chunk.is_none();
        let level = if is_empty { Level::empty(&settings) } else { Level::bake(geometry, &settings)? };
        for warning in level.warnings() {
            tracing::warn!(target: "greenroom", "{warning}");
        }
        finish(level)
    };
    thread::Builder::new().name("greenroom-bake".to_owned()).spawn(work).map_err(Error::Thread)
}

/// The result of a thread that has ended.
pub(crate) fn joined<T>(work: JoinHandle<greenroom::Result<T>>) -> greenroom::Result<T> {
    work.join().unwrap_or_else(|_| Err(Error::Invalid("baking the level or building the stage panicked".to_owned())))
}

impl StageConfig {
    /// Starts a thread that bakes the level and builds the stage.
    fn start(&self, geometry: Geometry) -> greenroom::Result<JoinHandle<greenroom::Result<Stage>>> {
        let Self { content, settings, build } = self.clone();
        bake_on_thread(geometry, settings, move |level| build(Stage::builder(level, content)))
    }
}

#[derive(Default)]
pub(crate) enum BakeState {
    #[default]
    Idle,
    /// Some meshes have yet to load. It holds the time at which to warn of that, or `None` once the warning is given.
    Waiting(Option<Instant>),
    Baking(JoinHandle<greenroom::Result<Stage>>),
    /// The bake has failed, and isn't tried again until a `LevelMesh` is inserted or changed.
    Failed,
}

/// Moves the bake on by one state, and inserts [`Greenroom`] when it is done. It runs only while there is no stage.
pub(crate) fn advance(
    config: Res<StageConfig>,
    meshes: LevelMeshes,
    changed: Query<(), Changed<LevelMesh>>,
    mut state: Local<BakeState>,
    mut baked: ResMut<BakedMeshes>,
    mut reporter: ErrorReporter,
    mut commands: Commands,
) {
    const WARN_AFTER: Duration = Duration::from_secs(10);
    *state = match std::mem::take(&mut *state) {
        BakeState::Failed if changed.is_empty() => BakeState::Failed,
        BakeState::Baking(work) if !work.is_finished() => BakeState::Baking(work),
        BakeState::Baking(work) => match reporter.check(None, joined(work)) {
            Some(stage) => {
                commands.insert_resource(Greenroom::new(stage));
                BakeState::Idle
            }
            None => BakeState::Failed,
        },
        before => match (meshes.missing_for_stage(), before) {
            (None, _) => {
                baked.0 = meshes.parts();
                let work = meshes.geometry(&mut reporter).map(|geometry| config.start(geometry));
                work.and_then(|work| reporter.check(None, work)).map_or(BakeState::Failed, BakeState::Baking)
            }
            (Some(missing), BakeState::Waiting(Some(deadline))) if Instant::now() > deadline => {
                tracing::warn!(target: "greenroom", "there is no stage yet, because {missing}");
                BakeState::Waiting(None)
            }
            (Some(_), waiting @ BakeState::Waiting(_)) => waiting,
            (Some(_), _) => BakeState::Waiting(Some(Instant::now() + WARN_AFTER)),
        },
    };
}
