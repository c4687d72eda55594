//! A scenario file plays the same on any number of threads, and across a save.

use crate::run::Run;
use greenroom_scenarios::{Overrides, built_in};

const SCENARIOS: [&str; 5] = ["guard", "village", "ambush", "manor", "firefight"];

#[test]
fn the_hash_depends_on_the_seed_and_not_on_the_threads() {
    for name in SCENARIOS {
        // There are enough NPCs for several lanes.
        let hash = |seed, threads| {
            let mut run =
                Run::new(&built_in(name).unwrap(), &Overrides { npcs: Some(150), level: None }, seed, threads);
            run.skip(1300);
            run.stage.state_hash().unwrap()
        };
        let alone = hash(3, 1);
        assert_eq!(alone, hash(3, 4), "{name}");
        assert_ne!(alone, hash(4, 1), "{name}");
    }
}

#[test]
fn a_run_that_is_saved_and_loaded_again_and_again_matches_one_that_is_not() {
    for name in SCENARIOS {
        let (mut whole, mut broken) = (Run::built_in(name, 2), Run::built_in(name, 2));
        for leg in 0..whole.scenario.frames().unwrap() / 97 {
            broken.save_and_load();
            whole.skip(97);
            broken.skip(97);
            assert_eq!(whole.stage.state_hash().unwrap(), broken.stage.state_hash().unwrap(), "{name}, leg {leg}");
        }
    }
}
