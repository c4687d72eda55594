//! Shares out a frame's units when there are more NPCs than those.

use super::Budget;
use greenroom_world::EntityId;
use std::cmp::Reverse;

/// Those within this distance of a player or a focus are put off last. Metres.
const NEAR: f32 = 30.0;
/// So many of the nearest have units even when the stale limit needs all of those for others.
const ALWAYS_FIRST: u32 = 16;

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
    /// Likewise the bits of its squared distance, if it is near.
    nearness: Option<u32>,
    slack: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// It is one of the nearest, or is near and will most likely not use a unit.
    First,
    AtStaleLimit,
    Due,
    /// A sighting in this frame may yet give it something to decide, so it gets any unit that is left.
    Idle,
}

impl Queue {
    pub fn clear(&mut self, budget: &Budget) {
        self.entries.clear();
        self.by_slack.clear();
        self.by_slack.resize(budget.max_stale_frames as usize + 1, 0);
    }

    /// It `is_due` if it has deciding to do, or mail that may give it some.
    pub fn join(&mut self, npc: EntityId, is_due: bool, waited: u32, distance_squared: f32, budget: &Budget) {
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

    /// How many are due.
    pub fn demand(&self) -> u32 {
        self.by_slack.iter().sum()
    }

    /// Those who may think. When the stale limit needs more than `units`, it gets them, spread evenly over the
    /// frames that are left, so that no one frame has to take all who have waited.
    pub fn admit(&mut self, units: u32) -> impl Iterator<Item = EntityId> {
        let quota = units.saturating_sub(self.pace()).max(units.min(ALWAYS_FIRST)) as usize;
        let (idle, mut due): (Vec<_>, Vec<_>) =
            self.entries.iter_mut().filter(|it| it.nearness.is_some()).partition(|it| it.need == Need::Idle);
        if quota < due.len() {
            due.select_nth_unstable_by_key(quota, |it| (it.nearness, it.npc));
            due.truncate(quota);
        }
        due.iter().for_each(|entry| self.by_slack[entry.slack as usize] -= 1);
        let (first, left) = (idle.len() + due.len(), units - due.len() as u32);
        idle.into_iter().chain(due).for_each(|entry| entry.need = Need::First);

        let count = first + left.max(self.pace()) as usize;
        if count < self.entries.len() {
            self.entries.select_nth_unstable(count);
        }
        self.entries.iter().take(count).map(|entry| entry.npc)
    }

    /// How many have to think in this frame, for none to pass the stale limit in a later one.
    fn pace(&self) -> u32 {
        let paces = self.by_slack.iter().zip(1..).scan(0, |waiting, (count, frames)| {
            *waiting += count;
            Some(waiting.div_ceil(frames))
        });
        paces.max().unwrap_or(0)
    }
}
