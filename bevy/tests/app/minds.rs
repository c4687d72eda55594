//! What NPCs perceive of the game, and what the game hears back from them.

use crate::game::{Game, STATUE, assert_near, content};
use bevy_ecs::prelude::*;
use bevy_greenroom::greenroom::{self, Content, Event, FactKey, Registry, Sources, TalkEnding};
use bevy_greenroom::{GreenroomApp, Npc, Perceivable, TalkInput};
use bevy_math::{Dir3, Ray3d, Vec3};

#[derive(Component)]
struct Hunger(f32);

#[test]
fn aiming_brings_a_reflex_as_a_message() {
    let mut game = Game::new(content(""));
    let (player, npc) = (game.spawn([0.0; 3], Perceivable::player()), game.spawn([0.0, 0.0, 3.0], Npc::new("statue")));
    game.run(3);
    assert_eq!(game.stage().aim_from(player, Ray3d::new(Vec3::Y, Dir3::Z)).unwrap(), Some(npc));
    game.run(3);
    let threat = Some(game.id(player));
    assert!(game.events(npc).iter().any(|event| matches!(event, Event::Reflex(pose) if pose.threat == threat)));
}

#[test]
fn a_mirrored_component_steers_a_decision_and_leaves_with_it() {
    let mut game = Game::new(content(
        "facts.hunger = 0.1
        [archetypes.eater]
        extends = 'civilian'
        brain.reactive_selector = [
            { while = 'hunger > 0.5', sequence = [{ action = 'move_to', to = [3, 0, 0] }, { action = 'wait', seconds = 99 }] },
            { action = 'wait', seconds = 99 },
        ]",
    ));
    game.0.mirror_fact("hunger", |hunger: &Hunger| hunger.0);
    let npc = game.spawn([0.0; 3], (Npc::new("eater"), Hunger(0.3)));
    let hunger = |game: &Game| game.stage().snapshot().fact(game.id(npc), FactKey::new("hunger"));
    game.run(60);
    assert_eq!(hunger(&game), 0.3);
    assert_near(game.position(npc), [0.0; 3]);

    game.edit(npc).get_mut::<Hunger>().unwrap().0 = 0.9;
    game.run(240);
    assert_near(game.position(npc), [3.0, 0.0, 0.0]);

    game.edit(npc).remove::<Hunger>();
    game.run(2);
    assert_eq!(hunger(&game), 0.1);
}

#[test]
fn mirroring_into_an_unknown_fact_suggests_the_right_one() {
    let mut game = Game::new(content(""));
    game.0.mirror_fact("helth", |hunger: &Hunger| hunger.0);
    game.spawn([0.0; 3], (Perceivable::prop(), Hunger(0.3)));
    game.run(2);
    assert!(game.errors()[0].1.contains("`health`"));
}

#[test]
fn a_conversation_is_held_in_messages() {
    let script = "actor innkeeper\n=== inn\ninnkeeper: A room?\n* Yes.\n    innkeeper: Upstairs.\n* No.\n    innkeeper: Good night.\n";
    let sources = Sources::default().text("game.toml", STATUE).dialogue("inn.talk", script);
    let mut game = Game::new(Content::new(&sources, &Registry::standard()).unwrap());
    let speaker = game.spawn([0.0; 3], Perceivable::player());
    let npc = game.spawn([0.0, 0.0, 2.0], Npc::from(greenroom::Npc::new("statue").fact("conversation", "inn")));
    game.0.world_mut().write_message(TalkInput::Start { speaker, npc });

    let (mut lines, mut endings) = (Vec::new(), Vec::new());
    for _ in 0..30 {
        game.run(1);
        for event in game.events(npc) {
            match event {
                Event::Line(line) => {
                    lines.push(line.text.to_string());
                    game.0.world_mut().write_message(TalkInput::Advance(line.cue));
                }
                Event::Menu(menu) => _ = game.0.world_mut().write_message(TalkInput::Choose(menu.cue, 1)),
                Event::TalkEnded { ending, .. } => endings.push(ending),
                _ => {}
            }
        }
    }
    assert_eq!((lines.first().unwrap().as_str(), lines.last().unwrap().as_str()), ("A room?", "Good night."));
    assert_eq!(endings, [TalkEnding::Finished]);
}
