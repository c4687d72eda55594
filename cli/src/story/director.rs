//! Tells of the director's phases, and sums up its fight every few seconds, since each blow would be too many lines.

use super::words;
use greenroom_agents::trace::{Detail, Record};
use greenroom_agents::{Event, Frame, Stage};
use greenroom_mind::Control;

/// Seconds.
const EVERY: f64 = 5.0;

#[derive(Default)]
pub struct Bulletin {
    /// When the next is due, once a director has shown itself.
    due_at: Option<f64>,
    sent: u32,
    blows: u32,
}

impl Bulletin {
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
                    self.sent += 1;
                    self.due_at.get_or_insert(frame.time() + EVERY);
                }
                Event::Attack { hit: true, .. } => self.blows += 1,
                _ => {}
            }
        }
        if let Some(view) = self.due_at.filter(|due_at| frame.time() >= *due_at).and_then(|_| stage.director()) {
            let (Self { sent, blows, .. }, world) = (std::mem::take(self), stage.snapshot());
            self.due_at = Some(frame.time() + EVERY);
            let players = view.players.iter().map(|it| {
                format!("; {} has health {:.2}, stress {:.2}", world.name_or_id(it.player), it.health, it.stress)
            });
            let (intensity, enemies, players) = (view.intensity, view.enemies, players.collect::<String>());
            lines.push(format!(
                "  intensity {intensity:.2}: {sent:2} sent, {enemies:2} alive, {blows:2} blows{players}"
            ));
        }
        lines
    }
}
