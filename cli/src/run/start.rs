//! Gets a stage ready for `greenroom run`: from a built-in scenario, from files, or from a save.

use super::args::Args;
use crate::messages::{load_level, note, note_stand_ins, warn_of_level};
use crate::scene::{Scene, has_same_text};
use anyhow::{Context, Result, bail};
use greenroom_agents::{Save, Stage};
use greenroom_mind::Sources;
use greenroom_scenarios::{BUILT_IN, Colony, Expectations, Horde, Loaded, Overrides, Script, Town, built_in};
use greenroom_world::internal::text::printable;
use greenroom_world::{Level, UnknownName};
use std::path::Path;

/// Each active NPC has an actor, and more of those than this would fill the memory of most machines.
const MAX_AT_FULL_DETAIL: usize = 250_000;

/// Builds a new stage, and puts the scenario that the arguments name on it. It is to be shared out among so many `zones`, if any.
pub fn open(args: &Args, zones: Option<u32>) -> Result<(Stage, Scene)> {
    let name = args.name();
    let seed = args.seed.unwrap_or(0);
    let npcs = args.npcs.map(|npcs| npcs as usize);
    let sources = match args.path() {
        Some(path) if !path.exists() && path.extension().is_none() && path.components().count() <= 1 => {
            bail!(
                "there is no file or folder of that name, and it is an {}",
                UnknownName::new("scenario", &name, BUILT_IN)
            )
        }
        Some(path) => Some(Sources::read(path)?),
        None => built_in(&name),
    };
    if args.path().is_none() && args.scenario.exists() {
        note(format!("this is the built-in `{name}`. For yours, write {}", Path::new(".").join(&name).display()))?;
    }
    if args.skill.is_some() && name != "horde" {
        bail!("--skill is only for `horde`");
    }
    if name == "town" {
        return open_town(args, npcs.unwrap_or(Town::WARD * zones.unwrap_or(1) as usize), zones.is_some(), seed);
    }
    if name == "colony" {
        return open_colony(args, npcs.unwrap_or(Colony::COLONISTS), seed);
    }
    let level = args.level.as_deref().map(load_level).transpose()?;
    if name == "horde" {
        return open_horde(args, level, npcs.unwrap_or(Horde::ENEMIES), seed);
    }
    match sources {
        Some(sources) => open_content(args, sources, Overrides { level, npcs }, seed),
        None => open_coded(args, level, npcs, seed),
    }
}

/// Opens `standoff`, `crowd` or `doorway`, which are written in Rust and need only the standard content.
fn open_coded(args: &Args, level: Option<Level>, npcs: Option<usize>, seed: u64) -> Result<(Stage, Scene)> {
    let name = args.name();
    let npcs = npcs.unwrap_or(Script::default_npcs(&name)?);
    let level = level.map_or_else(|| Script::level(&name, npcs), Ok)?;
    let stage = args.options.builder(level.clone(), None)?.seed(seed).build()?;
    let script = Script::cast(&name, &stage, npcs, seed)?;
    let scene = Scene {
        scenario: name,
        npcs,
        seed,
        level,
        script,
        sources: None,
        frames: None,
        description: String::new(),
        expectations: Expectations::default(),
    };
    Ok((stage, scene))
}

/// Opens a scenario that is written as content, whether it is built in or the user's own.
fn open_content(args: &Args, sources: Sources, overrides: Overrides, seed: u64) -> Result<(Stage, Scene)> {
    let name = args.name();
    let Loaded { scenario, outline, .. } = Loaded::new(&sources, &overrides)?;
    let scenario = scenario.with_context(|| {
        format!(
            "{}: it has no [scenario] table, so there is nothing to run. `greenroom new` writes one",
            printable(&name)
        )
    })?;
    note_stand_ins(&outline)?;
    if args.level.is_none() {
        warn_of_level(scenario.level(), &args.scenario)?;
    } else if scenario.misplaced() > 0 {
        note(format!(
            "{} of the scenario's places are off this level's navmesh, and move onto it",
            scenario.misplaced()
        ))?;
    }
    let stage = args.options.builder(scenario.level().clone(), Some(&sources))?.seed(seed).build()?;
    let scene = Scene {
        scenario: name,
        npcs: scenario.npcs(),
        seed,
        level: scenario.level().clone(),
        script: scenario.cast(&stage, seed)?,
        sources: Some(sources),
        frames: scenario.frames(),
        description: scenario.description().to_owned(),
        expectations: scenario.expectations(),
    };
    Ok((stage, scene))
}

