//! Any built-in scenario on a stage, by its name.

use greenroom_agents::{Content, Stage};
use greenroom_mind::Sources;
use greenroom_scenarios::{Colony, Horde, Loaded, Overrides, Script, Town, built_in, registry};
use greenroom_world::Level;

fn stage(level: Level, sources: &Sources, seed: u64) -> Stage {
    Stage::builder(level, Content::new(sources, &registry()).unwrap()).seed(seed).threads(1).build().unwrap()
}

/// The scenario's stage and script, and its number of frames.
pub fn open(name: &str, seed: u64) -> (Stage, Script, u64) {
    if name == "town" {
        let town = Town::new(Town::WARD);
        let stage = stage(town.level().unwrap(), &Town::sources(), seed);
        town.cast(&stage, seed).unwrap();
        let script = town.incident(&stage).unwrap();
        (stage, script, Town::FRAMES)
    } else if name == "colony" {
        let stage = stage(Colony::level(Colony::COLONISTS).unwrap(), &Colony::sources(), seed);
        let script = Script::Colony(Box::new(Colony::cast(&stage, Colony::COLONISTS).unwrap()));
        (stage, script, Colony::FRAMES / 3)
    } else if name == "horde" {
        let stage = stage(Horde::level().unwrap(), &Horde::sources(Horde::ENEMIES), seed);
        let script = Script::Horde(Box::new(Horde::cast(&stage, Horde::SKILL, seed).unwrap()));
        (stage, script, Horde::FRAMES)
    } else if let Some(sources) = built_in(name) {
        let scenario = Loaded::new(&sources, &Overrides::default()).unwrap().scenario.unwrap();
        let stage = stage(scenario.level().clone(), &sources, seed);
        let script = scenario.cast(&stage, seed).unwrap();
        (stage, script, scenario.frames().unwrap())
    } else {
        let npcs = Script::default_npcs(name).unwrap();
        let stage = stage(Script::level(name, npcs).unwrap(), &Sources::default(), seed);
        let script = Script::cast(name, &stage, npcs, seed).unwrap();
        (stage, script, 900)
    }
}
