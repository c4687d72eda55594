//! `greenroom run`, which plays a scenario without graphics and tells what happened.

mod args;
mod lines;
mod play;
mod start;
mod tracks;
mod watch;
mod zone;
mod zone_map;

pub use args::{Args, ZoneArgs};

use crate::interrupt;
use crate::messages::note_misfits;
use crate::outputs::{Kind, Outputs};
use crate::report::Report;
use crate::scene::Scene;
use anyhow::{Context, Result, bail};
use args::ZoneOptions;
use greenroom_agents::{Budget, Stage};
use greenroom_llm::LlmWorker;
use greenroom_mind::Sources;
use greenroom_scenarios::{DT, Expectations};
use greenroom_world::internal::envelope::{RECORDING, SAVE};
use greenroom_world::internal::text::printable;
use play::play;
use std::io::{self, Write};
use zone::ZoneRun;

/// How many records a chain of causes can look back over, for `--console` and for a broken expectation.
const KEPT_RECORDS: usize = 200_000;

pub fn run(args: &Args, zone_options: Option<&ZoneOptions>, out: &mut impl Write) -> Result<()> {
    if args.watch && args.path().is_none() {
        bail!("--watch needs a scenario file or folder, and `{}` is built in", args.scenario.display());
    }
    check_outputs(args)?;
    let worker = args.model.address.as_ref().map(|_| worker(args)).transpose()?;
    let (mut stage, mut scene) = match &args.load {
        Some(file) => start::resume(args, file)?,
        None => start::open(args, zone_options.map(|options| options.of))?,
    };
    let mut zone = zone_options.map(|options| ZoneRun::join(options, args, &mut stage, &mut scene)).transpose()?;
    note_misfits(stage.misfits())?;
    let budget = if args.full_detail { Some(Budget::off()) } else { args.budget };
    if let Some(budget) = budget {
        stage.set_budget(budget)?;
    }
    if let Some(locale) = &args.locale {
        stage.set_locale(locale.as_str())?;
    }
    stage.trace().keep(if args.console.is_empty() && scene.expectations.is_empty() { 0 } else { KEPT_RECORDS });
    interrupt::catch()?;
    args.options.start_trace(&stage)?;
    if let Some(worker) = worker {
        stage.plug_in(worker)?;
    }
    // A recording begins with the scene as it is now, before the script has moved on.
    let mut first_scene = None;
    if args.record.is_some() {
        stage.start_recording()?;
        first_scene = Some(scene.clone());
    }

    if let Some(hours) = args.skip.filter(|_| zone.as_ref().is_none_or(|zone| !zone.is_resumed())) {
        skip(hours, &mut stage, &mut scene).context("--skip")?;
    }
    let stats = play(args, &mut stage, &mut scene, zone.as_mut(), out)?;
    // If the zones can't end together, this one's files are still written.
    let zone_totals = zone.map(|zone| zone.finish(&stage, &scene.script)).transpose();

    if let (Some(file), Some(first_scene)) = (&args.record, first_scene) {
        let mut recording = stage.finish_recording()?;
        recording.start_mut().attach(&first_scene)?;
        recording.write(file)?;
    }
    if let Some(file) = &args.save {
        let mut save = stage.save()?;
        save.attach(&scene)?;
        save.write(file)?;
    }
    for line in &args.console {
        writeln!(out, "\n> {}\n{}", printable(line), stage.console(line)?)?;
    }
    let report = Report::close(stage, &scene, stats)?.of_zone(zone_totals?);
    if args.model.address.is_some() && !args.realtime && !args.watch && !args.inspect && report.barks.generated == 0 {
        writeln!(
            io::stderr(),
            "note: no generated line was spoken. Frames never wait for the model, so try --realtime"
        )?;
    }
    report.print(args.options.json, out)?;
    report_expectations(args, &scene.expectations, out)
}

fn check_outputs(args: &Args) -> Result<()> {
    let content = args.path().and_then(|path| Sources::read(path).ok()).unwrap_or_default();
    // A save may replace the one that was loaded, so that isn't listed as read. No other output could replace it, or a
    // scenario's level, because they are of other kinds.
    let outputs = Outputs::default().reading(content.files().map(|(name, _)| name)).reading(&args.level);
    let outputs = outputs.loading(args.path()).caching_in(args.llm_cache.as_deref())?;
    let outputs = outputs.writing(Kind::Trace, &args.options.trace)?.writing(Kind::Svg, &args.svg.file)?;
    let outputs = outputs.writing(Kind::Tracks, &args.tracks)?;
    outputs.writing(Kind::Stored(RECORDING), &args.record)?.writing(Kind::Stored(SAVE), &args.save).map(drop)
}

fn worker(args: &Args) -> Result<LlmWorker> {
    let mut worker = args.model.worker()?;
    if let Some(folder) = &args.llm_cache {
        worker = worker.cache(folder);
    }
    Ok(if args.nudges { worker.nudges() } else { worker })
}

/// Skips time, a second to each frame, so that the script can do what NPCs ask of it meanwhile. Its players stand still.
fn skip(hours: f64, stage: &mut Stage, scene: &mut Scene) -> Result<()> {
    let first_frame = stage.snapshot().frame();
    let frames = (hours / stage.content().behaviour().hours_in(1.0)).ceil().max(1.0) as u32;
    stage.skip_time(hours, frames)?;
    for _ in (0..frames).take_while(|_| !interrupt::is_interrupted()) {
        let frame = stage.step(DT)?;
        scene.script.after_frame(stage, &frame)?;
    }
    scene.script.postpone(stage.snapshot().frame() - first_frame);
    Ok(())
}

/// Prints how the scenario's expectations have fared, and fails if any is broken. Under `--json` they go to standard error.
fn report_expectations(args: &Args, expectations: &Expectations, out: &mut impl Write) -> Result<()> {
    if args.options.json {
        write!(io::stderr(), "{expectations}")?;
    } else if !expectations.is_empty() {
        write!(out, "\n{expectations}")?;
    }
    match expectations.broken() {
        0 => Ok(()),
        broken => {
            bail!("{}: the run has broken {broken} of its {} expectations", printable(&args.name()), expectations.len())
        }
    }
}
