//! Baking a level from meshes, and putting a stage on it.

use crate::bake_task::BakeTask;
use crate::errors::ErrorReporter;
use crate::meshes::{LevelMesh, LevelMeshes, Part};
use crate::stage::Greenroom;
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use greenroom::{BakeSettings, Content, Geometry, Stage, StageBuilder};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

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

impl StageConfig {
    /// Starts to bake the level and to build the stage.
    fn start(&self, geometry: Geometry) -> greenroom::Result<BakeTask<Stage>> {
        let Self { content, settings, build } = self.clone();
        BakeTask::start(geometry, settings, move |level| build(Stage::builder(level, content)))
    }
}

#[derive(Default)]
pub(crate) enum BakeState {
    #[default]
    Idle,
    /// Some meshes have yet to load. It holds the time at which to warn of that, or `None` once the warning is given.
    Waiting(Option<Duration>),
    Baking(BakeTask<Stage>),
    /// The bake has failed, and isn't tried again until a `LevelMesh` is inserted or changed.
    Failed,
}

/// Moves the bake on by one state, and inserts [`Greenroom`] when it is done. It runs only while there is no stage.
pub(crate) fn advance(
    (config, time): (Res<StageConfig>, Res<Time<Real>>),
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
        BakeState::Baking(work) => match reporter.check(None, work.join()) {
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
            (Some(missing), BakeState::Waiting(Some(deadline))) if time.elapsed() > deadline => {
                tracing::warn!(target: "greenroom", "there is no stage yet, because {missing}");
                BakeState::Waiting(None)
            }
            (Some(_), waiting @ BakeState::Waiting(_)) => waiting,
            (Some(_), _) => BakeState::Waiting(Some(time.elapsed() + WARN_AFTER)),
        },
    };
}
