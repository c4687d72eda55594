//! One type for the game's part in every scenario, so that the program can run and save any of them alike.

use crate::colony::Colony;
use crate::crowd::Crowd;
use crate::doorway;
use crate::game::ScriptedGame;
use crate::horde::Horde;
use crate::standoff::{Aimed, Standoff};
use crate::yard::yard;
use greenroom_agents::{Error, Frame, Result, Stage};
use greenroom_world::{Level, UnknownName};
use serde::{Deserialize, Serialize};

/// Whatever plays the game's part in a scenario. It can be saved with the stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Script {
    /// The `standoff` scenario.
    Standoff(Box<Standoff>),
    /// The `crowd` scenario.
    Crowd(Crowd),
    /// The `doorway` scenario, which has no state of its own.
    Doorway,
    /// The `horde` scenario.
    Horde(Box<Horde>),
    /// The `colony` scenario.
    Colony(Box<Colony>),
    /// Any [`Scenario`](crate::Scenario) that is written as content, and the [`Town`](crate::Town)'s incident.
    File(Box<ScriptedGame>),
}

impl Script {
    /// The number of NPCs that a scenario written in Rust has unless it is given one.
    ///
    /// # Errors
    /// When there is no such scenario.
    pub fn default_npcs(scenario: &str) -> Result<usize> {
        match scenario {
            "standoff" => Ok(8),
            "crowd" | "doorway" => Ok(200),
            _ => Err(UnknownName::new("scenario", scenario, ["standoff", "crowd", "doorway"]).into()),
        }
    }

    /// Bakes the level of a scenario that is written in Rust.
    ///
    /// # Errors
    /// When the level can't be baked.
    pub fn level(scenario: &str, npcs: usize) -> Result<Level> {
        if scenario == "doorway" { doorway::level(npcs) } else { yard(npcs) }
    }

    /// Puts the entities of a scenario that is written in Rust on the stage.
    ///
    /// # Errors
    /// When there is no such scenario, or the stage refuses a command.
    pub fn cast(scenario: &str, stage: &Stage, npcs: usize, seed: u64) -> Result<Self> {
        Self::default_npcs(scenario)?;
        Ok(match scenario {
            "standoff" => Self::Standoff(Box::new(Standoff::cast(stage, npcs, seed)?)),
            "doorway" => {
                doorway::cast(stage, npcs)?;
                Self::Doorway
            }
            _ => Self::Crowd(Crowd::cast(stage, npcs, seed)?),
        })
    }

    /// Adapts a script that was saved on another level: its players move onto the stage's navmesh, and plan their paths
    /// again.
    ///
    /// # Errors
    /// When the level has no floor.
    pub fn refit(&mut self, stage: &Stage) -> Result<()> {
        match self {
            Self::Standoff(standoff) => standoff.refit(stage),
            Self::Crowd(crowd) => crowd.refit(stage),
            Self::Doorway => Ok(()),
            Self::Colony(_) if stage.level().cells().is_some_and(|grid| grid.contains([255, 255])) => Ok(()),
            Self::Colony(_) => Err(Error::Invalid("the colony needs a grid of 256 by 256 cells".to_owned())),
            Self::Horde(horde) => horde.refit(stage),
            Self::File(game) => game.refit(stage),
        }
    }

    /// Puts the script's timed changes off by the frames that a skip of time has taken.
    pub fn postpone(&mut self, frames: u64) {
        if let Self::File(game) = self {
            game.postpone(frames);
        }
    }

    /// Sends the commands that come before a frame. Returns the aim that `standoff`'s player has just begun, if any.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn before_frame(&mut self, stage: &Stage) -> Result<Option<Aimed>> {
        match self {
            Self::Standoff(standoff) => standoff.play(stage),
            Self::File(game) => {
                game.before_frame(stage)?;
                Ok(None)
            }
            Self::Crowd(_) | Self::Doorway | Self::Horde(_) | Self::Colony(_) => Ok(None),
        }
    }

    /// Sends the commands that answer a frame.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn after_frame(&mut self, stage: &Stage, frame: &Frame) -> Result<()> {
        match self {
            Self::Standoff(_) => Ok(()),
            Self::Doorway => doorway::after_frame(stage, frame),
            Self::Crowd(crowd) => crowd.after_frame(stage, frame),
            Self::Horde(horde) => horde.after_frame(stage, frame),
            Self::Colony(colony) => colony.after_frame(stage, frame),
            Self::File(game) => game.after_frame(stage, frame),
        }
    }

    /// What the game's side did in the last call before or after a frame, as sentences.
    pub fn narration(&self) -> &[String] {
        match self {
            Self::File(game) => game.narration(),
            Self::Horde(horde) => horde.narration(),
            Self::Colony(colony) => colony.narration(),
            _ => &[],
        }
    }
}