fn open_town(args: &Args, npcs: usize, has_travellers: bool, seed: u64) -> Result<(Stage, Scene)> {
    if args.level.is_some() {
        bail!("`town` can't take --level: its people live and work at places in the level that it makes itself");
    }
    if args.full_detail && npcs > MAX_AT_FULL_DETAIL {
        bail!("--full-detail can play a town of up to {MAX_AT_FULL_DETAIL} NPCs");
    }
    let town = if args.full_detail { Town::new(npcs).all_loaded() } else { Town::new(npcs) };
    let town = if has_travellers { town.with_travellers() } else { town };
    let sources = Town::sources();
    let level = town.level()?;
    let mut stage = args.options.builder(level.clone(), Some(&sources))?.seed(seed).build()?;
    town.cast_in_parts(&mut stage, seed)?;
    let scene = Scene {
        scenario: args.name(),
        npcs,
        seed,
        level,
        script: town.incident(&stage)?,
        sources: Some(sources),
        frames: Some(Town::FRAMES),
        description: Town::DESCRIPTION.to_owned(),
        expectations: Expectations::default(),
    };
    Ok((stage, scene))
}

fn open_colony(args: &Args, npcs: usize, seed: u64) -> Result<(Stage, Scene)> {
    if args.level.is_some() {
        bail!("`colony` can't take --level: its tunnels and houses are planned on the grid that it makes itself");
    }
    let sources = Colony::sources();
    let level = Colony::level(npcs)?;
    let stage = args.options.builder(level.clone(), Some(&sources))?.seed(seed).build()?;
    let scene = Scene {
        scenario: args.name(),
        npcs,
        seed,
        level,
        script: Script::Colony(Box::new(Colony::cast(&stage, npcs)?)),
        sources: Some(sources),
        frames: Some(Colony::FRAMES),
        description: Colony::DESCRIPTION.to_owned(),
        expectations: Expectations::default(),
    };
    Ok((stage, scene))
}

fn open_horde(args: &Args, level: Option<Level>, npcs: usize, seed: u64) -> Result<(Stage, Scene)> {
    let level = level.map_or_else(Horde::level, Ok)?;
    let sources = Horde::sources(npcs);
    let stage = args.options.builder(level.clone(), Some(&sources))?.seed(seed).build()?;
    let script = Script::Horde(Box::new(Horde::cast(&stage, args.skill.unwrap_or(Horde::SKILL), seed)?));
    let scene = Scene {
        scenario: args.name(),
        npcs,
        seed,
        level,
        script,
        sources: Some(sources),
        frames: Some(Horde::FRAMES),
        description: Horde::DESCRIPTION.to_owned(),
        expectations: Expectations::default(),
    };
    Ok((stage, scene))
}

/// Loads a stage from a save that an earlier run wrote.
pub fn resume(args: &Args, file: &Path) -> Result<(Stage, Scene)> {
    let save = Save::read(file)?;
    let mut scene = Scene::attached_to(&save, file)?;
    let saved = Path::new(&scene.scenario);
    let sources = scene.sources.as_ref();
    // Files can be moved and renamed, so only a built-in scenario's name has to match.
    if (args.path().is_none() || BUILT_IN.contains(&&*scene.scenario)) && saved != args.scenario {
        let [saved, given] = [&scene.scenario, &args.name()].map(|name| printable(name));
        bail!("{}: it is a save of `{saved}`, not of `{given}`", file.display());
    }
    let on_disk = args.path().and_then(|path| Sources::read(path).ok());
    if !args.watch && on_disk.is_some_and(|it| sources.is_none_or(|saved| !has_same_text(saved, &it))) {
        note(format!("{} differs from the save's content, which is used. --watch reloads it", args.name()))?;
    }
    for (flag, given, saved) in
        [("--seed", args.seed, scene.seed), ("--npcs", args.npcs.map(u64::from), scene.npcs as u64)]
    {
        if let Some(given) = given.filter(|given| *given != saved) {
            note(format!("{flag} {given} is ignored, because the save has {saved}"))?;
        }
    }
    let level = match &args.level {
        Some(level) => load_level(level)?,
        None => scene.level.clone(),
    };
    let stage =
        args.options.builder(level.clone(), sources)?.load(&save).with_context(|| file.display().to_string())?;
    if level.fingerprint() != scene.level.fingerprint() {
        scene.script.refit(&stage)?;
    }
    scene.level = level;
    Ok((stage, scene))
}
