//! The ways in which an action waits. Each puts it to sleep, and gives the status for its `tick` to return.

use crate::base::TIME_EPSILON;
use crate::protocol::{Status, Travel};
use crate::task::Context;

/// How often an action checks where something that moves has got to. Seconds.
pub(super) const POLL_INTERVAL: f32 = 0.2;

/// The status of an action that is done when its move is.
pub(super) fn until_arrival(npc: &mut Context) -> Status {
    match npc.travel() {
        Travel::Moving => sleep_for(npc, f32::INFINITY),
        travel => (travel == Travel::Arrived).into(),
    }
}

/// The status of an action that is done `seconds` after its start.
pub(super) fn until_elapsed(npc: &mut Context, seconds: f32) -> Status {
    let left = seconds - npc.elapsed();
    if f64::from(left) > TIME_EPSILON { sleep_for(npc, left) } else { Status::Succeeded }
}

/// The time until an action next checks on something that it can't be woken by. A dormant NPC leaves that to its next check of
/// its conditions. Seconds.
pub(super) fn poll_interval(npc: &Context) -> f32 {
    if npc.is_dormant() { (npc.next_check() - npc.now()) as f32 } else { POLL_INTERVAL }
}

/// Keeps the action running, and ticks it again after the [`poll_interval`].
pub(super) fn until_next_poll(npc: &mut Context) -> Status {
    sleep_for(npc, poll_interval(npc))
}

/// Keeps the action running, but skips its ticks for `seconds`.
pub(super) fn sleep_for(npc: &mut Context, seconds: f32) -> Status {
    npc.sleep(seconds);
    Status::Running
}
