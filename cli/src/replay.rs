//! `greenroom replay`

use crate::setup::{Options, Scene, check_outputs};
use crate::{
    account::Account,
    report::{Report, Tally},
};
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
    let mut replay =
        options.builder(scene.level.clone(), scene.sources.as_ref())?.replay(recording).with_context(in_file)?;
    options.start_trace(replay.stage())?;

    let mut account = Account::follow(replay.stage(), &scene, options);
    let (mut tally, mut before) = (Tally::default(), Instant::now());
    while let Some(frame) = replay.step().with_context(in_file)? {
        tally.add(&frame, before.elapsed());
        account.iter_mut().try_for_each(|account| account.catch_up(replay.stage(), &frame, out))?;
        before = Instant::now();
    }
    account.iter_mut().try_for_each(|account| account.close(out))?;
    Report::close(replay.finish().with_context(in_file)?, &scene, tally)?.print(options.json, out)
}
