//! Baking a level from meshes, and putting a stage on it.

use crate::errors::ErrorReporter;
use crate::meshes::{LevelMesh, LevelMeshes};
use crate::stage::Greenroom;
use bevy_ecs::prelude::*;
use greenroom::{BakeSettings, Content, Error, Level, Stage, StageBuilder};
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

impl StageConfig {
    /// Starts a thread that bakes the level and builds the stage.
    fn start(&self, geometry: greenroom::Geometry) -> greenroom::Result<JoinHandle<greenroom::Result<Stage>>> {
        let Self { content, settings, build } = self.clone();
        let work = move || {
            let level = Level::bake(geometry, &settings)?;
            for warning in level.warnings() {
                tracing::warn!(target: "greenroom", "{warning}");
            }
            build(Stage::builder(level, content))
        };
        thread::Builder::new().name("greenroom-bake".to_owned()).spawn(work).map_err(Error::Thread)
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
    mut reporter: ErrorReporter,
    mut commands: Commands,
) {
    const WARN_AFTER: Duration = Duration::from_secs(10);
    *state = match std::mem::take(&mut *state) {
        BakeState::Failed if changed.is_empty() => BakeState::Failed,
        BakeState::Baking(work) if !work.is_finished() => BakeState::Baking(work),
        BakeState::Baking(work) => {
            let result = work.join().unwrap_or_else(|_| Err(Error::Invalid("building the stage panicked".to_owned())));
            match reporter.check(None, result) {
                Some(stage) => {
                    commands.insert_resource(Greenroom::new(stage));
                    BakeState::Idle
                }
                None => BakeState::Failed,
            }
        }
        before => match (meshes.missing(), before) {
            (None, _) => {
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
