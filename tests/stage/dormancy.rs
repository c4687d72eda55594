//! NPCs that are far from every player, with the default detail levels.

use crate::doors::rooms;
use crate::navigation::{endings, walker};
use crate::scene::*;
use greenroom::actions::MoveTo;
use greenroom::glam::{Vec3, Vec3Swizzles, vec3};
use greenroom::nav::{Door, DoorState};
use greenroom::trace::{Detail, Filter};
use greenroom::*;

pub const FAR: Vec3 = vec3(1000.0, 0.0, 0.0);

pub fn move_player(scene: &Scene, player: EntityId, to: Vec3) {
    scene.set_pose(player, to, Vec3::Z).unwrap();
}

pub fn is_dormant(scene: &Scene, npc: EntityId) -> bool {
    assert_eq!(scene.view(npc).unwrap().dormant, scene.body(npc).is_dormant);
    scene.body(npc).is_dormant
}

fn has_arrived(event: &Event) -> bool {
    matches!(event, Event::OrderEnded { outcome: Outcome::Succeeded, .. })
}

#[test]
fn a_dormant_walk_goes_round_a_wall_and_takes_as_long_as_an_active_one() {
    let [active, dormant] = [Vec3::ZERO, FAR].map(|player| {
        let mut scene = Scene::new();
        scene.player(player);
        let npc = walker(&scene, [24.0, -15.0], [24.0, 15.0]);
        let mut frames = 0;
        while !scene.tick().iter().any(has_arrived) {
            let at = scene.position(npc).unwrap();
            assert!(scene.level().navmesh().contains(at, 0.05) && frames < 3000, "{at} in frame {frames}");
            frames += 1;
        }
        scene.tick();
        assert_eq!(is_dormant(&scene, npc), player == FAR);
        assert!(scene.body(npc).position.xz().distance([24.0, 15.0].into()) < 0.1);
        frames as f32 * DT
    });
    assert!((active - dormant).abs() < 1.5, "{active} s and {dormant} s");
}

#[test]
fn an_npc_that_is_approached_is_where_its_route_has_led_and_goes_on_with_the_same_action() {
    let mut scene = Scene::new();
    let player = scene.player(Vec3::ZERO);
    let npc = walker(&scene, [-60.0, 30.0], [60.0, 30.0]);
    let records = scene.trace().subscribe(Filter::all().kinds(["dormancy"]));
    let mut events = scene.run(2.0);
    move_player(&scene, player, FAR);
    events.extend(scene.run(21.3));
    assert!(is_dormant(&scene, npc));
    let x = scene.position(npc).unwrap().x;
    assert!((x - (-60.0 + 4.0 * 23.3)).abs() < 2.0, "{x}");

    move_player(&scene, player, Vec3::ZERO);
    let first = scene.tick();
    assert!(matches!(first[..], [Event::Activated { position, .. }] if (position.x - x).abs() < 0.1), "{first:?}");
    events.extend(scene.run(60.0));
    assert_eq!(action_log(&events), ["+move_to", "-move_to Succeeded"]);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Deactivated { .. })).count(), 1);
    let traced: Vec<_> =
        records.try_iter().map(|it| matches!(it.detail, Detail::Dormancy { dormant: true, .. })).collect();
    assert_eq!(traced, [true, false]);
}

#[test]
fn forty_who_have_gone_to_one_spot_by_a_wall_become_active_apart_and_on_its_near_side() {
    let mut scene = Scene::new();
    let player = scene.player(FAR);
    let npcs: Vec<_> = (0..40).map(|at| walker(&scene, [5.0 + at as f32, -10.0], [25.0, -0.5])).collect();
    assert_eq!(endings(&scene.run(25.0)).len(), 40);
    assert!(scene.closest(&npcs) < 0.01);

    move_player(&scene, player, vec3(25.0, 0.0, -20.0));
    scene.run(2.0 * DT);
    assert!(scene.closest(&npcs) >= 0.7, "{}", scene.closest(&npcs));
    for npc in npcs {
        let at = scene.body(npc).position;
        assert!(!is_dormant(&scene, npc) && at.z < 0.0 && scene.level().navmesh().contains(at, 0.01), "{at}");
    }
}

