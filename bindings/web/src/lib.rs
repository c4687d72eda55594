//! The Rust side of a page that plays the built-in scenarios. The page adds a visitor, who walks and aims.

use greenroom::glam::Vec3;
use greenroom::{BodyKind, Entity, EntityId, Event, Ray, Stage};
use greenroom_scenarios::{BUILT_IN, DT, Script, open_built_in};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// How fast the visitor walks. Metres a second.
const WALK_SPEED: f32 = 4.0;
/// The height at which the visitor holds a gun. Metres.
const AIM_HEIGHT: f32 = 1.4;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

/// Without this, the browser would say only that the program is `unreachable`.
#[wasm_bindgen(start)]
fn print_panics() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

/// The names of the scenarios.
#[wasm_bindgen]
pub fn scenarios() -> Vec<String> {
    BUILT_IN.map(str::to_owned).into()
}

/// A scenario that is being played.
#[wasm_bindgen]
pub struct Game {
    stage: Stage,
    script: Script,
    visitor: EntityId,
    feet: Vec3,
}

#[wasm_bindgen]
impl Game {
    /// Bakes a scenario's level, and puts the visitor near its first NPC.
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Result<Self, JsError> {
        let (mut stage, mut script, _) = open_built_in(scenario, 0)?;
        play_frame(&mut stage, &mut script)?;
        let world = stage.snapshot();
        let first = world.bodies().find(|body| body.kind == BodyKind::Npc).or(world.bodies().next());
        let near = first.map_or(Vec3::ZERO, |body| body.position);
        let mesh = world.terrain().navmesh_for(0.0);
        let feet = mesh.nearest(near, 2.0).map_or(near, |start| mesh.walk(start, near + Vec3::Z * 4.0).position());
        let visitor = stage.add(Entity::player().named("you").at(feet))?;
        Ok(Self { stage, script, visitor, feet })
    }

    /// A number that changes whenever the [`floor`](Self::floor) does.
    pub fn floor_version(&self) -> f64 {
        self.stage.snapshot().terrain().version() as f64
    }

    /// The navmesh as JSON: a list of polygons, each of which is a list of corners.
    pub fn floor(&self) -> String {
        json!(self.stage.snapshot().terrain().navmesh_for(0.0).polygons().collect::<Vec<_>>()).to_string()
    }

    /// Moves the visitor in a direction for one frame.
    pub fn walk(&mut self, x: f32, z: f32) -> Result<(), JsError> {
        let direction = Vec3::new(x, 0.0, z).normalize_or_zero();
        let world = self.stage.snapshot();
        let mesh = world.terrain().navmesh_for(0.0);
        if let Some(start) = mesh.nearest(self.feet, 2.0) {
            self.feet = mesh.walk(start, self.feet + direction * WALK_SPEED * DT).position();
        }
        Ok(self.stage.set_pose(self.visitor, self.feet, direction)?)
    }

    /// Has the visitor aim at a point on the map for one frame.
    pub fn aim(&self, x: f32, z: f32) -> Result<(), JsError> {
        let Some(direction) = Vec3::new(x - self.feet.x, 0.0, z - self.feet.z).try_normalize() else { return Ok(()) };
        self.stage.set_pose(self.visitor, self.feet, direction)?;
        self.stage.aim(self.visitor, Ray::new(self.feet + Vec3::Y * AIM_HEIGHT, direction))?;
        Ok(())
    }

    /// Plays a sixtieth of a second. Returns a JSON list of the poses and the lines that began in it.
    pub fn step(&mut self) -> Result<String, JsError> {
        let frame = play_frame(&mut self.stage, &mut self.script)?;
        let world = self.stage.snapshot();
        let shown = frame.events().iter().filter_map(|event| {
            let (npc, kind, text, seconds) = match event {
                Event::Reflex(pose) => (pose.npc, "pose", &pose.variant, pose.duration),
                Event::Bark(bark) => (bark.npc, "line", &bark.text, bark.duration),
                Event::Line(line) => (line.speaker, "line", &line.text, line.duration),
                _ => return None,
            };
            Some(json!({ "name": world.name_or_id(npc), "kind": kind, "text": text, "seconds": seconds }))
        });
        Ok(shown.collect::<Value>().to_string())
    }

    /// A JSON list of everyone and everything that is to be drawn.
    pub fn bodies(&self) -> String {
        let world = self.stage.snapshot();
        let bodies = world.bodies().filter(|body| body.kind != BodyKind::Controller).map(|body| {
            let name = world.name_or_id(body.id);
            json!({ "name": name, "kind": body.kind, "position": body.position, "facing": body.facing })
        });
        bodies.collect::<Value>().to_string()
    }
}

fn play_frame(stage: &mut Stage, script: &mut Script) -> greenroom::Result<greenroom::Frame> {
    script.before_frame(stage)?;
    let frame = stage.step(DT)?;
    script.after_frame(stage, &frame)?;
    Ok(frame)
}
