//! `greenroom replay`

use crate::setup::{Options, Scene, check_outputs};
use crate::{account::Account, report::Report};
use anyhow::{Context, Result};
use greenroom_agents::Recording;
use std::{io::Write, path::PathBuf, time::Instant};

#[derive(clap::Args)]
pub struct Args {
    /// A file from `greenroom run --record`
    file: PathBuf,
    #[command(flatten)]
    options: Options,
}

pub fn replay(Args { file, options }: &Args, out: &mut impl Write) -> Result<()> {
    check_outputs(&[&Some(file.clone())], &[&options.trace])?;
    let recording = Recording::read(file)?;
    let scene = Scene::attached_to(recording.start(), file)?;
    let in_file = || file.display().to_string();
    let mut replay = options.builder(scene.level.clone())?.replay(recording).with_context(in_file)?;
    options.start_trace(replay.stage())?;

    let account = (!options.json).then(|| Account::follow(replay.stage()));
    let (mut step_ms, mut before) = (Vec::new(), Instant::now());
    while replay.step().with_context(in_file)?.is_some() {
        step_ms.push(before.elapsed().as_secs_f64() * 1e3);
        account.iter().try_for_each(|account| account.catch_up(out))?;
        before = Instant::now();
    }
    Report::close(replay.finish().with_context(in_file)?, &scene, step_ms)?.print(options.json, out)
}
