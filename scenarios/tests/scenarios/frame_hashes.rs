//! A hash of every frame's motions and events in each built-in scenario, which shows that a change left the game as it was.
//!
//! When a change is meant to alter the game, take the new hashes from the failure, and see that `SIMULATION` has risen since the release.

use crate::built_in::open;
use greenroom_scenarios::{BUILT_IN, DT};
use xxhash_rust::xxh3::Xxh3;

const SEED: u64 = 1;

const HASHES: &str = "
standoff 1c678ff24821fde6
crowd df03167c06127508
doorway d990fe0dfca467ca
guard 2b845eaa0f00b80c
village 518a9f924c71e409
ambush 90d0a29d666b650f
town 1d582a32dc751efa
horde 3f29a188af2e1676
colony f911f216d717ee06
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
