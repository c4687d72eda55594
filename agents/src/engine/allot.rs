//! The budget's part in a frame: who may think, and afterwards what came of that.

use super::Engine;
use crate::budget::{FrameStats, Limit};
use crate::lanes::LANE_SIZE;
use greenroom_mind::{Due, trace::Detail};
use greenroom_world::{EntityId, Snapshot};
use std::{sync::atomic::Ordering::Relaxed, time::Duration};

impl Engine {
    /// How many NPCs may think in each frame of this step. `measured` is what milliseconds have come to.
    pub(super) fn allowance(&self, measured: u32) -> Option<u32> {
        match self.budget.limit {
            Limit::Millis(_) => Some(measured).filter(|&units| units < u32::MAX),
            Limit::Units(units) => Some(units),
            Limit::Off => None,
        }
    }

    /// Marks in each lane's post those who must wait.
    pub(super) fn allot(&mut self, world: &Snapshot, allowed: Option<u32>) {
        let Some(units) = allowed.filter(|&units| self.posts.len() * LANE_SIZE > units as usize) else { return };
        self.queue.clear(&self.budget);
        for (door, post) in self.shared.lanes.load().iter().zip(&self.posts) {
            let bit = |npc: EntityId| 1_u64 << (npc.index() % LANE_SIZE);
            let with_mail = post.letters.iter().fold(0, |bits, (to, _)| bits | bit(*to));
            let mut join = |npc, due: Due| {
                if let Some(body) = world.body(npc).filter(|body| body.kind.has_mind()) {
                    let is_due = due.think_at <= world.time() || with_mail & bit(npc) != 0;
                    self.queue.join(npc, is_due, due.deferred, self.watchers.distance_squared(body), &self.budget);
                }
            };
            door.peek(|lane| lane.rested(world.time()).for_each(|(npc, due)| join(npc, due)));
            post.newcomers().for_each(|mind| join(mind.id(), mind.due()));
        }
        if self.queue.demand() <= units {
            return;
        }
        self.posts.iter_mut().for_each(|post| post.held_back = u64::MAX);
        for npc in self.queue.admit(units) {
            self.posts[npc.index() / LANE_SIZE].held_back &= !(1 << (npc.index() % LANE_SIZE));
        }
    }

    /// Adds one frame to a step's figures. An overrun is counted in each frame, and traced when it begins.
    pub(super) fn account(&mut self, stats: &mut FrameStats, thought: u32, allowed: Option<u32>) {
        let forced = allowed.map_or(0, |allowed| thought.saturating_sub(allowed));
        (stats.thought, stats.forced) = (stats.thought + thought, stats.forced + forced);
        stats.allowed = allowed.map(|allowed| allowed.saturating_add(stats.allowed.unwrap_or(0)));
        let was_overrun = std::mem::replace(&mut self.is_overrun, forced > 0);
        if forced > 0 {
            self.shared.journal.count(|totals| totals.overruns += 1);
            if !was_overrun {
                self.shared.journal.note(None, [None; 2], |_| Detail::Overrun { thought, allowed: thought - forced });
            }
        }
    }

    /// Ends a step's figures, and works out what the next step can afford.
    pub(super) fn time_step(&mut self, stats: &mut FrameStats, took: Duration, frames: u32) {
        stats.millis = took.as_secs_f32() * 1e3;
        let thinking =
            std::mem::take(&mut self.thinking_nanos) as f32 / 1e6 / self.threads.min(self.posts.len().max(1)) as f32;
        if let Limit::Millis(budget) = self.budget.limit {
            stats.budget_millis = Some(budget * frames as f32);
            self.governor.observe(
                budget,
                stats.millis / frames as f32,
                thinking / frames as f32,
                stats.thought / frames,
            );
            self.shared.measured_units.store(self.governor.units(budget), Relaxed);
        }
        self.last_stats = *stats;
    }
}
