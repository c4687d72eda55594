//! Walkers, alone and in crowds.

use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use greenroom_world::*;

const RADIUS: f32 = 0.35;
const DT: f32 = 1.0 / 30.0;
const MOVER: Mover = Mover::new(0, RADIUS, 1.5);

fn bake(geometry: Geometry) -> NavMesh {
    Level::bake(geometry, &BakeSettings::default()).unwrap().navmesh().clone()
}

fn field() -> Geometry {
    Geometry::new("field").floor([-20.0, 0.0, -12.0], 40.0, 24.0)
}

/// Two rooms, with a door 2.4 m wide at the origin.
fn rooms() -> NavMesh {
    bake(field().block([-0.3, 0.0, -12.0], [0.3, 3.0, -1.2]).block([-0.3, 0.0, 1.2], [0.3, 3.0, 12.0]))
}

/// A field with random walls, and a ramp up to a gallery.
fn clutter(rng: &mut Rng) -> Level {
    let ramp = [[-4.0, 0.0, 7.0], [-4.0, 0.0, 12.0], [6.0, 4.0, 12.0], [6.0, 4.0, 7.0]];
    let mut geometry = field().quad(ramp).floor([6.0, 4.0, 0.0], 10.0, 12.0);
    for _ in 0..14 {
        let corner = vec3(rng.between(-18.0, 16.0), 0.0, rng.between(-11.0, 3.0));
        geometry = geometry.block(corner, corner + vec3(rng.between(0.3, 3.0), 3.0, rng.between(0.3, 3.0)));
    }
    Level::bake(geometry, &BakeSettings::default()).unwrap()
}

fn at(mesh: &NavMesh, x: f32, z: f32) -> NavPoint {
    mesh.nearest([x, 0.0, z], 1.0).unwrap()
}

fn setting_out(mesh: &NavMesh, from: NavPoint, to: NavPoint) -> Walker {
    let mut walker = Walker::new(from);
    walker.follow(PathFinder::default().find(mesh, from, to));
    walker
}

fn standing(id: u64, position: [f32; 3]) -> Neighbour {
    Neighbour::new(id, position.into(), Vec3::ZERO, RADIUS)
}

/// Steps until the walker is no longer moving. Returns why, and each place that it was in.
fn walk(walker: &mut Walker, mesh: &NavMesh, others: &[Neighbour]) -> (Progress, Vec<Vec3>) {
    let mut track = Vec::new();
    loop {
        let progress = walker.step(mesh, MOVER, DT, others.iter().copied());
        track.push(walker.at().position());
        if progress != Progress::Moving || track.len() > 10_000 {
            return (progress, track);
        }
    }
}

fn crowd_of(trips: &[[NavPoint; 2]], speed: f32) -> Crowd {
    let mut crowd = Crowd::default();
    for &[from, to] in trips {
        let id = crowd.add(from, RADIUS, speed);
        crowd.send(id, to);
    }
    crowd
}

fn places(crowd: &Crowd) -> Vec<Vec3> {
    crowd.members().map(|(_, walker, _)| walker.at().position()).collect()
}

/// Steps until all have arrived, which must be within `seconds`. Returns the least distance between any two.
fn finish(crowd: &mut Crowd, mesh: &NavMesh, seconds: f32) -> f32 {
    let mut least = f32::MAX;
    for frame in 0..(seconds / DT) as usize {
        crowd.step(mesh, DT);
        if frame % (crowd.members().len() / 10 + 1) == 0 {
            let places = places(crowd);
            for (i, a) in places.iter().enumerate() {
                least = places[..i].iter().map(|b| a.distance(*b)).fold(least, f32::min);
            }
        }
        if crowd.members().all(|(_, _, progress)| progress == Progress::Arrived) {
            return least;
        }
    }
    panic!("{} have not arrived", crowd.members().filter(|member| member.2 != Progress::Arrived).count());
}

