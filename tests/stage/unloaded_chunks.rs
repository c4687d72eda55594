//! Dormant NPCs in chunks that have been unloaded.

use crate::dormancy::{FAR, is_dormant};
use crate::navigation::{endings, walker};
use crate::scene::*;
use greenroom::glam::{Vec3, Vec3Swizzles, vec3};
use greenroom::nav::{Chunk, Door, DoorState, Obstacle, PathFinder, Terrain};
use greenroom::*;
use std::sync::LazyLock;

/// A yard 20 m square, split by a wall at x = 10 that has a doorway of 1 m at z = 15.
static YARD: LazyLock<Level> = LazyLock::new(|| {
    let floor = Geometry::new("yard").floor([0.0; 3], 20.0, 20.0);
    let walls = floor.block([9.9, 0.0, 0.0], [10.1, 3.0, 14.5]).block([9.9, 0.0, 15.5], [10.1, 3.0, 20.0]);
    Level::bake(walls, &BakeSettings::for_chunk([0.0; 2], [20.0; 2])).unwrap()
});

fn yard_at([x, z]: [i32; 2]) -> Chunk {
    Chunk::new(YARD.clone()).at([20.0 * x as f32, 0.0, 20.0 * z as f32])
}

/// Yards named `yard 0` and so on, of which the listed ones are unloaded.
fn yards(places: &[[i32; 2]], unloaded: &[usize]) -> Scene {
    let scene = Scene::on(Level::empty(&BakeSettings::default()), "");
    for (number, &place) in places.iter().enumerate() {
        scene.set_chunk(format!("yard {number}"), yard_at(place)).unwrap();
    }
    for number in unloaded {
        scene.unload_chunk(format!("yard {number}")).unwrap();
    }
    scene
}

/// Runs until the NPC's order ends, and checks on the way that it is always on a yard's ground.
fn follow(scene: &mut Scene, npc: EntityId, places: &[[i32; 2]]) -> Outcome {
    for frame in 1..20_000 {
        if let [(_, outcome)] = endings(&scene.tick())[..] {
            scene.tick();
            return outcome;
        }
        let at = scene.position(npc).unwrap();
        assert!(places.iter().any(|&place| YARD.navmesh().contains(at - yard_at(place).position, 0.05)), "{at}");
        if frame % 300 == 0 {
            scene.save_and_load();
        }
    }
    panic!("the order never ends");
}

#[test]
fn an_npc_goes_the_long_way_round_through_loaded_and_unloaded_chunks_whether_or_not_it_is_watched() {
    let horseshoe = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2]];
    for (player, unloaded) in
        [(FAR, &[0, 1, 2, 3, 4, 5, 6][..]), (FAR, &[1, 4]), (Vec3::ZERO, &[2, 3]), (Vec3::ZERO, &[0, 6])]
    {
        let mut scene = yards(&horseshoe, unloaded);
        scene.player(player);
        let npc = walker(&scene, [2.0, 2.0], [2.0, 58.0]);
        assert_eq!(follow(&mut scene, npc, &horseshoe), Outcome::Succeeded, "{unloaded:?}");
        assert!(scene.body(npc).position.xz().distance([2.0, 58.0].into()) < 0.1, "{unloaded:?}");
        // The shortest way is about 115 m, at 4 m/s.
        assert!((28.0..45.0).contains(&scene.snapshot().time()), "{} s with {unloaded:?}", scene.snapshot().time());
    }
}

#[test]
fn a_goal_in_a_chunk_that_nothing_leads_to_fails() {
    let places = [[0, 0], [1, 0], [5, 5]];
    let mut scene = yards(&places, &[0, 2]);
    let npc = walker(&scene, [2.0, 2.0], [105.0, 105.0]);
    assert_eq!(follow(&mut scene, npc, &places), Outcome::Failed);
}

