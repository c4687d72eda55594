//! A hash of every frame's motions and events in each built-in scenario, which shows that a change left the game as it was.
//!
//! When a change is meant to alter the game, take the new hashes from the failure, and see that `SIMULATION` has risen since the release.

use crate::built_in::open;
use greenroom_scenarios::{BUILT_IN, DT};
use xxhash_rust::xxh3::Xxh3;

const SEED: u64 = 1;

const HASHES: &str = "
standoff fa33df2d790632aa
crowd b41e9fd6273a8112
doorway 012f60dfc95eca22
guard cd911bacce2eae61
village 8e4a441d2717430b
ambush b84fdd29d983157e
town 9aae1b62f803c474
horde 2caa975a95ce533b
colony 7dda36aa597c3b67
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
