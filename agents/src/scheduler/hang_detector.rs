//! Finds and names game code that doesn't return, by looking at heartbeats from another thread.

use crate::api::{Error, Hang, Result};
use crate::trace::Tracer;
use arc_swap::ArcSwap;
use greenroom_mind::internal::Heartbeat;
use greenroom_mind::trace::Detail;
use greenroom_world::{Name, Snapshot};
use parking_lot::Mutex;
use std::sync::Arc;

/// The heartbeats of all code that is watched, and the hangs that the last check found.
#[derive(Default)]
pub(crate) struct HangDetector {
    watched: Mutex<Vec<Watched>>,
    hangs: Mutex<Vec<Hang>>,
}

struct Watched {
    heartbeat: Arc<Heartbeat>,
    /// What a hang is called when the code isn't running for an NPC.
    actor: Name,
    holds_frame: bool,
    last_beat: Option<u64>,
    /// How many checks in a row have found the same call still running.
    stuck_checks: u32,
}

impl HangDetector {
    /// A call is a hang once it has outlasted this many checks. Counting checks, and not time, means that a stop in a
    /// debugger is no hang.
    pub const CHECKS: u32 = 5;

    /// A new heartbeat, which the code that is to be watched must keep.
    pub fn watch(&self, actor: Name, holds_frame: bool) -> Arc<Heartbeat> {
        let heartbeat = Arc::<Heartbeat>::default();
        let watched = Watched { heartbeat: heartbeat.clone(), actor, holds_frame, last_beat: None, stuck_checks: 0 };
        self.watched.lock().push(watched);
        heartbeat
    }

    /// A current hang. One that holds up the frame comes first.
    pub fn hang(&self) -> Option<Hang> {
        self.hangs.lock().iter().min_by_key(|hang| !hang.holds_frame).cloned()
    }

    /// Fails while a hang holds up the frame.
    pub fn ensure_frame_can_end(&self) -> Result<()> {
        match self.hang() {
            Some(hang) if hang.holds_frame => Err(Error::Hung(hang)),
            _ => Ok(()),
        }
    }

    /// Looks at every heartbeat once, and logs and traces each new hang. `action_on` names the action that a heartbeat
    /// shows.
    pub fn check(&self, world: &ArcSwap<Snapshot>, action_on: &dyn Fn(&Heartbeat) -> Option<Name>, tracer: &Tracer) {
        let mut hangs = Vec::new();
        let mut new_hangs = Vec::new();
        for watched in self.watched.lock().iter_mut() {
            let beat = watched.heartbeat.beat();
            let is_stuck = beat.is_some() && beat == watched.last_beat;
            watched.last_beat = beat;
            watched.stuck_checks = if is_stuck { watched.stuck_checks.saturating_add(1) } else { 0 };
            if watched.stuck_checks < Self::CHECKS {
                continue;
            }
            let npc = watched.heartbeat.npc();
            let actor = npc.map_or(watched.actor.clone(), |npc| world.load().name_or_id(npc));
            let hang = Hang { actor, npc, action: action_on(&watched.heartbeat), holds_frame: watched.holds_frame };
            if watched.stuck_checks == Self::CHECKS {
                new_hangs.push(hang.clone());
            }
            hangs.push(hang);
        }
        for hang in new_hangs {
            tracing::error!(target: "greenroom", "{hang}");
            tracer.note(None, [hang.npc, None], |_| Detail::Hang { actor: hang.actor, action: hang.action });
            tracer.publish(&mut Vec::new());
        }
        *self.hangs.lock() = hangs;
    }
}