#[test]
fn an_npc_is_dormant_while_its_chunk_is_unloaded_and_loses_no_ground() {
    let mut scene = yards(&[[0, 0], [1, 0]], &[]);
    scene.player([1.0, 0.0, 1.0]);
    let npc = scene.npc("statue", 20.5, 5.0);
    scene.run(0.5);
    scene.unload_chunk("yard 1").unwrap();
    assert!(matches!(scene.run(3.0)[..], [Event::Deactivated { .. }]));
    assert!(is_dormant(&scene, npc) && scene.snapshot().terrain().is_clear(vec3(25.0, 1.0, 5.0), vec3(35.0, 1.0, 5.0)));

    scene.set_chunk("yard 1", yard_at([1, 0])).unwrap();
    assert!(matches!(scene.tick()[..], [Event::Activated { position, .. }] if position.x == 20.5));
    scene.unload_chunk("yard 1").and(scene.remove_chunk("yard 1")).unwrap();
    assert!(matches!(scene.spawn(Npc::new("statue").at([35.0, 0.0, 5.0])), Err(Error::OffMesh(_))));
    assert!(scene.unload_chunk("yrad 0").unwrap_err().to_string().contains("did you mean `yard 0`"));
}

#[test]
fn a_prisoner_stays_behind_a_locked_door_when_the_chunk_is_unloaded() {
    for (state, outcome) in [(DoorState::Locked, Outcome::Failed), (DoorState::Shut, Outcome::Succeeded)] {
        let mut scene = yards(&[[0, 0]], &[]);
        scene.set_door("cell", Door::new([10.0, 0.0, 15.0]).yaw(90.0).state(state)).unwrap();
        scene.unload_chunk("yard 0").unwrap();
        let npc = walker(&scene, [2.0, 2.0], [18.0, 2.0]);
        assert_eq!(follow(&mut scene, npc, &[[0, 0]]), outcome);
        assert_eq!(scene.body(npc).position.x < 10.0, state == DoorState::Locked);
    }
}

#[test]
fn a_cart_in_a_doorway_blocks_it_in_a_turned_chunk_until_it_is_taken_away() {
    let chunk = Chunk::new(YARD.clone()).at([100.0, 0.0, 50.0]).yaw(90.0);
    for is_unloaded_first in [false, true] {
        let mut scene = yards(&[], &[]);
        scene.set_chunk("yard", chunk.clone()).unwrap();
        // It is narrow the other way, so a wrong turn would leave the doorway free.
        let cart = Obstacle::cuboid(chunk.to_world([10.6, 0.0, 15.0]), [6.0, 1.0, 0.2]);
        if is_unloaded_first {
            scene.unload_chunk("yard").unwrap();
            scene.tick();
            scene.set_obstacle("cart", cart).unwrap();
        } else {
            scene.set_obstacle("cart", cart).and(scene.unload_chunk("yard")).unwrap();
        }
        let [from, to] = [[2.0, 0.0, 2.0], [18.0, 0.0, 2.0]].map(|place| chunk.to_world(place));
        let npc = walker(&scene, from.xz().into(), to.xz().into());
        assert!(matches!(endings(&scene.run(30.0))[..], [(_, Outcome::Failed)]));
        assert!(!scene.snapshot().terrain().connects(from, to, 0.35));

        scene.remove_obstacle("cart").unwrap();
        scene.tick();
        assert!(scene.snapshot().terrain().connects(scene.body(npc).position, to, 0.35));
    }
}

#[test]
fn a_walk_through_unloaded_chunks_goes_round_a_barn_that_is_dropped_on_its_route() {
    let places = [[0, 0], [0, 1]];
    let mut scene = yards(&places, &[0, 1]);
    let npc = walker(&scene, [5.0, 21.0], [5.0, 39.0]);
    scene.run(1.0);
    scene.set_obstacle("barn", Obstacle::cuboid([4.0, 0.0, 33.0], [8.0, 3.0, 4.0])).unwrap();
    let mut events = Vec::new();
    for _ in 0..900 {
        events.extend(scene.tick());
        let at = scene.position(npc).unwrap();
        assert!(at.x > 8.0 || (at.z - 33.0).abs() > 2.0, "{at} is in the barn");
    }
    assert!(matches!(endings(&events)[..], [(_, Outcome::Succeeded)]));
}

