//! An example in which a first-person player aims at townsfolk, and their hands go up.

mod player;
mod townsfolk;

use bevy::prelude::*;
use bevy_greenroom::greenroom::{self, Content, Registry};
use bevy_greenroom::{GreenroomPlugin, LevelMesh};

fn main() -> greenroom::Result<()> {
    let content = Content::parse("square.toml", include_str!("square.toml"), &Registry::standard())?;
    App::new()
        .add_plugins((DefaultPlugins, GreenroomPlugin::new(content), player::plugin, townsfolk::plugin))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.7, 0.9)))
        .insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() })
        .add_systems(Startup, build_square)
        .run();
    Ok(())
}

fn build_square(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<StandardMaterial>>,
) {
    let (grass, stone) = (Color::srgb(0.35, 0.45, 0.3), Color::srgb(0.7, 0.62, 0.5));
    for (centre, size, colour) in [
        (vec3(0.0, -0.5, 0.0), vec3(40.0, 1.0, 40.0), grass),
        (vec3(-7.0, 1.5, -9.0), vec3(5.0, 3.0, 4.0), stone),
        (vec3(6.0, 1.25, -8.0), vec3(4.0, 2.5, 0.5), stone),
    ] {
        commands.spawn((
            LevelMesh::default(),
            Mesh3d(meshes.add(Cuboid::from_size(size))),
            MeshMaterial3d(paints.add(colour)),
            Transform::from_translation(centre),
        ));
    }
    let sun = DirectionalLight { illuminance: 2500.0, ..default() };
    commands.spawn((sun, Transform::from_xyz(2.0, 4.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y)));
}
