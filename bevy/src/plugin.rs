//! What a game adds to its app, and the order of the systems.

use crate::level::Recipe;
use crate::{Greenroom, StageError, StageEvent, TalkInput, actions, cast, errors, facts, level, poses, stage, talks};
use bevy_app::{App, Last, Plugin, PostUpdate, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;
use greenroom::{BakeSettings, Content, Stage, StageBuilder, Value};
use serde::de::DeserializeOwned;
use std::{fmt, sync::Arc};

/// Runs a Greenroom stage in the app. It needs Bevy's `TimePlugin` and `TransformPlugin`.
///
/// The default one bakes nothing, and waits for the game to insert a [`Greenroom`].
#[derive(Clone, Default)]
#[must_use]
pub struct GreenroomPlugin {
    recipe: Option<Recipe>,
}

impl GreenroomPlugin {
    /// Bakes a level from each [`LevelMesh`](crate::LevelMesh), and puts a stage with this content on it.
    pub fn new(content: Content) -> Self {
        Self {
            recipe: Some(Recipe { content, settings: BakeSettings::default(), build: Arc::new(StageBuilder::build) }),
        }
    }

    /// How the level is baked.
    pub fn bake(self, settings: BakeSettings) -> Self {
        Self { recipe: self.recipe.map(|recipe| Recipe { settings, ..recipe }) }
    }

    /// How the stage is made once the level is baked: with a seed, from a save, or with a plug-in.
    pub fn stage(self, build: impl Fn(StageBuilder) -> greenroom::Result<Stage> + Send + Sync + 'static) -> Self {
        Self { recipe: self.recipe.map(|recipe| Recipe { build: Arc::new(build), ..recipe }) }
    }
}

impl fmt::Debug for GreenroomPlugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GreenroomPlugin").field("bakes", &self.recipe.is_some()).finish_non_exhaustive()
    }
}

/// When the plugin's systems run. From `Send` until the next `Receive` a frame is in flight, so the stage can't be saved.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GreenroomSystems {
    /// In `PreUpdate`: takes the frame, moves the transforms and writes the messages.
    Receive,
    /// In `PostUpdate`, after the transforms have propagated: tells the stage what changed, and begins a frame.
    Send,
}

/// The places, within the public sets, for the systems that a game adds through [`GreenroomApp`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    ReadEvents,
    Report,
}

impl Plugin for GreenroomPlugin {
    fn build(&self, app: &mut App) {
        let has_stage = resource_exists::<Greenroom>;
        let (receive, send) = (GreenroomSystems::Receive, GreenroomSystems::Send);
        app.add_message::<StageEvent>()
            .add_message::<StageError>()
            .add_message::<TalkInput>()
            .add_observer(cast::leave::<crate::Npc>)
            .add_observer(cast::leave::<crate::Perceivable>)
            .add_observer(cast::release_all)
            .configure_sets(PreUpdate, (receive.run_if(has_stage), Step::ReadEvents.in_set(receive)))
            .configure_sets(
                PostUpdate,
                (send.run_if(has_stage).after(TransformSystems::Propagate), Step::Report.in_set(send)),
            )
            .add_systems(PreUpdate, stage::finish_frame.pipe(poses::receive).in_set(receive).before(Step::ReadEvents))
            .add_systems(
                PostUpdate,
                (
                    (cast::release_if_restored, cast::readmit, cast::enter, cast::set_aside, poses::send, talks::send)
                        .chain()
                        .before(Step::Report),
                    stage::begin_frame.after(Step::Report),
                )
                    .in_set(send),
            )
            .add_systems(Last, errors::log);
        if let Some(recipe) = &self.recipe {
            let bake = level::bake.run_if(not(has_stage)).after(TransformSystems::Propagate).before(send);
            app.insert_resource(recipe.clone()).add_systems(PostUpdate, bake);
        }
    }
}

/// Ties the game's own components and systems to the stage.
pub trait GreenroomApp: sealed::Sealed {
    /// Keeps a declared fact equal to what `read` makes of a component, on each [`Npc`](crate::Npc) and
    /// [`Perceivable`](crate::Perceivable) that has it. Without the component, the fact goes back to its declared default.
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
