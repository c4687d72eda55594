//! Starting, turning and stopping.

use super::*;
use greenroom::actions::{MoveTo, Wait};

/// The greatest change of velocity in one second, as the positions show it.
fn hardest_change(motions: &[Motion]) -> f32 {
    let change = |three: &[Motion]| (three[0].position - 2.0 * three[1].position + three[2].position).with_y(0.0);
    motions.windows(3).map(|three| change(three).length() / (DT * DT)).fold(0.0, f32::max)
}

fn facing_east(scene: &Scene, archetype: &str, at: Vec3) -> EntityId {
    scene.spawn(Npc::new(archetype).at(at).facing(Vec3::X)).unwrap()
}

#[test]
fn an_npc_speeds_up_and_brakes_as_its_archetype_says_and_stops_on_the_goal() {
    let mut scene = scene_on(ground(), "[archetypes.cart]\nmovement = { acceleration = 1, braking = 2 }");
    let npc = facing_east(&scene, "cart", flat(-15.0, 0.0));
    scene.order(npc, MoveTo::new([15.0, 0.0, 0.0]).running()).unwrap();
    let (outcome, seconds, motions) = play_order(&mut scene, npc, 20.0);
    // It takes 4 s and 8 m to reach 4 m/s, and as much to stop with half of its braking.
    assert!(outcome == Outcome::Succeeded && (seconds - 11.5).abs() < 0.2, "{seconds}");
    assert!((motions[119].velocity.x - 2.0).abs() < 0.02 && (motions[119].acceleration.x - 1.0).abs() < 0.01);
    assert!(hardest_change(&motions) < 2.05);
    assert_eq!(scene.body(npc).position.with_y(0.0), flat(15.0, 0.0));
    for motion in &motions[..motions.len() - 3] {
        assert!((motion.stop_distance.unwrap() - (15.0 - motion.position.x)).abs() < 0.01, "{motion:?}");
        assert_eq!(motion.next_corner.unwrap().with_y(0.0), flat(15.0, 0.0));
    }
}

#[test]
fn a_corner_is_rounded_with_room_and_without_a_jerk() {
    for order in [MoveTo::new([5.0, 0.0, -8.0]), MoveTo::new([5.0, 0.0, -8.0]).running()] {
        let mut scene = scene_on(ground().block([-20.0, 0.0, -20.0], [0.0, 3.0, 0.0]), "");
        let npc = facing_east(&scene, "statue", flat(-10.0, 1.0));
        scene.order(npc, order).unwrap();
        let (_, _, motions) = play_order(&mut scene, npc, 20.0);
        let nearest = motions.iter().map(|motion| motion.position.length()).fold(f32::MAX, f32::min);
        assert!((0.42..1.0).contains(&nearest), "it passed the corner at {nearest} m");
        assert!(hardest_change(&motions) < 8.1);
        // From +X towards -Z is anticlockwise, with Y up.
        assert!(motions.iter().any(|motion| motion.turn_rate > 30.0));
    }
}

#[test]
fn a_horse_turns_about_in_an_arc_and_still_reaches_a_place_inside_it() {
    let mut scene = scene_on(ground(), "[archetypes.horse]\nmovement.turning_radius = 3");
    let npc = facing_east(&scene, "horse", flat(-10.0, 0.0));
    scene.order(npc, MoveTo::new([15.0, 0.0, 0.0])).unwrap();
    scene.run(5.0);
    scene.order(npc, MoveTo::new([-15.0, 0.0, 0.1])).unwrap();
    let (outcome, _, motions) = play_order(&mut scene, npc, 30.0);
    let widest = motions.iter().map(|motion| motion.position.z.abs()).fold(0.0, f32::max);
    assert!(outcome == Outcome::Succeeded && (widest - 6.0).abs() < 0.3, "{widest}");

    scene.order(npc, MoveTo::new([15.0, 0.0, 0.0])).unwrap();
    scene.run(6.0);
    let beside = scene.body(npc).position + Vec3::Z;
    scene.order(npc, MoveTo::new(beside)).unwrap();
    assert_eq!(play_order(&mut scene, npc, 5.0).0, Outcome::Succeeded);
}

