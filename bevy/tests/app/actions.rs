//! Game actions that systems perform through `Doing`.

use crate::cast::{load, save};
use crate::game::{Game, content};
use bevy_ecs::prelude::*;
use bevy_greenroom::greenroom::{Event, Outcome};
use bevy_greenroom::{Doing, GreenroomApp, Npc};
use bevy_math::Vec3;
use serde::Deserialize;

#[derive(Deserialize)]
struct Swing {
    power: u32,
}

#[derive(Deserialize)]
struct Bow;

fn game_with(node: &str) -> (Game, Entity) {
    let mut game = Game::new(content(&format!(
        "declare.game_actions = ['swing', 'bow']
        [archetypes.knight]
        extends = 'civilian'
        brain.sequence = [{node}, {{ action = 'wait', seconds = 99 }}]"
    )));
    game.0.add_game_action::<Swing>("swing").add_game_action::<Bow>("bow");
    let knight = game.spawn([0.0; 3], Npc::new("knight"));
    game.run(3);
    (game, knight)
}

fn outcomes(game: &mut Game, npc: Entity) -> Vec<Outcome> {
    let ended = |event| if let Event::ActionEnded { outcome, .. } = event { Some(outcome) } else { None };
    game.events(npc).into_iter().filter_map(ended).collect()
}

fn power(game: &Game, npc: Entity) -> Option<u32> {
    game.get::<Doing<Swing>>(npc).map(|swing| swing.power)
}

#[test]
fn a_plain_system_performs_a_game_action() {
    let (mut game, knight) = game_with("{ action = 'swing', power = 3, target = [1, 0, 2] }, 'bow'");
    assert_eq!(game.get::<Doing<Swing>>(knight).unwrap().place(), Some(Vec3::new(1.0, 0.0, 2.0)));
    game.0.add_systems(bevy_app::Update, |mut swings: Query<&mut Doing<Swing>>| {
        for mut swing in &mut swings {
            swing.power -= 1;
            if swing.power == 0 {
                swing.finish(true);
            }
        }
    });
    game.run(2);
    assert_eq!(power(&game, knight), Some(1));
    game.run(3);
    assert_eq!((power(&game, knight), outcomes(&mut game, knight)), (None, vec![Outcome::Succeeded]));

    game.edit(knight).take::<Doing<Bow>>().unwrap();
    game.run(2);
    assert_eq!(outcomes(&mut game, knight), [Outcome::Failed]);
}

#[test]
fn a_misspelt_game_action_is_reported_once() {
    let mut game = Game::new(content("declare.game_actions = ['swing', 'bow']"));
    game.0.add_game_action::<Swing>("swnig").add_game_action::<Bow>("bow");
    game.run(3);
    let [(None, error)] = &game.errors()[..] else { panic!("not one error") };
    assert!(error.contains("`swnig`") && error.contains("`swing`"), "{error}");
}

#[test]
fn an_action_that_is_called_off_loses_its_component() {
    let (mut game, knight) = game_with("{ action = 'swing', power = 3, timeout = 0.2 }");
    assert_eq!(power(&game, knight), Some(3));
    game.run(15);
    assert_eq!(power(&game, knight), None);
    assert_eq!(game.stage().summary().dead_letters, 0);
}

#[test]
fn the_same_action_twice_at_once_is_performed_in_turn() {
    let (mut game, knight) =
        game_with("{ parallel = [{ action = 'swing', power = 1 }, { action = 'swing', power = 2 }] }");
    for expected in [1, 2] {
        assert_eq!(power(&game, knight), Some(expected));
        game.edit(knight).get_mut::<Doing<Swing>>().unwrap().finish(true);
        game.run(3);
    }
    assert_eq!(outcomes(&mut game, knight), [Outcome::Succeeded; 2]);
}

#[test]
fn arguments_that_do_not_fit_are_reported_and_fail_the_action() {
    let (mut game, knight) = game_with("{ action = 'swing', powr = 3 }");
    game.run(2);
    assert!(game.errors()[0].1.contains("missing field `power`"));
    assert_eq!(outcomes(&mut game, knight), [Outcome::Failed]);
}

#[test]
fn an_open_action_comes_once_more_after_a_load() {
    let (mut game, knight) = game_with("{ action = 'swing', power = 3 }");
    game.edit(knight).get_mut::<Doing<Swing>>().unwrap().power = 1;
    let save = save(&mut game);
    load(&mut game, &save);
    game.run(3);
    assert_eq!(power(&game, knight), Some(3));
    game.edit(knight).get_mut::<Doing<Swing>>().unwrap().finish(true);
    game.run(3);
    assert_eq!((power(&game, knight), outcomes(&mut game, knight)), (None, vec![Outcome::Succeeded]));
}

#[test]
fn after_a_restore_a_game_action_starts_afresh_and_the_npc_is_where_it_was() {
    let (mut game, knight) = game_with("{ action = 'swing', power = 3 }");
    game.0.world_mut().run_schedule(bevy_app::PreUpdate);
    let checkpoint = game.stage().checkpoint().unwrap();
    game.edit(knight).get_mut::<Doing<Swing>>().unwrap().power = 1;
    game.edit(knight).insert(bevy_transform::prelude::Transform::from_xyz(5.0, 0.0, 0.0));
    game.run(3);

    game.0.world_mut().run_schedule(bevy_app::PreUpdate);
    game.0.world_mut().resource_mut::<bevy_greenroom::Greenroom>().restore(&checkpoint).unwrap();
    game.run(4);
    assert_eq!((power(&game, knight), outcomes(&mut game, knight)), (Some(3), vec![]));
    assert!(game.position(knight).length() < 0.1 && game.errors().is_empty());
}
