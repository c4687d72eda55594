//! What NPCs see, hear, suspect and remember.

use crate::scene::*;
use greenroom::glam::Vec3;
use greenroom::*;

/// The longest time between two looks: perception runs at 12 Hz, and a look waits for a frame.
const LOOK: f32 = 1.0 / 12.0 + DT;

fn time_to_notice(scene: &mut Scene, at: Vec3, prepare: impl FnOnce(&Scene, EntityId)) -> Option<f32> {
    scene.npc("statue", 0.0, 0.0);
    scene.run(0.5);
    prepare(scene, scene.player(at));
    scene.time_until(5.0, is_noticed)
}

fn assert_about(measured: Option<f32>, expected: f32) {
    assert!(measured.is_some_and(|time| (time - expected).abs() <= LOOK), "{measured:?} is not about {expected}");
}

#[test]
fn cones_are_whole_widths_and_sight_has_a_range() {
    let notice = |degrees, distance| time_to_notice(&mut Scene::new(), bearing(degrees, distance), |_, _| {});
    assert_about(notice(44.0, 5.0), 0.0);
    assert_about(notice(-46.0, 5.0), 0.45);
    assert_about(notice(69.0, 5.0), 0.45);
    assert_about(notice(0.0, 29.5), 0.0);
    assert_eq!([notice(71.0, 5.0), notice(180.0, 1.0), notice(0.0, 30.5)], [None; 3]);
}

#[test]
fn peripheral_approach_gives_hesitation_then_a_turn_then_a_reflex() {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("statue", 0.0, 0.0), scene.gunman(bearing(180.0, 4.0)));
    assert!(scene.run(2.0).is_empty(), "from behind there is no reaction");

    scene.set_pose(player, bearing(65.0, 4.0), Vec3::Z).unwrap();
    assert_about(scene.time_until(1.0, is_noticed), 0.45);
    assert_eq!(scene.body(npc).facing, Vec3::Z, "it doesn't turn while it hesitates");
    // The turn is 62 degrees, at 300 a second.
    let turning = scene.time_until(1.0, is_reflex).unwrap();
    assert!((turning - 0.207).abs() < 2.0 * DT, "{turning}");
    assert!(scene.body(npc).facing.angle_between(bearing(65.0, 1.0)).to_degrees() < 3.0);
}

#[test]
fn a_threat_by_sight_fires_once_and_rearms_only_below_three_tenths() {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("statue", 0.0, 0.0), scene.gunman([0.0, 0.0, 5.0]));
    assert_eq!(reflexes(&scene.run(3.0)).len(), 1);
    // From 1, suspicion falls by 0.8 a second: to 0.4 in the first absence, and to 0.2 in the second.
    for (absence, level, expected) in [(0.75, 0.4, 0), (1.0, 0.2, 1)] {
        scene.set_fact(player, "visibility", 0.0).unwrap();
        scene.run(absence);
        assert!((scene.view(npc).unwrap().suspicion_of(player) - level).abs() < 0.07);
        scene.set_fact(player, "visibility", 1.0).unwrap();
        assert_eq!(reflexes(&scene.run(1.0)).len(), expected);
    }
}

#[test]
fn a_bystander_is_only_noticed_until_a_weapon_is_drawn() {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("statue", 0.0, 0.0), scene.player(bearing(60.0, 5.0)));
    assert!(matches!(scene.run(2.0)[..], [Event::Noticed { target, .. }] if target == player));
    assert!(scene.body(npc).facing.angle_between(bearing(60.0, 1.0)).to_degrees() < 3.0, "it turns to look");
    scene.set_fact(player, "attacking", true).unwrap();
    assert_about(scene.time_until(1.0, is_reflex), 0.0);
}

#[test]
fn target_behind_a_wall_raises_no_suspicion() {
    let mut scene = Scene::new();
    let npc = scene.npc("statue", 25.0, -3.0);
    scene.gunman([25.0, 0.0, 3.0]);
    assert!(scene.run(2.0).is_empty() && scene.view(npc).unwrap().suspicions.is_empty());
}

#[test]
fn crouching_behind_a_low_wall_hides_a_player() {
    let mut scene = Scene::new();
    scene.npc("statue", -25.0, -6.0);
    let player = scene.player([-25.0, 0.0, 1.2]);
    scene.set_size(player, Size::CROUCHING).unwrap();
    assert!(scene.run(1.0).is_empty());
    scene.set_size(player, Size::STANDING).unwrap();
    // Only the head shows, which is a fifth of the body.
    assert_about(scene.time_until(3.0, is_noticed), 1.8);
}

