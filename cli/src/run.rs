//! `greenroom run`

use crate::setup::{Options, Scene, check_outputs, load_level};
use crate::{
    account::Account,
    report::{Report, Tally},
    svg,
    tracks::Tracks,
};
use anyhow::{Context, Result, bail};
use greenroom_agents::{Save, Stage};
use greenroom_llm::LlmWorker;
use greenroom_scenarios::{DT, Script};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in scenario: standoff, crowd or doorway
    scenario: String,
    /// How many frames to run, at 60 for each simulated second. After --load, how many more
    #[arg(long, value_name = "N", default_value_t = 900)]
    frames: u64,
    /// Keep to the wall clock, instead of running as fast as possible
    #[arg(long)]
    realtime: bool,
    /// Where all chance comes from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many NPCs [default: 8 for standoff, 200 for the others]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    npcs: Option<u32>,
    /// A level file to play on, instead of the scenario's own level
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Run every NPC at full detail, with no budget. The built-in scenarios always do
    #[arg(long)]
    full_detail: bool,
    /// Let the Ollama server at this address write NPCs' lines
    #[arg(long, value_name = "URL")]
    llm: Option<String>,
    /// The model to ask
    #[arg(long, value_name = "NAME", default_value = "llama3.2", requires = "llm")]
    model: String,
    /// Save the stage at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save, with its level, seed and NPCs
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Record the run, for `greenroom replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw the navmesh and every NPC's track from above
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let npcs = args.npcs.map_or(Script::default_npcs(&args.scenario)?, |npcs| npcs as usize);
    // Saving over the save that was loaded is usual, and safe.
    check_outputs(&[&args.level, &args.load], &[&args.options.trace, &args.record, &args.svg])?;
    check_outputs(&[&args.level, &args.options.trace, &args.record, &args.svg], &[&args.save])?;
    let worker = args.llm.as_ref().map(|address| LlmWorker::ollama(&args.model).at(address)).transpose()?;
    let (mut stage, mut scene) = match &args.load {
        Some(file) => resume(args, file)?,
        None => open(args, npcs)?,
    };
    args.options.start_trace(&stage)?;
    worker.into_iter().try_for_each(|worker| stage.plug_in(worker))?;
    let opening =
        args.record.as_ref().map(|file| stage.start_recording().map(|()| (file, scene.clone()))).transpose()?;

    let tally = play(args, &mut stage, &mut scene.script, out)?;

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
    let report = Report::close(stage, &scene, tally)?;
    if args.llm.is_some() && !args.realtime && report.barks.generated == 0 {
        writeln!(
            io::stderr(),
            "note: no generated line was spoken. Frames never wait for the model, so try --realtime"
        )?;
    }
    report.print(args.options.json, out)
}

fn open(args: &Args, npcs: usize) -> Result<(Stage, Scene)> {
    let seed = args.seed.unwrap_or(0);
    let level = match &args.level {
        Some(file) => load_level(file)?,
        None => Script::level(&args.scenario, npcs)?,
    };
    let stage = args.options.builder(level.clone())?.seed(seed).build()?;
    let script = Script::cast(&args.scenario, &stage, npcs, seed)?;
    Ok((stage, Scene { scenario: args.scenario.clone(), npcs, seed, level, script }))
}

fn resume(args: &Args, file: &Path) -> Result<(Stage, Scene)> {
    let save = Save::read(file)?;
    let scene = Scene::attached_to(&save, file)?;
    if scene.scenario != args.scenario {
        bail!("{}: it is a save of `{}`, not of `{}`", file.display(), scene.scenario.escape_debug(), args.scenario);
    }
    for (flag, given, saved) in
        [("--seed", args.seed, scene.seed), ("--npcs", args.npcs.map(u64::from), scene.npcs as u64)]
    {
        if let Some(given) = given.filter(|given| *given != saved) {
            writeln!(io::stderr(), "note: {flag} {given} is ignored, because the save has {saved}")?;
        }
    }
    let level = match &args.level {
        Some(level) => load_level(level)?,
        None => scene.level.clone(),
    };
    Ok((args.options.builder(level)?.load(&save).with_context(|| file.display().to_string())?, scene))
}

/// The game loop.
fn play(args: &Args, stage: &mut Stage, script: &mut Script, out: &mut impl Write) -> Result<Tally> {
    let account = (!args.options.json).then(|| Account::follow(stage));
    let (reactions, started, mut tally) = (stage.reactions(), Instant::now(), Tally::default());
    let mut tracks = args.svg.as_ref().map(|file| (file, Tracks::default()));
    for frame in 0..args.frames {
        if args.realtime {
            std::thread::sleep(Duration::from_secs_f64(frame as f64 * f64::from(DT)).saturating_sub(started.elapsed()));
        }
        let aimed = script.before_frame(stage)?;
        // Here a game would start the poses. Receiving a reaction is what ends its measured latency.
        reactions.try_iter().for_each(drop);
        if let Some((account, aimed)) = account.as_ref().zip(aimed) {
            account.tell_of_aim(stage, aimed, out)?;
        }
        let before = Instant::now();
        let frame = stage.step(DT)?;
        tally.add(&frame, before.elapsed());
        tracks.iter_mut().for_each(|(_, tracks)| tracks.add(&frame));
        script.after_frame(stage, &frame)?;
        account.iter().try_for_each(|account| account.catch_up(out))?;
    }
    tracks.iter().try_for_each(|(file, tracks)| svg::write(file, stage.level().navmesh(), tracks.lines()))?;
    Ok(tally)
}