#[test]
fn a_place_in_an_unloaded_chunk_can_be_reached_only_if_chunks_lead_there() {
    let mut scene = yards(&[[0, 0], [1, 0], [2, 0], [5, 5]], &[1, 3]);
    scene.tick();
    let world = scene.snapshot();
    let connects = |x, z| world.terrain().connects(vec3(2.0, 0.0, 2.0), vec3(x, 0.0, z), 0.35);
    assert!(connects(18.0, 2.0) && connects(38.0, 2.0) && connects(58.0, 2.0));
    assert!(!connects(105.0, 105.0) && !connects(70.0, 70.0));
}

#[test]
fn a_wall_in_a_loaded_or_an_unloaded_chunk_cuts_the_way_and_the_npc_fails_on_its_near_side() {
    let places = [[0, 0], [1, 0], [2, 0]];
    for unloaded in [&[2][..], &[0, 2], &[0, 1, 2]] {
        let mut scene = yards(&places, unloaded);
        scene.set_obstacle("wall", Obstacle::cuboid([35.0, 0.0, 10.0], [1.0, 2.0, 30.0])).unwrap();
        let npc = walker(&scene, [2.0, 2.0], [58.0, 2.0]);
        assert_eq!(follow(&mut scene, npc, &places), Outcome::Failed, "{unloaded:?}");
        let at = scene.position(npc).unwrap();
        assert!((33.5..34.5).contains(&at.x), "{at} with {unloaded:?}");
        assert!(!scene.snapshot().terrain().connects(vec3(2.0, 0.0, 2.0), vec3(58.0, 0.0, 2.0), 0.35), "{unloaded:?}");
    }
}

#[test]
fn an_npc_goes_round_a_wall_in_a_loaded_chunk_by_way_of_unloaded_ones() {
    let places = [[0, 0], [1, 0], [0, 1], [1, 1]];
    let mut scene = yards(&places, &[1, 2, 3]);
    scene.set_obstacle("wall", Obstacle::cuboid([15.0, 0.0, 10.0], [1.0, 2.0, 21.0])).unwrap();
    let npc = walker(&scene, [12.0, 2.0], [25.0, 2.0]);
    assert_eq!(follow(&mut scene, npc, &places), Outcome::Succeeded);
}

#[test]
fn an_npc_in_an_unloaded_chunk_steps_out_of_an_obstacle_that_is_dropped_on_it() {
    let mut scene = yards(&[[0, 0]], &[0]);
    let npc = scene.npc("statue", 5.0, 5.0);
    scene.run(1.0);
    scene.set_obstacle("cart", Obstacle::cuboid([5.3, 0.0, 5.0], [2.0, 2.0, 4.0])).unwrap();
    assert!(scene.run(0.1).iter().any(|event| matches!(event, Event::Displaced { .. })));
    assert!((3.8..4.0).contains(&scene.position(npc).unwrap().x));
}

#[test]
fn the_distance_through_unloaded_chunks_is_measured_from_border_to_border() {
    let mut scene = yards(&[[0, 0], [0, 1], [0, 2]], &[1, 2]);
    scene.tick();
    let distance = walking_distance(&scene, vec3(5.0, 0.0, 2.0), vec3(5.0, 0.0, 58.0));
    assert!((56.0..57.0).contains(&distance.unwrap()), "{distance:?}");
}

fn walking_distance(scene: &Scene, from: Vec3, to: Vec3) -> Option<f32> {
    scene.snapshot().terrain().walking_distance(from, to, 0.35, &mut PathFinder::default())
}

