//! Baking a level from Bevy's meshes and scenes.

use crate::game::{Game, assert_near, content, plugin};
use bevy_asset::{Assets, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_greenroom::greenroom::nav::Terrain;
use bevy_greenroom::{Greenroom, LevelChunk, LevelMesh, Npc};
use bevy_math::{Quat, Vec3, primitives::Cuboid};
use bevy_mesh::{Mesh, Mesh3d, PrimitiveTopology};
use bevy_transform::prelude::*;
use std::time::{Duration, Instant};

fn slab(topology: PrimitiveTopology, usage: RenderAssetUsages) -> Mesh {
    let corners = vec![[0.0, 0.0, 0.0], [0.0, 0.0, 20.0], [20.0, 0.0, 0.0]];
    Mesh::new(topology, usage).with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
}

#[test]
fn descendants_count_once_where_their_transforms_put_them_and_other_meshes_do_not() {
    let mut game = Game::empty(plugin(content("")));
    let root = game.block([0.0, -0.5, 0.0], [20.0, 1.0, 20.0]);
    let wall = game.mesh(Cuboid::new(1.0, 3.0, 4.0));
    game.spawn([5.0, 2.0, 0.0], (wall.clone(), ChildOf(root), LevelMesh::material("stone")));
    game.spawn([-5.0, 1.5, 0.0], wall);
    game.bake();
    let level = game.stage().level();
    assert_eq!(level.geometry().triangle_count(), 24);
    assert_eq!(level.geometry().faces().filter(|(_, material)| *material == "stone").count(), 12);
    assert!(!level.is_clear([0.0, 2.9, 0.0], [9.0, 2.9, 0.0]) && level.is_clear([0.0, 3.1, 0.0], [9.0, 3.1, 0.0]));
    assert!(level.is_clear([0.0, 1.0, 0.0], [-9.0, 1.0, 0.0]));
}

#[test]
fn the_order_of_spawning_leaves_the_level_the_same_so_that_saves_fit() {
    let fingerprint = |xs: [f32; 2]| {
        let mut game = Game::empty(plugin(content("")));
        xs.iter().for_each(|&x| _ = game.block([x, 0.0, 0.0], [10.0, 1.0, 10.0]));
        game.bake();
        game.stage().level().fingerprint()
    };
    assert_eq!(fingerprint([0.0, 10.0]), fingerprint([10.0, 0.0]));
    assert_ne!(fingerprint([0.0, 10.0]), fingerprint([0.0, 11.0]));
}

#[test]
fn baking_and_npcs_wait_for_a_mesh_that_is_mirrored_and_has_no_indices() {
    let mut game = Game::empty(plugin(content("")));
    let handle = game.0.world().resource::<Assets<Mesh>>().reserve_handle();
    let mirror = Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    game.0.world_mut().spawn((LevelMesh::default(), Mesh3d(handle.clone()), mirror));
    let npc = game.spawn([-4.0, 1.0, 4.0], Npc::new("statue"));
    game.run(20);
    assert!(!game.has_stage());

    let mesh = slab(PrimitiveTopology::TriangleList, RenderAssetUsages::all());
    game.0.world_mut().resource_mut::<Assets<Mesh>>().insert(&handle, mesh).unwrap();
    game.bake();
    game.run(3);
    assert_eq!(game.errors(), []);
    assert_near(game.position(npc), [-4.0, 0.0, 4.0]);
}

#[test]
fn an_unusable_mesh_is_named_once_and_a_new_one_is_baked() {
    let mut extracted = slab(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD);
    extracted.take_gpu_data().unwrap();
    for (mesh, cause) in
        [(extracted, "MAIN_WORLD"), (slab(PrimitiveTopology::LineList, RenderAssetUsages::all()), "topology")]
    {
        let mut game = Game::empty(plugin(content("")));
        let mesh = game.mesh(mesh);
        let bad = game.spawn([0.0; 3], (LevelMesh::default(), mesh));
        game.run(5);
        let errors = game.errors();
        assert!(matches!(&errors[..], [(entity, text)] if *entity == Some(bad) && text.contains(cause)), "{errors:?}");
        game.edit(bad).despawn();
        game.block([0.0; 3], [10.0, 1.0, 10.0]);
        game.bake();
        assert!(game.has_stage());
    }
}

#[test]
fn removing_the_stage_bakes_the_meshes_as_they_are_now() {
    let mut game = Game::new(content(""));
    let npc = game.spawn([0.0; 3], Npc::new("statue"));
    game.run(3);
    game.block([5.0, 1.0, 0.0], [1.0, 2.0, 1.0]);
    game.0.world_mut().remove_resource::<Greenroom>();
    game.bake();
    game.run(2);
    assert_eq!(game.stage().level().geometry().triangle_count(), 24);
    assert_near(game.position_on_stage(npc), [0.0; 3]);
}

#[test]
fn baking_waits_for_a_scene_that_loads_after_the_others() {
    use bevy_asset::AssetPlugin;
    use bevy_world_serialization::{WorldAsset, WorldAssetRoot, WorldSerializationPlugin};
    let mut game = Game::empty(plugin(content("")));
    game.0.add_plugins((AssetPlugin::default(), WorldSerializationPlugin));
    game.0.register_type::<Mesh3d>().register_type::<Transform>().register_type::<GlobalTransform>();
    game.0.register_type::<TransformTreeChanged>().register_type::<ChildOf>().register_type::<Children>();
    let scenes = [0.0, 20.0].map(|x| {
        let mut scene = World::new();
        scene.spawn((game.mesh(Cuboid::new(20.0, 1.0, 20.0)), Transform::from_xyz(x, -0.5, 0.0)));
        (game.0.world().resource::<Assets<WorldAsset>>().reserve_handle(), WorldAsset::new(scene))
    });
    let root = game.spawn([0.0; 3], LevelMesh::default());
    scenes.iter().for_each(|(handle, _)| _ = game.spawn([0.0; 3], (WorldAssetRoot(handle.clone()), ChildOf(root))));
    for (handle, scene) in scenes {
        assert!(!game.has_stage());
        game.0.world_mut().resource_mut::<Assets<WorldAsset>>().insert(&handle, scene).unwrap();
        game.run(20);
    }
    game.bake();
    assert_eq!((game.errors(), game.stage().level().geometry().triangle_count()), (vec![], 24));
}

/// Updates the app until the stage's terrain fits.
fn run_until(game: &mut Game, fits: impl Fn(&Terrain) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !fits(game.stage().snapshot().terrain()) {
        assert!(Instant::now() < deadline, "the terrain never came to fit");
        assert_eq!(game.errors(), []);
        game.run(1);
    }
}

fn sees(terrain: &Terrain, from: f32, to: f32) -> bool {
    terrain.is_clear([from, 1.6, 0.0].into(), [to, 1.6, 0.0].into())
}

#[test]
fn the_running_stage_follows_level_meshes_as_they_come_and_go_and_no_others() {
    let mut game = Game::new(content(""));
    let npc = game.spawn([0.0; 3], Npc::new("statue"));
    let bullet = game.mesh(Cuboid::new(0.1, 0.1, 0.1));
    game.spawn([1.0; 3], bullet);
    game.run(30);
    let id = game.id(npc);
    assert_eq!(game.stage().snapshot().terrain().version(), 0);

    let wall = game.block([5.0, 1.0, 0.0], [1.0, 2.0, 8.0]);
    game.block([30.0, -0.5, 0.0], [20.0, 1.0, 20.0]);
    let settler = game.spawn([35.0, 0.0, 0.0], Npc::new("statue"));
    run_until(&mut game, |terrain| !sees(terrain, 0.0, 9.0));
    game.run(2);
    assert_near(game.position_on_stage(settler), [35.0, 0.0, 0.0]);
    game.edit(wall).despawn();
    run_until(&mut game, |terrain| sees(terrain, 0.0, 9.0));
    assert_eq!((game.id(npc), game.errors()), (id, vec![]));
}

#[test]
fn chunks_join_and_turn_with_their_entities_and_share_one_bake() {
    let mut game = Game::empty(plugin(content("")));
    let [floor, wall] = [[20.0, 1.0, 20.0], [1.0, 4.0, 8.0]].map(|size| game.mesh(Cuboid::from_size(size.into())));
    let place = |game: &mut Game, x: f32, degrees: f32| {
        let transform = Transform::from_xyz(x, 0.0, 0.0).with_rotation(Quat::from_rotation_y(degrees.to_radians()));
        let root = game.0.world_mut().spawn((LevelChunk::new([-10.0; 2], [10.0; 2]), transform)).id();
        game.spawn([0.0, -0.5, 0.0], (floor.clone(), ChildOf(root)));
        game.spawn([5.0, 2.0, 0.0], (wall.clone(), ChildOf(root)));
        root
    };
    let first = place(&mut game, 0.0, 0.0);
    place(&mut game, 20.0, 90.0);
    let npc = game.spawn([20.0, 0.0, 0.0], Npc::new("statue"));
    game.bake();
    run_until(&mut game, |terrain| terrain.layout().chunks.len() == 2);
    game.run(2);
    assert_near(game.position_on_stage(npc), [20.0, 0.0, 0.0]);
    let world = game.stage().snapshot();
    let mesh = world.terrain().navmesh_for(0.0);
    let [a, b] = [0.0, 20.0].map(|x| mesh.nearest([x, 0.0, 0.0], 0.3).unwrap());
    assert!(mesh.connects(a, b) && !sees(world.terrain(), 0.0, 9.0) && sees(world.terrain(), 11.0, 29.0));
    assert!(!world.terrain().is_clear([20.0, 1.6, 0.0].into(), [20.0, 1.6, -9.0].into()));

    game.edit(first).despawn();
    place(&mut game, 40.0, 180.0);
    let overlapping = place(&mut game, 25.0, 0.0);
    game.run(3);
    let errors = game.errors();
    assert!(
        matches!(&errors[..], [(entity, text)] if *entity == Some(overlapping) && text.contains("overlaps")),
        "{errors:?}"
    );
    let world = game.stage().snapshot();
    assert!(sees(world.terrain(), 0.0, 9.0) && !sees(world.terrain(), 31.0, 39.0), "it needs no second bake");
}
