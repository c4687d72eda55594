//! Running actions: orders, interruptions and endings.

use crate::scene::*;
use greenroom::actions::{MoveTo, Wait};
use greenroom::glam::{Vec3, vec3};
use greenroom::*;

fn has_ended(event: &Event) -> bool {
    matches!(event, Event::ActionEnded { control: Control::Order, .. })
}

#[test]
fn an_order_overrides_the_brain_walks_round_a_wall_and_hands_back() {
    let mut scene = Scene::new();
    let npc = scene.npc("civilian", 25.0, -3.0);
    scene.tick();
    scene.order(npc, MoveTo::new([25.0, 0.0, 4.0]).running()).unwrap();
    assert_eq!(action_log(&scene.tick()), ["-wander Cancelled", "+move_to"]);
    let view = scene.view(npc).unwrap();
    let length: f32 = view.path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    assert!(view.control == Some(Control::Order) && (12.5..15.0).contains(&length), "{view:?}");

    // Starting and stopping add 0.75 s, and two turns a little more.
    assert!((0.7..1.5).contains(&(scene.time_until(10.0, has_ended).unwrap() - length / 4.0)));
    assert!(scene.body(npc).position.distance(vec3(25.0, 0.0, 4.0)) < 1e-3);
    assert_eq!(action_log(&scene.tick()), ["+wander"]);
}

#[test]
fn a_move_to_nowhere_fails() {
    let mut scene = Scene::new();
    scene.order(scene.npc("statue", 0.0, 0.0), MoveTo::new([500.0, 0.0, 0.0])).unwrap();
    assert_eq!(action_log(&scene.run(0.1)), ["+move_to", "-move_to Failed"]);
}

#[test]
fn a_reflex_pauses_an_order_and_the_order_outranks_tactics() {
    let content = "[archetypes.meek]\nreflexes = ['RaiseHands_High']";
    let mut scene = Scene::with(&Registry::standard(), content);
    let (npc, player) = (scene.npc("meek", 0.0, 0.0), scene.player([0.0, 0.0, 3.0]));
    scene.order(npc, Wait::new(2.0)).unwrap();
    scene.tick();
    scene.hold_aim(player, npc, 0.5);
    assert_eq!(scene.view(npc).unwrap().control, Some(Control::Reflex));
    scene.run(0.5);
    assert_eq!(scene.view(npc).unwrap().control, Some(Control::Order));
    // The wait lasts 2 s and the reflex's 0.7.
    assert!((scene.time_until(5.0, has_ended).unwrap() - 1.7).abs() < 2.0 * DT);
    scene.tick();
    assert_eq!(scene.view(npc).unwrap().control, Some(Control::Tactics));
}

#[test]
fn an_uninterrupted_order_suppresses_reflexes_until_it_is_cancelled() {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("statue", 0.0, 0.0), scene.player([0.0, 0.0, 3.0]));
    scene.order_uninterrupted(npc, Wait::new(60.0)).unwrap();
    scene.tick();
    assert_eq!(reflexes(&scene.hold_aim(player, npc, 1.0)), []);
    scene.cancel_order(npc).unwrap();
    assert_eq!(action_log(&scene.run(0.5)), ["-wait Cancelled"]);
    assert_eq!(reflexes(&scene.hold_aim(player, npc, 0.1)).len(), 1);
}

#[test]
fn an_order_cancelled_in_the_frame_that_gave_it_leaves_the_npc_free() {
    let mut scene = Scene::new();
    let npc = scene.npc("civilian", 0.0, 0.0);
    scene.order(npc, Wait::new(60.0)).unwrap();
    scene.cancel_order(npc).unwrap();
    assert_eq!(action_log(&scene.tick()), ["+wait", "-wait Cancelled", "+wander"]);
}

#[test]
fn the_games_physics_can_own_the_position() {
    let mut scene = Scene::new();
    let (mut position, goal) = (vec3(25.0, 0.0, -3.0), vec3(25.0, 0.0, 4.0));
    let npc = scene.spawn(Npc::new("statue").at(position).moved_by_game()).unwrap();
    scene.order(npc, MoveTo::new(goal)).unwrap();
    scene.run(1.0);
    assert_eq!(scene.body(npc).position, position);

    let mut events = Vec::new();
    for _ in 0..1200 {
        let frame = scene.step(DT).unwrap();
        for motion in frame.motions() {
            assert!(motion.velocity.length() < 1.401);
            position += motion.velocity * DT * 0.8;
            scene.set_pose(npc, position, motion.facing).unwrap();
        }
        events.extend_from_slice(frame.events());
    }
    assert!(action_log(&events) == ["-move_to Succeeded"] && position.distance(goal) < 0.25, "{position}");
}

#[test]
fn a_teleported_walker_plans_again_and_its_last_motion_is_at_rest() {
    let mut scene = Scene::new();
    let npc = scene.npc("statue", 0.0, 0.0);
    scene.order(npc, MoveTo::new([10.0, 0.0, 0.0])).unwrap();
    scene.run(0.5);
    scene.set_pose(npc, [10.0, 0.0, 1.0], Vec3::X).unwrap();
    let motions: Vec<Motion> = (0..120).flat_map(|_| scene.step(DT).unwrap().motions().to_vec()).collect();
    assert!(motions.iter().all(|motion| (motion.position.x - 10.0).abs() < 1e-3) && motions.len() < 100);
    assert_eq!(motions.last().map(|motion| (motion.position.z, motion.velocity)), Some((0.0, Vec3::ZERO)));
}

#[test]
fn a_long_dt_is_split_and_capped() {
    let mut scene = Scene::new();
    scene.order(scene.npc("statue", 0.0, 0.0), MoveTo::new([0.0, 0.0, 50.0])).unwrap();
    let frame = scene.step(60.0).unwrap();
    assert_eq!((frame.dt(), frame.number(), frame.motions().len()), (1.0, 20, 1));
    // It takes 0.35 s to reach its 1.4 m/s.
    assert!((frame.motions()[0].position.z - 1.4 * (1.0 - 0.35 / 2.0)).abs() < 0.05);
    assert!(scene.step(0.0).unwrap().motions().iter().all(|motion| motion.velocity.is_finite()));
}
