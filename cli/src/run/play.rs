//! The game loop of `greenroom run`.

use super::args::Args;
use super::lines::Lines;
use super::tracks::TrackFile;
use super::watch::Watch;
use super::zone::ZoneRun;
use crate::interrupt;
use crate::messages::note;
use crate::narration::Narrator;
use crate::report::RunStats;
use crate::scene::Scene;
use crate::serving::FramePacer;
use anyhow::{Result, bail};
use greenroom_agents::Stage;
use greenroom_agents::trace::{Filter, Subscription};
use greenroom_scenarios::{DT, Expectations, Scenario};
use greenroom_world::internal::text::printable;
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// Plays the scenario until its frames are done, or until Ctrl-C.
pub fn play(
    args: &Args,
    stage: &mut Stage,
    scene: &mut Scene,
    mut zone: Option<&mut ZoneRun>,
    out: &mut impl Write,
) -> Result<RunStats> {
    let mut pacer = None;
    if args.inspect {
        args.serving.announce(&args.serving.builder().attach(stage)?, &mut io::stderr())?;
        // What has gone into these two files, or to other zones, can't be taken back.
        let can_rewind = args.tracks.is_none() && args.svg.file.is_none() && zone.is_none();
        pacer = Some(FramePacer::new(stage, scene.npcs, can_rewind)?);
    }
    let mut narrator = Narrator::new(stage, scene, &args.options);
    let watch = args.path().filter(|_| args.watch).map(|path| Watch::start(path, stage, scene)).transpose()?;
    let report_reloads = |stage: &Stage| watch.as_ref().map_or(Ok(()), |watch| watch.report_reloads(stage));
    if narrator.is_some() && !scene.description.is_empty() {
        writeln!(out, "{}\n", printable(&scene.description.split_whitespace().collect::<Vec<_>>().join(" ")))?;
    }
    let reactions = stage.reactions();
    let judged_records = (!scene.expectations.is_empty()).then(|| stage.trace().subscribe(Filter::all()));
    scene.expectations.extend_to(args.frames.unwrap_or(0));
    let mut stats = RunStats::default();
    let mut lines = args.svg.file.is_some().then(Lines::default);
    let mut tracks = args.tracks.as_deref().map(TrackFile::create).transpose()?;

    let started = Instant::now();
    let first_frame = stage.snapshot().frame();
    let played = |stage: &Stage| stage.snapshot().frame() - first_frame;
    let frames = frames_to_play(args, scene).saturating_sub(zone.as_ref().map_or(0, |zone| zone.frames_played(stage)));
    let mut pause_at = args.frames;
    let mut game = (scene.script.clone(), scene.expectations.clone());
    while played(stage) < frames {
        if let Some(pacer) = &mut pacer {
            if pause_at.take_if(|frame| *frame == played(stage)).is_some() {
                pacer.pause();
                note(format!("paused after {} frames. The page can play on", played(stage)))?;
            }
            if let Some(time) = pacer.wait(stage, &mut game, |stage, _| report_reloads(stage))? {
                note(format!("rewound to {time:.2}s"))?;
                // The records of the frames that were played again have been told and judged before.
                narrator = Narrator::new(stage, scene, &args.options);
                judged_records.iter().flat_map(Subscription::try_iter).for_each(drop);
            }
        } else if let Some(zone) = &mut zone {
            zone.pace(stage, args.realtime || args.watch);
        } else if args.realtime || args.watch {
            let due = Duration::from_secs_f64(played(stage) as f64 * f64::from(DT));
            std::thread::sleep(due.saturating_sub(started.elapsed()));
        }
        if interrupt::is_interrupted() {
            note(format!("interrupted at frame {}", played(stage)))?;
            break;
        }
        let (script, expectations) = &mut game;
        let aimed = script.before_frame(stage)?;
        // Here a game would start the poses. Receiving a reaction is what ends its measured latency.
        for _reaction in reactions.try_iter() {}
        if let Some(narrator) = &mut narrator {
            if let Some(aimed) = aimed {
                narrator.tell_aim(stage, aimed, out)?;
            }
            narrator.tell_script(stage, script.narration(), out)?;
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
        if let Some(records) = &judged_records {
            judge(expectations, stage, records)?;
        }
        script.after_frame(stage, &frame)?;
        if let Some(narrator) = &mut narrator {
            narrator.tell_script(stage, script.narration(), out)?;
        }
        if let Some(zone) = &mut zone {
            zone.sync(stage, &frame, script)?;
        }
        report_reloads(stage)?;
    }
    (scene.script, scene.expectations) = game;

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

/// A designer who is editing or watching wants the run to go on, unless something is due at its end.
fn frames_to_play(args: &Args, scene: &Scene) -> u64 {
    let files = [&args.save, &args.record, &args.svg.file, &args.tracks, &args.options.trace];
    let is_anything_due = args.options.json || !args.console.is_empty() || files.iter().any(|file| file.is_some());
    if !is_anything_due && (args.inspect || (args.watch && args.frames.is_none())) {
        return u64::MAX;
    }
    args.frames.or(scene.frames).unwrap_or(Scenario::DEFAULT_FRAMES)
}

fn judge(expectations: &mut Expectations, stage: &Stage, records: &Subscription) -> Result<()> {
    if records.lost() > 0 {
        bail!(
            "frame {} has too many records for `must` and `must_not` to be judged. Use fewer NPCs",
            stage.snapshot().frame()
        );
    }
    expectations.after_frame(stage, &records.try_iter().collect::<Vec<_>>());
    Ok(())
}
