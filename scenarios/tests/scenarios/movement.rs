//! How the NPCs of the built-in scenarios move.

use crate::built_in::open;
use greenroom_agents::Event;
use greenroom_mind::Outcome;
use greenroom_scenarios::{DT, Script};
use greenroom_world::EntityId;
use greenroom_world::glam::{Vec2, Vec3Swizzles};
use std::collections::BTreeMap;

/// The default acceleration at a run, and the default braking. Metres a second squared.
const LIMIT: f32 = 8.0;
/// A slower NPC has no direction that anyone could see. Metres a second.
const VISIBLE_SPEED: f32 = 0.05;

#[derive(Default)]
struct Track {
    frame: u64,
    position: Vec2,
    velocity: Vec2,
    direction: Vec2,
    /// The frames in the last second in which it reversed.
    reversals: Vec<u64>,
}

#[test]
fn nobody_in_the_town_or_the_colony_exceeds_their_acceleration_or_reverses_three_times_in_a_second() {
    for (name, seed) in [("town", 0), ("town", 1), ("town", 2), ("colony", 0)] {
        let (mut stage, mut script, frames) = open(name, seed);
        let mut tracks: BTreeMap<EntityId, Track> = BTreeMap::new();
        let mut faults = Vec::new();
        for number in 1..=frames {
            script.before_frame(&stage).unwrap();
            let frame = stage.step(DT).unwrap();
            script.after_frame(&stage, &frame).unwrap();
            for motion in frame.motions() {
                let track = tracks.entry(motion.npc).or_default();
                let velocity = motion.velocity.xz();
                let mut note = |fault: String| faults.push(format!("{:?} in frame {number}: {fault}", motion.npc));
                let is_displaced = |event: &Event| matches!(*event, Event::Displaced { npc, .. } if npc == motion.npc);
                if !frame.events().iter().any(is_displaced) {
                    let change = velocity.distance(track.velocity) / DT;
                    if change > 1.01 * LIMIT {
                        note(format!("{change} m/s² at {}", motion.position));
                    }
                    // The velocity is the true one.
                    let error = (motion.position.xz() - track.position).distance(velocity * DT);
                    if track.frame > 0 && error > LIMIT * DT * DT {
                        note(format!("a jump of {error} m to {}", motion.position));
                    }
                }
                if velocity.length() > VISIBLE_SPEED {
                    if velocity.dot(track.direction) < 0.0 {
                        track.reversals.retain(|then| number - then < 60);
                        track.reversals.push(number);
                        if track.reversals.len() > 2 {
                            note(format!("reversals in {:?} at {}", track.reversals, motion.position));
                        }
                    }
                    track.direction = velocity;
                }
                track.frame = number;
                track.position = motion.position.xz();
                track.velocity = velocity;
            }
        }
        assert!(tracks.len() >= 30, "only {} have moved", tracks.len());
        assert!(
            faults.is_empty(),
            "{name}, seed {seed}: {} faults: {:#?}",
            faults.len(),
            &faults[..faults.len().min(12)]
        );
    }
}

#[test]
fn two_hundred_swap_sides_through_one_door_within_7500_frames() {
    assert_eq!(Script::default_npcs("doorway").unwrap(), 200);
    let (mut stage, mut script, _) = open("doorway", 0);
    let mut arrived = 0;
    for _ in 0..7500 {
        let frame = stage.step(DT).unwrap();
        script.after_frame(&stage, &frame).unwrap();
        for event in frame.events() {
            assert!(!matches!(event, Event::OrderEnded { outcome: Outcome::Failed, .. }), "{event:?}");
            arrived += usize::from(matches!(event, Event::OrderEnded { outcome: Outcome::Succeeded, .. }));
        }
        if arrived == 200 {
            return;
        }
    }
    panic!("only {arrived} have arrived");
}
