//! Any built-in scenario on a stage, by its name.

use greenroom_agents::Stage;
use greenroom_scenarios::{Script, open_built_in};

/// The scenario's stage and script, and how many frames to play.
pub fn open(name: &str, seed: u64) -> (Stage, Script, u64) {
    let (stage, script, frames) = open_built_in(name, seed).unwrap();
    (stage, script, if name == "colony" { frames / 3 } else { frames })
}