#[test]
fn a_lone_walker_keeps_near_its_path_and_within_its_agility_and_ends_on_the_goal() {
    let mut rng = Rng::new(1, "test", "alone");
    for _ in 0..3 {
        let level = clutter(&mut rng);
        let mesh = level.navmesh();
        for _ in 0..100 {
            let [from, to] = [(); 2].map(|()| mesh.random_point(&mut rng).unwrap());
            let mut walker = setting_out(mesh, from, to);
            let points = walker.path().unwrap().points().to_vec();
            let length = walker.remaining().unwrap();
            let (progress, track) = walk(&mut walker, mesh, &[]);
            assert_eq!(progress, Progress::Arrived);
            assert!(walker.at().position().distance(points[points.len() - 1]) < 0.01);
            // Starting and stopping take 0.4 s, and each turn may take as long.
            let allowed = length / 1.5 + 0.45 * (points.len() - 1).max(1) as f32;
            assert!(track.len() as f32 * DT < allowed, "{} frames along {points:?}", track.len());
            for place in track.iter().map(|place| place.xz()) {
                let off = |leg: &[Vec3]| {
                    let way = (leg[1] - leg[0]).xz();
                    let share = ((place - leg[0].xz()).dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0);
                    place.distance(leg[0].xz() + way * share)
                };
                assert!(points.len() < 2 || points.windows(2).any(|leg| off(leg) < 0.6), "{place} is off {points:?}");
            }
            for three in track.windows(3) {
                let change = (three[0] - 2.0 * three[1] + three[2]).xz().length() / (DT * DT);
                assert!(change < 8.2, "{change} m/s² at {}", three[1]);
            }
            assert_eq!((walker.velocity(), walker.step(mesh, MOVER, DT, [])), (Vec3::ZERO, Progress::Idle));
        }
    }
}

#[test]
fn a_runner_gets_through_a_narrow_door_at_the_first_try_from_any_side() {
    for (width, half_depth) in [(0.9, 0.1), (0.9, 0.2), (1.2, 0.1), (1.0, 1.0)] {
        let west = field().block([-half_depth, 0.0, -12.0], [half_depth, 3.0, -width / 2.0]);
        let mesh = bake(west.block([-half_depth, 0.0, width / 2.0], [half_depth, 3.0, 12.0]));
        let spokes =
            [-76.0, -60.0, -30.0, 0.0, 45.0, 70.0].map(|degrees| Vec2::from_angle(f32::to_radians(degrees)) * 8.0);
        for (from, to) in spokes.into_iter().flat_map(|from| spokes.map(|to| (-from, to))) {
            for speed in [4.0, 9.0] {
                let mut walker = setting_out(&mesh, at(&mesh, from.x, from.y), at(&mesh, to.x, to.y));
                let length = walker.remaining().unwrap();
                let mover = Mover::new(0, RADIUS, speed);
                let frames = (0..600).take_while(|_| walker.step(&mesh, mover, DT, []) == Progress::Moving).count();
                let lost = frames as f32 * DT - length / speed;
                assert!(lost < 2.6, "a door of {width} m, at {speed} m/s from {from} to {to}: {lost} s lost");
            }
        }
    }
}

#[test]
fn a_member_that_stands_in_a_door_makes_room_unless_it_outranks_the_other() {
    let mesh = bake(field().block([-0.1, 0.0, -12.0], [0.1, 3.0, -0.5]).block([-0.1, 0.0, 0.5], [0.1, 3.0, 12.0]));
    for (priority, progress) in [(0, Progress::Arrived), (1, Progress::Moving)] {
        let mut crowd = crowd_of(&[[at(&mesh, -5.0, 0.0), at(&mesh, 5.0, 0.0)]], 1.4);
        let idler = crowd.add(at(&mesh, 0.0, 0.0), RADIUS, 1.4);
        crowd.set_priority(idler, priority);
        (0..390).for_each(|_| crowd.step(&mesh, DT));
        assert_eq!(crowd.members().next().unwrap().2, progress);
        assert!(places(&crowd)[1].xz().length() < 0.01);
    }
}