#[test]
fn a_crowd_becomes_active_over_a_few_frames_with_the_nearest_first() {
    let mut scene = Scene::new();
    let player = scene.player(FAR);
    let npcs: Vec<_> =
        (0..600).map(|at| scene.npc("statue", (at / 20) as f32 * -2.0, 10.0 + (at % 20) as f32)).collect();
    scene.run(1.0);
    move_player(&scene, player, vec3(60.0, 0.0, 20.0));
    scene.run(2.0 * DT);
    assert!(!scene.body(npcs[0]).is_dormant && scene.body(npcs[599]).is_dormant);
    scene.run(2.0 * DT);
    assert!(npcs.iter().all(|&npc| !is_dormant(&scene, npc)));
}

#[test]
fn dormant_npcs_see_no_enemy_but_a_threat_makes_one_active_until_it_is_calm() {
    let mut scene = Scene::new();
    let player = scene.player(FAR);
    let npc = scene.npc("person", 0.0, 0.0);
    let armed = scene.spawn(Npc::new("statue").at([0.0, 0.0, 4.0]).fact("weapon_drawn", true)).unwrap();
    scene.run(10.0);
    assert!(scene.view(npc).unwrap().memories.is_empty());
    scene.despawn(armed).unwrap();

    scene.start_recording().unwrap();
    scene.threaten(npc, Threat::new(player, FAR)).unwrap();
    assert_eq!(reflexes(&scene.run(3.0 * DT)).len(), 1);
    scene.run(2.0);
    assert!(!is_dormant(&scene, npc) && scene.view(npc).unwrap().alarmed);
    assert!(scene.time_until(120.0, |event| matches!(event, Event::Deactivated { .. })).is_some());
    assert!(!scene.view(npc).unwrap().alarmed);

    let recording = scene.finish_recording().unwrap();
    let replayed = scene.builder().replay(recording).unwrap().finish().unwrap();
    assert_eq!(replayed.state_hash().unwrap(), scene.state_hash().unwrap());
}

#[test]
fn a_message_reaches_a_dormant_npc_in_the_next_frame_and_a_panic_in_its_handler_is_its_own() {
    let (mut scene, read) = post_office(|_, number| assert_ne!(number, 13));
    scene.player(FAR);
    let npc = scene.npc("statue", 0.0, 0.0);
    scene.run(2.0);
    for number in [1, 13, 2] {
        scene.tell(npc, &Note(number)).unwrap();
    }
    let faults = scene.tick().iter().filter(|event| matches!(event, Event::Fault { .. })).count();
    assert_eq!((read.try_iter().collect::<Vec<_>>(), faults), (vec![(npc, 1), (npc, 2)], 1));
    scene.order(npc, MoveTo::new([3.0, 0.0, 0.0])).unwrap();
    assert_eq!(endings(&scene.run(5.0)), [(npc, Outcome::Succeeded)]);
    assert!(is_dormant(&scene, npc));
}

#[test]
fn a_dormant_npc_that_is_killed_or_despawned_stops_its_action_once() {
    let mut scene = Scene::new();
    scene.player(FAR);
    let [killed, despawned] = [0.0, 2.0].map(|z| walker(&scene, [-60.0, 10.0 + z], [60.0, 10.0]));
    let mut events = scene.run(7.3);
    scene.kill(killed).and(scene.despawn(despawned)).unwrap();
    events.extend(scene.run(7.0));
    assert_eq!(action_log(&events), ["+move_to", "+move_to", "-move_to Despawned", "-move_to Despawned"]);
    assert_eq!(scene.body(killed).kind, BodyKind::Corpse);
}

