//! Making room, squeezing past, and jams.

use super::*;
use greenroom::actions::MoveTo;

fn send(scene: &Scene, archetype: &str, from: Vec3, to: Vec3) -> EntityId {
    let npc = scene.spawn(Npc::new(archetype).at(from).facing(to - from)).unwrap();
    scene.order(npc, MoveTo::new(to)).unwrap();
    npc
}

/// Plays until so many orders have succeeded, and returns how many seconds that took. None may fail.
fn time_for(scene: &mut Scene, count: usize, limit: f32, mut watch: impl FnMut(&Scene)) -> f32 {
    let mut arrived = 0;
    for number in 1..=(limit / DT) as u32 {
        for event in scene.tick() {
            if let Event::OrderEnded { outcome, .. } = event {
                assert_eq!(outcome, Outcome::Succeeded);
                arrived += 1;
            }
        }
        watch(scene);
        if arrived == count {
            return number as f32 * DT;
        }
    }
    panic!("only {arrived} of {count} have arrived");
}

#[test]
fn a_row_of_people_makes_room_and_goes_back() {
    for is_saved in [false, true] {
        let mut scene = scene_on(ground(), "");
        let places: Vec<Vec3> = (-8..=8_i8).map(|number| flat(0.0, 0.9 * f32::from(number))).collect();
        let row: Vec<EntityId> = places.iter().map(|place| scene.npc("statue", place.x, place.z)).collect();
        let npc = send(&scene, "statue", flat(-8.0, 0.0), flat(10.0, 0.0));
        scene.run(5.8);
        assert!(row.iter().any(|&other| scene.body(other).is_making_room));
        if is_saved {
            scene.save_and_load();
        }
        let (outcome, seconds, _) = play_order(&mut scene, npc, 20.0);
        assert!(outcome == Outcome::Succeeded && 5.8 + seconds < 15.0, "{seconds}");
        scene.run(3.0);
        for (&other, place) in row.iter().zip(places) {
            let body = scene.body(other);
            assert!(
                body.position.with_y(0.0).distance(place) < 0.01 && body.facing.z > 0.99 && !body.is_making_room,
                "{body:?}"
            );
        }
    }
}

#[test]
fn one_who_stands_in_a_door_or_a_corridor_lets_another_by() {
    for level in [with_doorway(0.9), with_corridor(0.9), with_corridor(1.0), with_corridor(1.4)] {
        let mut scene = scene_on(level, "");
        let idler = scene.npc("statue", 0.0, 0.0);
        let npc = send(&scene, "statue", flat(-7.0, 0.0), flat(7.0, 0.0));
        let (outcome, seconds, _) = play_order(&mut scene, npc, 30.0);
        assert!(outcome == Outcome::Succeeded && seconds < 13.0, "{seconds}");
        scene.run(8.0);
        assert!(scene.body(idler).position.with_y(0.0).length() < 0.01);
    }
}

#[test]
fn one_who_wont_make_room_is_gone_round_by_another_corridor() {
    let blocks = ground().block([-5.0, 0.0, -20.0], [5.0, 3.0, -0.95]).block([-5.0, 0.0, 0.95], [5.0, 3.0, 3.0]);
    let content = "[archetypes.big]\nsize.radius = 0.6\ntactics = \"none\"";
    for priority in [0.0, 1.0] {
        let mut scene = scene_on(blocks.clone().block([-5.0, 0.0, 6.0], [5.0, 3.0, 20.0]), content);
        let worker = scene.spawn(Npc::new("big").fact("avoidance_priority", priority)).unwrap();
        let hauler = send(&scene, "big", flat(-9.0, 0.0), flat(9.0, 0.0));
        let mut shift = 0.0_f32;
        let seconds = time_for(&mut scene, 1, 40.0, |scene| shift = shift.max(scene.body(worker).position.z.abs()));
        assert!(if priority > 0.0 { shift == 0.0 } else { shift > 0.2 && seconds < 15.0 }, "{shift} m, {seconds} s");
        assert!(scene.body(hauler).position.distance(flat(9.0, 0.0)) < 0.1);
    }
}

#[test]
fn a_move_that_cant_get_through_fails_soon_and_says_who_was_in_the_way() {
    let mut scene = scene_on(with_doorway(1.0), "");
    let player = scene.player([0.0; 3]);
    // The goal is close behind the door, and others are about.
    let npc = send(&scene, "statue", flat(-4.0, 0.0), flat(3.0, 0.0));
    let other = scene.npc("statue", -1.5, 1.5);
    scene.order(other, Node::action("wander").with("radius", 1).with("pause", [0, 0])).unwrap();
    let events = scene.run(30.0);
    assert_eq!(ending(&events, npc), Some(Outcome::Failed));
    assert!(events.iter().any(|event| matches!(*event, Event::Blocked { by, .. } if by == Some(player))));
}