#[test]
fn a_place_deep_under_an_obstacle_has_no_walking_distance() {
    for unloaded in [&[][..], &[0]] {
        let mut scene = yards(&[[0, 0]], unloaded);
        scene.set_obstacle("barn", Obstacle::cuboid([5.0, 0.0, 12.0], [7.0, 3.0, 8.0])).unwrap();
        scene.tick();
        assert_eq!(walking_distance(&scene, vec3(5.0, 0.0, 2.0), vec3(5.0, 0.0, 12.0)), None, "{unloaded:?}");
        assert!((walking_distance(&scene, vec3(5.0, 0.0, 2.0), vec3(5.0, 0.0, 6.0)).unwrap() - 4.0).abs() < 0.01);
    }
}

#[test]
fn a_dormant_walker_is_displaced_at_once_by_an_obstacle_that_is_dropped_where_it_has_got_to() {
    for unloaded in [&[][..], &[0]] {
        let mut scene = yards(&[[0, 0]], unloaded);
        scene.player(FAR);
        let npc = walker(&scene, [5.0, 1.0], [5.0, 19.0]);
        scene.run(3.0);
        let at = scene.position(npc).unwrap();
        assert!(is_dormant(&scene, npc) && at.z > 4.0, "{at}");

        scene.set_obstacle("cart", Obstacle::cuboid(at, [2.0, 2.0, 3.0])).unwrap();
        let mut events = Vec::new();
        for _ in 0..600 {
            events.extend(scene.tick());
            let gap = (scene.position(npc).unwrap() - at).abs();
            assert!(gap.x > 1.0 || gap.z > 1.5, "{gap} is in the cart");
        }
        assert_eq!(events.iter().filter(|event| matches!(event, Event::Displaced { .. })).count(), 1);
        assert!(matches!(endings(&events)[..], [(_, Outcome::Succeeded)]));
    }
}

#[test]
fn an_npc_in_an_unloaded_chunk_steps_out_of_an_obstacle_on_its_own_side_of_a_wall() {
    let mut scene = yards(&[[0, 0]], &[0]);
    let npc = scene.npc("statue", 9.4, 5.0);
    scene.run(1.0);
    scene.set_obstacle("cart", Obstacle::cuboid([8.0, 0.0, 5.0], [3.6, 2.0, 6.0])).unwrap();
    scene.run(0.1);
    let at = scene.position(npc).unwrap();
    assert!(at.x < 10.0 && (at.z - 5.0).abs() > 3.0, "{at}");
}

#[test]
fn an_unloaded_chunk_is_carved_the_same_whether_its_obstacles_came_together_or_were_moved_there() {
    let cart = |z| Obstacle::cuboid([10.0, 0.0, z], [3.0, 2.0, 3.0]);
    let mut scene = yards(&[[0, 0]], &[0]);
    scene.set_obstacle("crate", Obstacle::cuboid([3.0, 0.0, 10.0], [1.0; 3])).unwrap();
    for (z, is_open) in [(15.0, false), (5.0, true), (14.5, false), (8.0, true)] {
        scene.set_obstacle("cart", cart(z)).unwrap();
        scene.tick();
        let moved = scene.snapshot().terrain().clone();
        let fresh = Terrain::new(moved.level().clone(), moved.layout().clone(), 0);
        assert_eq!(moved.connects(vec3(2.0, 0.0, 2.0), vec3(18.0, 0.0, 2.0), 0.35), is_open);
        for feet in (0..400).map(|at| vec3((at % 20) as f32 + 0.5, 0.0, (at / 20) as f32 + 0.5)) {
            assert_eq!(moved.ground_near(feet, 0.35), fresh.ground_near(feet, 0.35));
        }
    }
}

#[test]
fn a_walkers_position_never_goes_back_when_its_chunk_is_loaded_beside_a_player() {
    let mut scene = yards(&[[0, 0]], &[0]);
    scene.player([1.0, 0.0, 1.0]);
    let npc = walker(&scene, [5.0, 1.0], [5.0, 19.0]);
    scene.run(2.0);
    scene.set_chunk("yard 0", yard_at([0, 0])).unwrap();
    for _ in 0..10 {
        let before = scene.position(npc).unwrap();
        scene.tick();
        assert!(scene.position(npc).unwrap().z >= before.z);
    }
    assert!(!is_dormant(&scene, npc));
}
