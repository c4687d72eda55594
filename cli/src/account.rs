//! The story of a run, told from its trace.

use greenroom_agents::Stage;
use greenroom_agents::trace::{Detail, Filter, Record, Subscription};
use greenroom_mind::ThreatSource;
use greenroom_scenarios::Aimed;
use greenroom_world::Name;
use std::io::{self, Write};

pub struct Account(Subscription);

impl Account {
    pub fn follow(stage: &Stage) -> Self {
        let kinds = ["threat_event", "reflex", "tactic", "spared", "bark", "message", "stuck", "fault"];
        Self(stage.trace().subscribe(Filter::all().kinds(kinds)))
    }

    pub fn tell_of_aim(&self, stage: &Stage, Aimed { target, side }: Aimed, out: &mut impl Write) -> io::Result<()> {
        let world = stage.snapshot();
        writeln!(out, "\n{:7.2}s  The player aims at {} from {side}.", world.time(), world.name_or_id(target))
    }

    /// Tells what the last frame brought, with each warning once and not once for each hearer.
    pub fn catch_up(&self, out: &mut impl Write) -> io::Result<()> {
        let records: Vec<Record> = self.0.try_iter().collect();
        let mut warnings: Vec<(&Name, Vec<&str>)> = Vec::new();
        for record in &records {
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
        for (sender, hearers) in warnings {
            let whom = if hearers.len() > 3 { format!("{} neighbours", hearers.len()) } else { hearers.join(", ") };
            writeln!(out, "{:7.2}s    {sender} warns {whom}", records[0].time)?;
        }
        for record in &records {
            if !matches!(
                record.detail,
                Detail::Message { .. } | Detail::ThreatEvent { source: ThreatSource::Raycast, .. }
            ) {
                writeln!(out, "{:7.2}s    {}", record.time, record.detail)?;
            }
        }
        Ok(())
    }
}
