//! A stealth guard with no lamps, disguises or deeds.

use crate::scene::*;
use greenroom::glam::{Vec3, vec3};
use greenroom::*;

fn watchman() -> (Scene, EntityId) {
    let content = include_str!("watchman.toml");
    let scene = Scene::of(Content::parse("watchman.toml", content, &Registry::standard()).unwrap());
    let guard = scene.npc("watchman", 0.0, 0.0);
    (scene, guard)
}

#[test]
fn a_guard_goes_to_where_it_half_saw_a_thief_who_has_since_hidden() {
    let ((mut scene, guard), lair) = (watchman(), vec3(0.0, 0.0, 8.0));
    let thief = scene.add(Entity::player().faction("thieves").at(lair).fact("visibility", 0.1)).unwrap();
    // At this scale the core cone takes 4.05 s to reach 0.5.
    scene.run(1.5);
    assert_eq!(scene.body(guard).position, Vec3::ZERO);
    scene.run(1.5);
    let view = scene.view(guard).unwrap();
    assert_eq!((view.action.as_deref(), view.enemy), (Some("investigate"), None));
    assert!((view.suspicion_of(thief) - 0.5 * 3.0 / 4.05).abs() < 0.03);

    scene.set_pose(thief, [0.0, 0.0, -60.0], Vec3::Z).unwrap();
    scene.run(6.0);
    let view = scene.view(guard).unwrap();
    assert_eq!((view.enemy, view.suspicion_of(thief)), (None, 0.0));
    assert!(scene.body(guard).position.distance(lair) < 1.5, "{}", scene.body(guard).position);
}

#[test]
fn a_bystander_in_full_view_is_no_glimpse() {
    let (mut scene, guard) = watchman();
    let passer_by = scene.player([0.0, 0.0, 8.0]);
    scene.run(2.0);
    assert_eq!(scene.view(guard).unwrap().suspicion_of(passer_by), 1.0);
    assert_eq!(scene.body(guard).position, Vec3::ZERO);
}

#[test]
fn a_guard_knows_nothing_of_a_death_behind_its_back() {
    let (mut scene, guard) = watchman();
    let colleague = scene.npc("watchman", 0.0, 9.0);
    scene.run(1.0);
    assert_eq!(scene.view(guard).unwrap().memories[0].subject, Some(colleague));
    scene.kill(colleague).and(scene.set_pose(colleague, [0.0, 0.0, -9.0], Vec3::Z)).unwrap();
    scene.run(3.0);
    assert_eq!(scene.body(guard).position, Vec3::ZERO);
}

#[test]
fn a_distant_guard_answers_the_call_to_a_body() {
    let ((mut scene, _), body) = (watchman(), vec3(0.0, 0.0, 9.0));
    let colleague = scene.npc("watchman", 0.0, 45.0);
    scene.add(Entity::corpse().at(body)).unwrap();
    let is_called =
        |event: &Event| matches!(event, Event::ActionEnded { npc, control: Control::Purpose, .. } if *npc == colleague);
    assert!(scene.time_until(30.0, is_called).is_some());
    assert!(scene.body(colleague).position.distance(body) < 3.0);
}

#[test]
fn a_guard_reports_each_body_once() {
    let (mut scene, _) = watchman();
    let bodies = [-1.0, 1.0].map(|x| scene.add(Entity::corpse().at([x, 0.0, 9.0])).unwrap());
    let is_report = |event: &&Event| matches!(event, Event::ActionStarted { action, .. } if *action == "raise");
    assert_eq!(scene.run(30.0).iter().filter(is_report).count(), 2);
    assert_eq!(bodies.map(|body| scene.snapshot().fact(body, FactKey::new("reported"))), [1.0; 2]);
}
