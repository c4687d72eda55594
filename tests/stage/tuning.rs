//! What the game can change in one NPC: its steering, its speed, its senses and its memory.

use crate::scene::*;
use greenroom::glam::{Vec3, vec3};
use greenroom::*;

/// A table of the game's that every NPC shares.
struct Wind(Vec3);

fn drifter(wind: Vec3, x: f32, z: f32) -> (Scene, EntityId) {
    let mut registry = Registry::standard();
    registry.resource(Wind(wind)).verb("drift", |npc| {
        npc.steer(npc.situation().resource::<Wind>().unwrap().0);
        Status::Running
    });
    let scene = Scene::with(&registry, "[archetypes.it]\nextends = 'statue'\nbrain = 'drift'");
    let npc = scene.npc("it", x, z);
    (scene, npc)
}

#[test]
fn a_steered_npc_keeps_its_velocity_up_to_a_run_and_stops_at_a_wall() {
    for (wind, expected) in [(0.2, 0.2), (2.5, 2.5), (50.0, 4.0), (0.0, 0.0), (f32::NAN, 0.0)] {
        let (mut scene, npc) = drifter(Vec3::X * wind, 0.0, 20.0);
        scene.run(3.0);
        let speed = scene.body(npc).velocity.x;
        assert!((speed - expected).abs() <= 0.02 * expected, "{speed} in a wind of {wind}");
    }
    let (mut scene, npc) = drifter(Vec3::Z * 2.0, 25.0, -5.0);
    scene.run(6.0);
    assert!(scene.body(npc).position.distance(vec3(25.0, 0.0, -0.5)) < 0.5);
}

#[test]
fn a_flock_lines_up_and_stays_near_home() {
    let mut scene = Scene::with(&Registry::standard(), "[archetypes.sheep]\nextends = 'statue'\nbrain = 'flock'");
    let spawn = |n| {
        Npc::new("sheep")
            .at(vec3(0.0, 0.0, 35.0) + bearing(n as f32 * 30.0, 3.0))
            .facing(bearing(n as f32 * 150.0, 1.0))
    };
    let sheep: Vec<_> = (0..12).map(|n| scene.spawn(spawn(n)).unwrap()).collect();
    let mut agreement = 0.0;
    for _ in 0..60 {
        scene.run(1.0);
        agreement += sheep.iter().map(|&it| scene.body(it).facing).sum::<Vec3>().length() / 12.0 / 60.0;
        assert!(sheep.iter().all(|&it| scene.body(it).position.distance(vec3(0.0, 0.0, 35.0)) < 30.0));
    }
    // Twelve random headings would agree to about 0.26.
    assert!(agreement > 0.7, "{agreement}");
}

#[test]
fn speed_scale_slows_one_npc() {
    let mut scene = Scene::new();
    let [hale, lame] = [10.0, 20.0].map(|z| scene.npc("statue", 0.0, z));
    scene.set_fact(lame, "speed_scale", 0.25).unwrap();
    scene.order(hale, actions::MoveTo::new([10.0, 0.0, 10.0])).unwrap();
    scene.order(lame, actions::MoveTo::new([10.0, 0.0, 20.0])).unwrap();
    scene.run(2.0);
    assert!((scene.body(hale).velocity.x - 1.4).abs() < 1e-3 && (scene.body(lame).velocity.x - 0.35).abs() < 1e-3);
}

#[test]
fn sense_scale_changes_how_far_one_npc_sees_and_hears() {
    for (scale, distance, perceives) in [(1.0, 18.0, true), (0.5, 18.0, false), (1.0, 35.0, false), (2.0, 35.0, true)] {
        let mut scene = Scene::new();
        scene.spawn(Npc::new("statue").fact("sense_scale", scale)).unwrap();
        scene.player([0.0, 0.0, distance]);
        scene.stimulate(Address::within([0.0, 0.0, distance], 60.0), Stimulus::new("sound")).unwrap();
        let events = scene.run(1.0);
        let heard = events.iter().any(|event| matches!(event, Event::Sensed { .. }));
        assert_eq!([events.iter().any(is_noticed), heard], [perceives; 2], "{scale} at {distance} m");
    }
}

#[test]
fn the_game_or_an_action_can_wipe_an_npcs_memory() {
    for by_action in [false, true] {
        let mut scene = Scene::new();
        let (npc, player) = (scene.npc("statue", 0.0, 0.0), scene.player([0.0, 0.0, 5.0]));
        scene.run(0.5);
        scene.set_fact(player, "visibility", 0.0).unwrap();
        scene.tick();
        assert!(!scene.view(npc).unwrap().memories.is_empty());
        if by_action { scene.order(npc, Node::action("forget").with("key", "perceptions")) } else { scene.forget(npc) }
            .unwrap();
        scene.tick();
        let view = scene.view(npc).unwrap();
        assert!(view.memories.is_empty() && view.suspicions.is_empty());
    }
}
