//! Chases, companions and formations.

use super::*;
use greenroom::actions::{Follow, MoveTo};

fn road() -> Geometry {
    Geometry::new("road").floor([-20.0, 0.0, -20.0], 300.0, 40.0)
}

#[test]
fn a_slightly_faster_runner_catches_its_quarry() {
    let mut scene = scene_on(road(), "");
    let quarry = scene.player([0.0; 3]);
    let npc = scene.npc("statue", -5.0, 0.0);
    scene.order(npc, MoveTo::new(quarry).running()).unwrap();
    let mut caught = None;
    stroll(&mut scene, quarry, Vec3::X * 3.8, 30.0, |scene, events| {
        caught = caught.or(ending(events, npc).map(|outcome| (outcome, scene.snapshot().time())));
    });
    // It gains 0.2 m a second on a gap of 3.9 m, and on the metre that it loses in starting.
    assert!(matches!(caught, Some((Outcome::Succeeded, 24.0..26.0))), "{caught:?}");
}

#[test]
fn a_chaser_cuts_off_a_faster_quarry_that_crosses_its_way() {
    let mut scene = scene_on(road(), "");
    let quarry = scene.player([0.0, 0.0, 5.0]);
    let npc = scene.npc("statue", 25.0, -10.0);
    scene.order(npc, MoveTo::new(quarry).running()).unwrap();
    let mut outcome = None;
    stroll(&mut scene, quarry, Vec3::X * 5.0, 7.0, |_, events| outcome = outcome.or(ending(events, npc)));
    assert_eq!(outcome, Some(Outcome::Succeeded));
}

#[test]
fn a_sword_strikes_a_jogger_again_and_again() {
    let content = r#"
        [facts]
        prey = {}
        [archetypes.swordsman]
        tactics = "none"
        brain.sequence = [{ action = "move_to", to = "prey", gait = "run" }, { action = "attack", target = "prey", range = 1.5 }]"#;
    let mut scene = scene_on(road(), content);
    let prey = scene.player([0.0; 3]);
    scene.spawn(Npc::new("swordsman").at([-3.0, 0.0, 0.0]).fact("prey", prey)).unwrap();
    let mut strikes = 0;
    stroll(&mut scene, prey, Vec3::X * 3.0, 30.0, |_, events| {
        strikes += events.iter().filter(|event| matches!(event, Event::Attack { .. })).count();
    });
    // A blow and the pause after it take 1.2 s.
    assert!(strikes >= 18, "{strikes}");
}

#[test]
fn a_companion_keeps_its_leaders_pace() {
    for speed in [0.5, 1.0, 2.5, 3.6] {
        let mut scene = scene_on(road(), "");
        let leader = scene.player([0.0; 3]);
        let npc = scene.npc("statue", -2.0, 0.0);
        scene.order(npc, Follow::new(leader, 2.0)).unwrap();
        stroll(&mut scene, leader, Vec3::X * speed, 10.0, |_, _| {});
        stroll(&mut scene, leader, Vec3::X * speed, 20.0, |scene, _| {
            let gap = scene.body(leader).position.distance(scene.body(npc).position);
            let own = scene.body(npc).velocity.length();
            assert!((own - speed).abs() < 0.15 && (1.7..2.4).contains(&gap), "at {speed}: {own} m/s, {gap} m behind");
        });
        scene.run(3.0);
        assert_eq!(scene.body(npc).velocity, Vec3::ZERO);
    }
}

#[test]
fn a_companion_behind_a_wall_comes_round() {
    let mut scene = scene_on(ground().block([-0.1, 0.0, -20.0], [0.1, 3.0, 5.0]), "");
    let leader = scene.player([1.1, 0.0, 0.0]);
    let npc = scene.npc("statue", -1.1, 0.0);
    scene.order(npc, Follow::new(leader, 2.0)).unwrap();
    scene.run(12.0);
    let end = scene.body(npc).position;
    assert!(end.x > 0.0 && end.distance(flat(1.1, 0.0)) < 2.1, "{end}");
}

