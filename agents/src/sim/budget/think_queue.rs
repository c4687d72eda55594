//! Shares out a frame's units when more NPCs want to think than there are units.

use crate::api::Budget;
use greenroom_world::EntityId;
use std::cmp::Reverse;

/// NPCs within this distance of a player or a focus are put off last. Metres.
const NEAR: f32 = 30.0;
/// This many of the nearest NPCs get units even when the stale-frame limit needs all units for others.
const ALWAYS_FIRST: u32 = 16;

#[derive(Default)]
pub(super) struct ThinkQueue {
    entries: Vec<Entry>,
    /// How many of the NPCs that are due can wait for 0 more frames, for 1, and so on.
    by_slack: Vec<u32>,
}

/// One NPC's claim to think. Entries sort with the strongest claim first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    need: Need,
    /// The bits of the priority, which sort as the number does because it is never negative.
    priority: Reverse<u32>,
    npc: EntityId,
    /// The bits of the squared distance from a player or a focus, if the NPC is near one.
    nearness: Option<u32>,
    /// How many more frames the NPC can wait.
    slack: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// The NPC is one of the nearest, or is near and will most likely not use a unit.
    First,
    AtStaleLimit,
    Due,
    /// The NPC isn't due, but a sighting in this frame may yet give it something to decide, so it gets any unit that is
    /// left.
    Idle,
}

impl ThinkQueue {
    pub fn clear(&mut self, budget: &Budget) {
        self.entries.clear();
        self.by_slack.clear();
        self.by_slack.resize(budget.max_stale_frames as usize + 1, 0);
    }

    /// Adds an NPC, which `is_due` if it has deciding to do, or mail that may give it some.
    pub fn push(&mut self, npc: EntityId, is_due: bool, waited: u32, distance_squared: f32, budget: &Budget) {
        let slack = budget.max_stale_frames.saturating_sub(waited);
        let need = match slack {
            0 => Need::AtStaleLimit,
            _ if is_due => Need::Due,
            _ => Need::Idle,
        };
        self.by_slack[slack as usize] += u32::from(need != Need::Idle);
        let priority = Reverse(budget.priority(distance_squared, waited).to_bits());
        let nearness = (distance_squared <= NEAR * NEAR).then_some(distance_squared.to_bits());
        self.entries.push(Entry { need, priority, npc, nearness, slack });
    }

    /// How many NPCs are due.
    pub fn demand(&self) -> u32 {
        self.by_slack.iter().sum()
    }

    /// The NPCs that may think. When the stale-frame limit needs more than `units`, it gets them, spread evenly over
    /// the frames that are left, so that no one frame has to take all who have waited.
    pub fn admit(&mut self, units: u32) -> impl Iterator<Item = EntityId> {
        let quota = units.saturating_sub(self.required()).max(units.min(ALWAYS_FIRST)) as usize;
        let (idle, mut due): (Vec<_>, Vec<_>) =
            self.entries.iter_mut().filter(|it| it.nearness.is_some()).partition(|it| it.need == Need::Idle);
        if quota < due.len() {
            due.select_nth_unstable_by_key(quota, |it| (it.nearness, it.npc));
            due.truncate(quota);
        }
        for entry in &due {
            self.by_slack[entry.slack as usize] -= 1;
        }
        let first = idle.len() + due.len();
        let left = units - due.len() as u32;
        for entry in idle.into_iter().chain(due) {
            entry.need = Need::First;
        }

        let count = first + left.max(self.required()) as usize;
        if count < self.entries.len() {
            self.entries.select_nth_unstable(count);
        }
        self.entries.iter().take(count).map(|entry| entry.npc)
    }

    /// How many NPCs have to think in this frame, for none to pass the stale-frame limit in a later one.
    fn required(&self) -> u32 {
        let mut waiting = 0;
        let mut required = 0;
        for (count, frames) in self.by_slack.iter().zip(1..) {
            waiting += count;
            required = required.max(u32::div_ceil(waiting, frames));
        }
        required
    }
}
