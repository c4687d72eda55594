//! Moving like people, in levels of real sizes and with default settings.

mod buildings;
mod goals;
mod physics;
mod pursuit;
mod stride;
mod traffic;

use crate::scene::*;
use greenroom::glam::{Vec3, vec3};
use greenroom::nav::{Cell, CellGrid, Door};
use greenroom::*;

/// A field 40 m square round the origin.
fn ground() -> Geometry {
    Geometry::new("ground").floor([-20.0, 0.0, -20.0], 40.0, 40.0)
}

/// The field, with a wall along x = 0 that has a doorway of this width at the origin.
fn with_doorway(width: f32) -> Geometry {
    ground().block([-0.1, 0.0, -20.0], [0.1, 3.0, -width / 2.0]).block([-0.1, 0.0, width / 2.0], [0.1, 3.0, 20.0])
}

/// The field, with a corridor of this width from x = -4 to 4 as the only way across.
fn with_corridor(width: f32) -> Geometry {
    ground().block([-4.0, 0.0, -20.0], [4.0, 3.0, -width / 2.0]).block([-4.0, 0.0, width / 2.0], [4.0, 3.0, 20.0])
}

fn scene_on(geometry: Geometry, content: &str) -> Scene {
    Scene::on(Level::bake(geometry, &BakeSettings::default()).unwrap(), content)
}

/// Plays until an order ends. Returns how it ended, after how many seconds, and each motion of that NPC on the way.
fn play_order(scene: &mut Scene, npc: EntityId, limit: f32) -> (Outcome, f32, Vec<Motion>) {
    let mut motions = Vec::new();
    for number in 1..=(limit / DT) as u32 {
        let frame = scene.step(DT).unwrap();
        motions.extend(frame.motions().iter().filter(|motion| motion.npc == npc));
        if let Some(outcome) = ending(frame.events(), npc) {
            return (outcome, number as f32 * DT, motions);
        }
    }
    panic!("the order hasn't ended after {limit} s, and the NPC is at {}", scene.body(npc).position);
}

fn ending(events: &[Event], of: EntityId) -> Option<Outcome> {
    events.iter().find_map(|event| match *event {
        Event::OrderEnded { npc, outcome, .. } if npc == of && outcome != Outcome::Cancelled => Some(outcome),
        _ => None,
    })
}

/// Moves a player at a velocity for some seconds, and calls `watch` after each frame.
fn stroll(scene: &mut Scene, player: EntityId, velocity: Vec3, seconds: f32, mut watch: impl FnMut(&Scene, &[Event])) {
    scene.step(0.0).unwrap();
    let start = scene.body(player).position;
    for number in 1..=(seconds / DT) as u32 {
        scene.set_pose(player, start + velocity * (number as f32 * DT), velocity).unwrap();
        let events = scene.tick();
        watch(scene, &events);
    }
}

fn flat(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.0, z)
}
