//! `greenroom replay`, which plays a recording back and checks that it ends in the same state.

use crate::interrupt;
use crate::messages::{note, note_misfits};
use crate::narration::Narrator;
use crate::outputs::{Kind, Outputs};
use crate::report::{Report, RunStats};
use crate::scene::Scene;
use crate::stage_options::StageOptions;
use anyhow::{Context, Result};
use greenroom_agents::{Recording, Replay};
use std::path::{Path, PathBuf};
use std::{io::Write, time::Instant};

#[derive(clap::Args)]
pub struct Args {
    /// A file from `greenroom run --record`
    file: PathBuf,
    #[command(flatten)]
    options: StageOptions,
}

pub fn replay(Args { file, options }: &Args, out: &mut impl Write) -> Result<()> {
    Outputs::default().reading([file]).writing(Kind::Trace, &options.trace)?;
    let (mut replay, scene) = open(file, options)?;
    let in_file = || file.display().to_string();

    interrupt::catch()?;
    let mut narrator = Narrator::new(replay.stage(), &scene, options);
    let mut stats = RunStats::default();
    let mut before = Instant::now();
    while let Some(frame) = replay.step().with_context(in_file)? {
        stats.add(&frame, before.elapsed());
        if let Some(narrator) = &mut narrator {
            narrator.tell_frame(replay.stage(), &frame, out)?;
        }
        if interrupt::is_interrupted() {
            // Dropping the stage closes its trace.
            return note(format!("interrupted after frame {}", frame.number()));
        }
        before = Instant::now();
    }
    if let Some(narrator) = &mut narrator {
        narrator.finish(out)?;
    }
    note_misfits(replay.stage().misfits())?;
    Report::close(replay.finish().with_context(in_file)?, &scene, stats)?.print(options.json, out)
}

/// Plays a recording only to write its trace.
pub fn trace_of(file: &Path, trace: &Path) -> Result<()> {
    let (replay, _) = open(file, &StageOptions::tracing_to(trace))?;
    let stage = replay.finish().with_context(|| file.display().to_string())?;
    stage.close()?;
    Ok(())
}

/// Opens a recording at its start, to be played with no output.
pub fn untraced(file: &Path) -> Result<Replay> {
    Ok(start(Recording::read(file)?, file, &StageOptions::default())?.0)
}

fn open(file: &Path, options: &StageOptions) -> Result<(Replay, Scene)> {
    let recording = Recording::read(file)?;
    if !recording.is_exact() {
        let file = file.display();
        note(format!(
            "{file} is from another simulation version. Its commands are played, but the NPCs may act differently"
        ))?;
    }
    start(recording, file, options)
}

fn start(recording: Recording, file: &Path, options: &StageOptions) -> Result<(Replay, Scene)> {
    let scene = Scene::attached_to(recording.start(), file)?;
    let replay = options.builder(scene.level.clone(), scene.sources.as_ref())?.replay(recording);
    let replay = replay.with_context(|| file.display().to_string())?;
    options.start_trace(replay.stage())?;
    Ok((replay, scene))
}
