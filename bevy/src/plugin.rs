//! What a game adds to its app, and the order of the systems.

use crate::bake::{self, BakedMeshes, StageConfig};
use crate::chunks::{self, Chunks};
use crate::components::{Npc, Perceivable};
use crate::errors::{self, StageError};
use crate::rebake::{self, Rebake};
use crate::schedule::{GreenroomSystems, InternalSystems};
use crate::stage::{self, Greenroom, StageEvent};
use crate::talks::{self, TalkInput};
use crate::{actions, facts, lifecycle, poses};
use bevy_app::{App, Last, Plugin, PostUpdate, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;
use greenroom::{BakeSettings, Content, Stage, StageBuilder, Value};
use serde::de::DeserializeOwned;
use std::{fmt, sync::Arc};

/// Runs a Greenroom stage in the app. It needs Bevy's `TimePlugin` and `TransformPlugin`.
///
/// The default plugin bakes nothing, and waits for the game to insert a [`Greenroom`].
#[derive(Clone, Default)]
#[must_use]
pub struct GreenroomPlugin {
    config: Option<StageConfig>,
}

impl GreenroomPlugin {
    /// Bakes a level from each [`LevelMesh`](crate::LevelMesh), and puts a stage with this content on it.
    pub fn new(content: Content) -> Self {
        Self {
            config: Some(StageConfig {
                content,
                settings: BakeSettings::default(),
                build: Arc::new(StageBuilder::build),
            }),
        }
    }

    /// Sets how the level is baked.
    pub fn bake(self, settings: BakeSettings) -> Self {
        Self { config: self.config.map(|config| StageConfig { settings, ..config }) }
    }

    /// Sets how the stage is made once the level is baked: with a seed, from a save, or with a plug-in.
    pub fn stage(self, build: impl Fn(StageBuilder) -> greenroom::Result<Stage> + Send + Sync + 'static) -> Self {
        Self { config: self.config.map(|config| StageConfig { build: Arc::new(build), ..config }) }
    }
}

impl fmt::Debug for GreenroomPlugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GreenroomPlugin").field("bakes", &self.config.is_some()).finish_non_exhaustive()
    }
}

impl Plugin for GreenroomPlugin {
    fn build(&self, app: &mut App) {
        let has_stage = resource_exists::<Greenroom>;
        let receive = GreenroomSystems::Receive;
        let send = GreenroomSystems::Send;
        app.add_message::<StageEvent>()
            .add_message::<StageError>()
            .add_message::<TalkInput>()
            .add_observer(lifecycle::remove_entity::<Npc>)
            .add_observer(lifecycle::remove_entity::<Perceivable>)
            .add_observer(lifecycle::release_all)
            .configure_sets(PreUpdate, (receive.run_if(has_stage), InternalSystems::ReadEvents.in_set(receive)))
            .configure_sets(
                PostUpdate,
                (send.run_if(has_stage).after(TransformSystems::Propagate), InternalSystems::Report.in_set(send)),
            )
            .add_systems(
                PreUpdate,
                stage::finish_frame.pipe(poses::receive).in_set(receive).before(InternalSystems::ReadEvents),
            )
            .add_systems(
                PostUpdate,
                (
                    (
                        lifecycle::release_if_restored,
                        lifecycle::resubmit_enabled,
                        lifecycle::add_new_entities.run_if(not(is_baking)),
                        lifecycle::set_aside,
                        poses::send,
                        talks::send,
                    )
                        .chain()
                        .before(InternalSystems::Report),
                    stage::begin_frame.after(InternalSystems::Report),
                )
                    .in_set(send),
            )
            .add_systems(Last, errors::log);
        if let Some(config) = &self.config {
            let bake = bake::advance.run_if(not(has_stage)).after(TransformSystems::Propagate).before(send);
            let follow = (rebake::follow, chunks::follow).chain().in_set(send).before(lifecycle::release_if_restored);
            app.insert_resource(config.clone())
                .init_resource::<BakedMeshes>()
                .init_resource::<Rebake>()
                .init_resource::<Chunks>()
                .add_systems(PostUpdate, (bake, follow));
        }
    }
}

/// Whether new ground is being baked, which a new NPC may be meant to stand on.
fn is_baking(rebake: Option<Res<Rebake>>, chunks: Option<Res<Chunks>>) -> bool {
    rebake.is_some_and(|rebake| rebake.work.is_some()) || chunks.is_some_and(|chunks| chunks.is_baking())
}

/// Ties the game's own components and systems to the stage.
pub trait GreenroomApp: sealed::Sealed {
    /// Keeps a declared fact equal to what `read` makes of a component, on each [`Npc`] and
    /// [`Perceivable`] that has it. Without the component, the fact goes back to its declared default.
    fn mirror_fact<C: Component, V: Into<Value>>(
        &mut self,
        fact: &str,
        read: impl Fn(&C) -> V + Send + Sync + 'static,
    ) -> &mut Self;

    /// Gives an NPC a [`Doing<A>`](crate::Doing) for as long as it waits for the game action of this name, which the
    /// registry or the content must declare. `A` is read from the arguments in content, and serves one action only.
    fn add_game_action<A: DeserializeOwned + Send + Sync + 'static>(&mut self, action: &str) -> &mut Self;
}

impl GreenroomApp for App {
    fn mirror_fact<C: Component, V: Into<Value>>(
        &mut self,
        fact: &str,
        read: impl Fn(&C) -> V + Send + Sync + 'static,
    ) -> &mut Self {
        facts::mirror(self, fact.into(), read);
        self
    }

    fn add_game_action<A: DeserializeOwned + Send + Sync + 'static>(&mut self, action: &str) -> &mut Self {
        actions::add::<A>(self, action.into());
        self
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for bevy_app::App {}
}
