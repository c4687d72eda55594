//! A recording in format 1.

use super::Save;
use crate::api::{Command, SavedNpc};
use crate::records::{LogRecord, RecordedInput, RecordedThreat, RecordingRecord};
use serde::Deserialize;
use std::{collections::BTreeSet, sync::Arc};

#[derive(Deserialize)]
pub(in crate::persist::format) struct Recording {
    start: Save,
    inputs: Vec<RecordedInput>,
    threats: Vec<RecordedThreat>,
    final_hash: u64,
}

impl From<Recording> for RecordingRecord {
    fn from(Recording { start, mut inputs, threats, final_hash }: Recording) -> Self {
        // In format 1 an NPC forgot those who weren't on the stage that it came to. Today each of them gets an id
        // there, and the later commands' ids would be out of step. So it keeps only those who are sure to be there.
        let ids = &start.state.ledger;
        let mut despawned = BTreeSet::new();
        for input in &mut inputs {
            if let RecordedInput::Command(_, Command::Despawn(id)) = input {
                despawned.insert(*id);
            } else if let RecordedInput::Command(_, Command::BringBack(SavedNpc(npc))) = input {
                let is_there = |name: &str| ids.names.get(name).is_some_and(|id| !despawned.contains(id));
                Arc::make_mut(npc).acquaintances.retain(|other| is_there(&other.identity.name));
            }
        }
        // Today a save doesn't hold a locale that is waiting, so that becomes the first input.
        let locales = ids.waiting.iter().filter(|it| matches!(it.command, Command::SetLocale(_)));
        inputs.splice(..0, locales.map(|it| RecordedInput::Command(it.sender.clone(), it.command.clone())));
        Self { start: start.into(), log: LogRecord { inputs, threats, checksums: Vec::new() }, final_hash }
    }
}
