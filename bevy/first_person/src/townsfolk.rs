//! The NPCs' bodies, and how their events are shown.

use bevy::prelude::*;
use bevy_greenroom::greenroom::{Event, Tactic};
use bevy_greenroom::{Npc, StageEvent};
use std::f32::consts::PI;

/// How high an NPC holds its hands, from 0 (hanging) to 1 (straight up).
#[derive(Component, Default)]
struct HandHeight(f32);

/// The joint that an arm turns on. It holds the side of the body: -1 or 1.
#[derive(Component)]
struct Shoulder(f32);

#[derive(Component)]
struct Subtitle;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (react, move_arms));
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut paints: ResMut<Assets<StandardMaterial>>) {
    let skin = paints.add(Color::srgb(0.85, 0.65, 0.5));
    let [trunk, arm] = [(0.22, 1.0), (0.06, 0.55)].map(|(radius, length)| meshes.add(Capsule3d::new(radius, length)));
    let [head, nose] = [0.16, 0.04].map(|radius| meshes.add(Sphere::new(radius)));
    let part = |mesh: &Handle<Mesh>, paint: &Handle<StandardMaterial>, y: f32, z: f32| {
        (Mesh3d(mesh.clone()), MeshMaterial3d(paint.clone()), Transform::from_xyz(0.0, y, z))
    };
    let shoulder = |side: f32| {
        let place = Transform::from_xyz(0.28 * side, 1.3, 0.0);
        (Shoulder(side), place, Visibility::default(), children![part(&arm, &skin, -0.3, 0.0)])
    };
    for (x, z, hue) in [(0.0, -4.0, 10.0), (-3.0, -6.0, 210.0), (3.0, -6.5, 50.0), (1.5, -11.0, 290.0)] {
        let coat = paints.add(Color::hsl(hue, 0.6, 0.45));
        commands.spawn((
            Npc::new("stroller"),
            HandHeight::default(),
            Transform::from_xyz(x, 0.0, z).looking_to(Vec3::Z, Vec3::Y),
            Visibility::default(),
            children![
                part(&trunk, &coat, 0.72, 0.0),
                part(&head, &skin, 1.62, 0.0),
                part(&nose, &coat, 1.62, -0.16),
                shoulder(-1.0),
                shoulder(1.0),
            ],
        ));
    }
    let corner = Node { position_type: PositionType::Absolute, left: px(12), top: px(12), ..default() };
    commands.spawn((Subtitle, Text::default(), corner));
}

fn react(
    mut events: MessageReader<StageEvent>,
    mut hands: Query<&mut HandHeight>,
    mut subtitle: Single<&mut Text, With<Subtitle>>,
) {
    for StageEvent { entity, event, .. } in events.read() {
        let Some(mut hands) = entity.and_then(|npc| hands.get_mut(npc).ok()) else { continue };
        match event {
            Event::Reflex(pose) => hands.0 = pose.params.get("hand_height").unwrap_or(0.0),
            Event::Tactic { tactic: Tactic::Comply, .. } => hands.0 = hands.0.max(0.5),
            Event::Tactic { .. } | Event::Calmed { .. } => hands.0 = 0.0,
            Event::Bark(bark) => subtitle.0 = bark.text.to_string(),
            _ => {}
        }
    }
}

fn move_arms(time: Res<Time>, hands: Query<&HandHeight>, mut shoulders: Query<(&Shoulder, &ChildOf, &mut Transform)>) {
    for (Shoulder(side), npc, mut transform) in &mut shoulders {
        let height = hands.get(npc.parent()).map_or(0.0, |height| height.0);
        let wanted = Quat::from_rotation_z(side * PI * height.sqrt());
        transform.rotation.smooth_nudge(&wanted, 20.0, time.delta_secs());
    }
}