#[test]
fn two_who_meet_head_on_pass_without_touching_or_much_delay() {
    let mesh = bake(field());
    let [west, east] = [-7.0, 7.0].map(|x| at(&mesh, x, 0.0));
    let mut crowd = crowd_of(&[[west, east], [east, west]], 1.4);
    assert!(finish(&mut crowd, &mesh, 10.5) >= 2.0 * RADIUS);
    assert_eq!(places(&crowd), [east.position(), west.position()]);
}

#[test]
fn a_ring_crosses_its_own_centre() {
    let mesh = bake(field());
    let spokes = (0..40).map(|i| Vec2::from_angle((i as f32 * 9.0).to_radians()) * 10.0);
    let trips: Vec<_> = spokes.map(|spoke| [at(&mesh, spoke.x, spoke.y), at(&mesh, -spoke.x, -spoke.y)]).collect();
    assert!(finish(&mut crowd_of(&trips, 1.4), &mesh, 45.0) > 0.8 * RADIUS);
}

#[test]
fn two_hundred_swap_sides_through_one_door() {
    let mesh = rooms();
    let trip = |i: usize| {
        let (x, z) = ([-1.0, 1.0][i % 2] * (4.0 + (i / 20) as f32 * 1.6), ((i / 2 % 10) as f32 - 4.5) * 1.6);
        [at(&mesh, x, z), at(&mesh, -x, z)]
    };
    let trips: Vec<_> = (0..200).map(trip).collect();
    // Runners can't always brake in time.
    for (speed, nearest) in [(1.4, 0.5 * RADIUS), (4.0, 0.2 * RADIUS)] {
        let mut crowd = crowd_of(&trips, speed);
        let least = finish(&mut crowd, &mesh, 120.0);
        assert!(least > nearest, "at {speed} m/s, two came within {least} m");
        // Those who have made room for the last ones go back.
        (0..300).for_each(|_| crowd.step(&mesh, DT));
        let misses: Vec<f32> =
            places(&crowd).into_iter().zip(&trips).map(|(place, [_, goal])| place.distance(goal.position())).collect();
        // A few find someone standing on their goal, who has been jostled there.
        assert!(misses.iter().filter(|miss| **miss > RADIUS).count() <= 8, "{misses:?}");
        assert!(misses.iter().all(|miss| *miss < 20.0 * RADIUS), "{misses:?}");
    }
}

#[test]
fn a_walker_goes_round_a_row_of_standing_agents() {
    let mesh = bake(field());
    let row = [-0.7, 0.0, 0.7].map(|z| standing((z * 10.0 + 10.0) as u64, [0.0, 0.0, z]));
    let (progress, track) = walk(&mut setting_out(&mesh, at(&mesh, -6.0, 0.0), at(&mesh, 6.0, 0.0)), &mesh, &row);
    assert_eq!((progress, track[track.len() - 1].xz()), (Progress::Arrived, Vec2::new(6.0, 0.0)));
    assert!(track.iter().all(|place| row.iter().all(|other| other.position.distance(*place) > 1.99 * RADIUS)));
}

#[test]
fn a_walker_goes_round_someone_who_stands_on_its_turn() {
    let mesh = bake(field().block([-2.0, 0.0, -12.0], [2.0, 3.0, 0.0]));
    let start = setting_out(&mesh, at(&mesh, -6.0, -6.0), at(&mesh, 6.0, -6.0));
    for shift in [Vec3::ZERO, vec3(-0.3, 0.0, 0.3), vec3(0.2, 0.0, 0.5)] {
        let other = standing(1, (start.ahead()[0] + shift).into());
        let (progress, track) = walk(&mut start.clone(), &mesh, &[other]);
        assert_eq!(progress, Progress::Arrived, "{other:?}: {:.2?}", track.iter().step_by(5).collect::<Vec<_>>());
    }
}

#[test]
fn agents_on_another_storey_and_the_walker_itself_are_ignored() {
    let mesh = bake(field());
    let start = setting_out(&mesh, at(&mesh, -3.0, 0.0), at(&mesh, 3.0, 0.0));
    let others = [standing(1, [0.0, 3.0, 0.0]), standing(MOVER.id, [0.0; 3]), standing(2, [f32::NAN; 3])];
    assert_eq!(walk(&mut start.clone(), &mesh, &others), walk(&mut start.clone(), &mesh, &[]));
}

