//! A hash of every frame's motions and events in each built-in scenario, which shows that a change left the game as it was.
//!
//! When a change is meant to alter the game, take the new hashes from the failure, and see that `SIMULATION` has risen since the release.

use crate::built_in::open;
use greenroom_scenarios::{BUILT_IN, DT};
use xxhash_rust::xxh3::Xxh3;

const SEED: u64 = 1;

const HASHES: &str = "
standoff 2e25e8e44fadecad
crowd 9538db86a274f53f
doorway 3ea7e8bbea11fa53
guard 6ad72e79cde6a63b
village 1f3fe54f655ac0e4
ambush 8714463a3c282a57
manor 0a8d5034cfd2984b
firefight 256dfa07a1282863
town 168d5cac51553524
horde e8af50136ba4f121
colony edbfeb7a708cca61
";

fn hash(name: &str) -> u64 {
    let (mut stage, mut script, frames) = open(name, SEED);
    let mut hasher = Xxh3::new();
    for _ in 0..frames {
        script.before_frame(&stage).unwrap();
        let frame = stage.step(DT).unwrap();
        hasher.update(&serde_json::to_vec(&(frame.motions(), frame.events())).unwrap());
        script.after_frame(&stage, &frame).unwrap();
    }
    hasher.digest()
}

#[test]
fn each_built_in_scenario_plays_the_same_frames_as_when_its_hash_was_recorded() {
    let found = BUILT_IN.map(|name| format!("{name} {:016x}", hash(name))).join("\n");
    assert!(found == HASHES.trim(), "the hashes are now:\n{found}");
}
