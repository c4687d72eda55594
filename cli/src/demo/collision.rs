//! Keeps the demo's player out of other bodies and of shut doors. The navmesh keeps it out of all else.

use greenroom_world::glam::{Quat, Vec3};
use greenroom_world::{BodyKind, Door, Size, Snapshot};

/// Bodies whose feet are further apart in height than this pass each other. Metres.
const HEADROOM: f32 = 1.5;

/// Takes from a step whatever would bring the player further into an NPC, so that it slides round one and stops at a row.
pub fn step_among_npcs(from: Vec3, mut step: Vec3, world: &Snapshot) -> Vec3 {
    let near =
        world.near(from, 3.0).filter(|body| body.kind == BodyKind::Npc && (body.position.y - from.y).abs() < HEADROOM);
    let npcs: Vec<(Vec3, f32)> =
        near.map(|body| ((body.position - from).with_y(0.0), body.size.radius + Size::STANDING.radius)).collect();
    let runs_into = |step: Vec3, (offset, room): (Vec3, f32)| step.distance(offset) < room.min(offset.length() - 1e-4);
    for &npc in &npcs {
        if runs_into(step, npc) {
            step = step.reject_from(npc.0);
        }
    }
    if npcs.iter().any(|&npc| runs_into(step, npc)) { Vec3::ZERO } else { step }
}

/// Whether a step would enter a door that is shut.
pub fn enters_shut_door(from: Vec3, to: Vec3, world: &Snapshot) -> bool {
    let terrain = world.terrain();
    let mut shut = terrain.layout().doors.iter().filter(|(name, _)| !terrain.is_door_open(name));
    shut.any(|(_, door)| is_in_doorway(to, door) && !is_in_doorway(from, door))
}

fn is_in_doorway(feet: Vec3, door: &Door) -> bool {
    let local = (Quat::from_rotation_y(-door.yaw.to_radians()) * (feet - door.position)).abs();
    local.x < door.width / 2.0 && local.y < HEADROOM && local.z < Size::STANDING.radius
}
