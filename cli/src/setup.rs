//! What `run` and `replay` share in getting a stage ready.

use anyhow::{Context, Result};
use greenroom_agents::{Content, Misfit, Save, Stage, StageBuilder, trace::Pace};
use greenroom_mind::Sources;
use greenroom_scenarios::{Outline, Script, registry};
use greenroom_world::{Level, text::printable};
use serde::{Deserialize, Serialize, Serializer};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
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

/// Attached to saves and recordings, so that they need no other file.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    #[serde(serialize_with = "without_folders")]
    pub scenario: String,
    pub npcs: usize,
    pub seed: u64,
    pub level: Level,
    pub script: Script,
    /// The content in force, for a scenario that is written as content.
    #[serde(default)]
    pub sources: Option<Sources>,
    #[serde(default)]
    pub frames: Option<u64>,
    #[serde(default)]
    pub description: String,
}

/// Saves and recordings are passed on to others. The `./` that is left tells a folder from a built-in scenario of its name.
fn without_folders<S: Serializer>(scenario: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let name = Path::new(scenario).file_name().unwrap_or_default().to_string_lossy();
    if name == scenario {
        serializer.serialize_str(scenario)
    } else {
        serializer.collect_str(&format_args!("./{name}"))
    }
}

impl Scene {
    pub fn attached_to(save: &Save, file: &Path) -> Result<Self> {
        save.attachment().with_context(|| format!("{}: it was not made by `greenroom run`", file.display()))
    }
}

impl Options {
    pub fn tracing_to(file: &Path) -> Self {
        Self { threads: None, trace: Some(file.to_owned()), json: false, scores: false }
    }
    pub fn builder(&self, level: Level, sources: Option<&Sources>) -> Result<StageBuilder> {
        let builder = Stage::builder(level, Content::new(sources.unwrap_or(&Sources::default()), &registry())?);
        Ok(match self.threads {
            Some(threads) => builder.threads(threads.into()),
            None => builder,
        })
    }

    pub fn start_trace(&self, stage: &Stage) -> Result<()> {
        Ok(self.trace.iter().try_for_each(|file| stage.trace().write_to(file, Pace::Lossless))?)
    }
}

pub fn note(text: String) -> Result<()> {
    Ok(writeln!(io::stderr(), "note: {}", printable(&text))?)
}

/// Whatever the files are called.
pub fn has_same_text(one: &Sources, other: &Sources) -> bool {
    one.files().map(|(_, bytes)| bytes).eq(other.files().map(|(_, bytes)| bytes))
}

pub fn note_misfits(misfits: &[Misfit]) -> Result<()> {
    misfits.iter().try_for_each(|misfit| note(misfit.what.clone()))
}

pub fn note_stand_ins(outline: &Outline) -> Result<()> {
    if outline.stand_ins.is_empty() {
        return Ok(());
    }
    note(format!(
        "only the game has the code for `{}`. In its place, an action succeeds, an input is 0 and a fetcher finds nothing",
        outline.stand_ins.join("`, `")
    ))
}

/// Reads a level with the default options, and shows its warnings.
pub fn load_level(file: &Path) -> Result<Level> {
    show_warnings(Level::load(file)?, file)
}

pub fn show_warnings(level: Level, file: &Path) -> Result<Level> {
    for warning in level.warnings() {
        writeln!(io::stderr(), "warning: {}", printable(&format!("{}: {warning}", file.display())))?;
    }
    Ok(level)
}
