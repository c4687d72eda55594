//! Shares out a frame's units when there are more NPCs than those.

use super::Budget;
use greenroom_mind::Due;
use greenroom_world::EntityId;
use std::cmp::Reverse;

#[derive(Default)]
pub(crate) struct Queue {
    entries: Vec<Entry>,
    /// How many who are due can wait for 0 more frames, for 1, and so on.
    by_slack: Vec<u32>,
}

/// The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    need: Need,
    /// Its bits, which sort as it does.
    priority: Reverse<u32>,
    npc: EntityId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    AtStaleLimit,
    Due,
    /// Mail or a sighting in this frame may yet give it something to decide, so it gets any unit that is left.
    Idle,
}

impl Queue {
    pub fn clear(&mut self, budget: &Budget) {
        self.entries.clear();
        self.by_slack.clear();
        self.by_slack.resize(budget.max_stale_frames as usize + 1, 0);
    }

    pub fn join(&mut self, npc: EntityId, due: Due, distance_squared: f32, now: f64, budget: &Budget) {
        let slack = budget.max_stale_frames.saturating_sub(due.deferred);
        let need = match slack {
            0 => Need::AtStaleLimit,
            _ if due.think_at <= now => Need::Due,
            _ => Need::Idle,
        };
        self.by_slack[slack as usize] += u32::from(need != Need::Idle);
        let priority = Reverse(budget.priority(distance_squared, due.deferred).to_bits());
        self.entries.push(Entry { need, priority, npc });
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Those who may think. When the stale limit needs more than `units`, it gets them, spread evenly over the
    /// frames that are left, so that no one frame has to take all who have waited.
    pub fn admit(&mut self, units: u32) -> impl Iterator<Item = EntityId> {
        let pace = self.by_slack.iter().zip(1..).scan(0, |waiting, (count, frames)| {
            *waiting += count;
            Some(waiting.div_ceil(frames))
        });
        let count = pace.fold(units, u32::max) as usize;
        if count < self.entries.len() {
            self.entries.select_nth_unstable(count);
        }
        self.entries.iter().take(count).map(|entry| entry.npc)
    }
}
