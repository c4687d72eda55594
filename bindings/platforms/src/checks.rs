//! Each check ends in a hash of a stage's state.

use crate::game::content;
use greenroom::{Error, Level, LoadOptions, Recording, Result, Save, Stage};
use greenroom_scenarios::{BUILT_IN, DT, open_built_in};

/// Bakes a binary glTF file.
pub fn bake(gltf: &[u8]) -> Result<Level> {
    Ok(Level::from_bytes("level.glb", gltf, &LoadOptions::default())?)
}

/// Plays a recording, and returns the hash that it ends with, and a save of that end.
pub fn replay(level: Level, recording: &[u8]) -> Result<(u64, Vec<u8>)> {
    let stage = Stage::builder(level, content()?).replay(Recording::from_bytes(recording)?)?.finish()?;
    Ok((stage.state_hash()?, stage.save()?.to_bytes()?))
}

/// Loads a save, all of which must fit, and returns the hash two seconds later.
pub fn go_on(level: Level, save: &[u8]) -> Result<u64> {
    let mut stage = Stage::builder(level, content()?).load(&Save::from_bytes(save)?)?;
    if let Some(misfit) = stage.misfits().first() {
        return Err(Error::Invalid(misfit.to_string()));
    }
    for _ in 0..120 {
        stage.begin(DT)?;
        stage.finish()?;
    }
    stage.state_hash()
}

/// Plays up to half a minute of each built-in scenario, and returns a line with its name and its hash.
pub fn scenario_hashes() -> Result<String> {
    let mut lines = Vec::new();
    for name in BUILT_IN {
        let (mut stage, mut script, frames) = open_built_in(name, 1)?;
        for _ in 0..frames.min(1800) {
            script.before_frame(&stage)?;
            let frame = stage.step(DT)?;
            script.after_frame(&stage, &frame)?;
        }
        lines.push(format!("{name} {:016x}", stage.state_hash()?));
    }
    Ok(lines.join("\n"))
}