#[test]
fn hidden_threats_do_not_mask_one_in_plain_sight() {
    let mut scene = Scene::new();
    scene.npc("statue", 22.0, -3.0);
    (0..12).for_each(|at| _ = scene.gunman([21.0 + at as f32 * 0.3, 0.0, 2.0]));
    let corpse = scene.add(Entity::corpse().at([22.0, 0.0, -0.2])).unwrap();
    assert!(
        scene.time_until(10.0, |event| matches!(event, Event::Noticed { target, .. } if *target == corpse)).is_some()
    );
}

#[test]
fn suspicion_is_kept_for_each_observer_and_target() {
    let mut scene = Scene::new();
    let [near, far] = [0.0, -60.0].map(|z| scene.npc("statue", 0.0, z));
    let [ahead, aside] = [0.0, 60.0].map(|degrees| scene.player(bearing(degrees, 5.0)));
    scene.run(0.25);
    let [near, far] = [near, far].map(|npc| scene.view(npc).unwrap());
    assert_eq!((near.suspicion_of(ahead), far.suspicion_of(ahead)), (1.0, 0.0));
    assert!((0.15..0.3).contains(&near.suspicion_of(aside)));
}

#[test]
fn facts_scale_how_fast_suspicion_grows() {
    let darken = |scene: &Scene, _| scene.set_fact(Subject::World, "visibility", 0.25).unwrap();
    assert_about(time_to_notice(&mut Scene::new(), bearing(60.0, 5.0), darken), 0.45 * 4.0);
    assert_about(time_to_notice(&mut Scene::new(), bearing(0.0, 5.0), darken), 0.45 * 3.0);
    let disguise = |scene: &Scene, player| {
        scene.set_fact((scene.find("statue-1").unwrap(), player), "visibility", 0.5).unwrap();
    };
    assert_about(time_to_notice(&mut Scene::new(), bearing(60.0, 5.0), disguise), 0.45 * 2.0);
}

#[test]
fn content_and_the_games_own_function_scale_suspicion() {
    let mut registry = Registry::standard();
    registry.input("fog", |situation| 5.0 / situation.distance());
    let content = r#"
        [facts]
        crouching = false
        [archetypes.sentry.sight]
        scale = [{ input = "fog" }, { input = "target.crouching", output = [1, 0.5] }]
    "#;
    let mut scene = Scene::with(&registry, content);
    scene.npc("sentry", 0.0, 0.0);
    scene.set_fact(scene.player(bearing(60.0, 10.0)), "crouching", true).unwrap();
    assert_about(scene.time_until(5.0, is_noticed), 0.45 * 4.0);
}

#[test]
fn props_and_corpses_are_seen_even_when_they_outnumber_attention() {
    let mut scene = Scene::new();
    let [witness, victim] = [0.0, 6.0].map(|z| scene.npc("statue", 0.0, z));
    assert!(scene.run(1.0).is_empty(), "a friend is no news");
    scene.kill(victim).unwrap();
    let props = (0..9).map(|at| scene.add(Entity::prop().at([at as f32 - 4.0, 0.0, 10.0])).unwrap());
    let expected: Vec<EntityId> = [victim].into_iter().chain(props).collect();
    let noticed = |event| if let Event::Noticed { npc, target, .. } = event { Some((npc, target)) } else { None };
    let mut seen: Vec<_> = scene.run(5.0).into_iter().filter_map(noticed).collect();
    seen.sort();
    assert_eq!(seen, expected.into_iter().map(|target| (witness, target)).collect::<Vec<_>>());
}

#[test]
fn a_faction_that_turns_hostile_is_a_threat_on_sight() {
    let mut scene = Scene::with(&Registry::standard(), "[factions.bandits]");
    scene.npc("statue", 0.0, 0.0);
    scene.set_faction(scene.player([0.0, 0.0, 5.0]), "bandits").unwrap();
    scene.set_attitude("bandits", "townsfolk", Attitude::Hostile).unwrap();
    assert!(reflexes(&scene.run(1.0)).is_empty(), "attitudes go one way");
    scene.set_attitude("townsfolk", "bandits", Attitude::Hostile).unwrap();
    assert_about(scene.time_until(1.0, is_reflex), 0.0);
}

