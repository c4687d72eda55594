//! Light, disguises, the way that sound travels, sleep, dangers and reaction times.

use crate::scene::*;
use greenroom::glam::{Vec3, vec3};
use greenroom::nav::{Door, DoorState};
use greenroom::*;
use std::collections::BTreeSet;

const NIGHT: &str = "
    facts.lit = true
    objects.lamp.light = { radius = 6, switch = 'lit' }
    objects.cellar.light = { size = [4, 3, 4], brightness = 0 }";

const WATCH: &str = "
    factions = { thieves = {}, watch = { hostile = ['thieves'] } }
    disguises.uniform.faction = 'watch'
    archetypes.guard = { faction = 'watch', tactics = 'none', reflexes = [] }
    archetypes.captain = { extends = 'guard', sight.sees_through = ['uniform'] }";

fn scene(content: &str) -> Scene {
    Scene::on(FIELD.clone(), content)
}

/// Two rooms, with a wall at x = 0 that has a doorway from z = 4 to 5.
fn two_rooms() -> Scene {
    let floor = Geometry::new("rooms").floor([-10.0, 0.0, -10.0], 20.0, 20.0);
    let walls = floor.block([-0.1, 0.0, -10.0], [0.1, 3.0, 3.8]).block([-0.1, 0.0, 5.2], [0.1, 3.0, 10.0]);
    Scene::on(Level::bake(walls, &BakeSettings::default()).unwrap(), "")
}

fn sees(scene: &mut Scene, target: EntityId) -> bool {
    scene.time_until(2.0, |event| matches!(event, Event::Noticed { target: it, .. } if *it == target)).is_some()
}

#[test]
fn a_lamp_shows_whoever_it_shines_on_while_it_is_switched_on() {
    let is_seen = |lamp: [f32; 3], is_lit: bool| {
        let mut scene = scene(NIGHT);
        scene.set_fact(Subject::World, "visibility", 0.02).unwrap();
        scene.add(Entity::object("lamp").at(lamp).fact("lit", is_lit)).unwrap();
        scene.npc("statue", 25.0, -10.0);
        let player = scene.player([25.0, 0.0, -1.0]);
        sees(&mut scene, player)
    };
    let [beside, far, behind_the_wall] = [[26.0, 0.0, -2.0], [33.0, 0.0, -2.0], [25.0, 0.0, 1.5]];
    let seen = [is_seen(beside, true), is_seen(beside, false), is_seen(far, true), is_seen(behind_the_wall, true)];
    assert_eq!(seen, [true, false, false, false]);
}

#[test]
fn a_dark_volume_hides_whoever_is_in_it_by_day() {
    let mut scene = scene(NIGHT);
    scene.add(Entity::object("cellar").at([0.0, 0.0, 8.0])).unwrap();
    scene.npc("statue", 0.0, 0.0);
    let player = scene.player([0.0, 0.0, 8.0]);
    assert!(!sees(&mut scene, player));
    scene.set_pose(player, [3.0, 0.0, 8.0], Vec3::Z).unwrap();
    assert!(sees(&mut scene, player));
}

#[test]
fn a_corpse_underfoot_is_found_in_the_dark() {
    let mut scene = scene("");
    scene.set_fact(Subject::World, "visibility", 0.0).unwrap();
    let npc = scene.npc("statue", 0.0, 0.0);
    let [near, far] = [0.8, 3.0].map(|x| scene.add(Entity::corpse().at([x, 0.0, 5.0])).unwrap());
    scene.order(npc, actions::MoveTo::new(vec3(0.0, 0.0, 10.0))).unwrap();
    scene.run(6.0);
    let knows = |id| scene.view(npc).unwrap().memories.iter().any(|it| it.subject == Some(id));
    assert_eq!([knows(near), knows(far)], [true, false]);
}

#[test]
fn a_kept_ray_is_cast_again_when_something_comes_between_two_who_stand_still() {
    let mut scene = scene("");
    let (npc, player) = (scene.npc("statue", 0.0, 0.0), scene.player([0.0, 0.0, 8.0]));
    assert!(sees(&mut scene, player));
    scene.set_obstacle("cart", Obstacle::cuboid([0.0, 0.0, 4.0], [3.0; 3])).unwrap();
    scene.run(3.0);
    assert_eq!(scene.view(npc).unwrap().suspicion_of(player), 0.0);
    scene.remove_obstacle("cart").unwrap();
    assert!(sees(&mut scene, player));
}

