//! A hash of every frame's motions and events in each built-in scenario, which shows that a change left the game as it was.
//!
//! When a change is meant to alter the game, take the new hashes from the failure, and see that `SIMULATION` has risen since the release.

use crate::built_in::open;
use greenroom_scenarios::{BUILT_IN, DT};
use xxhash_rust::xxh3::Xxh3;

const SEED: u64 = 1;

const HASHES: &str = "
standoff 2e25e8e44fadecad
crowd cd483a73ab4fff91
doorway b66c9cb996691c9b
guard 3d18f26ce84c423d
village 2ed0853829044707
ambush aecaf2619b1bfedd
manor df25c49fbe87681d
firefight 55c47cbe6990c2d5
town 83042760825f48e3
horde 31d9ae63c7141dd0
colony 098aacb9d747b2cb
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
