//! [Greenroom](greenroom)'s NPCs in Bevy.
//!
//! An [`Npc`] component spawns one, and its `Transform` follows it. A [`Perceivable`] is a player or a prop. The level is
//! baked from each [`LevelMesh`] and [`LevelChunk`], and the [`Greenroom`] resource is then the stage. What happens arrives as
//! [`StageEvent`] messages. The stage's frame runs beside Bevy's rendering.
//!
//! ```
//! use bevy_app::{App, Startup, Update};
//! use bevy_ecs::prelude::*;
//! use bevy_greenroom::greenroom::{Content, Event, Registry};
//! use bevy_greenroom::{GreenroomApp, GreenroomPlugin, Npc, Perceivable, StageEvent};
//! use bevy_transform::prelude::*;
//!
//! #[derive(Component)]
//! struct Health(f32);
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn((Npc::new("civilian"), Health(1.0), Transform::from_xyz(0.0, 0.0, -3.0)));
//!     commands.spawn(Perceivable::player());
//! }
//!
//! fn show_barks(mut events: MessageReader<StageEvent>) {
//!     for StageEvent { entity, event, .. } in events.read() {
//!         if let Event::Bark(bark) = event {
//!             println!("{entity:?} says {}", bark.text);
//!         }
//!     }
//! }
//!
//! App::new()
//!     .add_plugins(GreenroomPlugin::new(Content::standard(&Registry::standard())?))
//!     .mirror_fact("health", |health: &Health| health.0)
//!     .add_systems(Startup, spawn)
//!     .add_systems(Update, show_barks);
//! # Ok::<(), bevy_greenroom::greenroom::Error>(())
//! ```

mod actions;
mod bake;
mod bake_task;
mod chunks;
mod components;
mod errors;
mod facts;
mod lifecycle;
mod meshes;
mod plugin;
mod poses;
mod rebake;
mod schedule;
mod stage;
mod talks;

pub use actions::Doing;
pub use components::{Npc, NpcMotion, Perceivable, StageId};
pub use errors::StageError;
pub use greenroom;
pub use meshes::{LevelChunk, LevelMesh};
pub use plugin::{GreenroomApp, GreenroomPlugin};
pub use schedule::GreenroomSystems;
pub use stage::{Greenroom, StageEvent};
pub use talks::TalkInput;