#[test]
fn the_order_of_neighbours_makes_no_difference() {
    let (mesh, mut rng) = (bake(field()), Rng::new(1, "test", "order"));
    let start = setting_out(&mesh, at(&mesh, -8.0, 0.0), at(&mesh, 8.0, 0.0));
    let mut others: Vec<_> =
        (1..40).map(|id| standing(id, [rng.between(-4.0, 4.0), 0.0, rng.between(-4.0, 4.0)])).collect();
    let forwards = walk(&mut start.clone(), &mesh, &others);
    others.reverse();
    assert_eq!(walk(&mut start.clone(), &mesh, &others), forwards);
}

#[test]
fn many_with_one_goal_gather_round_it() {
    let mesh = bake(field());
    let trips: Vec<_> =
        (0..50).map(|i| [at(&mesh, (i / 10 - 15) as f32, (i % 10 - 5) as f32), at(&mesh, 5.0, 0.0)]).collect();
    let mut crowd = crowd_of(&trips, 1.4);
    finish(&mut crowd, &mesh, 60.0);
    // Fifty discs packed tight on one side of the goal reach 3.7 m from it.
    assert!(places(&crowd).iter().all(|place| place.distance(vec3(5.0, 0.0, 0.0)) < 6.0));
}

#[test]
fn two_on_one_spot_part() {
    let mesh = bake(field());
    let mut crowd = crowd_of(&[[at(&mesh, 0.0, 0.0), at(&mesh, 15.0, 0.0)]; 2], 1.4);
    (0..60).for_each(|_| crowd.step(&mesh, DT));
    assert!(places(&crowd)[0].distance(places(&crowd)[1]) > 1.9 * RADIUS);
}

#[test]
fn a_blocked_door_makes_a_walker_stuck_until_it_is_free() {
    let mesh = rooms();
    let mut walker = setting_out(&mesh, at(&mesh, -3.0, 0.0), at(&mesh, 3.0, 0.0));
    let (progress, track) = walk(&mut walker, &mesh, &[standing(1, [0.0, 0.0, -0.35]), standing(2, [0.0, 0.0, 0.35])]);
    assert_eq!(progress, Progress::Stuck);
    assert!(track.len() as f32 * DT < 2.0 + 3.5 && track.iter().all(|place| place.x < 0.0));
    assert_eq!(walk(&mut walker, &mesh, &[]).0, Progress::Arrived);
}

#[test]
fn a_walker_that_physics_holds_back_is_stuck() {
    let mesh = bake(field());
    let from = at(&mesh, 0.0, 0.0);
    let mut walker = setting_out(&mesh, from, at(&mesh, 9.0, 0.0));
    let frames = (0..200).position(|_| {
        walker.place(from);
        walker.step(&mesh, MOVER, DT, []) == Progress::Stuck
    });
    assert!(matches!(frames, Some(88..=91)), "{frames:?}");
}

#[test]
fn a_walker_put_behind_a_wall_is_lost_and_one_put_aside_is_not() {
    let mesh = rooms();
    let mut walker = setting_out(&mesh, at(&mesh, 3.0, 9.0), at(&mesh, 9.0, 9.0));
    walker.place(at(&mesh, -1.5, 9.0));
    assert_eq!(walk(&mut walker, &mesh, &[]).0, Progress::Lost);
    walker.place(at(&mesh, 4.0, 2.0));
    assert_eq!(walk(&mut walker, &mesh, &[]).0, Progress::Arrived);
}

