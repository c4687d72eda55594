//! Entities that come onto the stage and leave it, and their transforms.

use crate::game::{Game, assert_near, content};
use bevy_ecs::{prelude::*, system::RunSystemOnce};
use bevy_greenroom::greenroom::{self, Error, Save, Stage};
use bevy_greenroom::{Greenroom, Npc, NpcMotion, Perceivable, StageId};
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::*;

const WALKER: &str = "[archetypes.walker]
extends = 'civilian'
brain.sequence = [{ action = 'move_to', to = [10, 0, 0] }, { action = 'wait', seconds = 1000 }]";

pub fn save(game: &mut Game) -> Save {
    game.0.world_mut().run_schedule(bevy_app::PreUpdate);
    game.0.world_mut().run_system_once(|stage: Res<Greenroom>| stage.save().unwrap()).unwrap()
}

pub fn load(game: &mut Game, save: &Save) {
    let stage = Stage::builder(game.stage().level().clone(), game.stage().content()).load(save).unwrap();
    game.0.insert_resource(Greenroom::new(stage));
}

#[test]
fn a_component_spawns_an_npc_and_each_way_of_losing_it_despawns() {
    let mut game = Game::new(content(""));
    let npcs = [0.0, 2.0, 4.0].map(|x| game.spawn([x, 0.0, 0.0], Npc::new("statue")));
    game.run(2);
    let ids = npcs.map(|npc| game.get::<StageId>(npc).unwrap().get());
    assert_eq!(ids.map(|id| game.stage().entity(id)), npcs.map(Some));

    game.edit(npcs[0]).remove::<Npc>();
    game.edit(npcs[1]).despawn();
    game.edit(npcs[2]).insert(Npc::new("civilian"));
    game.run(2);
    assert!(ids.iter().all(|&id| matches!(game.stage().view(id), Err(Error::Stale(_)))));
    assert_eq!(game.get::<StageId>(npcs[0]), None);
    assert_eq!(game.stage().snapshot().bodies().map(|body| body.id).collect::<Vec<_>>(), [game.id(npcs[2])]);
    assert_eq!(game.errors(), []);
}

#[test]
fn a_refused_npc_is_reported_once_and_can_be_put_right() {
    let mut game = Game::new(content(""));
    let npc = game.spawn([0.0; 3], Npc::new("statu"));
    game.run(5);
    let errors = game.errors();
    assert!(matches!(&errors[..], [(entity, text)] if *entity == Some(npc) && text.contains("statue")), "{errors:?}");
    game.edit(npc).insert(Npc::new("statue"));
    game.run(1);
    assert!(game.get::<StageId>(npc).is_some());
}

#[test]
fn the_transform_follows_a_walker_even_under_a_turned_and_scaled_parent() {
    let mut game = Game::new(content(WALKER));
    let parent =
        Transform::from_xyz(3.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0)).with_scale(Vec3::splat(2.0));
    let parent = game.0.world_mut().spawn(parent).id();
    let npc = game.spawn([0.0; 3], (Npc::new("walker"), ChildOf(parent)));
    game.run(150);
    assert!(game.get::<NpcMotion>(npc).unwrap().velocity.abs_diff_eq(Vec3::X * 1.4, 0.05));
    assert!(game.get::<GlobalTransform>(npc).unwrap().forward().abs_diff_eq(Vec3::X, 0.05));
    game.run(300);
    assert_near(game.position(npc), [10.0, 0.0, 0.0]);
    assert_eq!(game.get::<Transform>(npc).unwrap().scale, Vec3::ONE);
    assert_eq!(game.get::<NpcMotion>(npc).unwrap().velocity, Vec3::ZERO);
}

#[test]
fn a_changed_transform_moves_a_player_and_teleports_an_npc_onto_the_floor() {
    let mut game = Game::new(content(""));
    let (player, npc) = (game.spawn([0.0; 3], Perceivable::player()), game.spawn([2.0, 1.0, 0.0], Npc::new("statue")));
    game.run(3);
    assert_near(game.position(npc), [2.0, 0.0, 0.0]);

    game.edit(player).insert(Transform::from_xyz(-5.0, 1.0, 0.0).looking_to(Vec3::X, Vec3::Y));
    game.edit(npc).insert(Transform::from_xyz(9.0, 1.0, 9.0));
    game.run(3);
    assert_eq!([game.position(player), game.position_on_stage(player)], [Vec3::new(-5.0, 1.0, 0.0); 2]);
    assert!(game.stage().snapshot().body(game.id(player)).unwrap().facing.x > 0.99);
    assert_near(game.position(npc), [9.0, 0.0, 9.0]);
    assert_near(game.position_on_stage(npc), [9.0, 0.0, 9.0]);
}

