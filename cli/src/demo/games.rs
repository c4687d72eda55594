//! The games that the demo offers, and setting each one up.

use anyhow::{Context, Result, bail};
use greenroom_agents::{Content, Entity, Npc, Stage};
use greenroom_scenarios::{Colony, Loaded, Overrides, Script, Town, built_in, registry};
use greenroom_world::glam::{Vec3, vec3};
use greenroom_world::{EntityId, Subject, facts};
use serde::Serialize;

/// Where the player starts in the town: on the road from the north gate, in sight of the market.
const START: Vec3 = vec3(0.0, 0.0, -14.0);
/// Extra NPCs that cope with a threat by tactics and decide by utility. The town's own people leave a threat to its
/// purposes, and so wouldn't show either.
const TRAVELLERS: [(&str, Vec3); 3] =
    [("pilgrim", vec3(3.5, 0.0, -11.0)), ("pedlar", vec3(-6.0, 0.0, -17.0)), ("minstrel", vec3(7.0, 0.0, -19.0))];
/// The town's light at night, where 1 is daylight.
const NIGHT_LIGHT: f32 = 0.4;

#[derive(Clone, Copy, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Game {
    /// A walled town with an inn, a market and a watch
    Town,
    /// A house to steal from, with doors, lamps and guards
    Manor,
    /// A squad that takes cover and flanks you
    Firefight,
    /// Colonists who dig, haul and build
    Colony,
}

/// A game's stage before its first frame.
pub struct Setup {
    pub stage: Stage,
    pub player: EntityId,
    /// What plays the rest of the game's part, if there is any.
    pub script: Option<Script>,
}

impl Game {
    pub fn set_up(self, npcs: Option<usize>, seed: u64) -> Result<Setup> {
        match self {
            Self::Town => town(npcs.unwrap_or(Town::WARD), seed),
            Self::Manor => scenario("manor", npcs, seed),
            Self::Firefight => scenario("firefight", npcs, seed),
            Self::Colony => colony(npcs.unwrap_or(Colony::COLONISTS), seed),
        }
    }
}

fn town(npcs: usize, seed: u64) -> Result<Setup> {
    let town = Town::new(npcs);
    let sources = Town::sources().text("the built-in demo.toml", include_str!("demo.toml"));
    let stage = Stage::builder(town.level()?, Content::new(&sources, &registry())?).seed(seed).build()?;
    town.cast(&stage, seed)?;
    for (name, place) in TRAVELLERS {
        stage.spawn(Npc::new("traveller").named(name).at(place).facing(START - place))?;
    }
    let player = stage.add(Entity::player().named("player").at(START))?;
    Ok(Setup { stage, player, script: None })
}

/// Sets up a scenario that is written as content. The user takes its scripted player's place.
fn scenario(name: &str, npcs: Option<usize>, seed: u64) -> Result<Setup> {
    let sources = built_in(name).context("there is no such scenario")?;
    let Loaded { content, scenario, .. } = Loaded::new(&sources, &Overrides { level: None, npcs })?;
    let scenario = scenario.context("it has no scenario")?;
    let stage = Stage::builder(scenario.level().clone(), content).seed(seed).build()?;
    let Script::File(mut game) = scenario.cast(&stage, seed)? else { bail!("it has no script") };
    let player = game.take_player().context("it has no player")?;
    Ok(Setup { stage, player, script: Some(Script::File(game)) })
}

fn colony(npcs: usize, seed: u64) -> Result<Setup> {
    let stage =
        Stage::builder(Colony::level(npcs)?, Content::new(&Colony::sources(), &registry())?).seed(seed).build()?;
    let script = Script::Colony(Box::new(Colony::cast(&stage, npcs)?));
    let player = stage.add(Entity::player().named("player").at(Colony::visitors_place()))?;
    Ok(Setup { stage, player, script: Some(script) })
}

/// Dims the town's light from 20:00 to 22:00, and raises it again from 5:00 to 7:00. Its people then see less well.
pub fn set_daylight(stage: &Stage) -> Result<()> {
    let world = stage.snapshot();
    let hour = world.hours().rem_euclid(24.0) as f32;
    let day = ((hour - 5.0).min(22.0 - hour) / 2.0).clamp(0.0, 1.0);
    // It changes in steps, so that the trace isn't filled with it.
    let light = ((NIGHT_LIGHT + day * (1.0 - NIGHT_LIGHT)) * 20.0).round() / 20.0;
    if light != world.fact(Subject::World, facts::VISIBILITY) {
        stage.set_fact(Subject::World, "visibility", light)?;
    }
    Ok(())
}
