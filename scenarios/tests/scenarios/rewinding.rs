//! A built-in game that is rewound to any frame plays on as it did the first time.

use crate::built_in::open;
use greenroom_agents::{Rewinder, Stage};
use greenroom_scenarios::{DT, Script};
use std::collections::BTreeMap;

const END: u64 = 1300;
/// Each is the frame to go back to from the end. They cover a checkpoint's own frame, the one after it, and the very start.
const TARGETS: [u64; 5] = [1299, 1111, 961, 960, 0];

fn play_to_end(stage: &mut Stage, script: &mut Script, rewinder: &mut Rewinder<Script>) -> BTreeMap<u64, u64> {
    let mut hashes = BTreeMap::new();
    loop {
        rewinder.update(stage, script).unwrap();
        let frame = stage.snapshot().frame();
        if frame == END || TARGETS.contains(&frame) {
            hashes.insert(frame, stage.state_hash().unwrap());
        }
        if frame == END {
            return hashes;
        }
        script.before_frame(stage).unwrap();
        let frame = stage.step(DT).unwrap();
        script.after_frame(stage, &frame).unwrap();
    }
}

#[test]
fn each_game_goes_back_to_any_frame_and_ends_as_before() {
    for name in ["manor", "firefight", "town", "colony", "standoff"] {
        let (mut stage, mut script, _) = open(name, 3);
        let mut rewinder = Rewinder::new();
        let first = play_to_end(&mut stage, &mut script, &mut rewinder);
        for frame in TARGETS {
            rewinder.rewind(&mut stage, &mut script, frame).unwrap();
            assert_eq!(stage.snapshot().frame(), frame);
            for (at, hash) in play_to_end(&mut stage, &mut script, &mut rewinder) {
                assert_eq!(first[&at], hash, "{name} at frame {at}, after going back to {frame}");
            }
        }
    }
}