#[test]
fn nobody_leaves_the_mesh_passes_a_wall_or_outruns_their_speed() {
    for seed in 0..6 {
        let mut rng = Rng::new(seed, "test", "jostle");
        let level = clutter(&mut rng);
        let mesh = level.navmesh();
        let trips: Vec<_> = (0..150).map(|_| [(); 2].map(|()| mesh.random_point(&mut rng).unwrap())).collect();
        let mut crowd = crowd_of(&trips, 3.0);
        for _ in 0..200 {
            let (before, dt) = (places(&crowd), rng.between(0.005, 0.12));
            crowd.step(mesh, dt);
            for (from, to) in before.into_iter().zip(places(&crowd)) {
                assert!(mesh.nearest(to, 0.02).is_some(), "seed {seed}: {to} is off the mesh");
                assert!(from.xz().distance(to.xz()) < 3.0 * dt + 0.005, "seed {seed}: {from} jumped to {to} in {dt} s");
                assert!(level.is_clear(from + Vec3::Y * 1.5, to + Vec3::Y * 1.5), "seed {seed}: {from} to {to}");
            }
        }
        let arrived = crowd.members().filter(|member| member.2 == Progress::Arrived).count();
        assert!(arrived > 50, "seed {seed}: only {arrived} arrived");
    }
}

#[test]
fn a_saved_crowd_goes_on_exactly_as_it_would_have() {
    let (mesh, mut rng) = (rooms(), Rng::new(1, "test", "save"));
    let trips: Vec<_> = (0..60).map(|_| [(); 2].map(|()| mesh.random_point(&mut rng).unwrap())).collect();
    let mut crowd = crowd_of(&trips, 3.0);
    (0..150).for_each(|_| crowd.step(&mesh, DT));
    let mut loaded: Crowd = serde_json::from_str(&serde_json::to_string(&crowd).unwrap()).unwrap();
    for _ in 0..150 {
        crowd.step(&mesh, DT);
        loaded.step(&mesh, DT);
    }
    assert!(crowd.members().eq(loaded.members()));
}

#[test]
fn a_removed_members_id_reaches_nobody() {
    let (mesh, mut crowd) = (bake(field()), Crowd::default());
    let gone = crowd.add(at(&mesh, 0.0, 0.0), RADIUS, 1.0);
    assert!(crowd.remove(gone));
    crowd.step(&mesh, DT);
    let new = crowd.add(at(&mesh, 0.0, 0.0), RADIUS, 1.0);
    assert!(!crowd.send(gone, at(&mesh, 5.0, 0.0)));
    assert_eq!((crowd.progress(gone), crowd.progress(new)), (None, Some(Progress::Idle)));
}

#[test]
fn nonsense_leaves_a_walker_on_the_mesh() {
    let mesh = rooms();
    let odd = [0.0, -1.0, 0.3, 1e30, f32::NAN, f32::INFINITY];
    for (radius, speed, dt) in odd.into_iter().flat_map(|a| odd.into_iter().flat_map(move |b| odd.map(|c| (a, b, c)))) {
        let mut walker = setting_out(&mesh, at(&mesh, -5.0, 5.0), at(&mesh, 5.0, 5.0));
        for _ in 0..3 {
            let other = Neighbour::new(1, vec3(-4.8, 0.0, 4.8), Vec3::splat(speed), dt);
            walker.step(&mesh, Mover::new(0, radius, speed), dt, [other]);
            assert!(mesh.nearest(walker.at().position(), 0.02).is_some(), "{radius}, {speed}, {dt}");
            assert!(walker.velocity().is_finite(), "{radius}, {speed}, {dt}");
        }
    }
}

#[test]
fn a_slide_keeps_the_part_of_a_move_that_runs_along_the_wall() {
    let mesh = bake(field());
    let edge = mesh.walk(at(&mesh, 0.0, 0.0), [0.0, 0.0, 50.0]).position().z;
    let end = mesh.slide(at(&mesh, 0.0, 8.0), [6.0, 0.0, 16.0], u16::MAX).position();
    assert!(end.xz().distance(Vec2::new(6.0, edge)) < 0.01, "{end}");
    let mesh = rooms();
    assert!(mesh.slide(at(&mesh, -3.0, 8.0), [3.0, 0.0, 8.0], u16::MAX).position().x < -0.3);
}

