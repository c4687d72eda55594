//! The story of a run, told from its trace.

use crate::setup::{Options, Scene};
use crate::story::Story;
use greenroom_agents::trace::{Detail, Filter, Record, Subscription};
use greenroom_agents::{Frame, Stage};
use greenroom_mind::ThreatSource;
use greenroom_scenarios::Aimed;
use greenroom_world::{Name, text::printable};
use std::io::{self, Write};

pub struct Account {
    records: Subscription,
    /// Only scenarios that are written as content are about decisions.
    story: Option<Story>,
}

impl Account {
    /// `None` when only the summary is wanted.
    pub fn follow(stage: &Stage, scene: &Scene, options: &Options) -> Option<Self> {
        let story = scene.sources.is_some().then(|| Story::new(options.scores));
        let kinds = ["threat_event", "reflex", "tactic", "spared", "bark", "message", "stuck", "fault"];
        let filter = Filter::all().kinds(kinds.into_iter().chain(story.iter().flat_map(|_| Story::KINDS)));
        (!options.json).then(|| Self { records: stage.trace().subscribe(filter), story })
    }

    pub fn tell_of_aim(&self, stage: &Stage, Aimed { target, side }: Aimed, out: &mut impl Write) -> io::Result<()> {
        let world = stage.snapshot();
        writeln!(out, "\n{:7.2}s  The player aims at {} from {side}.", world.time(), world.name_or_id(target))
    }

    /// Tells what the game's side has done.
    pub fn tell_news(&mut self, stage: &Stage, news: &[String], out: &mut impl Write) -> io::Result<()> {
        let time = stage.snapshot().time();
        let fresh = news.iter().filter(|line| self.story.as_mut().is_none_or(|story| story.is_fresh(line, time)));
        fresh.into_iter().try_for_each(|line| writeln!(out, "{time:7.2}s  {}", printable(line)))
    }

    /// Tells what the last frame brought.
    pub fn catch_up(&mut self, stage: &Stage, frame: &Frame, out: &mut impl Write) -> io::Result<()> {
        let mut records: Vec<Record> = self.records.try_iter().collect();
        let mut lines = warnings(&records);
        records.retain(|record| {
            !matches!(record.detail, Detail::Message { .. } | Detail::ThreatEvent { source: ThreatSource::Raycast, .. })
        });
        match &mut self.story {
            Some(story) => lines = story.tell(stage, frame, &records, lines),
            None => lines.extend(records.iter().map(|record| record.detail.to_string())),
        }
        lines.iter().try_for_each(|line| writeln!(out, "{:7.2}s    {}", frame.time(), printable(line)))
    }

    /// Owns up to what was still left out when the run ended.
    pub fn close(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.story.iter_mut().filter_map(Story::omission).try_for_each(|line| writeln!(out, "{:12}{line}", ""))
    }
}

/// Each warning once, and not once for each hearer.
fn warnings(records: &[Record]) -> Vec<String> {
    let mut warnings: Vec<(&Name, Vec<&str>)> = Vec::new();
    for record in records {
        match &record.detail {
            Detail::Message { from, to, kind, .. } if *kind == "warning" => {
                match warnings.iter_mut().find(|(sender, _)| *sender == from) {
                    Some((_, hearers)) => hearers.push(to),
                    None => warnings.push((from, vec![to])),
                }
            }
            _ => {}
        }
    }
    let sentence = |(sender, hearers): (&Name, Vec<&str>)| {
        let whom = if hearers.len() > 3 { format!("{} neighbours", hearers.len()) } else { hearers.join(", ") };
        format!("{sender} warns {whom}")
    };
    warnings.into_iter().map(sentence).collect()
}
