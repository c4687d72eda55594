//! The `horde` scenario: the director paces a fight against a scripted player.
//!
//! This module is the game's side of the fight: it spawns what the director asks for, applies the difficulty and
//! reports the metrics.

mod survivor;

use greenroom_agents::{Error, Event, Frame, Npc, Result, Stage};
use greenroom_mind::{Difficulty, Sources};
use greenroom_world::{BakeSettings, Geometry, Level, glam::vec3};
use serde::{Deserialize, Serialize};
use survivor::Survivor;

/// The damage of an enemy's hit at the base difficulty, where 1 is full health.
const ENEMY_DAMAGE: f32 = 0.06;

/// The game's side of a running `horde` scenario. It can be saved with the stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Horde {
    survivor: Survivor,
    difficulty: Difficulty,
    #[serde(skip)]
    narration: Vec<String>,
}

impl Horde {
    /// The director's cap on enemies at a middling intensity, unless it is given another.
    pub const ENEMIES: usize = 16;
    /// The share of its shots that the player hits with, unless it is given another.
    pub const SKILL: f32 = 0.6;
    /// How many frames the scenario runs by default, which is enough for several of the director's cycles.
    pub const FRAMES: u64 = 10_800;
    /// What the scenario shows.
    pub const DESCRIPTION: &str =
        "A survivor roams a ruined quarter. The director sends the dead until the fight peaks, and then lets up.";

    /// Returns the content, with a cap of `enemies` at a middling intensity. The spawn rate grows with the cap.
    pub fn sources(enemies: usize) -> Sources {
        let content = include_str!("../../content/horde.toml");
        let rate = enemies as f32 / 20.0;
        let text = format!("{content}\n[director.base]\nmax_enemies = {enemies}\nspawn_rate = {rate:?}\n");
        Sources::default().text("the built-in horde.toml", &text)
    }

    /// Bakes the level: streets between 25 walled yards, each of which is open on one side.
    ///
    /// # Errors
    /// When the level can't be baked.
    pub fn level() -> Result<Level> {
        let mut geometry = Geometry::new("ruins").floor([-43.0, 0.0, -43.0], 86.0, 86.0);
        for plot in 0..25 {
            let centre = vec3((plot % 5 - 2) as f32, 0.0, (plot / 5 - 2) as f32) * 16.0;
            let sides = [vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), vec3(-1.0, 0.0, 0.0), vec3(0.0, 0.0, -1.0)];
            for out in sides.into_iter().cycle().skip(plot as usize).take(3) {
                let along = vec3(out.z, 0.0, out.x) * 5.0;
                geometry = geometry.block(centre + out * 4.6 - along, (centre + out * 5.0 + along).with_y(3.0));
            }
        }
        Ok(Level::bake(geometry, &BakeSettings::default())?)
    }

    /// Adds `player`, who hits with a share `skill` of its shots, to a stage that has the [content](Self::sources).
    ///
    /// # Errors
    /// When `skill` isn't from 0 to 1, or the level has no floor.
    pub fn cast(stage: &Stage, skill: f32, seed: u64) -> Result<Self> {
        if !(0.0..=1.0).contains(&skill) {
            return Err(Error::Invalid(format!("the skill {skill} must be from 0 to 1")));
        }
        Ok(Self {
            survivor: Survivor::spawn(stage, skill, seed)?,
            difficulty: Difficulty::default(),
            narration: Vec::new(),
        })
    }

    /// Sends the commands that answer a frame, which may be of any length.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn after_frame(&mut self, stage: &Stage, frame: &Frame) -> Result<()> {
        self.narration.clear();
        for event in frame.events() {
            match *event {
                Event::Difficulty { difficulty, .. } => self.difficulty = difficulty,
                Event::SpawnWanted { ref archetype, position, player, .. } => {
                    stage.spawn(Npc::new(archetype).at(position).fact("prey", player))?;
                }
                Event::Attack { hit: true, .. } => {
                    let Difficulty { damage, accuracy, .. } = self.difficulty;
                    self.survivor.take_hit(stage, ENEMY_DAMAGE * damage, accuracy, &mut self.narration)?;
                }
                _ => {}
            }
        }
        self.survivor.act(stage, frame.dt(), self.difficulty)
    }

    pub(crate) fn refit(&mut self, stage: &Stage) -> Result<()> {
        self.survivor.refit(stage)
    }

    pub(crate) fn narration(&self) -> &[String] {
        &self.narration
    }
}
