//! Steering behaviours, against arithmetic by hand.

use greenroom_world::Rng;
use greenroom_world::glam::{Vec3, vec3};
use greenroom_world::steering::*;

const HERE: Vec3 = Vec3::ZERO;
const NOBODY: [Vec3; 0] = [];

#[track_caller]
fn assert_near(got: Vec3, expected: [f32; 3]) {
    assert!(got.distance(expected.into()) < 1e-4, "{got} is not {expected:?}");
}

#[test]
fn seek_and_flee_are_opposite_and_at_full_speed() {
    assert_near(seek([1.0, 0.0, 1.0], [4.0, 0.0, 5.0], 10.0), [6.0, 0.0, 8.0]);
    assert_near(flee([1.0, 0.0, 1.0], [4.0, 0.0, 5.0], 10.0), [-6.0, 0.0, -8.0]);
}

#[test]
fn arrive_slows_only_inside_its_radius() {
    assert_near(arrive(HERE, [3.0, 4.0, 0.0], 10.0, 2.0), [6.0, 8.0, 0.0]);
    assert_near(arrive(HERE, [3.0, 4.0, 0.0], 10.0, 20.0), [1.5, 2.0, 0.0]);
    assert_near(arrive(HERE, [3.0, 4.0, 0.0], 10.0, 0.0), [6.0, 8.0, 0.0]);
}

#[test]
fn pursue_heads_for_the_meeting_point() {
    // After 2 s the target is at (8, 0, 6), which is 10 m away.
    assert_near(pursue(HERE, [8.0, 0.0, 0.0], [0.0, 0.0, 3.0], 5.0), [4.0, 0.0, 3.0]);
    // At equal speeds they meet at (4, 0, 3) after 1 s.
    assert_near(pursue(HERE, [8.0, 0.0, 0.0], [-4.0, 0.0, 3.0], 5.0), [4.0, 0.0, 3.0]);
}

#[test]
fn pursue_still_leads_a_target_that_is_too_fast() {
    // 15 m takes 3 s, and by then the target is at (15, 0, 36), which is 39 m away.
    assert_near(pursue(HERE, [15.0, 0.0, 0.0], [0.0, 0.0, 12.0], 5.0), [75.0 / 39.0, 0.0, 180.0 / 39.0]);
}

#[test]
fn evade_leaves_the_threats_future_place_and_never_runs_at_it() {
    // 4 m at 1 + 3 m/s takes 1 s, and by then the threat is at (4, 0, 3).
    assert_near(evade(HERE, [4.0, 0.0, 0.0], [0.0, 0.0, 3.0], 1.0), [-0.8, 0.0, -0.6]);
    assert_near(evade(HERE, [4.0, 0.0, 0.0], [-50.0, 0.0, 0.0], 1.0), [-1.0, 0.0, 0.0]);
}

#[test]
fn wander_aims_at_its_point_on_the_circle() {
    let (mut state, mut rng) = (Wander::new(3.0, 4.0, 0.0), Rng::new(1, "test", "wander"));
    state.angle = 90.0;
    assert_near(wander(&mut state, [2.0, 0.0, 0.0], 0.1, &mut rng), [0.8, 0.0, 0.6]);
}

#[test]
fn wander_drifts_as_far_in_a_second_at_any_frame_rate() {
    let mut rng = Rng::new(1, "test", "wander");
    for frames in [5, 60] {
        let squares = (0..1000).map(|_| {
            let mut state = Wander::new(1.0, 3.0, 20.0);
            for _ in 0..frames {
                wander(&mut state, Vec3::X, 1.0 / frames as f32, &mut rng);
            }
            state.angle * state.angle
        });
        let deviation = (squares.sum::<f32>() / 1000.0).sqrt();
        assert!((deviation - 20.0).abs() < 2.0, "{deviation} degrees at {frames} frames a second");
    }
}

#[test]
fn only_the_first_obstacle_in_the_way_is_avoided() {
    let avoid = |spheres: &[Sphere]| avoid_obstacles(HERE, Vec3::X * 2.0, spheres.iter().copied(), 10.0);
    // Half the chord is 4, so the hit is 4 m ahead.
    let near = Sphere::new([8.0, 0.0, 3.0], 5.0);
    let far = Sphere::new([9.0, 0.0, 0.0], 1.0);
    assert_near(avoid(&[far, near]), [0.0, 0.0, -0.6]);
    assert_near(avoid(&[far]), [0.0, 0.0, 0.2]);
    assert_near(avoid(&[far, Sphere::new([0.0, 0.0, 0.5], 1.0)]), [0.0, 0.0, -1.0]);
    let [behind, beside, beyond] = [[-3.0, 0.0, 0.0], [3.0, 0.0, 2.0], [12.0, 0.0, 0.0]].map(|at| Sphere::new(at, 1.0));
    assert_eq!(avoid(&[behind, beside, beyond]), Vec3::ZERO);
}

#[test]
fn nearer_neighbours_repel_more() {
    let neighbours = [[1.0, 0.0, 0.0], [0.0, 0.0, -3.0], [0.0, 9.0, 0.0], [0.0; 3]];
    assert_near(separation(HERE, neighbours, 4.0), [-0.75, 0.0, 0.25]);
    assert_near(separation(HERE, [Vec3::X; 5], 4.0), [-1.0, 0.0, 0.0]);
}

#[test]
fn alignment_turns_to_the_mean_heading() {
    assert_near(alignment(Vec3::X * 7.0, [[3.0, 0.0, 4.0], [-6.0, 0.0, 8.0]]), [-0.5, 0.0, 0.5]);
    assert_near(alignment(Vec3::X * 7.0, [Vec3::X]), [0.0; 3]);
}

#[test]
fn cohesion_points_at_the_centre() {
    assert_near(cohesion([1.0, 0.0, 0.0], [[8.0, 0.0, 0.0], [0.0, 0.0, 8.0]]), [0.6, 0.0, 0.8]);
}

#[test]
fn blend_weighs_its_parts_and_keeps_to_the_speed_limit() {
    let parts = [(Vec3::X * 2.0, 1.5), (Vec3::Z * 8.0, 0.5), (Vec3::NAN, 1.0)];
    assert_near(blend(parts, 9.0), [3.0, 0.0, 4.0]);
    assert_near(blend(parts, 1.0), [0.6, 0.0, 0.8]);
}

#[test]
fn no_direction_gives_zero() {
    for point in [HERE, Vec3::NAN, vec3(f32::INFINITY, 0.0, 0.0)] {
        let results = [
            seek(HERE, point, 1.0),
            flee(HERE, point, 1.0),
            arrive(HERE, point, 1.0, 1.0),
            pursue(HERE, point, Vec3::X, 1.0),
            evade(HERE, point, Vec3::X, 1.0),
            avoid_obstacles(HERE, point, [Sphere::new(Vec3::X * 2.0, 1.0)], 5.0),
            separation(HERE, [point], 1.0),
            alignment(Vec3::X, [point]),
            cohesion(HERE, [point]),
            cohesion(point, NOBODY),
            seek(point, Vec3::X, -1.0),
            blend([(Vec3::X, 1.0)], f32::NAN),
        ];
        assert_eq!(results, [Vec3::ZERO; 12], "for {point}");
    }
}
