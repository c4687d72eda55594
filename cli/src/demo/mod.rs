//! `greenroom demo`, which runs the town with the inspector's page as the game's screen.

mod player;
mod talk;

use crate::llm::Model;
use crate::serving::{FramePacer, Serving};
use anyhow::Result;
use greenroom_agents::{Content, Entity, Npc, Stage};
use greenroom_inspector::internal::{self, GameLink};
use greenroom_scenarios::{DT, Town, registry};
use greenroom_world::glam::{Vec3, vec3};
use player::{HeldInput, Player};
use serde::Deserialize;
use serde_json::json;
use std::io::Write;
use talk::TalkState;

/// Where the player starts: on the road from the north gate, in sight of the market.
const START: Vec3 = vec3(0.0, 0.0, -14.0);
/// Extra NPCs that cope with a threat by tactics and decide by utility. The town's own people leave a threat to its
/// purposes, and so wouldn't show either.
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
    Hold(HeldInput),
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
    let town = Town::new(args.npcs);
    let sources = Town::sources().text("the built-in demo.toml", include_str!("demo.toml"));
    let builder = Stage::builder(town.level()?, Content::new(&sources, &registry())?);
    let mut stage = builder.seed(args.seed).build()?;
    town.cast(&stage, args.seed)?;
    for (name, place) in TRAVELLERS {
        stage.spawn(Npc::new("traveller").named(name).at(place).facing(START - place))?;
    }
    let player_id = stage.add(Entity::player().named("player").at(START))?;
    if args.model.address.is_some() {
        stage.plug_in(args.model.worker()?)?;
    }

    let (sender, inputs) = flume::bounded(256);
    let link = GameLink { inputs: sender, screen: Default::default() };
    let inspector = internal::with_game(args.serving.builder(), link.clone()).attach(&stage)?;
    stage.step(DT)?;
    args.serving.announce(&inspector, out)?;

    let mut player = Player::new(player_id, START);
    let mut talk = TalkState::new(player_id, &stage);
    let mut pacer = FramePacer::new(&stage);
    loop {
        pacer.wait(&mut stage)?;
        for input in inputs.drain().filter_map(|input| serde_json::from_value(input).ok()) {
            // What the stage refuses, such as too many words, is shown to the player and doesn't end the game.
            if let Err(error) = apply_input(input, &mut player, &mut talk, &stage) {
                talk.show_notice(error.to_string(), &stage);
            }
        }
        player.act(&stage)?;
        let frame = stage.step(DT)?;
        talk.after_frame(&frame, &stage)?;
        *link.screen.lock() =
            json!({ "hero": player.screen(), "talk": talk.screen(&stage), "model": args.model.address.is_some() });
    }
}

fn apply_input(input: Input, player: &mut Player, talk: &mut TalkState, stage: &Stage) -> greenroom_agents::Result<()> {
    match input {
        Input::Hold(hold) => {
            player.hold(hold);
            Ok(())
        }
        Input::Shout => player.shout(stage),
        Input::Crate => player.use_crate(stage),
        Input::Talk => talk.start_or_advance(stage),
        Input::Choose { index } => talk.choose(index, stage),
        Input::Say { words } => talk.say(&words, stage),
        Input::Leave => talk.leave(stage),
        Input::Language => talk.switch_language(stage),
    }
}
