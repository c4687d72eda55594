//! `greenroom demo`, which runs a built-in game with the inspector's page as its screen.

mod collision;
mod games;
mod player;
mod talk;

use crate::llm::Model;
use crate::serving::{FramePacer, Serving};
use anyhow::Result;
use games::{Game, Setup};
use greenroom_agents::Stage;
use greenroom_inspector::internal::{self, GameLink};
use greenroom_scenarios::{DT, Script};
use player::{HeldInput, Player};
use serde::Deserialize;
use serde_json::{Value, json};
use std::io::Write;
use talk::TalkState;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("of_a_model").args(Model::DETAILS).multiple(true).requires("address"))]
pub struct Args {
    /// The game to play
    #[arg(value_enum, default_value_t = Game::Town)]
    game: Game,
    /// How many NPCs [default: the game's own]
    #[arg(long, value_name = "N")]
    npcs: Option<usize>,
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
    Crouch,
    /// Opens or shuts a door, or switches a lamp.
    Use,
    Attack,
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

/// All of the game that isn't the stage, and so has to be rewound with it.
#[derive(Clone)]
struct GameState {
    player: Player,
    talk: TalkState,
    script: Option<Script>,
}

pub fn demo(args: &Args, out: &mut impl Write) -> Result<()> {
    let Setup { mut stage, player, script } = args.game.set_up(args.npcs, args.seed)?;
    if args.model.address.is_some() {
        stage.plug_in(args.model.worker()?)?;
    }
    let mut state = GameState { player: Player::new(player), talk: TalkState::new(player, &stage), script };
    let (sender, inputs) = flume::bounded(256);
    let link = GameLink { inputs: sender, screen: Default::default() };
    let inspector = internal::with_game(args.serving.builder(), link.clone()).attach(&stage)?;
    state.play_frame(&mut stage)?;
    args.serving.announce(&inspector, out)?;

    let mut pacer = FramePacer::new(&stage, stage.snapshot().bodies().count(), true)?;
    loop {
        *link.screen.lock() = state.screen(args, &stage);
        pacer.wait(&mut stage, &mut state, |stage, state| {
            *link.screen.lock() = state.screen(args, stage);
            Ok(())
        })?;
        for input in inputs.drain().filter_map(|input| serde_json::from_value(input).ok()) {
            // What the stage refuses, such as too many words, is shown to the player and doesn't end the game.
            if let Err(error) = state.apply_input(input, &stage) {
                state.talk.show_notice(error.to_string(), &stage);
            }
        }
        if args.game == Game::Town {
            games::set_daylight(&stage)?;
        }
        state.play_frame(&mut stage)?;
    }
}

impl GameState {
    fn play_frame(&mut self, stage: &mut Stage) -> Result<()> {
        if let Some(script) = &mut self.script {
            script.before_frame(stage)?;
        }
        self.player.act(stage)?;
        let frame = stage.step(DT)?;
        if let Some(script) = &mut self.script {
            script.after_frame(stage, &frame)?;
        }
        Ok(self.talk.after_frame(&frame, stage)?)
    }

    fn screen(&self, args: &Args, stage: &Stage) -> Value {
        json!({
            "game": args.game,
            "hero": self.player.screen(stage),
            "talk": self.talk.screen(stage),
            "model": args.model.address.is_some(),
        })
    }

    fn apply_input(&mut self, input: Input, stage: &Stage) -> greenroom_agents::Result<()> {
        let Self { player, talk, script } = self;
        match input {
            Input::Hold(hold) => {
                player.hold(hold);
                Ok(())
            }
            _ if player.is_dead(stage) => Ok(()),
            Input::Shout => player.shout(stage),
            Input::Crate => player.use_crate(stage),
            Input::Crouch => player.crouch_or_stand(stage),
            Input::Use => player.use_nearest(stage),
            Input::Attack => match (script, player.attack(stage)?) {
                (Some(Script::File(game)), Some(target)) => game.apply_hits(stage, target, &[player.id()]),
                _ => Ok(()),
            },
            Input::Talk => talk.start_or_advance(stage),
            Input::Choose { index } => talk.choose(index, stage),
            Input::Say { words } => talk.say(&words, stage),
            Input::Leave => talk.leave(stage),
            Input::Language => talk.switch_language(stage),
        }
    }
}