#[test]
fn a_dormant_npc_opens_a_shut_door_goes_round_a_locked_one_and_never_gets_through_two() {
    let cases = [
        (DoorState::Shut, DoorState::Locked, Outcome::Succeeded),
        (DoorState::Locked, DoorState::Shut, Outcome::Succeeded),
        (DoorState::Locked, DoorState::Locked, Outcome::Failed),
    ];
    for (front, back, outcome) in cases {
        let mut scene = rooms(Door::new([0.0; 3]).state(front), back);
        scene.player(FAR);
        let npc = walker(&scene, [0.0, -5.0], [0.0, 5.0]);
        assert_eq!(endings(&scene.run(60.0)), [(npc, outcome)], "{front:?} and {back:?}");
        assert_eq!(scene.body(npc).position.z > 0.0, outcome == Outcome::Succeeded);
    }
}

#[test]
fn a_dormant_npc_goes_round_an_obstacle_that_is_dropped_on_its_route_and_on_from_where_the_game_puts_it() {
    let mut scene = Scene::new();
    scene.player(FAR);
    let npc = walker(&scene, [-30.0, 30.0], [30.0, 30.0]);
    scene.run(3.0);
    scene.set_obstacle("pond", nav::Obstacle::cylinder([0.0, 0.0, 30.0], 5.0, 2.0)).unwrap();
    for _ in 0..30 {
        scene.run(0.3);
        assert!(scene.position(npc).unwrap().distance(vec3(0.0, 0.0, 30.0)) > 5.0);
    }
    scene.set_pose(npc, [30.0, 0.0, -40.0], Vec3::Z).unwrap();
    assert!(scene.time_until(60.0, has_arrived).is_some_and(|seconds| seconds > 17.0));
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Fish {
    #[serde(default)]
    has_own_way: bool,
}

impl Action for Fish {
    const NAME: &str = "fish";

    fn tick(&mut self, npc: &mut Context) -> Status {
        npc.set_fact(FactKey::new("catch"), npc.fact(FactKey::new("catch")) + npc.dt());
        Status::Running
    }

    fn tick_dormant(&mut self, npc: &mut Context) -> Status {
        if !self.has_own_way {
            return self.tick(npc);
        }
        npc.set_fact(FactKey::new("catch"), -1.0);
        npc.sleep(f32::INFINITY);
        Status::Running
    }
}

#[test]
fn needs_drift_and_an_action_of_the_games_own_keeps_time_or_has_its_own_way() {
    let content = "facts = { catch = 0, hunger = 0 }\narchetypes.angler.drift.hunger = 0.01";
    let mut scene = Scene::with(Registry::standard().action::<Fish>(), content);
    scene.player(FAR);
    let [plain, own] = [false, true].map(|has_own_way| {
        let npc = scene.npc("angler", 0.0, 0.0);
        scene.order(npc, Fish { has_own_way }).unwrap();
        npc
    });
    scene.run(50.0);
    let fact = |npc, name| scene.snapshot().fact(npc, FactKey::new(name));
    assert!((48.0..=50.0).contains(&fact(plain, "catch")) && fact(own, "catch") == -1.0);
    assert!((0.34..=0.5).contains(&fact(own, "hunger")), "{}", fact(own, "hunger"));
}

#[test]
fn an_npc_is_active_when_it_is_pinned_moved_by_the_game_or_nobody_watches() {
    let mut scene = Scene::new();
    let player = scene.player(FAR);
    let [pinned, other] = [0.0, 5.0].map(|x| scene.npc("statue", x, 0.0));
    let physical = scene.spawn(Npc::new("statue").at([9.0, 0.0, 0.0]).moved_by_game()).unwrap();
    scene.run(2.0);
    scene.set_detail(pinned, 0).unwrap();
    scene.run(2.0);
    assert_eq!([pinned, physical, other].map(|npc| is_dormant(&scene, npc)), [false, false, true]);

    scene.despawn(player).unwrap();
    scene.run(2.0 * DT);
    assert!(!is_dormant(&scene, other));
}

#[test]
fn only_the_last_of_several_levels_can_be_dormant() {
    let text = "[detail]\nlevels = [\n{ within = 50, dormant = true },\n{ think_every = 1 }]";
    let error = Content::new(&Sources::default().text("a.toml", text), &Registry::standard()).unwrap_err().to_string();
    assert!(error.contains("a.toml:3") && error.contains("only the last of several levels"), "{error}");
}

#[test]
fn a_gate_that_is_locked_behind_a_dormant_npc_does_not_put_it_back() {
    for seconds in [4.0, 6.0, 8.0] {
        let mut scene = rooms(Door::new([0.0; 3]).state(DoorState::Open), DoorState::Locked);
        scene.player(FAR);
        let npc = scene.npc("statue", 0.0, -2.0);
        scene.order(npc, MoveTo::new([0.0, 0.0, 9.0]).at_speed(1.0)).unwrap();
        scene.run(seconds);
        scene.set_door_state("front", DoorState::Locked).unwrap();
        assert_eq!(endings(&scene.run(20.0)), [(npc, Outcome::Succeeded)], "{seconds} s");
    }
}

#[test]
fn a_slow_door_takes_a_dormant_npc_its_time() {
    let mut scene = rooms(Door::new([0.0; 3]).opening_time(8.0), DoorState::Locked);
    scene.player(FAR);
    walker(&scene, [0.0, -4.0], [0.0, 4.0]);
    let seconds = scene.time_until(20.0, has_arrived).unwrap();
    assert!((9.5..11.1).contains(&seconds), "{seconds}");
}

#[test]
fn short_waits_and_walks_get_as_much_done_dormant_or_skipped_as_active() {
    let work = [
        "{ wait = 1.5 }",
        "{ wait = 0.25 }",
        "{ action = 'move_to', to = [9, 0, 9] }, { action = 'move_to', to = [9, 0, 30] }, { wait = 0.7 }",
    ];
    for steps in work {
        let content = format!(
            "facts.done = 0\narchetypes.worker.brain.sequence = [{steps}, {{ action = 'set_fact', fact = 'done', add = 1 }}]"
        );
        let [active, dormant, skipped] =
            [(Vec3::ZERO, false), (FAR, false), (Vec3::ZERO, true)].map(|(player, skips)| {
                let mut scene = Scene::with(&Registry::standard(), &content);
                scene.player(player);
                let npc = scene.npc("worker", 9.0, 30.0);
                if skips {
                    scene.skip_time(10.0, 1).unwrap();
                }
                scene.run(if skips { 2.0 * DT } else { 600.0 });
                scene.snapshot().fact(npc, FactKey::new("done"))
            });
        assert!(
            active > 10.0 && [dormant, skipped].iter().all(|done| (done / active - 1.0).abs() < 0.07),
            "{steps}: {active}, {dormant}, {skipped}"
        );
    }
}

#[test]
fn a_crowd_that_is_spawned_far_away_with_mail_starts_its_work_over_a_second() {
    let mut scene = Scene::with(&Registry::standard(), "archetypes.idler.brain = { action = 'wander' }");
    scene.player(FAR);
    for number in 0..1280 {
        let npc = scene.npc("idler", (number % 40) as f32 - 20.0, -5.0 - (number / 40) as f32);
        scene.set_path_options(npc, Default::default()).unwrap();
    }
    let has_started = |event: &&Event| matches!(event, Event::ActionStarted { .. });
    let counts: Vec<usize> = (0..62).map(|_| scene.tick().iter().filter(has_started).count()).collect();
    assert_eq!(counts.iter().sum::<usize>(), 1280);
    assert!(counts.iter().all(|&count| count <= 128), "{counts:?}");
}