#[test]
fn a_disguise_fools_a_guard_but_not_the_captain_nor_from_close_by_nor_in_an_attack() {
    let is_found_out = |observer: &str, distance: f32, attacks: bool| {
        let mut scene = scene(WATCH);
        let npc = scene.npc(observer, 0.0, 0.0);
        let thief = Entity::player().faction("thieves").at([0.0, 0.0, distance]);
        let thief = scene.add(thief.fact("uniform", true).fact("attacking", attacks)).unwrap();
        scene.run(1.0);
        scene.view(npc).unwrap().enemy == Some(thief)
    };
    assert!(!is_found_out("guard", 5.0, false));
    assert!(
        is_found_out("captain", 5.0, false) && is_found_out("guard", 1.2, false) && is_found_out("guard", 5.0, true)
    );
}

#[test]
fn a_shot_behind_a_door_is_muffled_and_seems_to_come_from_the_doorway() {
    let heard = |state| {
        let mut scene = two_rooms();
        scene.set_door("door", Door::new([0.0, 0.0, 4.5]).yaw(90.0).size(1.4, 3.0).state(state)).unwrap();
        let npc = scene.npc("statue", 3.0, 0.0);
        scene.tick();
        scene.stimulate(Address::within([-3.0, 1.5, 0.0], 60.0), Stimulus::new("gunshot")).unwrap();
        let sensed = |event| if let Event::Sensed { strength, .. } = event { Some(strength) } else { None };
        let strength = scene.run(0.1).into_iter().find_map(sensed).unwrap();
        (strength, scene.view(npc).unwrap().memories[0].position)
    };
    let [(open, from_open), (shut, from_shut)] = [DoorState::Open, DoorState::Shut].map(heard);
    assert!(open < 0.8 && shut < 0.5 * open && shut > 0.1, "{open} {shut}");
    for from in [from_open, from_shut] {
        assert!(from.with_y(0.0).distance(vec3(0.0, 0.0, 4.5)) < 2.6 && from.z > 2.0, "{from}");
    }
}

#[test]
fn content_tells_one_kind_of_noise_from_another() {
    let content = "stimuli.whistle.heard = true
        [archetypes.dog]
        brain.reactive_selector = [{ if = 'noise.whistle', action = 'move_to', to = 'noise.whistle' }, { wait = 99 }]";
    let mut scene = scene(content);
    let dog = scene.npc("dog", 0.0, 0.0);
    scene.stimulate(Address::within([8.0, 0.0, 0.0], 20.0), Stimulus::new("whistle")).unwrap();
    scene.tick();
    scene.stimulate(Address::within([-8.0, 0.0, 0.0], 20.0), Stimulus::new("sound")).unwrap();
    scene.run(4.0);
    assert!(scene.body(dog).position.x > 3.0, "{}", scene.body(dog).position);
}

#[test]
fn a_sleeper_sees_nothing_and_wakes_to_a_loud_noise_and_the_unconscious_do_neither() {
    for (state, wakes) in [(Wakefulness::Asleep, true), (Wakefulness::Unconscious, false)] {
        let mut scene = scene("");
        let npc = scene.spawn(Npc::new("statue").fact("wakefulness", state)).unwrap();
        let player = scene.player([0.0, 0.0, 3.0]);
        scene.stimulate(Address::within([8.0, 0.0, 0.0], 10.0), Stimulus::new("sound")).unwrap();
        assert!(!sees(&mut scene, player));
        scene.save_and_load();
        assert_eq!(scene.body(npc).wakefulness, state);
        scene.stimulate(Address::within([0.0, 0.0, 2.0], 10.0), Stimulus::new("sound")).unwrap();
        assert_eq!(scene.run(0.1).iter().any(|event| matches!(event, Event::Woken { .. })), wakes);
        scene.run(1.0);
        assert_eq!(scene.view(npc).unwrap().suspicion_of(player) > 0.5, wakes);
    }
}

