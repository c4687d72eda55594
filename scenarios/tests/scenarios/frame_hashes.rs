//! A hash of every frame's motions and events in each built-in scenario, which shows that a change left the game as it was.
//!
//! When a change is meant to alter the game, take the new hashes from the failure, and see that `SIMULATION` has risen since the release.

use crate::built_in::open;
use greenroom_scenarios::{BUILT_IN, DT};
use xxhash_rust::xxh3::Xxh3;

const SEED: u64 = 1;

const HASHES: &str = "
standoff dfc10ea9158e5499
crowd fb54354e144fdbf1
doorway 1f2cf31db0cebe68
guard 3f1294c8bca05b5f
village e0bf327723002544
ambush 5ef407d0936d0773
town 918e31efca54a833
horde 8ac2283a900f606c
colony 0912eec3cdf04145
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
