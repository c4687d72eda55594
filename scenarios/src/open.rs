//! Puts any built-in scenario on a stage, by its name.

use crate::built_in::{BUILT_IN, built_in};
use crate::colony::Colony;
use crate::file::{Loaded, Overrides, Scenario, registry};
use crate::horde::Horde;
use crate::script::Script;
use crate::town::Town;
use greenroom_agents::{Content, Result, Stage};
use greenroom_mind::Sources;
use greenroom_world::{Level, UnknownName};

/// Returns a scenario's stage, which has one thread, with its script and the number of frames that it takes to play out.
///
/// # Errors
/// When no built-in scenario has that name.
pub fn open_built_in(name: &str, seed: u64) -> Result<(Stage, Script, u64)> {
    let build = |level: Level, sources: &Sources| {
        Stage::builder(level, Content::new(sources, &registry())?).seed(seed).threads(1).build()
    };
    let unknown = || UnknownName::new("scenario", name, BUILT_IN);
    match name {
        "town" => {
            let town = Town::new(Town::WARD);
            let stage = build(town.level()?, &Town::sources())?;
            town.cast(&stage, seed)?;
            let script = town.incident(&stage)?;
            Ok((stage, script, Town::FRAMES))
        }
        "colony" => {
            let stage = build(Colony::level(Colony::COLONISTS)?, &Colony::sources())?;
            let script = Script::Colony(Box::new(Colony::cast(&stage, Colony::COLONISTS)?));
            Ok((stage, script, Colony::FRAMES))
        }
        "horde" => {
            let stage = build(Horde::level()?, &Horde::sources(Horde::ENEMIES))?;
            let script = Script::Horde(Box::new(Horde::cast(&stage, Horde::SKILL, seed)?));
            Ok((stage, script, Horde::FRAMES))
        }
        "standoff" | "crowd" | "doorway" => {
            let npcs = Script::default_npcs(name)?;
            let stage = build(Script::level(name, npcs)?, &Sources::default())?;
            let script = Script::cast(name, &stage, npcs, seed)?;
            Ok((stage, script, Scenario::DEFAULT_FRAMES))
        }
        _ => {
            let sources = built_in(name).ok_or_else(unknown)?;
            let scenario = Loaded::new(&sources, &Overrides::default())?.scenario.ok_or_else(unknown)?;
            let stage = build(scenario.level().clone(), &sources)?;
            let script = scenario.cast(&stage, seed)?;
            Ok((stage, script, scenario.frames().unwrap_or(Scenario::DEFAULT_FRAMES)))
        }
    }
}
