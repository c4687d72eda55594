//! `greenroom run`, which plays a scenario without graphics and tells what happened.

mod args;
mod lines;
mod start;
mod tracks;
mod watch;

pub use args::Args;

use crate::interrupt;
use crate::messages::{note, note_misfits};
use crate::narration::Narrator;
use crate::outputs::{Kind, Outputs};
use crate::report::{Report, RunStats};
use crate::scene::Scene;
use crate::serving::FramePacer;
use anyhow::{Context, Result, bail};
use greenroom_agents::{Budget, Stage};
use greenroom_llm::LlmWorker;
use greenroom_mind::Sources;
use greenroom_scenarios::DT;
use greenroom_world::internal::envelope::{RECORDING, SAVE};
use greenroom_world::internal::text::printable;
use lines::Lines;
use std::io::{self, Write};
use std::time::{Duration, Instant};
use tracks::TrackFile;
use watch::Watch;

/// How many records `why` can look back over.
const KEPT_FOR_CONSOLE: usize = 200_000;

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    if args.watch && args.path().is_none() {
        bail!("--watch needs a scenario file or folder, and `{}` is built in", args.scenario.display());
    }
    check_outputs(args)?;
    let worker = args.model.address.as_ref().map(|_| worker(args)).transpose()?;
    let (mut stage, mut scene) = match &args.load {
        Some(file) => start::resume(args, file)?,
        None => start::open(args)?,
    };
    note_misfits(stage.misfits())?;
    let budget = if args.full_detail { Some(Budget::off()) } else { args.budget };
    if let Some(budget) = budget {
        stage.set_budget(budget)?;
    }
    if let Some(locale) = &args.locale {
        stage.set_locale(locale.as_str())?;
    }
    stage.trace().keep(if args.console.is_empty() { 0 } else { KEPT_FOR_CONSOLE });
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

    if let Some(hours) = args.skip {
        skip(hours, &mut stage, &mut scene).context("--skip")?;
    }
    let stats = play(args, &mut stage, &mut scene, out)?;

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
    let report = Report::close(stage, &scene, stats)?;
    if args.model.address.is_some() && !args.realtime && !args.watch && !args.inspect && report.barks.generated == 0 {
        writeln!(
            io::stderr(),
            "note: no generated line was spoken. Frames never wait for the model, so try --realtime"
        )?;
    }
    report.print(args.options.json, out)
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

/// Returns how many frames to run without `--frames`. A designer who is editing or watching wants the run to go on,
/// unless something is due at its end.
fn default_frames(args: &Args, scene: &Scene) -> u64 {
    let files = [&args.save, &args.record, &args.svg.file, &args.tracks, &args.options.trace];
    let is_endless = (args.watch || args.inspect) && !args.options.json && files.iter().all(|file| file.is_none());
    if is_endless { u64::MAX } else { scene.frames.unwrap_or(900) }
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

/// Runs the game loop.
fn play(args: &Args, stage: &mut Stage, scene: &mut Scene, out: &mut impl Write) -> Result<RunStats> {
    if args.inspect {
        args.serving.announce(&args.serving.builder().attach(stage)?, &mut io::stderr())?;
    }
    let mut pacer = args.inspect.then(|| FramePacer::new(stage));
    let mut narrator = Narrator::new(stage, scene, &args.options);
    let watch = args.path().filter(|_| args.watch).map(|path| Watch::start(path, stage, scene)).transpose()?;
    if narrator.is_some() && !scene.description.is_empty() {
        writeln!(out, "{}\n", printable(&scene.description.split_whitespace().collect::<Vec<_>>().join(" ")))?;
    }
    let reactions = stage.reactions();
    let started = Instant::now();
    let mut stats = RunStats::default();
    let mut lines = args.svg.file.is_some().then(Lines::default);
    let mut tracks = args.tracks.as_deref().map(TrackFile::create).transpose()?;
    for frame in 0..args.frames.unwrap_or_else(|| default_frames(args, scene)) {
        if let Some(pacer) = &mut pacer {
            pacer.wait(stage)?;
        } else if args.realtime || args.watch {
            std::thread::sleep(Duration::from_secs_f64(frame as f64 * f64::from(DT)).saturating_sub(started.elapsed()));
        }
        if interrupt::is_interrupted() {
            note(format!("interrupted at frame {frame}"))?;
            break;
        }
        let aimed = scene.script.before_frame(stage)?;
        // Here a game would start the poses. Receiving a reaction is what ends its measured latency.
        for _reaction in reactions.try_iter() {}
        if let Some(narrator) = &mut narrator {
            if let Some(aimed) = aimed {
                narrator.tell_aim(stage, aimed, out)?;
            }
            narrator.tell_script(stage, scene.script.narration(), out)?;
        }
        let before = Instant::now();
        let frame = stage.step(DT)?;
        stats.add(&frame, before.elapsed());
        if let Some(tracks) = &mut tracks {
            tracks.add(&frame, &stage.snapshot())?;
        }
        if let Some(lines) = &mut lines {
            lines.add(&frame, &stage.snapshot());
        }
        if let Some(narrator) = &mut narrator {
            narrator.tell_frame(stage, &frame, out)?;
        }
        scene.script.after_frame(stage, &frame)?;
        if let Some(narrator) = &mut narrator {
            narrator.tell_script(stage, scene.script.narration(), out)?;
        }
        if let Some(watch) = &watch {
            watch.report_reloads(stage)?;
        }
    }
    if let Some(watch) = watch {
        watch.finish(stage, scene);
    }
    if let Some(narrator) = &mut narrator {
        narrator.finish(out)?;
    }
    if let Some(tracks) = tracks {
        tracks.finish()?;
    }
    if let Some(lines) = &lines {
        args.svg.write(stage.snapshot().terrain(), lines.lines())?;
    }
    Ok(stats)
}
