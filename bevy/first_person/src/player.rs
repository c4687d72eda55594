//! The player, who walks, looks and aims.

use bevy::window::CursorOptions;
use bevy::{core_pipeline::tonemapping::Tonemapping, input::mouse::AccumulatedMouseMotion, prelude::*};
use bevy_greenroom::{Greenroom, GreenroomApp, Perceivable, StageId};

const SPEED: f32 = 4.0;
/// How far the view turns for each pixel that the mouse moves. Radians.
const SENSITIVITY: f32 = 0.003;

#[derive(Component, Default, PartialEq)]
struct Player {
    is_aiming: bool,
}

pub fn plugin(app: &mut App) {
    app.mirror_fact("weapon_drawn", |player: &Player| player.is_aiming)
        .add_systems(Startup, spawn)
        .add_systems(Update, (look, walk, aim.run_if(resource_exists::<Greenroom>)));
}

fn spawn(mut commands: Commands) {
    let eyes = (Camera3d::default(), Tonemapping::None, Transform::from_xyz(0.0, 1.65, 0.0));
    commands.spawn((Player::default(), Perceivable::player(), Visibility::default(), children![eyes]));
    commands.spawn((Text::new("+"), Node { margin: UiRect::all(Val::Auto), ..default() }));
    commands.spawn((
        Text::new("WASD walks. Drag to look. Space or the right button aims."),
        Node { position_type: PositionType::Absolute, left: px(12), bottom: px(12), ..default() },
    ));
}

fn look(
    motion: Res<AccumulatedMouseMotion>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut cursor: Single<&mut CursorOptions>,
    mut body: Single<&mut Transform, With<Player>>,
    mut eyes: Single<&mut Transform, (With<Camera3d>, Without<Player>)>,
) {
    cursor.visible = buttons.get_pressed().len() == 0;
    if !cursor.visible {
        body.rotate_y(-motion.delta.x * SENSITIVITY);
        let pitch = eyes.rotation.to_euler(EulerRot::XYZ).0 - motion.delta.y * SENSITIVITY;
        eyes.rotation = Quat::from_rotation_x(pitch.clamp(-1.4, 1.4));
    }
}

fn walk(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut body: Single<&mut Transform, With<Player>>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let way = body.rotation * vec3(axis(KeyCode::KeyA, KeyCode::KeyD), 0.0, axis(KeyCode::KeyW, KeyCode::KeyS));
    body.translation += way.normalize_or_zero() * SPEED * time.delta_secs();
}

fn aim(
    greenroom: Res<Greenroom>,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    player: Single<(Entity, &mut Player), With<StageId>>,
    eyes: Single<&GlobalTransform, With<Camera3d>>,
) -> Result {
    let (entity, mut player) = player.into_inner();
    player.set_if_neq(Player { is_aiming: keys.pressed(KeyCode::Space) || buttons.pressed(MouseButton::Right) });
    if player.is_aiming {
        greenroom.aim_from(entity, Ray3d::new(eyes.translation(), eyes.forward()))?;
    }
    Ok(())
}
