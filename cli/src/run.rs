//! `greenroom run`

use crate::interrupt;
use crate::llm::Model;
use crate::outputs::{Kind, Outputs};
use crate::serving::{Metronome, Serving};
use crate::setup::{Options, Scene, note, note_misfits};
use crate::{
    account::Account,
    opening::{open, resume},
    report::{Report, Tally},
    svg,
    tracks::Tracks,
    watch::Watch,
};
use anyhow::{Result, bail};
use greenroom_agents::{Budget, Stage};
use greenroom_llm::LlmWorker;
use greenroom_mind::Sources;
use greenroom_scenarios::DT;
use greenroom_world::envelope::{RECORDING, SAVE};
use greenroom_world::text::printable;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("of_a_model").args(Model::DETAILS).args(["nudges", "llm_cache"]).multiple(true).requires("address"))]
#[command(group = clap::ArgGroup::new("of_the_page").args(Serving::ARGS).multiple(true).requires("inspect"))]
pub struct Args {
    /// A built-in scenario: standoff, crowd, doorway, guard, village, ambush, town or horde. Or a scenario file or folder
    pub scenario: PathBuf,
    /// How many frames to run, at 60 for each simulated second. After --load, how many more [default: the scenario's own, or 900]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Keep to the wall clock, instead of running as fast as possible
    #[arg(long)]
    realtime: bool,
    /// Reload the content whenever its files change. Implies --realtime
    #[arg(long)]
    pub watch: bool,
    /// Show the run in the inspector, and keep to its clock
    #[arg(long)]
    inspect: bool,
    #[command(flatten)]
    serving: Serving,
    /// Where all chance comes from [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many NPCs [default: the scenario's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub npcs: Option<u32>,
    /// A level file to play on, instead of the scenario's or the save's own level
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Run every NPC at full detail, with no budget
    #[arg(long)]
    full_detail: bool,
    /// How many NPCs may think in a frame, such as 500. Or a time for the frame, such as 4ms, with which the result
    /// depends on the machine [default: 2000]
    #[arg(long, value_name = "UNITS|MS", value_parser = parse_budget, conflicts_with = "full_detail")]
    budget: Option<Budget>,
    /// In `horde`, the share of its shots that the player hits with, from 0 to 1 [default: 0.6]
    #[arg(long, value_name = "SHARE")]
    pub skill: Option<f32>,
    /// At the end, run this console command and print its answer, such as "why guard-1". It can be repeated
    #[arg(long, value_name = "LINE", conflicts_with = "json")]
    console: Vec<String>,
    /// The language of conversations and barks [default: the dialogue's primary one]
    #[arg(long, value_name = "NAME")]
    locale: Option<String>,
    #[command(flatten)]
    model: Model,
    /// Let the model nudge NPCs' tactics, with which the result depends on the model
    #[arg(long)]
    nudges: bool,
    /// Keep the model's good lines in this folder, and use those first
    #[arg(long, value_name = "DIR")]
    llm_cache: Option<PathBuf>,
    /// Save the stage at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save, with its level, seed and NPCs
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Record the run, for `greenroom replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw the navmesh and every NPC's and player's track from above
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

/// How many records `why` can look back over.
const KEPT_FOR_CONSOLE: usize = 200_000;

fn parse_budget(text: &str) -> Result<Budget, &'static str> {
    let budget = match text.strip_suffix("ms") {
        Some(millis) => millis.trim().parse().ok().filter(|it| (1e-3..=1e6).contains(it)).map(Budget::millis),
        None => text.parse().ok().map(Budget::units),
    };
    budget.ok_or("it must be a whole number of units, such as 500, or a time, such as 4ms")
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    if args.watch && args.path().is_none() {
        bail!("--watch needs a scenario file or folder, and `{}` is built in", args.scenario.display());
    }
    check_outputs(args)?;
    let worker = args.model.address.as_ref().map(|_| worker(args)).transpose()?;
    let (mut stage, mut scene) = match &args.load {
        Some(file) => resume(args, file)?,
        None => open(args)?,
    };
    note_misfits(stage.misfits())?;
    let budget = if args.full_detail { Some(Budget::off()) } else { args.budget };
    budget.into_iter().try_for_each(|budget| stage.set_budget(budget))?;
    args.locale.iter().try_for_each(|locale| stage.set_locale(locale.as_str()))?;
    stage.trace().keep(if args.console.is_empty() { 0 } else { KEPT_FOR_CONSOLE });
    interrupt::catch()?;
    args.options.start_trace(&stage)?;
    worker.into_iter().try_for_each(|worker| stage.plug_in(worker))?;
    let opening =
        args.record.as_ref().map(|file| stage.start_recording().map(|()| (file, scene.clone()))).transpose()?;

    let tally = play(args, &mut stage, &mut scene, out)?;

    if let Some((file, opening)) = opening {
        let mut recording = stage.finish_recording()?;
        recording.start_mut().attach(&opening)?;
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
    let report = Report::close(stage, &scene, tally)?;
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
    // A save may replace the one that was loaded. That one, and a scenario's level, are of no other output's kind.
    let outputs = Outputs::default().reading(content.files().map(|(name, _)| name)).reading(&args.level);
    let outputs = outputs.writing(Kind::Trace, &args.options.trace)?.writing(Kind::Svg, &args.svg)?;
    outputs.writing(Kind::Stored(RECORDING), &args.record)?.writing(Kind::Stored(SAVE), &args.save).map(drop)
}

fn worker(args: &Args) -> Result<LlmWorker> {
    let worker = args.llm_cache.iter().fold(args.model.worker()?, LlmWorker::cache);
    Ok(if args.nudges { worker.nudges() } else { worker })
}

/// A designer who is editing or watching wants the run to go on, unless something is due at its end.
fn default_frames(args: &Args, scene: &Scene) -> u64 {
    let files = [&args.save, &args.record, &args.svg, &args.options.trace];
    let is_endless = (args.watch || args.inspect) && !args.options.json && files.iter().all(|file| file.is_none());
    if is_endless { u64::MAX } else { scene.frames.unwrap_or(900) }
}

/// The game loop.
fn play(args: &Args, stage: &mut Stage, scene: &mut Scene, out: &mut impl Write) -> Result<Tally> {
    if args.inspect {
        args.serving.announce(&args.serving.builder().attach(stage)?, &mut io::stderr())?;
    }
    let mut metronome = args.inspect.then(|| Metronome::new(stage));
    let mut account = Account::follow(stage, scene, &args.options);
    let watch = args.path().filter(|_| args.watch).map(|path| Watch::start(path, stage, scene)).transpose()?;
    if account.is_some() && !scene.description.is_empty() {
        writeln!(out, "{}\n", printable(&scene.description.split_whitespace().collect::<Vec<_>>().join(" ")))?;
    }
    let (reactions, started, mut tally) = (stage.reactions(), Instant::now(), Tally::default());
    let mut tracks = args.svg.as_ref().map(|file| (file, Tracks::default()));
    for frame in 0..args.frames.unwrap_or_else(|| default_frames(args, scene)) {
        if let Some(metronome) = &mut metronome {
            metronome.wait(stage)?;
        } else if args.realtime || args.watch {
            std::thread::sleep(Duration::from_secs_f64(frame as f64 * f64::from(DT)).saturating_sub(started.elapsed()));
        }
        if interrupt::is_interrupted() {
            note(format!("interrupted at frame {frame}"))?;
            break;
        }
        let aimed = scene.script.before_frame(stage)?;
        // Here a game would start the poses. Receiving a reaction is what ends its measured latency.
        reactions.try_iter().for_each(drop);
        if let Some((account, aimed)) = account.as_ref().zip(aimed) {
            account.tell_of_aim(stage, aimed, out)?;
        }
        account.iter_mut().try_for_each(|account| account.tell_news(stage, scene.script.news(), out))?;
        let before = Instant::now();
        let frame = stage.step(DT)?;
        tally.add(&frame, before.elapsed());
        tracks.iter_mut().for_each(|(_, tracks)| tracks.add(&frame, &stage.snapshot()));
        account.iter_mut().try_for_each(|account| account.catch_up(stage, &frame, out))?;
        scene.script.after_frame(stage, &frame)?;
        account.iter_mut().try_for_each(|account| account.tell_news(stage, scene.script.news(), out))?;
        watch.iter().try_for_each(|watch| watch.catch_up(stage))?;
    }
    watch.into_iter().for_each(|watch| watch.finish(stage, scene));
    account.iter_mut().try_for_each(|account| account.close(out))?;
    tracks.iter().try_for_each(|(file, tracks)| svg::write(file, stage.level().navmesh(), tracks.lines()))?;
    Ok(tally)
}
