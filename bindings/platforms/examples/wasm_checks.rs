//! The checks as functions for `check.js`, and one more for the Bevy plugin.

#![cfg(target_family = "wasm")]
#![allow(missing_docs, reason = "the functions are those of the library")]

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::Assets;
use bevy_greenroom::{GreenroomPlugin, LevelMesh, Npc};
use bevy_math::primitives::Cuboid;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use greenroom::{Content, Level, Registry};
use std::time::Duration;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

#[wasm_bindgen(start)]
fn print_panics() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

/// A level that has been baked here.
#[wasm_bindgen]
pub struct Checks(Level);

/// How a replay has ended.
#[wasm_bindgen(getter_with_clone)]
pub struct Replayed {
    pub hash: u64,
    pub save: Vec<u8>,
}

#[wasm_bindgen]
impl Checks {
    #[wasm_bindgen(constructor)]
    pub fn new(gltf: &[u8]) -> Result<Self, JsError> {
        Ok(Self(platforms::bake(gltf)?))
    }

    pub fn replay(&self, recording: &[u8]) -> Result<Replayed, JsError> {
        let (hash, save) = platforms::replay(self.0.clone(), recording)?;
        Ok(Replayed { hash, save })
    }

    pub fn go_on(&self, save: &[u8]) -> Result<u64, JsError> {
        Ok(platforms::go_on(self.0.clone(), save)?)
    }
}

#[wasm_bindgen]
pub fn scenario_hashes() -> Result<String, JsError> {
    Ok(platforms::scenario_hashes()?)
}

/// Runs an app in which the plugin bakes a floor, and an NPC walks to an X of 5. Returns the X that it has come to.
#[wasm_bindgen]
pub fn walk_in_bevy() -> Result<f32, JsError> {
    let text = "archetypes.walker.brain = { action = 'move_to', to = [5, 0, 0] }";
    let plugin = GreenroomPlugin::new(Content::parse("game.toml", text, &Registry::standard())?);
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .init_resource::<Assets<Mesh>>();
    let world = app.world_mut();
    let floor = Mesh3d(world.resource_mut::<Assets<Mesh>>().add(Cuboid::new(40.0, 1.0, 40.0)));
    world.spawn((LevelMesh::default(), floor, Transform::from_xyz(0.0, -0.5, 0.0)));
    let walker = world.spawn((Npc::new("walker"), Transform::default())).id();
    for _ in 0..600 {
        app.update();
    }
    Ok(app.world().get::<Transform>(walker).map_or(f32::NAN, |transform| transform.translation.x))
}
