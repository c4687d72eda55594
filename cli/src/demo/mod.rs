//! `greenroom demo`: the town, with the inspector's page as the game's screen.

mod hero;
mod talk;

use crate::llm::Model;
use crate::serving::{Metronome, Serving};
use anyhow::Result;
use greenroom_agents::{Content, Entity, Npc, Stage};
use greenroom_inspector::GameLink;
use greenroom_scenarios::{DT, Town, registry};
use greenroom_world::glam::{Vec3, vec3};
use hero::{Hero, Hold};
use serde::Deserialize;
use serde_json::json;
use std::io::Write;
use talk::Talking;

/// On the road from the north gate, in sight of the market.
const START: Vec3 = vec3(0.0, 0.0, -14.0);
/// The town's own people leave a threat to its purposes. These cope by tactics, and decide by utility.
const TRAVELLERS: [(&str, Vec3); 3] =
    [("pilgrim", vec3(3.5, 0.0, -11.0)), ("pedlar", vec3(-6.0, 0.0, -17.0)), ("minstrel", vec3(7.0, 0.0, -19.0))];

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("of_a_model").args(Model::DETAILS).multiple(true).requires("address"))]
pub struct Args {
    /// How many townspeople
    #[arg(long, value_name = "N", default_value_t = Town::WARD)]
    npcs: usize,
    /// Where all chance comes from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    model: Model,
    #[command(flatten)]
    serving: Serving,
}

/// What the page says that the player has done.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Input {
    Hold(Hold),
    Shout,
    Crate,
    /// Begins a talk, or ends the line that is showing.
    Talk,
    Choose {
        index: usize,
    },
    Say {
        words: String,
    },
    Leave,
    Language,
}

pub fn demo(args: &Args, out: &mut impl Write) -> Result<()> {
    let (town, sources) =
        (Town::new(args.npcs), Town::sources().text("the built-in demo.toml", include_str!("demo.toml")));
    let builder = Stage::builder(town.level()?, Content::new(&sources, &registry())?);
    let mut stage = builder.seed(args.seed).build()?;
    town.cast(&stage, args.seed)?;
    for (name, place) in TRAVELLERS {
        stage.spawn(Npc::new("traveller").named(name).at(place).facing(START - place))?;
    }
    let player = stage.add(Entity::player().named("player").at(START))?;
    if args.model.address.is_some() {
        stage.plug_in(args.model.worker()?)?;
    }

    let (sender, inputs) = flume::bounded(256);
    let link = GameLink { inputs: sender, screen: Default::default() };
    let inspector = args.serving.builder().game(link.clone()).attach(&stage)?;
    stage.step(DT)?;
    args.serving.announce(&inspector, out)?;

    let (mut hero, mut talking, mut metronome) =
        (Hero::new(player, START), Talking::new(player, &stage), Metronome::new(&stage));
    loop {
        metronome.wait(&mut stage)?;
        for input in inputs.drain().filter_map(|input| serde_json::from_value(input).ok()) {
            // What the stage refuses, such as too many words, is the player's to read and ends no game.
            if let Err(error) = obey(input, &mut hero, &mut talking, &stage) {
                talking.tell(error.to_string(), &stage);
            }
        }
        hero.act(&stage)?;
        let frame = stage.step(DT)?;
        talking.follow(&frame, &stage)?;
        *link.screen.lock() =
            json!({ "hero": hero.screen(), "talk": talking.screen(&stage), "model": args.model.address.is_some() });
    }
}

fn obey(input: Input, hero: &mut Hero, talking: &mut Talking, stage: &Stage) -> greenroom_agents::Result<()> {
    match input {
        Input::Hold(hold) => {
            hero.hold(hold);
            Ok(())
        }
        Input::Shout => hero.shout(stage),
        Input::Crate => hero.use_crate(stage),
        Input::Talk => talking.go_on(stage),
        Input::Choose { index } => talking.choose(index, stage),
        Input::Say { words } => talking.say(&words, stage),
        Input::Leave => talking.leave(stage),
        Input::Language => talking.switch_language(stage),
    }
}
