//! `greenroom replay`

use crate::interrupt;
use crate::outputs::{Kind, Outputs};
use crate::setup::{Options, Scene, note, note_misfits};
use crate::{
    account::Account,
    report::{Report, Tally},
};
use anyhow::{Context, Result};
use greenroom_agents::{Recording, Replay};
use std::path::{Path, PathBuf};
use std::{io::Write, time::Instant};

#[derive(clap::Args)]
pub struct Args {
    /// A file from `greenroom run --record`
    file: PathBuf,
    #[command(flatten)]
    options: Options,
}

pub fn replay(Args { file, options }: &Args, out: &mut impl Write) -> Result<()> {
    Outputs::default().reading([file]).writing(Kind::Trace, &options.trace)?;
    let ((mut replay, scene), in_file) = (open(file, options)?, || file.display().to_string());

    interrupt::catch()?;
    let mut account = Account::follow(replay.stage(), &scene, options);
    let (mut tally, mut before) = (Tally::default(), Instant::now());
    while let Some(frame) = replay.step().with_context(in_file)? {
        tally.add(&frame, before.elapsed());
        account.iter_mut().try_for_each(|account| account.catch_up(replay.stage(), &frame, out))?;
        if interrupt::is_interrupted() {
            // Dropping the stage closes its trace.
            return note(format!("interrupted after frame {}", frame.number()));
        }
        before = Instant::now();
    }
    account.iter_mut().try_for_each(|account| account.close(out))?;
    note_misfits(replay.stage().misfits())?;
    Report::close(replay.finish().with_context(in_file)?, &scene, tally)?.print(options.json, out)
}

/// Plays a recording only to write its trace.
pub fn trace_of(file: &Path, trace: &Path) -> Result<()> {
    let (replay, _) = open(file, &Options::tracing_to(trace))?;
    Ok(replay.finish().with_context(|| file.display().to_string())?.close().map(drop)?)
}

fn open(file: &Path, options: &Options) -> Result<(Replay, Scene)> {
    let recording = Recording::read(file)?;
    let scene = Scene::attached_to(recording.start(), file)?;
    if !recording.is_exact() {
        let file = file.display();
        note(format!(
            "{file} is from another simulation version. Its commands are played, but the NPCs may act differently"
        ))?;
    }
    let replay = options.builder(scene.level.clone(), scene.sources.as_ref())?.replay(recording);
    let replay = replay.with_context(|| file.display().to_string())?;
    options.start_trace(replay.stage()).map(|()| (replay, scene))
}
