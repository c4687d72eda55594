//! Skipping time.

use crate::dormancy::is_dormant;
use crate::navigation::{endings, walker};
use crate::scene::*;
use greenroom::actions::MoveTo;
use greenroom::glam::{Vec3, vec3};
use greenroom::*;

/// An hour of the default clock is a minute.
const FARM: &str = r#"
    declare.game_actions = ["milk"]
    facts.hunger = 0
    clock.periods.night = [22, 6]

    [archetypes.farmer]
    drift.hunger = 0.001
    brain.reactive_selector = [
        { while = "night", sequence = [{ action = "move_to", to = [-40, 0, 40] }, "sleep"] },
        { sequence = [{ action = "move_to", to = [25, 0, -5] }, "milk", { wait = 30 }] },
    ]
"#;

fn farm() -> (Scene, EntityId) {
    let mut scene = Scene::with(&Registry::standard(), FARM);
    scene.player([0.0, 0.0, 20.0]);
    let farmer = scene.npc("farmer", 25.0, 5.0);
    scene.run(1.0);
    (scene, farmer)
}

fn skip_ends(events: &[Event]) -> usize {
    events.iter().filter(|event| **event == Event::SkipEnded).count()
}

#[test]
fn after_one_frame_of_skipping_the_farmer_has_milked_grown_hungry_and_gone_to_bed() {
    let (mut scene, farmer) = farm();
    scene.skip_time(16.0, 1).unwrap();
    let frame = scene.step(DT).unwrap();
    assert!((frame.dt() - 960.0).abs() < 1e-3 && skip_ends(frame.events()) == 1);
    assert!(matches!(frame.motions(), [motion] if motion.position.distance(vec3(-40.0, 0.0, 40.0)) < 0.2));
    // There are 14 hours of work, in rounds of 32.2 s after a walk of about 12 s.
    let milked =
        frame.events().iter().filter(|event| matches!(event, Event::GameAction(milk) if milk.is_skipped)).count();
    assert!(milked == 26, "{milked}");

    scene.tick();
    let world = scene.snapshot();
    assert!((world.hours() - 24.0 - 1.0 / 60.0).abs() < 1e-3 && !world.is_skipping(), "{}", world.hours());
    assert!((world.fact(farmer, FactKey::new("hunger")) - 0.961).abs() < 0.002);
    assert!(!is_dormant(&scene, farmer) && scene.view(farmer).unwrap().action.unwrap() == "sleep");
}

#[test]
fn a_skip_that_is_spread_over_frames_goes_on_through_a_save_and_a_checkpoint_and_replays() {
    let [(mut plain, _), (mut saved, _)] = [farm(), farm()];
    plain.start_recording().unwrap();
    for scene in [&plain, &saved] {
        scene.skip_time(15.0, 10).unwrap();
    }
    for frame in 1..=12 {
        let checkpoint = saved.checkpoint().unwrap();
        saved.run(2.0 * DT);
        saved.restore(&checkpoint).unwrap();
        if frame % 3 == 0 {
            saved.save_and_load();
        }
        saved.tick();
        assert_eq!(skip_ends(&plain.tick()), usize::from(frame == 10));
        assert_eq!(plain.snapshot().is_skipping(), frame < 10);
        assert_eq!(plain.state_hash().unwrap(), saved.state_hash().unwrap(), "frame {frame}");
    }
    let recording = plain.finish_recording().unwrap();
    let replayed = plain.builder().replay(recording).unwrap().finish().unwrap();
    assert_eq!(replayed.state_hash().unwrap(), plain.state_hash().unwrap());
}

#[test]
fn a_game_action_that_is_playing_is_called_off_and_asked_for_again_as_skipped() {
    let (mut scene, _) = farm();
    scene.time_until(30.0, |event| matches!(event, Event::GameAction(milk) if !milk.is_skipped)).unwrap();
    scene.skip_time(0.2, 1).unwrap();
    let events = scene.tick();
    let at = |fits: fn(&Event) -> bool| events.iter().position(fits).unwrap();
    assert!(at(|it| matches!(it, Event::GameActionCancelled { .. })) < at(|it| matches!(it, Event::GameAction(_))));
    assert_eq!(action_log(&events), ["-milk Succeeded"]);
}

