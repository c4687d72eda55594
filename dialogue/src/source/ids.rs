//! Ids that survive edits. Saves, translations and bindings hold them, so the way they are made must never change.
//!
//! A line with no `#id:` takes a hash of its conversation's name and its own words, which no edit elsewhere changes.

use super::entry::{Entry, EntryKind};
use super::flow::Flow;
use super::report::Report;
use std::collections::{HashMap, HashSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The text of a choice's label has twice the choice's id plus one, which must still fit a snapshot's 32 bits.
pub(super) const MAX_ID: i32 = 999_999_999;

/// Derives ids from keys, and never gives the same id twice.
#[derive(Default)]
pub(crate) struct IdAllocator {
    taken: HashSet<i32>,
    /// How many ids have been tried for each key, by the key's hash. Equal lines take a key's ids in order.
    attempts: HashMap<u64, u64>,
}

impl IdAllocator {
    pub fn allocate(&mut self, key: &[u8]) -> i32 {
        let attempts = self.attempts.entry(xxh3_64(key)).or_default();
        loop {
            let id = candidate_id(key, *attempts);
            *attempts += 1;
            if self.taken.insert(id) {
                return id;
            }
        }
    }
}

/// Gives an id to each entry that needs one and has none written in the source, and reports ids that are written twice.
pub(super) fn assign(entries: &mut [Entry], flow: &Flow, report: &mut Report) {
    let mut allocator = IdAllocator::default();
    let mut places = HashMap::new();
    for entry in entries.iter().filter(|entry| entry.is_tagged) {
        allocator.taken.insert(entry.id);
        if let Some(earlier) = places.insert(entry.id, entry.place) {
            let message = format!("the id {} is already used at {}", entry.id, report.files.file_and_line(earlier));
            report.add_with_help(entry.place, message, "if this line is a copy, delete its id");
        }
    }
    for index in 0..entries.len() {
        if !entries[index].is_tagged
            && let Some(key) = key(&entries[index], &entries[flow.conversation(index)].name)
        {
            entries[index].id = allocator.allocate(key.as_bytes());
        }
    }
}

/// Returns the id of a locale that no source declares. It is the id that declaring the locale would give it.
pub(super) fn implied_locale_id(name: &str) -> i32 {
    candidate_id(format!("locale\n{name}").as_bytes(), 0)
}

/// Returns the text that an entry's id is a hash of, or `None` for a kind of entry that needs no id.
fn key(entry: &Entry, conversation: &str) -> Option<String> {
    let parts: Vec<&str> = match entry.kind {
        EntryKind::Value | EntryKind::Label | EntryKind::Jump => return None,
        EntryKind::Locale => vec!["locale", &entry.name],
        EntryKind::Actor => vec!["actor", &entry.name],
        EntryKind::Text => vec!["text", &entry.name],
        EntryKind::Conversation => vec!["conversation", &entry.name],
        EntryKind::Line | EntryKind::Choice => vec!["line", conversation, &entry.name, entry.plain_words()],
        _ => ["logic", conversation].into_iter().chain(entry.code().map(|name| name.value.as_str())).collect(),
    };
    Some(parts.join("\n"))
}

fn candidate_id(key: &[u8], attempt: u64) -> i32 {
    (xxh3_64_with_seed(key, attempt) % MAX_ID as u64) as i32 + 1
}
