//! The summary at the end of a run or a replay.

use crate::messages::counted;
use crate::scene::Scene;
use anyhow::Result;
use greenroom_agents::trace::{Latency, percentile};
use greenroom_agents::{Event, Frame, Stage};
use greenroom_mind::{Action, Outcome, actions::MoveTo};
use greenroom_world::internal::text::printable;
use serde::Serialize;
use std::{io::Write, time::Duration};

/// The figures that are counted frame by frame during a run.
#[derive(Default)]
pub struct RunStats {
    step_ms: Vec<f64>,
    arrivals: u64,
    failed_moves: u64,
    budget: BudgetTotals,
    spawns: u64,
}

/// The sums of each frame's statistics on the thinking budget.
#[derive(Default, Serialize)]
struct BudgetTotals {
    thought: u64,
    deferred: u64,
    forced: u64,
    /// How many frames forced an NPC to think beyond the budget.
    overruns: u64,
}

impl RunStats {
    pub fn add(&mut self, frame: &Frame, took: Duration) {
        self.step_ms.push(took.as_secs_f64() * 1e3);
        let stats = frame.stats();
        let sum = &mut self.budget;
        sum.thought += u64::from(stats.thought);
        sum.deferred += u64::from(stats.deferred);
        sum.forced += u64::from(stats.forced);
        sum.overruns += u64::from(stats.forced > 0);
        for event in frame.events() {
            self.spawns += u64::from(matches!(event, Event::SpawnWanted { .. }));
            if let Event::ActionEnded { action, outcome, .. } = event
                && *action == MoveTo::NAME
            {
                self.arrivals += u64::from(*outcome == Outcome::Succeeded);
                self.failed_moves += u64::from(*outcome == Outcome::Failed);
            }
        }
    }
}

/// The summary of a run. Its field names are the keys that `--json` prints.
#[derive(Serialize)]
pub struct Report {
    scenario: String,
    level: String,
    seed: u64,
    /// How many frames this run had.
    frames: usize,
    /// The number of the last frame, which counts the frames before a load too.
    last_frame: u64,
    npcs: usize,
    state_hash: String,
    step_ms: StepTimes,
    reflex: Latency,
    messages: u64,
    dead_letters: u64,
    pub barks: Barks,
    arrivals: u64,
    failed_moves: u64,
    budget: BudgetTotals,
    spawns: u64,
    #[serde(flatten)]
    zone: Option<ZoneTotals>,
}

/// What a zone adds to the summary.
#[derive(Serialize)]
pub struct ZoneTotals {
    pub zone: u32,
    pub sent: u64,
    pub received: u64,
    /// How many NPCs it has at the end, which takes the place of the scenario's number.
    #[serde(skip)]
    pub npcs: usize,
}

#[derive(Serialize)]
struct StepTimes {
    p50: f64,
    p99: f64,
    max: f64,
}

#[derive(Default, Serialize)]
pub struct Barks {
    pub canned: u64,
    pub generated: u64,
}

impl Report {
    /// Closes the stage, and sums up its run.
    pub fn close(stage: Stage, scene: &Scene, stats: RunStats) -> Result<Self> {
        let RunStats { mut step_ms, arrivals, failed_moves, budget, spawns } = stats;
        let hash = stage.state_hash()?;
        let last_frame = stage.snapshot().frame();
        let summary = stage.close()?;
        let [p50, p99, max] = [0.5, 0.99, 1.0].map(|share| (percentile(&mut step_ms, share) * 1e4).round() / 1e4);
        Ok(Self {
            scenario: scene.scenario.clone(),
            level: scene.level.name().to_owned(),
            seed: scene.seed,
            frames: step_ms.len(),
            last_frame,
            npcs: scene.npcs,
            state_hash: format!("{hash:016x}"),
            step_ms: StepTimes { p50, p99, max },
            reflex: summary.reflex,
            messages: summary.messages,
            dead_letters: summary.dead_letters,
            barks: Barks { canned: summary.canned_barks, generated: summary.generated_barks },
            arrivals,
            failed_moves,
            budget,
            spawns,
            zone: None,
        })
    }

    pub fn of_zone(self, zone: Option<ZoneTotals>) -> Self {
        Self { npcs: zone.as_ref().map_or(self.npcs, |zone| zone.npcs), zone, ..self }
    }

    pub fn print(&self, json: bool, out: &mut impl Write) -> Result<()> {
        if json {
            return Ok(writeln!(out, "{}", serde_json::to_string(self)?)?);
        }
        let Self { scenario, level, seed, frames, npcs, step_ms: StepTimes { p50, p99, max }, .. } = self;
        let npcs = counted(*npcs, "NPC", "NPCs");
        writeln!(out, "\n{}: {frames} frames, {npcs}, seed {seed}", printable(&format!("{scenario} on {level}")))?;
        write_totals(out, self.reflex, self.messages, self.dead_letters, &self.barks)?;
        if self.arrivals + self.failed_moves > 0 {
            writeln!(out, "  arrivals    {}, and {} moves failed", self.arrivals, self.failed_moves)?;
        }
        if let Some(ZoneTotals { zone, sent, received, .. }) = &self.zone {
            writeln!(out, "  zone {zone:<6} sent {sent} NPCs, and received {received}")?;
        }
        if self.spawns > 0 {
            writeln!(out, "  director    asked for {} enemies", self.spawns)?;
        }
        if let BudgetTotals { thought, deferred: deferred @ 1.., forced, overruns } = self.budget {
            writeln!(
                out,
                "  budget      {thought} thoughts, {deferred} put off, {forced} forced in {overruns} overrun frames"
            )?;
        }
        writeln!(out, "  step time   p50 {p50:.3} ms, p99 {p99:.3} ms, max {max:.3} ms")?;
        Ok(writeln!(out, "  state hash  {}", self.state_hash)?)
    }
}

/// Prints the lines that a run's summary shares with a trace's.
pub fn write_totals(
    out: &mut impl Write,
    reflex: Latency,
    messages: u64,
    dead_letters: u64,
    barks: &Barks,
) -> Result<()> {
    let Latency { count, p50_ms, p95_ms, .. } = reflex;
    writeln!(out, "  reflexes    {count}, from threat to reaction p50 {p50_ms:.3} ms, p95 {p95_ms:.3} ms")?;
    writeln!(out, "  messages    {messages} delivered, {dead_letters} dead letters")?;
    Ok(writeln!(out, "  barks       {} canned, {} generated", barks.canned, barks.generated)?)
}
