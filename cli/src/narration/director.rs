//! Tells of the director's phases, and sums up its fight every few seconds, since a line for each hit would be too
//! many.

use super::wording::words;
use greenroom_agents::trace::{Detail, Record};
use greenroom_agents::{Event, Frame, Stage};
use greenroom_mind::Control;

/// The time between two summaries. Seconds.
const INTERVAL: f64 = 5.0;

#[derive(Default)]
pub struct DirectorSummary {
    /// When the next summary is due. It is `None` until the director first asks for an enemy.
    due_at: Option<f64>,
    spawns: u32,
    hits: u32,
}

impl DirectorSummary {
    /// Returns whether the summary covers this record, which then needs no line of its own.
    pub fn sums_up(&self, record: &Record) -> bool {
        self.due_at.is_some()
            && matches!(record.detail, Detail::Attack { .. } | Detail::ActionStarted { control: Control::Brain, .. })
    }

    pub fn tell(&mut self, stage: &Stage, frame: &Frame) -> Vec<String> {
        let mut lines = Vec::new();
        for event in frame.events() {
            match event {
                Event::DirectorPhase { phase, intensity, .. } => {
                    lines.push(format!(
                        "the director begins {}, at intensity {intensity:.2}",
                        words(&phase.to_string())
                    ));
                }
                Event::SpawnWanted { .. } => {
                    self.spawns += 1;
                    self.due_at.get_or_insert(frame.time() + INTERVAL);
                }
                Event::Attack { hit: true, .. } => self.hits += 1,
                _ => {}
            }
        }
        if let Some(view) = self.due_at.filter(|due_at| frame.time() >= *due_at).and_then(|_| stage.director()) {
            let Self { spawns, hits, .. } = std::mem::take(self);
            let world = stage.snapshot();
            self.due_at = Some(frame.time() + INTERVAL);
            let players = view.players.iter().map(|it| {
                format!("; {} has health {:.2}, stress {:.2}", world.name_or_id(it.player), it.health, it.stress)
            });
            let intensity = view.intensity;
            let enemies = view.enemies;
            let players = players.collect::<String>();
            lines.push(format!(
                "  intensity {intensity:.2}: {spawns:2} sent, {enemies:2} alive, {hits:2} blows{players}"
            ));
        }
        lines
    }
}
