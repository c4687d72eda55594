//! The budget's part in a frame: it chooses who may think, and afterwards measures what came of that.

use super::detail_levels::DetailLevels;
use super::governor::Governor;
use super::think_queue::ThinkQueue;
use crate::api::{Budget, BudgetLimit, FrameStats};
use crate::clock::nanosecond_clock;
use crate::scheduler::NpcScheduler;
use crate::trace::Tracer;
use greenroom_mind::trace::Detail;
use greenroom_world::Snapshot;
use parking_lot::Mutex;
use std::mem;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) struct ThinkBudget {
    pub setting: Budget,
    governor: Governor,
    queue: ThinkQueue,
    /// How long thinking has taken in this step on all threads, if the budget is a time.
    thinking_nanos: u64,
    was_overrun: bool,
}

/// The budget's latest measurements, which other threads read.
pub(crate) struct BudgetReadings {
    /// What a budget in milliseconds comes to for the next step. `u32::MAX` is no limit.
    pub measured_units: AtomicU32,
    pub last_stats: Mutex<FrameStats>,
}

impl Default for BudgetReadings {
    fn default() -> Self {
        Self { measured_units: u32::MAX.into(), last_stats: Mutex::default() }
    }
}

impl ThinkBudget {
    pub fn new(setting: Budget) -> Self {
        Self {
            setting,
            governor: Governor::default(),
            queue: ThinkQueue::default(),
            thinking_nanos: 0,
            was_overrun: false,
        }
    }

    pub fn has_detail_levels(&self) -> bool {
        self.setting.limit != BudgetLimit::Off
    }

    /// The clock with which minds time their thinking, if the budget is a time.
    pub fn thinking_clock(&self) -> Option<fn() -> u64> {
        nanosecond_clock().filter(|_| matches!(self.setting.limit, BudgetLimit::Millis(_)))
    }

    /// How many NPCs may think in each frame of this step. `measured` is what milliseconds have come to.
    pub fn allowance(&self, measured: u32) -> Option<u32> {
        match self.setting.limit {
            BudgetLimit::Millis(_) => Some(measured).filter(|&units| units < u32::MAX),
            BudgetLimit::Units(units) => Some(units),
            BudgetLimit::Off => None,
        }
    }

    /// If more NPCs are due than are `allowed`, marks in each lane's inbox those that must wait.
    pub fn choose_thinkers(
        &mut self,
        allowed: Option<u32>,
        world: &Snapshot,
        detail: &DetailLevels,
        npcs: &mut NpcScheduler,
    ) {
        let Some(units) = allowed.filter(|&units| npcs.capacity() > units as usize) else { return };
        self.queue.clear(&self.setting);
        npcs.for_each_candidate(world.time(), |npc, due, has_mail| {
            if let Some(body) = world.body(npc).filter(|body| body.kind.has_mind()) {
                let is_due = due.think_at <= world.time() || has_mail;
                self.queue.push(npc, is_due, due.deferred, detail.distance_squared(body), &self.setting);
            }
        });
        if self.queue.demand() > units {
            npcs.hold_back_all_but(self.queue.admit(units));
        }
    }

    /// Adds one frame to a step's figures. An overrun is counted in each frame, and traced when it begins.
    pub fn end_frame(
        &mut self,
        stats: &mut FrameStats,
        thought: u32,
        thinking_nanos: u64,
        allowed: Option<u32>,
        tracer: &Tracer,
    ) {
        self.thinking_nanos += thinking_nanos;
        let forced = allowed.map_or(0, |allowed| thought.saturating_sub(allowed));
        stats.thought += thought;
        stats.forced += forced;
        stats.allowed = allowed.map(|allowed| allowed.saturating_add(stats.allowed.unwrap_or(0)));
        if forced > 0 {
            tracer.count(|totals| totals.overruns += 1);
            if !self.was_overrun {
                tracer.note(None, [None; 2], |_| Detail::Overrun { thought, allowed: thought - forced });
            }
        }
        self.was_overrun = forced > 0;
    }

    /// Completes the figures of a step that ran `frames` frames on `threads` threads, and works out what the next step
    /// can afford.
    pub fn end_step(
        &mut self,
        stats: &mut FrameStats,
        took: Duration,
        frames: u32,
        threads: usize,
        readings: &BudgetReadings,
    ) {
        stats.millis = took.as_secs_f32() * 1e3;
        let thinking = mem::take(&mut self.thinking_nanos) as f32 / 1e6 / threads as f32;
        if let BudgetLimit::Millis(budget) = self.setting.limit {
            stats.budget_millis = Some(budget * frames as f32);
            self.governor.observe(
                budget,
                stats.millis / frames as f32,
                thinking / frames as f32,
                stats.thought / frames,
            );
            readings.measured_units.store(self.governor.units(budget), Relaxed);
        }
        *readings.last_stats.lock() = *stats;
    }
}
