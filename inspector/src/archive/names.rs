//! The names that the whole past has, for the page's lists: kinds of record and of message, and NPCs.

use greenroom_agents::trace::{Detail, Record};
use greenroom_world::Name;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(crate) struct Names {
    pub message_kinds: BTreeSet<Name>,
    /// The kinds of the records that are no messages.
    pub record_kinds: BTreeSet<Name>,
    /// Each NPC that has started an action, and when it last did.
    pub npcs: BTreeMap<Name, f64>,
    /// How many NPCs were left when the old ones were last forgotten.
    npcs_kept: usize,
}

impl Names {
    pub fn add(&mut self, record: &Record) {
        match &record.detail {
            Detail::Message { kind, .. } | Detail::DeadLetter { kind, .. } => self.add_message_kind(kind),
            Detail::ActionStarted { npc, .. } => self.add_act(npc, record.time),
            other => self.add_record_kind(other.kind()),
        }
    }

    pub fn add_message_kind(&mut self, kind: &str) {
        if !self.message_kinds.contains(kind) {
            self.message_kinds.insert(kind.into());
        }
    }

    pub fn add_record_kind(&mut self, kind: &str) {
        if !self.record_kinds.contains(kind) {
            self.record_kinds.insert(kind.into());
        }
    }

    pub fn add_act(&mut self, npc: &str, time: f64) {
        self.add_record_kind("action_started");
        match self.npcs.get_mut(npc) {
            Some(last) => *last = time,
            None => _ = self.npcs.insert(npc.into(), time),
        }
    }

    /// Forgets the NPCs that have done nothing since `time`, whenever their number has doubled.
    pub fn forget_before(&mut self, time: f64) {
        if self.npcs.len() > 2 * self.npcs_kept {
            self.npcs.retain(|_, last| *last >= time);
            self.npcs_kept = self.npcs.len();
        }
    }
}