#[test]
fn one_who_sleeps_by_an_action_gets_up_to_look_and_then_sleeps_again() {
    let mut scene =
        scene("archetypes.sleeper.brain.reactive_selector = [{ action = 'investigate', at = 'noise' }, 'sleep']");
    let npc = scene.npc("sleeper", 0.0, 0.0);
    scene.run(1.0);
    assert_eq!(scene.body(npc).wakefulness, Wakefulness::Asleep);
    scene.stimulate(Address::within([4.0, 0.0, 0.0], 20.0), Stimulus::new("sound")).unwrap();
    scene.run(4.0);
    assert!(scene.body(npc).position.x > 2.0 && scene.body(npc).wakefulness == Wakefulness::Awake);
    scene.run(30.0);
    assert_eq!(scene.body(npc).wakefulness, Wakefulness::Asleep);
}

#[test]
fn npcs_leave_a_danger_and_walk_round_it_until_it_is_over() {
    let mut scene = scene("stimuli.fire.danger = { radius = 4, seconds = 20 }");
    let [inside, walker] = [(1.0, -20.0), (-10.0, -20.0)].map(|(x, z)| scene.npc("statue", x, z));
    let fire = vec3(0.0, 0.0, -20.0);
    scene.order(walker, actions::MoveTo::new(fire + Vec3::X * 10.0)).unwrap();
    scene.stimulate(Address::within(fire, 20.0), Stimulus::new("fire")).unwrap();
    scene.run(0.5);
    scene.save_and_load();
    let nearest = |scene: &mut Scene| {
        let gap = |_| {
            scene.run(0.1);
            scene.body(walker).position.distance(fire)
        };
        (0..200).map(gap).fold(f32::MAX, f32::min)
    };
    assert!(nearest(&mut scene) > 3.9 && scene.body(walker).position.x > 9.0);
    assert!(scene.body(inside).position.distance(fire) > 4.0);
    scene.order(walker, actions::MoveTo::new(fire - Vec3::X * 10.0)).unwrap();
    assert!(nearest(&mut scene) < 1.5);
}

#[test]
fn a_crowd_reacts_to_a_shot_over_many_frames_unless_content_takes_the_delay_away() {
    let frames_with_reflexes = |content: &str| {
        let mut scene = scene(&format!("archetypes.hearer = {{ extends = 'statue', {content} }}"));
        (0..30).for_each(|at| _ = scene.spawn(Npc::new("hearer").at(bearing(at as f32 * 12.0, 6.0))).unwrap());
        scene.tick();
        scene.stimulate(Address::within(Vec3::Y, 60.0), Stimulus::new("gunshot")).unwrap();
        let counts: Vec<usize> = (0..60).map(|_| reflexes(&scene.tick()).len()).collect();
        assert_eq!(counts.iter().sum::<usize>(), 30);
        (0..60).filter(|frame| counts[*frame] > 0).collect::<BTreeSet<_>>().len()
    };
    assert!(frames_with_reflexes("") >= 6);
    assert_eq!(frames_with_reflexes("reaction_time = [0, 0]"), 1);
}

#[test]
fn a_shot_in_a_dense_crowd_makes_few_messages_for_each_npc() {
    let mut scene = scene("");
    (0..1000).for_each(|at| _ = scene.npc("person", (at % 32 - 16) as f32, (at / 32 - 50) as f32));
    scene.tick();
    let before = scene.summary().messages;
    scene.stimulate(Address::within([0.5, 1.5, -34.5], 60.0), Stimulus::new("gunshot")).unwrap();
    assert!(reflexes(&scene.run(2.0)).len() > 500);
    assert!(scene.summary().messages - before < 15_000, "{}", scene.summary().messages - before);
}

#[test]
fn one_who_has_run_from_a_grenade_looks_into_it_once_the_danger_is_over() {
    let mut scene = scene(
        "stimuli.grenade = { heard = true, danger = { radius = 5, seconds = 3 } }
        archetypes.curious = { extends = 'statue', brain = { action = 'investigate', at = 'noise' } }",
    );
    let npc = scene.npc("curious", 0.0, 0.0);
    scene.stimulate(Address::within(Vec3::Z, 20.0), Stimulus::new("grenade")).unwrap();
    scene.run(2.9);
    assert!(scene.body(npc).position.distance(Vec3::Z) > 5.0);
    scene.run(6.0);
    assert!(scene.body(npc).position.distance(Vec3::Z) < 1.6, "{}", scene.body(npc).position);
}