#[test]
fn one_who_is_sent_another_way_turns_to_it_within_a_second_from_any_speed() {
    let mut scene = scene_on(ground(), "");
    for (speed, degrees) in
        [0.4, 1.0, 1.5, 2.5].into_iter().flat_map(|speed| [60.0, 100.0, 170.0].map(|it| (speed, it)))
    {
        let npc = facing_east(&scene, "statue", flat(-5.0, 0.0));
        scene.order(npc, MoveTo::new([15.0, 0.0, 0.0]).running().at_speed(speed)).unwrap();
        scene.run(2.0);
        let way = Vec3::X.rotate_y(f32::to_radians(degrees));
        scene.order(npc, MoveTo::new(scene.body(npc).position + way * 12.0).running()).unwrap();
        scene.run(1.2);
        assert!(scene.body(npc).velocity.dot(way) > 3.0, "{speed} m/s, {degrees}°: {:?}", scene.body(npc));
        scene.despawn(npc).unwrap();
    }
}

#[test]
fn a_runner_who_is_called_off_or_flinches_brakes() {
    for is_threatened in [false, true] {
        let mut scene = scene_on(ground(), "");
        let npc = facing_east(&scene, "statue", flat(-15.0, 0.0));
        scene.order(npc, MoveTo::new([15.0, 0.0, 0.0]).running()).unwrap();
        let gunman = scene.player([2.0, 0.0, 2.0]);
        let mut motions = Vec::new();
        for number in 0..150 {
            if number == 120 && is_threatened {
                assert_eq!(scene.aim_at(gunman, npc), Some(npc));
            } else if number == 120 {
                scene.order(npc, Wait::new(9.0)).unwrap();
            }
            motions.extend_from_slice(scene.step(DT).unwrap().motions());
        }
        assert!(hardest_change(&motions) < 8.1 && scene.body(npc).velocity.x < 1.0, "{}", hardest_change(&motions));
    }
}

#[test]
fn a_patrol_walks_through_its_points_at_any_speed_up_to_its_gaits() {
    let mut scene = scene_on(ground(), "");
    let npc = facing_east(&scene, "statue", flat(-8.0, 0.0));
    let route = [[-4.0, 0.0, 0.0], [0.0, 0.0, 1.0], [4.0, 0.0, 0.0]];
    scene.order(npc, Node::action("patrol").with("route", route).with("order", "once").with("speed", 0.9)).unwrap();
    let (_, _, motions) = play_order(&mut scene, npc, 20.0);
    let mut speeds = motions[30..motions.len() - 30].iter().map(|motion| motion.velocity.length());
    assert!(speeds.all(|speed| (0.6..0.901).contains(&speed)));
}

#[test]
fn walking_takes_as_long_far_from_the_origin_at_any_frame_rate() {
    for (far, rate) in [(0.0, 60.0), (140e3, 60.0), (140e3, 144.0), (-990e3, 30.0), (990e3, 1000.0)] {
        let origin = flat(far, far);
        let floor = Geometry::new("far").floor(origin - flat(16.0, 16.0), 32.0, 32.0);
        let mut scene = scene_on(floor.block(origin + flat(-1.0, -16.0), origin + vec3(1.0, 3.0, -1.0)), "");
        let npc = facing_east(&scene, "statue", origin + flat(-10.0, -3.0));
        scene.order(npc, MoveTo::new(origin + flat(10.0, -3.0))).unwrap();
        let has_ended = |_: &u32| ending(scene.step(1.0 / rate).unwrap().events(), npc) == Some(Outcome::Succeeded);
        let seconds = (1..30 * rate as u32).find(has_ended).map(|frames| frames as f32 / rate);
        // The way round the block is 20.7 m.
        assert!(
            seconds.is_some_and(|seconds| (14.8..15.7).contains(&seconds)),
            "{far} m, {rate} a second: {seconds:?}"
        );
    }
}