fn strengths(events: &[Event]) -> Vec<(EntityId, f32)> {
    let sensed =
        |event: &Event| if let Event::Sensed { npc, strength, .. } = *event { Some((npc, strength)) } else { None };
    events.iter().filter_map(sensed).map(|(npc, strength)| (npc, (strength * 1e3).round() / 1e3)).collect()
}

#[test]
fn a_sound_fades_with_distance_and_is_heard_within_both_ranges() {
    let mut scene = Scene::with(&Registry::standard(), "[stimuli.smoke]");
    let [near, middle, far] = [4.0, 12.0, 24.0].map(|z| scene.npc("statue", 0.0, z));
    let mut spread = |kind, radius| {
        scene.stimulate(Address::within(Vec3::ZERO, radius), Stimulus::new(kind)).unwrap();
        strengths(&scene.tick())
    };
    assert_eq!(spread("sound", 10.0), [(near, 0.6)]);
    assert_eq!(spread("sound", 40.0), [(near, 0.9), (middle, 0.7)], "hearing reaches 20 m");
    assert_eq!(spread("smoke", 40.0), [(near, 0.9), (middle, 0.7), (far, 0.4)]);
    assert!(reflexes(&scene.run(1.6)).is_empty());
    assert!(scene.body(near).facing.z < -0.99, "it turns to the sound");
}

#[test]
fn a_memory_loses_a_tenth_each_second_and_is_then_dropped() {
    let mut scene = Scene::new();
    let npc = scene.npc("statue", 0.0, 0.0);
    scene.stimulate(Address::within([3.0, 0.0, 0.0], 10.0), Stimulus::new("sound")).unwrap();
    scene.run(4.0);
    let [memory] = &scene.view(npc).unwrap().memories[..] else { panic!("one memory") };
    assert_eq!((&memory.kind, memory.position.x), (&MemoryKind::Sensed("sound".into()), 3.0));
    assert!((memory.confidence - 0.6).abs() < 0.011);
    scene.run(5.4);
    assert_eq!(scene.view(npc).unwrap().memories.len(), 1);
    scene.run(0.3);
    assert_eq!(scene.view(npc).unwrap().memories, []);
}

#[test]
fn damage_from_behind_is_a_threat_from_its_source() {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("statue", 0.0, 0.0), scene.player([0.0, 0.0, -9.0]));
    scene.stimulate(npc, Stimulus::new("damage").from(player).strength(0.3)).unwrap();
    let events = scene.tick();
    assert_eq!(strengths(&events), [(npc, 0.3)]);
    let [reaction] = &reflexes(&events)[..] else { panic!("one reflex") };
    assert_eq!((reaction.threat, reaction.source, reaction.gaze.z), (Some(player), ThreatSource::Stimulus, -9.0));
}

#[test]
fn a_crowds_looks_are_spread_over_the_frames() {
    let mut scene = Scene::new();
    (0..200).for_each(|at| _ = scene.npc("statue", at as f32 * 0.05 - 5.0, 0.0));
    scene.run(1.0);
    scene.player([0.0, 0.0, 15.0]);
    let counts: Vec<usize> = (0..5).map(|_| scene.tick().len()).collect();
    assert!(counts.iter().sum::<usize>() == 200 && counts.iter().all(|count| (20..=60).contains(count)), "{counts:?}");
}

#[test]
fn one_who_walks_through_a_crowd_of_friends_remembers_them_and_still_sees_a_gun_in_the_next_look() {
    let mut scene = Scene::new();
    let walker = scene.npc("statue", 0.0, -40.0);
    scene.order(walker, actions::MoveTo::new([0.0, 0.0, 0.0])).unwrap();
    for number in 0..12 {
        scene.npc("statue", 3.0 + (number % 3) as f32, -25.0 + (number / 3) as f32);
    }
    scene.run(4.0);
    // Its 16 full looks draw one friend each, which comes to 9 different ones on average.
    assert!(scene.view(walker).unwrap().memories.len() >= 6);
    scene.gunman([-2.0, 0.0, -25.0]);
    let is_noticed_by_walker = |event: &Event| matches!(event, Event::Noticed { npc, .. } if *npc == walker);
    assert!(scene.time_until(1.0, is_noticed_by_walker).unwrap() <= 1.0 / 12.0 + 2.0 * DT);
}
