use crate::{Aimed, Crowd, Horde, Play, Standoff, doorway, yard};
use greenroom_agents::{Frame, Result, Stage};
use greenroom_world::{Level, UnknownName};
use serde::{Deserialize, Serialize};

/// Whatever plays the game's part in a scenario. It can be saved with the stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Script {
    /// `standoff`
    Standoff(Box<Standoff>),
    /// `crowd`
    Crowd(Crowd),
    /// `doorway`
    Doorway,
    /// `horde`
    Horde(Box<Horde>),
    /// Any [`Scenario`](crate::Scenario) that is written as content, and the [`Town`](crate::Town)'s incident.
    File(Box<Play>),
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

    /// A scenario's own level.
    ///
    /// # Errors
    /// When it can't be baked.
    pub fn level(scenario: &str, npcs: usize) -> Result<Level> {
        if scenario == "doorway" { doorway::level(npcs) } else { yard(npcs) }
    }

    /// Puts a scenario's cast on the stage.
    ///
    /// # Errors
    /// When there is no such scenario, or the stage refuses a command.
    pub fn cast(scenario: &str, stage: &Stage, npcs: usize, seed: u64) -> Result<Self> {
        Self::default_npcs(scenario)?;
        Ok(match scenario {
            "standoff" => Self::Standoff(Box::new(Standoff::cast(stage, npcs, seed)?)),
            "doorway" => doorway::cast(stage, npcs).map(|()| Self::Doorway)?,
            _ => Self::Crowd(Crowd::cast(stage, npcs, seed)?),
        })
    }

    /// For a script that was saved on another level: its players find their feet on the stage's, and plan their ways again.
    ///
    /// # Errors
    /// When the level has no floor.
    pub fn refit(&mut self, stage: &Stage) -> Result<()> {
        match self {
            Self::Standoff(standoff) => standoff.refit(stage),
            Self::Crowd(crowd) => crowd.refit(stage),
            Self::Doorway => Ok(()),
            Self::Horde(horde) => horde.refit(stage),
            Self::File(play) => play.refit(stage),
        }
    }

    /// Sends the commands that come before a frame.
    ///
    /// # Errors
    /// When the stage refuses one.
    pub fn before_frame(&mut self, stage: &Stage) -> Result<Option<Aimed>> {
        match self {
            Self::Standoff(standoff) => standoff.play(stage),
            Self::File(play) => play.before_frame(stage).map(|()| None),
            Self::Crowd(_) | Self::Doorway | Self::Horde(_) => Ok(None),
        }
    }

    /// Sends the commands that answer a frame.
    ///
    /// # Errors
    /// When the stage refuses one.
    pub fn after_frame(&mut self, stage: &Stage, frame: &Frame) -> Result<()> {
        match self {
            Self::Standoff(_) => Ok(()),
            Self::Doorway => doorway::follow_up(stage, frame),
            Self::Crowd(crowd) => crowd.follow_up(stage, frame),
            Self::Horde(horde) => horde.after_frame(stage, frame),
            Self::File(play) => play.after_frame(stage, frame),
        }
    }

    /// What the game's side did in the last call before or after a frame, as sentences.
    pub fn news(&self) -> &[String] {
        match self {
            Self::File(play) => play.news(),
            Self::Horde(horde) => horde.news(),
            _ => &[],
        }
    }
}
