//! NPCs that the game's physics or root motion moves.

use super::*;
use greenroom::actions::MoveTo;
use std::collections::VecDeque;

/// How a game follows the velocity that an NPC wants.
#[derive(Clone, Copy, Debug)]
struct Physics {
    rate: f32,
    hover: f32,
    acceleration: f32,
    /// How many frames pass before it acts on a velocity.
    delay: usize,
    /// A steady push, as of a wind. Metres a second.
    drift: Vec3,
    detail: f32,
}

const EXACT: Physics = Physics { rate: 60.0, hover: 0.0, acceleration: 1e9, delay: 0, drift: Vec3::ZERO, detail: 0.0 };

/// Plays an order to its end and for two seconds more. Returns how long it took, and where the NPC came to rest.
fn drive(scene: &mut Scene, physics: Physics, start: Vec3, order: MoveTo) -> (f32, Vec3) {
    let dt = 1.0 / physics.rate;
    let level = scene.level().clone();
    let mut place = level.navmesh().nearest(start, 1.0).unwrap();
    let lift = Vec3::Y * physics.hover;
    let npc = Npc::new("statue").at(start + lift).facing(Vec3::X).fact("detail_override", physics.detail);
    let npc = scene.spawn(npc.moved_by_game()).unwrap();
    scene.order(npc, order).unwrap();
    let mut wishes = VecDeque::from(vec![Vec3::ZERO; physics.delay]);
    let mut velocity = Vec3::ZERO;
    let mut ended = None;
    for number in 1..(60.0 * physics.rate) as u32 {
        let time = number as f32 * dt;
        let frame = scene.step(dt).unwrap();
        if let Some(outcome) = ending(frame.events(), npc) {
            assert_eq!(outcome, Outcome::Succeeded, "{physics:?} at {}", place.position());
            ended = Some(time);
        }
        let motion = frame.motions().first();
        wishes.push_back(motion.map_or(Vec3::ZERO, |motion| motion.velocity));
        velocity = velocity.move_towards(wishes.pop_front().unwrap(), physics.acceleration * dt);
        let drift = if ended.is_none() { physics.drift } else { Vec3::ZERO };
        // Walls stop the body, and it keeps to the ground.
        place = level.navmesh().slide(place, place.position() + (velocity + drift) * dt, u16::MAX);
        scene.set_pose(npc, place.position() + lift, motion.map_or(Vec3::ZERO, |motion| motion.facing)).unwrap();
        if let Some(ended) = ended.filter(|ended| time > ended + 2.0) {
            scene.despawn(npc).unwrap();
            return (ended, place.position());
        }
    }
    panic!("with {physics:?} the NPC is still at {}", place.position());
}

fn kinds() -> [Physics; 13] {
    [
        Physics { hover: 0.02, ..EXACT },
        Physics { hover: 0.05, ..EXACT },
        Physics { hover: 0.2, ..EXACT },
        Physics { hover: -0.05, ..EXACT },
        Physics { rate: 5.0, ..EXACT },
        Physics { rate: 15.0, ..EXACT },
        Physics { rate: 1000.0, ..EXACT },
        Physics { detail: 3.0, ..EXACT },
        Physics { acceleration: 8.0, ..EXACT },
        Physics { acceleration: 4.0, hover: 0.1, rate: 30.0, ..EXACT },
        Physics { delay: 6, ..EXACT },
        Physics { delay: 1, rate: 10.0, acceleration: 8.0, ..EXACT },
        Physics { drift: flat(0.0, 0.15), ..EXACT },
    ]
}

#[test]
fn a_walk_of_ten_seconds_takes_about_that_and_ends_on_the_goal() {
    let mut scene = scene_on(ground(), "");
    let goal = flat(7.0, 0.0);
    for physics in kinds() {
        let (seconds, end) = drive(&mut scene, physics, flat(-7.0, 0.0), MoveTo::new(goal));
        assert!((10.0..11.5).contains(&seconds) && end.distance(goal) < 0.15, "{physics:?}: {seconds} s, to {end}");
        let (seconds, end) = drive(&mut scene, physics, flat(-7.0, 0.0), MoveTo::new(goal).running());
        assert!(seconds < 6.5 && end.distance(goal) < 0.15, "{physics:?}, running: {seconds} s, to {end}");
    }
}

#[test]
fn it_gets_through_a_shut_door_and_up_a_ramp() {
    let ramp = [[4.0, 0.0, 4.0], [4.0, 0.0, 7.0], [10.0, 3.0, 7.0], [10.0, 3.0, 4.0]];
    let mut scene = scene_on(with_doorway(1.0).quad(ramp).floor([10.0, 3.0, 0.0], 6.0, 10.0), "");
    scene.set_door("door", Door::new([0.0; 3]).size(1.0, 2.1).yaw(90.0)).unwrap();
    let goal = vec3(14.0, 3.0, 1.0);
    for physics in kinds() {
        let (seconds, end) = drive(&mut scene, physics, flat(-3.0, -4.0), MoveTo::new(goal).running());
        assert!(seconds < 16.0 && end.distance(goal) < 0.2, "{physics:?}: {seconds} s, to {end}");
    }
}