#[test]
fn the_games_physics_can_own_an_npc() {
    let mut game = Game::new(content(WALKER));
    let npc = game.spawn([0.0; 3], Npc::from(greenroom::Npc::new("walker").moved_by_game()));
    game.run(40);
    assert_eq!(*game.get::<Transform>(npc).unwrap(), Transform::IDENTITY);
    game.0.add_systems(bevy_app::Update, |mut npcs: Query<(&mut Transform, &NpcMotion)>| {
        npcs.iter_mut().for_each(|(mut transform, motion)| transform.translation += motion.velocity / 60.0);
    });
    game.run(600);
    assert_near(game.position(npc), [10.0, 0.0, 0.0]);
}

#[test]
fn the_frame_is_in_flight_while_bevy_renders_and_not_in_update() {
    let mut game = Game::new(content(""));
    game.0.add_systems(bevy_app::Update, |stage: Res<Greenroom>| assert!(stage.save().is_ok()));
    game.run(2);
    assert!(matches!(game.stage().save(), Err(Error::FrameInFlight)));
}

#[test]
fn after_a_load_each_entity_takes_its_saved_place() {
    let mut game = Game::new(content(WALKER));
    let walker = game.spawn([0.0; 3], Npc::new("walker"));
    let baker = game.spawn([0.0, 0.0, 5.0], Npc::from(greenroom::Npc::new("statue").named("baker")));
    game.run(100);
    let save = save(&mut game);
    let saved_at = game.get::<Transform>(walker).unwrap().translation;
    game.run(400);
    game.edit(baker).despawn();

    load(&mut game, &save);
    let baker = game.spawn([-9.0, 0.0, 0.0], Npc::from(greenroom::Npc::new("statue").named("baker")));
    game.run(2);
    assert_near(game.position(walker), saved_at.to_array());
    assert_near(game.position(baker), [0.0, 0.0, 5.0]);
    assert_eq!(game.stage().snapshot().bodies().count(), 2);
    assert_eq!(game.errors(), []);
}

#[test]
fn a_disabled_npc_is_away_through_a_save_and_goes_on_as_itself_once_it_is_enabled() {
    use bevy_ecs::entity_disabling::Disabled;
    let mut game = Game::new(content(WALKER));
    let [npc, doomed] = [0.0, 3.0].map(|z| game.spawn([0.0, 0.0, z], Npc::new("walker")));
    let (player, unborn) = (
        game.spawn([0.0, 0.0, 9.0], Perceivable::player()),
        game.spawn([5.0, 0.0, 5.0], (Npc::new("statue"), Disabled)),
    );
    game.run(60);
    let (id, doomed_id) = (game.id(npc), game.id(doomed));
    game.stage().set_fact(id, "health", 0.5).unwrap();
    [npc, doomed, player].into_iter().for_each(|entity| _ = game.edit(entity).insert(Disabled));
    game.run(2);
    let left_at = game.position(npc);
    game.edit(doomed).despawn();
    game.run(120);
    assert_eq!((game.stage().snapshot().bodies().count(), game.position(npc)), (0, left_at));
    assert!(matches!(game.stage().cancel_order(doomed_id), Err(Error::Stale(_))));

    let saved = save(&mut game);
    load(&mut game, &saved);
    game.run(5);
    [npc, player, unborn].into_iter().for_each(|entity| _ = game.edit(entity).remove::<Disabled>());
    game.run(3);
    assert_eq!((game.id(npc), game.stage().snapshot().fact(id, greenroom::facts::HEALTH)), (id, 0.5));
    assert!(game.position(npc).distance(left_at) < 0.3 && game.stage().snapshot().bodies().count() == 3);
    game.run(600);
    assert_near(game.position(npc), [10.0, 0.0, 0.0]);
    assert_eq!(game.errors(), []);
}
