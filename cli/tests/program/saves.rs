//! Saving in one process and going on in another.

use crate::shell::Shell;
use greenroom_scenarios::BUILT_IN;
use greenroom_world::Rng;

/// `GREENROOM_SEEDS` says how many frames of each scenario to try.
#[test]
fn a_save_at_a_random_frame_of_each_scenario_goes_on_with_other_threads_to_the_same_hash() {
    let (shell, seeds) = (Shell::new(), std::env::var("GREENROOM_SEEDS").map_or(2, |seeds| seeds.parse().unwrap()));
    for (scenario, seed) in BUILT_IN.iter().flat_map(|scenario| (0..seeds).map(move |seed| (scenario, seed))) {
        let mut rng = Rng::new(seed, scenario, "saves");
        // Over 64, so that there are lanes for the threads to share.
        let run = format!("run {scenario} --seed {seed} --npcs 70");
        let (before, after) = (rng.index(1500), 1 + rng.index(400));
        let whole = shell.json(&format!("{run} --threads 2 --frames {}", before + after));
        shell.json(&format!("{run} --threads 1 --frames {before} --save a.sav"));
        let rest = shell.json(&format!("{run} --threads {} --frames {after} --load a.sav", 3 + rng.index(2)));
        assert_eq!(rest["state_hash"], whole["state_hash"], "{run}, saved after {before}");
    }
}
