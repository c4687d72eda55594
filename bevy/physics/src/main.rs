//! Avian's character controller moves the NPCs, and they collide with the level and with each other.
//!
//! Two of them swap sides through a door in which a third stands, and one of the two then climbs a ramp. The program has no
//! window. It plays that at several frame rates, and fails if anyone doesn't arrive.

use avian3d::prelude::*;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_greenroom::greenroom::{self, Content, Registry, Sources};
use bevy_greenroom::{Greenroom, GreenroomPlugin, LevelMesh, Npc, NpcMotion};
use std::error::Error;
use std::time::Duration;

const CONTENT: &str = r#"
    [facts]
    goal = [0, 0, 0]

    [archetypes.walker]
    tactics = "none"
    brain.sequence = [{ action = "move_to", to = "goal" }, { wait = 1000 }]
"#;
/// Each NPC's start and goal.
const TRIPS: [[Vec3; 2]; 3] = [
    [Vec3::new(-6.0, 0.0, -3.0), Vec3::new(12.0, 2.0, 5.0)],
    [Vec3::new(7.0, 0.0, -4.0), Vec3::new(-6.0, 0.0, 3.0)],
    [Vec3::ZERO, Vec3::ZERO],
];
const RADIUS: f32 = 0.3;
const HEIGHT: f32 = 1.8;
/// How hard the controller presses a body to the ground. Metres a second.
const SINKING: f32 = 2.0;
/// The cosine of the steepest slope that a body stands on.
const STEEPEST: f32 = 0.7;
const TIME_LIMIT: f32 = 60.0;

#[derive(Component)]
struct Goal(Vec3);

fn main() -> Result<(), Box<dyn Error>> {
    for rate in [5, 15, 60, 240, 1000] {
        let seconds = play(rate)?;
        println!("At {rate} frames a second, all stand on their goals after {seconds:.1} s.");
    }
    Ok(())
}

/// Returns how many seconds of the game it takes until everyone stands on their goal.
fn play(rate: u32) -> Result<f32, Box<dyn Error>> {
    let content = Content::new(&Sources::default().text("walker.toml", CONTENT), &Registry::standard())?;
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), MeshPlugin))
        .add_plugins((PhysicsPlugins::default(), GreenroomPlugin::new(content)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / rate))
        .add_systems(Startup, (build_level, spawn_npcs))
        .add_systems(Update, move_npcs);
    app.finish();
    while !app.world().contains_resource::<Greenroom>() {
        app.update();
    }

    let mut npcs = app.world_mut().query::<(&Transform, &NpcMotion, &Goal)>();
    for frame in 1..TIME_LIMIT as u32 * rate {
        app.update();
        let is_there = |(at, motion, goal): (&Transform, &NpcMotion, &Goal)| {
            motion.velocity == Vec3::ZERO && at.translation.distance(goal.0) < 0.2
        };
        if npcs.iter(app.world()).filter(|npc| is_there(*npc)).count() == TRIPS.len() {
            return Ok(frame as f32 / rate as f32);
        }
    }
    let places: Vec<Vec3> = npcs.iter(app.world()).map(|(at, ..)| at.translation).collect();
    Err(format!("at {rate} frames a second, the NPCs are still at {places:.2?}").into())
}

/// Builds a floor, a wall with a door 1 m wide, and a ramp up to a platform. Each is both a level mesh and a collider.
fn build_level(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    let slope = Quat::from_rotation_z(f32::atan2(2.0, 6.0));
    let ramp = Transform::from_translation(Vec3::new(7.0, 1.0, 5.0) - slope * Vec3::Y * 0.1).with_rotation(slope);
    for (size, place) in [
        (Vec3::new(30.0, 1.0, 16.0), Transform::from_xyz(0.0, -0.5, 0.0)),
        (Vec3::new(0.2, 3.0, 7.5), Transform::from_xyz(0.0, 1.5, -4.25)),
        (Vec3::new(0.2, 3.0, 7.5), Transform::from_xyz(0.0, 1.5, 4.25)),
        (Vec3::new(f32::hypot(2.0, 6.0), 0.2, 3.0), ramp),
        (Vec3::new(4.0, 2.0, 4.0), Transform::from_xyz(12.0, 1.0, 5.0)),
    ] {
        let mesh = Mesh3d(meshes.add(Cuboid::from_size(size)));
        commands.spawn((
            LevelMesh::default(),
            mesh,
            RigidBody::Static,
            Collider::cuboid(size.x, size.y, size.z),
            place,
        ));
    }
}

fn spawn_npcs(mut commands: Commands) {
    for [start, goal] in TRIPS {
        let npc = greenroom::Npc::new("walker").fact("goal", goal.to_array()).moved_by_game();
        // An NPC's origin is at its feet, so the capsule stands on that.
        let capsule = Collider::capsule_endpoints(RADIUS, Vec3::Y * RADIUS, Vec3::Y * (HEIGHT - RADIUS));
        let place = Transform::from_translation(start + Vec3::Y * 0.05);
        commands.spawn((Npc::from(npc), RigidBody::Kinematic, capsule, place, Goal(goal)));
    }
}

/// Moves each NPC at the velocity that it wants, as far as the colliders allow, and then down to the ground.
fn move_npcs(
    time: Res<Time>,
    controller: MoveAndSlide,
    mut npcs: Query<(Entity, &Collider, &NpcMotion, &mut Transform)>,
) {
    let config = MoveAndSlideConfig::default();
    for (entity, capsule, motion, mut transform) in &mut npcs {
        let others = SpatialQueryFilter::from_excluded_entities([entity]);
        let slide = |from: Vec3, velocity: Vec3, on_hit: fn(MoveAndSlideHitData) -> MoveAndSlideHitResponse| {
            controller.move_and_slide(capsule, from, Quat::IDENTITY, velocity, time.delta(), &config, &others, on_hit)
        };
        let moved = slide(transform.translation, motion.velocity, |_| MoveAndSlideHitResponse::Accept);
        let landed = slide(moved.position, Vec3::NEG_Y * SINKING, |hit| {
            if hit.normal.y > STEEPEST { MoveAndSlideHitResponse::Abort } else { MoveAndSlideHitResponse::Accept }
        });
        transform.translation = landed.position;
        if motion.facing != Vec3::ZERO {
            transform.look_to(motion.facing, Vec3::Y);
        }
    }
}