#[test]
fn a_companion_doesnt_stay_in_a_doorway_nor_in_its_leaders_way() {
    let mut scene = scene_on(with_doorway(1.0), "");
    let leader = scene.player([-2.0, 0.0, 0.0]);
    let npc = scene.npc("statue", -4.0, 0.0);
    scene.order(npc, Follow::new(leader, 2.0)).unwrap();
    stroll(&mut scene, leader, Vec3::X, 4.0, |_, _| {});
    scene.run(5.0);
    let rest = scene.body(npc);
    assert!(rest.position.length() > 0.9 && rest.velocity == Vec3::ZERO, "{rest:?}");

    let towards = (rest.position - scene.body(leader).position).normalize();
    stroll(&mut scene, leader, towards * 1.4, 1.5, |scene, _| {
        assert!(scene.body(leader).position.distance(scene.body(npc).position) > 0.6);
    });
}

#[test]
fn a_wedge_wheels_falls_in_for_a_door_and_forms_up_again() {
    let content = r#"
        [facts]
        leader = {}
        [objects.wedge]
        slots = [[-1.5, 0, -1.5], [1.5, 0, -1.5], [-3, 0, -3], [3, 0, -3]]
        [archetypes.leader]
        tactics = "none"
        facts.smart_object = "wedge"
        brain.sequence = [{ action = "patrol", route = [[-10, 0, 0], [12, 0, 0]], order = "once" }, { wait = 99 }]
        [archetypes.wing]
        tactics = "none"
        brain = { claim = "leader", action = "follow", target = "slot", distance = 0.1 }"#;
    let mut scene = scene_on(with_doorway(1.2), content);
    let leader = scene.spawn(Npc::new("leader").at([-10.0, 0.0, -12.0])).unwrap();
    let wing = |x: f32| scene.spawn(Npc::new("wing").at([x, 0.0, -14.0]).fact("leader", leader)).unwrap();
    let wings = [-12.0, -11.0, -9.0, -8.0].map(wing);
    for number in 0..30 * 60 {
        scene.tick();
        let front = scene.body(leader).position;
        for place in wings.map(|wing| scene.body(wing).position) {
            assert!(place.x.abs() > 0.7 || place.z.abs() < 1.2, "a wing is against the wall at {place}");
            assert!(place.distance(front) < 6.0, "a wing is left behind at {place} in frame {number}");
        }
    }
    for slot in [flat(10.5, -1.5), flat(10.5, 1.5), flat(9.0, -3.0), flat(9.0, 3.0)] {
        assert!(wings.iter().any(|&wing| scene.body(wing).position.distance(slot) < 0.45), "nobody is at {slot}");
    }
}

#[test]
fn nobody_stays_inside_a_target_that_stops_dead() {
    let content = r#"
        [facts]
        prey = {}
        [archetypes.swordsman]
        tactics = "none"
        brain.selector = [{ action = "attack", target = "prey", range = 1.5 }, { action = "move_to", to = "prey", gait = "run" }]
        [archetypes.horse]
        tactics = "none"
        movement = { run_speed = 9, acceleration = 3, braking = 5, turning_radius = 3 }
        brain = { action = "follow", target = "prey" }"#;
    for (archetype, speed) in [("swordsman", 3.0), ("horse", 5.0)] {
        let mut scene = scene_on(road(), content);
        let prey = scene.player([0.0; 3]);
        let npc = scene.spawn(Npc::new(archetype).at([-3.0, 0.0, 0.0]).fact("prey", prey)).unwrap();
        stroll(&mut scene, prey, Vec3::X * speed, 20.0, |_, _| {});
        scene.run(4.0);
        let behind = scene.body(prey).position.x - scene.body(npc).position.x;
        assert!((0.62..2.8).contains(&behind), "the {archetype} is {behind} m behind");
    }
}
