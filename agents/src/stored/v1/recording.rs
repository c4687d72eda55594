//! A recording in format 1.

use super::Save;
use crate::records::{Input, Landed, LogRecord, RecordingRecord};
use crate::{Command, SavedNpc};
use serde::Deserialize;
use std::{collections::BTreeSet, sync::Arc};

#[derive(Deserialize)]
pub(in crate::stored) struct Recording {
    start: Save,
    inputs: Vec<Input>,
    threats: Vec<Landed>,
    final_hash: u64,
}

impl From<Recording> for RecordingRecord {
    fn from(Recording { start, mut inputs, threats, final_hash }: Recording) -> Self {
        // An NPC used to forget those who weren't on the stage that it came to. Now each gets an id there, and the later
        // commands' ids would be out of step. So it keeps only those who are sure to be there.
        let (ledger, mut despawned) = (&start.state.ledger, BTreeSet::new());
        for input in &mut inputs {
            match input {
                Input::Command(_, Command::Despawn(id)) => _ = despawned.insert(*id),
                Input::Command(_, Command::BringBack(SavedNpc(npc))) => {
                    let is_there = |name| ledger.names.get(name).is_some_and(|id| !despawned.contains(id));
                    let others =
                        npc.acquaintances.iter().filter(|other| is_there(&other.identity.name)).cloned().collect();
                    Arc::make_mut(npc).acquaintances = others;
                }
                _ => {}
            }
        }
        // A save no longer holds a locale that is waiting.
        let locales = ledger.waiting.iter().filter(|it| matches!(it.command, Command::SetLocale(_)));
        inputs.splice(..0, locales.map(|it| Input::Command(it.sender.clone(), it.command.clone())));
        Self { start: start.into(), log: LogRecord { inputs, threats, checksums: Vec::new() }, final_hash }
    }
}
