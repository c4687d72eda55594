//! What is known of the whole past without a search: the timeline's marks, and the director's curve.

use greenroom_agents::trace::{Detail, Record};
use greenroom_mind::Phase;
use std::collections::VecDeque;

/// Marks of one kind are at least this far apart. Seconds.
const MARK_GAP: f64 = 0.25;
const MAX_LATENCIES: usize = 4096;

/// A notable record, which the timeline shows as a mark.
pub(crate) struct Mark {
    pub time: f64,
    /// The record's kind.
    pub kind: &'static str,
    /// The record's time on the wall clock.
    ts: f64,
}

#[derive(Default)]
pub(crate) struct Overview {
    pub marks: VecDeque<Mark>,
    /// The director's samples as the page takes them: the time, the intensity, its target and the number of enemies.
    pub intensity: VecDeque<(f64, f32, f32, u32)>,
    /// The director's phases, each with the time at which it began.
    pub phases: VecDeque<(f64, Phase)>,
    /// The latencies of the latest reflexes. Microseconds.
    pub micros: VecDeque<f64>,
    /// How many records the trace has dropped.
    pub lost: u64,
    pub has_summary: bool,
    /// Why the latest edit of the content was refused.
    pub reload_error: Option<String>,
}

impl Overview {
    /// The kinds of record that [`add`](Self::add) looks at.
    pub const KINDS: [&str; 12] = [
        "hang",
        "reflex",
        "reflex_latency",
        "talk_started",
        "stuck",
        "fault",
        "dead_letter",
        "reload",
        "director_phase",
        "intensity",
        "lost",
        "summary",
    ];

    pub fn add(&mut self, &Record { ref detail, time, ts, .. }: &Record) {
        match *detail {
            Detail::Intensity { intensity, target, enemies, .. } => {
                self.intensity.push_back((time, intensity, target, enemies));
                return;
            }
            Detail::ReflexLatency { lat_us, .. } => {
                self.micros.drain(..self.micros.len().saturating_sub(MAX_LATENCIES - 1));
                self.micros.push_back(lat_us as f64);
                return;
            }
            Detail::Summary(_) => {
                self.has_summary = true;
                return;
            }
            Detail::Reload { ref error, .. } => self.reload_error.clone_from(error),
            Detail::DirectorPhase { phase, .. } => self.phases.push_back((time, phase)),
            Detail::Lost { records } => self.lost = self.lost.saturating_add(records),
            _ => {}
        }
        let mut recent = self.marks.iter().rev().take_while(|mark| time - mark.time < MARK_GAP).take(Self::KINDS.len());
        if Self::KINDS.contains(&detail.kind()) && !recent.any(|mark| mark.kind == detail.kind()) {
            self.marks.push_back(Mark { time, kind: detail.kind(), ts });
        }
    }

    /// Takes out the marks and the curve after a moment. A reflex between two frames has the time of the earlier one,
    /// so only `ts` tells whether it came before that moment.
    pub fn split_off(&mut self, time: f64, ts: f64) -> Self {
        let marks = self.marks.iter().rposition(|mark| mark.time <= time && mark.ts <= ts).map_or(0, |at| at + 1);
        Self {
            marks: self.marks.split_off(marks),
            intensity: self.intensity.split_off(self.intensity.partition_point(|sample| sample.0 <= time)),
            phases: self.phases.split_off(self.phases.partition_point(|phase| phase.0 <= time)),
            ..Self::default()
        }
    }

    /// Puts back what [`split_off`](Self::split_off) took out.
    pub fn append(&mut self, later: Self) {
        self.marks.extend(later.marks);
        self.intensity.extend(later.intensity);
        self.phases.extend(later.phases);
    }

    pub fn forget_before(&mut self, time: f64) {
        while self.marks.pop_front_if(|mark| mark.time < time).is_some() {}
        while self.intensity.pop_front_if(|sample| sample.0 < time).is_some() {}
        while self.phases.get(1).is_some_and(|phase| phase.0 < time) {
            self.phases.pop_front();
        }
    }
}