#[test]
fn two_squeeze_past_in_a_corridor_one_metre_wide() {
    let mut settings = BakeSettings::default();
    settings.agent_radius = 0.3;
    let level = Level::bake(with_corridor(1.0), &settings).unwrap();
    let mut scene = Scene::on(level, "[archetypes.slim]\nsize.radius = 0.3");
    let pair = [-5.0, 5.0].map(|x| send(&scene, "slim", flat(x, 0.0), flat(-x, 0.0)));
    let mut nearest = f32::MAX;
    let seconds = time_for(&mut scene, 2, 20.0, |scene| nearest = nearest.min(scene.closest(&pair)));
    // Alone, each would take 7.5 s.
    assert!(seconds < 8.8 && nearest > 0.24, "{seconds} s, {nearest} m");
}

#[test]
fn one_with_a_higher_priority_keeps_its_line() {
    let mut scene = scene_on(ground(), "");
    let [king, _] = [-5.0, 5.0].map(|x| send(&scene, "statue", flat(x, 0.0), flat(-x, 0.0)));
    scene.set_fact(king, "avoidance_priority", 10.0).unwrap();
    time_for(&mut scene, 2, 10.0, |scene| assert!(scene.body(king).position.z.abs() < 0.1));
}

#[test]
fn three_hundred_share_two_doors() {
    let floor = Geometry::new("hall").floor([-36.0, 0.0, -15.0], 72.0, 30.0);
    let wall = [[-15.0, -0.6], [0.6, 5.4], [6.6, 15.0]];
    let hall = wall.into_iter().fold(floor, |hall, [from, to]| hall.block([-0.1, 0.0, from], [0.1, 3.0, to]));
    let mut scene = scene_on(hall, "");
    let runner = |number: u16| {
        let start = flat(-8.0 - 1.2 * f32::from(number / 15), 1.2 * f32::from(number % 15) - 10.0);
        let npc = scene.npc("statue", start.x, start.z);
        scene.order(npc, MoveTo::new(start + Vec3::X * 40.0).running()).unwrap();
        npc
    };
    let mut behind: Vec<EntityId> = (0..300).map(runner).collect();
    let mut by_far_door = 0;
    time_for(&mut scene, 300, 110.0, |scene| {
        let world = scene.snapshot();
        let through = behind.extract_if(.., |npc| world.body(*npc).unwrap().position.x > 0.0);
        by_far_door += through.filter(|&npc| world.body(npc).unwrap().position.z > 3.0).count();
    });
    assert!((110..=190).contains(&by_far_door), "{by_far_door}");
}

#[test]
fn crowds_whose_goals_are_just_behind_a_door_all_arrive() {
    let mut scene = scene_on(with_doorway(1.0), "");
    for (side, number) in [-1.0, 1.0].into_iter().flat_map(|side| (0..20_u8).map(move |number| (side, number))) {
        let start = flat(side * (2.0 + f32::from(number / 5)), f32::from(number % 5) - 2.0);
        send(&scene, "statue", start, start.with_x(-start.x));
    }
    time_for(&mut scene, 40, 70.0, |_| {});
}

#[test]
fn an_npc_waits_before_a_player_in_the_only_door_and_goes_on_when_that_is_free() {
    let mut scene = scene_on(with_doorway(1.0), "");
    let player = scene.player([0.0; 3]);
    let npc = send(&scene, "statue", flat(-4.0, 0.0), flat(3.0, 0.0));
    scene.time_until(12.0, |event| matches!(event, Event::Stuck { .. })).unwrap();
    scene.run(0.5);
    let place = scene.body(npc).position;
    scene.run(4.0);
    assert_eq!(scene.body(npc).position, place);
    scene.set_pose(player, [5.0, 0.0, 5.0], Vec3::X).unwrap();
    assert_eq!(play_order(&mut scene, npc, 5.0).0, Outcome::Succeeded);
}

#[test]
fn nobody_leaves_a_room_again_to_come_at_its_crowded_goal_by_another_door() {
    let wall = [[-20.0, -6.55], [-5.45, -0.55], [0.55, 5.45], [6.55, 20.0]];
    let hall = wall.into_iter().fold(ground(), |hall, [from, to]| hall.block([-0.1, 0.0, from], [0.1, 3.0, to]));
    let mut scene = scene_on(hall, "");
    let start = |number: u8| flat(-4.0 - f32::from(number / 10), f32::from(number % 10) - 4.5);
    let npcs: Vec<EntityId> = (0..60).map(|number| send(&scene, "statue", start(number), flat(13.0, 0.0))).collect();
    let mut farthest = [f32::MIN; 60];
    time_for(&mut scene, 60, 60.0, |scene| {
        for (&npc, farthest) in npcs.iter().zip(&mut farthest) {
            let x = scene.body(npc).position.x;
            *farthest = farthest.max(x);
            assert!(*farthest < 5.0 || x > 2.0, "{npc:?} has gone back");
        }
    });
}