/// Nine squares of 4 m from the origin. The middle one is water.
fn pond() -> NavMesh {
    let square = |i: u8| {
        let corner = vec3(f32::from(i % 3), 0.0, f32::from(i / 3)) * 4.0;
        let corners = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Z, Vec3::Z].map(|offset| corner + offset * 4.0);
        NavPolygon::new(corners).area(if i == 4 { Area::WATER } else { Area::GROUND })
    };
    NavMesh::from_polygons((0..9).map(square), 0.0).unwrap()
}

#[test]
fn a_forbidden_area_is_a_wall_except_to_whoever_stands_in_it() {
    let (mesh, dry) = (pond(), Area::GROUND.flag());
    let slide = |from: [f32; 2], to: [f32; 3]| mesh.slide(at(&mesh, from[0], from[1]), to, dry).position();
    assert!(slide([3.0, 5.0], [6.0, 0.0, 7.0]).distance(vec3(4.0, 0.0, 7.0)) < 1e-3);
    assert!(slide([6.0, 6.0], [10.0, 0.0, 6.0]).distance(vec3(10.0, 0.0, 6.0)) < 1e-3);
}

#[test]
fn jostling_pushes_nobody_into_a_forbidden_area() {
    let mesh = pond();
    let trip = |i: u8| {
        let (x, z) = ([1.0, 11.0][usize::from(i % 2)], 1.5 + f32::from(i / 2));
        [at(&mesh, x, z), at(&mesh, 12.0 - x, z)]
    };
    let mut crowd = crowd_of(&(0..20).map(trip).collect::<Vec<_>>(), 1.4);
    for id in crowd.members().map(|member| member.0).collect::<Vec<_>>() {
        crowd.set_options(id, PathOptions::default().exclude(Area::WATER.flag()));
    }
    for _ in 0..1200 {
        crowd.step(&mesh, DT);
        assert!(places(&crowd).iter().all(|place| (place.xz() - 6.0).abs().max_element() > 1.999));
    }
    assert!(crowd.members().all(|member| member.2 == Progress::Arrived));
}

#[test]
fn a_member_waits_at_a_link_until_the_game_takes_it_across() {
    let apart = bake(field().block([-0.3, 0.0, -12.0], [0.3, 3.0, 12.0]));
    let mut crowd = Crowd::default();
    let id = crowd.add(at(&apart, -6.0, 0.0), RADIUS, 4.0);
    crowd.send(id, at(&apart, 6.0, 0.0));
    finish(&mut crowd, &apart, 3.0);
    assert_eq!(crowd.unreachable(id), Some(Unreachable::Disconnected));

    let mesh = apart.with_links([(&Name::from("vault"), &Link::one_way([-2.0, 0.0, 3.0], [2.0, 0.0, 3.0]))]);
    crowd.send(id, at(&mesh, 6.0, 0.0));
    (0..90).for_each(|_| crowd.step(&mesh, DT));
    assert_eq!((crowd.progress(id), places(&crowd)[0].xz()), (Some(Progress::AtLink), Vec2::new(-2.0, 3.0)));
    crowd.place(id, mesh.nearest(crowd.link(id).unwrap().to, 1.0).unwrap());
    finish(&mut crowd, &mesh, 3.0);
    assert_eq!((crowd.unreachable(id), places(&crowd)[0].xz()), (None, Vec2::new(6.0, 0.0)));
}

#[test]
fn a_crowd_moved_to_another_mesh_goes_round_its_walls() {
    let (open, walled) = (bake(field()), rooms());
    let mut crowd = crowd_of(&[[at(&open, -9.0, 8.0), at(&open, 9.0, 8.0)]], 4.0);
    (0..30).for_each(|_| crowd.step(&open, DT));
    crowd.relocate(&walled);
    for _ in 0..200 {
        crowd.step(&walled, DT);
        assert!(walled.nearest(places(&crowd)[0], 0.02).is_some());
    }
    assert_eq!(places(&crowd)[0].xz(), Vec2::new(9.0, 8.0));
}
