//! The `colony` scenario: colonists dig tunnels one cell wide, haul the stone out through doors, and build houses.
//!
//! This module is the game's side. It posts each job as a smart object, and changes a cell when a job is done.

mod plan;

use greenroom_agents::{Entity, Event, Frame, Npc, Result, Stage};
use greenroom_mind::{GameAction, Sources, Target};
use greenroom_world::{Cell, EntityId, FactKey, Level, glam::Vec3};
use plan::{MAX_HOUSES, MAX_TUNNELS, Work};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One colonist in this many is a miner, and the rest haul and build.
const MINER_SHARE: usize = 4;
/// One in this many is a carpenter, who builds of wood.
const CARPENTER_SHARE: usize = 5;
const WOOD_IN_A_TREE: f32 = 30.0;
/// How often the narration gives the totals. Frames.
const REPORT_EVERY: u64 = 600;

/// The game's side of a running `colony` scenario. It can be saved with the stage.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Colony {
    /// The job that each smart object stands for.
    jobs: BTreeMap<EntityId, Job>,
    houses_begun: usize,
    /// How many cells have been dug.
    pub dug: usize,
    /// How many stones have been picked up.
    pub hauled: usize,
    /// How many walls and doors have been built.
    pub built: usize,
    /// How many of those are of wood.
    #[serde(default)]
    pub built_of_wood: usize,
    #[serde(skip)]
    narration: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Job {
    /// The next cell of a tunnel, of which so many are `done`.
    Dig {
        tunnel: usize,
        done: usize,
    },
    Fetch,
    /// The next cell of a house, of which so many are `done`.
    Build {
        house: usize,
        done: usize,
    },
}

impl Job {
    fn work(self) -> Option<Work> {
        match self {
            Self::Dig { tunnel, done } => plan::digging(tunnel, done),
            Self::Fetch => None,
            Self::Build { house, done } => plan::building(house, done).filter(|_| house < MAX_HOUSES),
        }
    }
}

fn tunnels(colonists: usize) -> usize {
    colonists.div_ceil(MINER_SHARE).min(MAX_TUNNELS)
}

impl Colony {
    /// A free place beside the camp, for a player.
    pub fn visitors_place() -> Vec3 {
        Vec3::from(middle_of(plan::TOOL_RACK)) + 3.0 * Vec3::X
    }

    /// How many colonists there are, unless another number is given.
    pub const COLONISTS: usize = 40;
    /// How many frames the scenario runs by default.
    pub const FRAMES: u64 = 10_800;
    /// What the scenario shows.
    pub const DESCRIPTION: &str = "Miners dig into a mountain. Haulers fetch the stone through the tunnels' doors and build houses, and carpenters plan their way from axe to wood to wall.";

    /// Returns the content.
    pub fn sources() -> Sources {
        Sources::default().text("the built-in colony.toml", include_str!("../../content/colony.toml"))
    }

    /// Makes the level, of 256 by 256 cells, with a tunnel for each miner among so many colonists.
    ///
    /// # Errors
    /// When the level can't be made.
    pub fn level(colonists: usize) -> Result<Level> {
        Ok(Level::from_cells("colony", plan::map(tunnels(colonists)))?)
    }

    /// Spawns the colonists and posts their first jobs, on a stage that has the [level](Self::level) and the
    /// [content](Self::sources).
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn cast(stage: &Stage, colonists: usize) -> Result<Self> {
        for number in 0..colonists {
            let archetype = match (number % MINER_SHARE, number % CARPENTER_SHARE) {
                (0, _) => "miner",
                (_, 2) => "carpenter",
                _ => "hauler",
            };
            stage.spawn(Npc::new(archetype).at(middle_of(plan::camp(number))))?;
        }
        let axes = colonists.div_ceil(CARPENTER_SHARE) as f32;
        stage.add(Entity::object("tool_rack").at(middle_of(plan::TOOL_RACK)).fact("axes", axes))?;
        for tree in plan::trees(colonists / 2) {
            stage.add(Entity::object("tree").at(middle_of(tree)).fact("wood", WOOD_IN_A_TREE))?;
        }
        let mut colony = Self { houses_begun: (colonists / 2).clamp(1, MAX_HOUSES), ..Self::default() };
        for tunnel in 0..tunnels(colonists) {
            colony.post(stage, Job::Dig { tunnel, done: 0 })?;
        }
        for house in 0..colony.houses_begun {
            colony.post(stage, Job::Build { house, done: 0 })?;
        }
        Ok(colony)
    }

    /// Carries out each job that a colonist has reported done in `frame`.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn after_frame(&mut self, stage: &Stage, frame: &Frame) -> Result<()> {
        self.narration.clear();
        for event in frame.events() {
            if let Event::GameAction(action) = event {
                let is_done = self.finish_job(stage, action)?;
                stage.finish_action(action.ticket, is_done)?;
            }
        }
        if frame.number().is_multiple_of(REPORT_EVERY) {
            let Self { dug, hauled, built, .. } = self;
            self.narration
                .push(format!("So far {dug} cells are dug, {hauled} stones are fetched and {built} cells are built"));
        }
        Ok(())
    }

    pub(crate) fn narration(&self) -> &[String] {
        &self.narration
    }

    /// Returns whether the job was still open.
    fn finish_job(&mut self, stage: &Stage, action: &GameAction) -> Result<bool> {
        let Some(Target::Entity(object)) = action.target else { return Ok(false) };
        let Some(job) = self.jobs.remove(&object) else { return Ok(false) };
        stage.despawn(object)?;
        if let Some(Work { cell, becomes, .. }) = job.work() {
            stage.set_cell(cell, becomes)?;
        }
        match job {
            Job::Dig { tunnel, done } => {
                self.dug += 1;
                if let Some(work) = job.work() {
                    self.jobs.insert(stage.add(Entity::object("stone").at(middle_of(work.cell)))?, Job::Fetch);
                }
                self.post(stage, Job::Dig { tunnel, done: done + 1 })?;
            }
            Job::Fetch => {
                self.hauled += 1;
                stage.set_fact(action.npc, "has_stone", true)?;
            }
            Job::Build { house, done } => {
                self.built += 1;
                self.built_of_wood += usize::from(stage.snapshot().fact(action.npc, FactKey::new("has_axe")) > 0.0);
                stage.set_fact(action.npc, "has_stone", false)?;
                let mut next = Job::Build { house, done: done + 1 };
                if job.work().is_some_and(|work| work.becomes == Cell::Door) {
                    self.narration.push(format!(
                        "{} hangs the door of house {}",
                        stage.snapshot().name_or_id(action.npc),
                        house + 1
                    ));
                    next = Job::Build { house: self.houses_begun, done: 0 };
                    self.houses_begun += 1;
                }
                self.post(stage, next)?;
            }
        }
        Ok(true)
    }

    /// Puts a job's smart object where it is worked on from, unless nothing is left of the job.
    fn post(&mut self, stage: &Stage, job: Job) -> Result<()> {
        let Some(work) = job.work() else { return Ok(()) };
        let kind = if matches!(job, Job::Dig { .. }) { "rock_face" } else { "blueprint" };
        self.jobs.insert(stage.add(Entity::object(kind).at(middle_of(work.from)))?, job);
        Ok(())
    }
}

/// The middle of a cell in the world. The colony's cells are a metre wide.
fn middle_of([x, y]: [i32; 2]) -> [f32; 3] {
    [x as f32 + 0.5, 0.0, y as f32 + 0.5]
}
