//! The options that `run` and `replay` share, and building a stage by them.

use anyhow::Result;
use greenroom_agents::{Content, Stage, StageBuilder, trace::Pace};
use greenroom_mind::Sources;
use greenroom_scenarios::registry;
use greenroom_world::Level;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Default)]
pub struct StageOptions {
    /// Threads that run each frame [default: half the cores]. The result doesn't depend on it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Write every record to this JSON Lines file
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Print only the summary, as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Under each utility choice, list its rivals and their scores
    #[arg(long, conflicts_with = "json")]
    pub scores: bool,
}

impl StageOptions {
    /// Returns the options for a replay whose only purpose is to write a trace.
    pub fn tracing_to(file: &Path) -> Self {
        Self { trace: Some(file.to_owned()), ..Self::default() }
    }

    /// Starts building a stage. With no `sources` it has only the standard content.
    pub fn builder(&self, level: Level, sources: Option<&Sources>) -> Result<StageBuilder> {
        let builder = Stage::builder(level, Content::new(sources.unwrap_or(&Sources::default()), &registry())?);
        Ok(match self.threads {
            Some(threads) => builder.threads(threads.into()),
            None => builder,
        })
    }

    pub fn start_trace(&self, stage: &Stage) -> Result<()> {
        if let Some(file) = &self.trace {
            stage.trace().write_to(file, Pace::Lossless)?;
        }
        Ok(())
    }
}