#[test]
fn a_fright_wears_off_and_a_talk_ends_in_a_skip() {
    let mut scene = Scene::new();
    let gunman = scene.gunman([0.0, 0.0, 5.0]);
    let [frightened, talking] = [0.0, -50.0].map(|x| scene.npc("person", x, 0.0));
    let guest = scene.player([-50.0, 0.0, 1.5]);
    scene.tick();
    scene.say(guest, talking, "Hello.").unwrap();
    scene.hold_aim(gunman, frightened, 0.2);
    assert!(scene.view(frightened).unwrap().alarmed);
    scene.skip_time(1.0, 1).unwrap();
    let events = scene.tick();
    assert!(events.iter().any(|event| matches!(event, Event::TalkEnded { .. })) && scene.talks().is_empty());
    let view = scene.view(frightened).unwrap();
    assert!(!view.alarmed && view.enemy.is_none() && view.reflex.is_none(), "{view:?}");
}

#[test]
fn an_npc_that_the_game_moves_travels_in_a_skip_and_the_game_is_told_where_to_put_it() {
    let mut scene = Scene::new();
    let npc = scene.spawn(Npc::new("statue").moved_by_game()).unwrap();
    scene.order(npc, MoveTo::new([0.0, 0.0, 40.0])).unwrap();
    scene.tick();
    scene.skip_time(1.0, 5).unwrap();
    let mut events = Vec::new();
    for _ in 0..5 {
        scene.set_pose(npc, Vec3::ZERO, Vec3::Z).unwrap();
        events.extend(scene.tick());
    }
    assert_eq!(endings(&events), [(npc, Outcome::Succeeded)]);
    assert!(events.iter().any(|event| matches!(event, Event::Activated { position, .. } if position.z == 40.0)));
}

#[test]
fn a_second_skip_adds_its_hours_and_one_of_no_hours_moves_nobody() {
    let mut scene = Scene::new();
    let npc = walker(&scene, [0.0, 0.0], [0.0, 60.0]);
    scene.skip_time(0.0, 1).unwrap();
    assert_eq!(skip_ends(&scene.tick()), 1);
    assert!(scene.position(npc).unwrap().z == 0.0);
    scene.skip_time(2.0, 4).unwrap();
    scene.tick();
    scene.skip_time(1.0, 1).unwrap();
    assert_eq!(skip_ends(&scene.tick()), 1);
    assert!((scene.snapshot().hours() - 11.0).abs() < 1e-4);
}

#[test]
fn a_skip_that_cannot_be_made_says_why() {
    let scene = Scene::new();
    let stopped = Scene::with(&Registry::standard(), "clock.day_seconds = 0");
    for (result, words) in [
        (scene.skip_time(-1.0, 1), "must be from 0 to 16666"),
        (scene.skip_time(f64::NAN, 1), "NaN hours"),
        (scene.skip_time(1e9, 1), "must be from 0 to 16666"),
        (scene.skip_time(1.0, 0), "at least 1 frame"),
        (stopped.skip_time(1.0, 1), "clock stands still"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_game_action_takes_its_skipped_seconds_which_the_game_is_not_sent() {
    let content =
        "declare.game_actions = ['chop']\narchetypes.hewer.brain = { action = 'chop', skipped_seconds = 9.8 }";
    let mut scene = Scene::with(&Registry::standard(), content);
    scene.npc("hewer", 0.0, 0.0);
    scene.skip_time(10.0, 2).unwrap();
    let mut events = scene.tick();
    scene.save_and_load();
    events.extend(scene.tick());
    let chops =
        events.iter().filter(|event| matches!(event, Event::GameAction(chop) if chop.arguments.to_string() == "{}"));
    assert_eq!(chops.count(), 60);
}
