//! Tells in plain sentences what happens in a run, from its trace.
//!
//! `story` picks the lines that are worth reading. `crowd_filter` narrows them in a crowd, and `purposes` and
//! `director` sum up what those systems do. `news` tells who learns of a deed.

mod crowd_filter;
mod director;
mod news;
mod purposes;
mod story;
mod wording;

use crate::scene::Scene;
use crate::stage_options::StageOptions;
use greenroom_agents::trace::{Detail, Filter, Record, Subscription};
use greenroom_agents::{Frame, Stage};
use greenroom_mind::ThreatSource;
use greenroom_scenarios::Aimed;
use greenroom_world::Name;
use greenroom_world::internal::text::printable;
use std::io::{self, Write};
use story::Story;

/// Follows a stage's trace, and prints its records as a story.
pub struct Narrator {
    records: Subscription,
    /// Only a scenario that is written as content has a story, because the others aren't about decisions. Without one,
    /// each record is printed as it is.
    story: Option<Story>,
}

impl Narrator {
    /// Subscribes to the stage's trace. Returns `None` when only the summary is wanted.
    pub fn new(stage: &Stage, scene: &Scene, options: &StageOptions) -> Option<Self> {
        let story = scene.sources.is_some().then(|| Story::new(options.scores));
        let kinds = [
            "threat_event",
            "reflex",
            "tactic",
            "spared",
            "bark",
            "message",
            "stuck",
            "blocked",
            "fault",
            "door",
            "link",
            "displaced",
            "hand_over",
            "arrival",
            "border_wait",
        ];
        let filter = Filter::all().kinds(kinds.into_iter().chain(story.iter().flat_map(|_| Story::KINDS)));
        (!options.json).then(|| Self { records: stage.trace().subscribe(filter), story })
    }

    pub fn tell_aim(&self, stage: &Stage, Aimed { target, side }: Aimed, out: &mut impl Write) -> io::Result<()> {
        let world = stage.snapshot();
        writeln!(out, "\n{:7.2}s  The player aims at {} from {side}.", world.time(), world.name_or_id(target))
    }

    /// Tells what the scenario's script has done.
    pub fn tell_script(&mut self, stage: &Stage, lines: &[String], out: &mut impl Write) -> io::Result<()> {
        let time = stage.snapshot().time();
        for line in lines {
            if self.story.as_mut().is_none_or(|story| story.is_fresh(line, time)) {
                writeln!(out, "{time:7.2}s  {}", printable(line))?;
            }
        }
        Ok(())
    }

    /// Tells what the last frame brought.
    pub fn tell_frame(&mut self, stage: &Stage, frame: &Frame, out: &mut impl Write) -> io::Result<()> {
        let mut records: Vec<Record> = self.records.try_iter().collect();
        let mut lines = calls(&records, "warning", "warns");
        lines.extend(calls(&records, "sighting", "calls out a sighting to"));
        records.retain(|record| {
            !matches!(record.detail, Detail::Message { .. } | Detail::ThreatEvent { source: ThreatSource::Raycast, .. })
        });
        match &mut self.story {
            Some(story) => lines = story.tell(stage, frame, &records, lines),
            None => lines.extend(records.iter().map(|record| record.detail.to_string())),
        }
        for line in &lines {
            writeln!(out, "{:7.2}s    {}", frame.time(), printable(line))?;
        }
        Ok(())
    }

    /// Says how many lines were still left out when the run ended.
    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        if let Some(line) = self.story.as_mut().and_then(Story::omission) {
            writeln!(out, "{:12}{line}", "")?;
        }
        Ok(())
    }
}

/// Returns one sentence for each NPC that has sent others a `wanted` kind of message, and not one for each hearer.
fn calls(records: &[Record], wanted: &str, verb: &str) -> Vec<String> {
    let mut calls: Vec<(&Name, Vec<&str>)> = Vec::new();
    for record in records {
        if let Detail::Message { from, to, kind, .. } = &record.detail
            && *kind == wanted
        {
            match calls.iter_mut().find(|(sender, _)| *sender == from) {
                Some((_, hearers)) => hearers.push(to),
                None => calls.push((from, vec![to])),
            }
        }
    }
    let sentence = |(sender, hearers): (&Name, Vec<&str>)| {
        let whom = if hearers.len() > 3 { format!("{} neighbours", hearers.len()) } else { hearers.join(", ") };
        format!("{sender} {verb} {whom}")
    };
    calls.into_iter().map(sentence).collect()
}
