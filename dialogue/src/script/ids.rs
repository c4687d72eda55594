//! Ids that survive edits. Saves, translations and bindings hold them, so the way they are made must never change.
//!
//! A line with no `#id:` takes a hash of its conversation's name and its own words, which no edit elsewhere changes.

use super::Report;
use super::entry::{Entry, Head};
use std::collections::{HashMap, HashSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Twice this, and one more, still fits the wire's 32 bits: that is the id of a label's text.
pub(super) const MAX_ID: i32 = 999_999_999;

/// Hands out ids that none has yet.
#[derive(Default)]
pub(super) struct Mint {
    taken: HashSet<i32>,
    /// For each key, how many of its ids have been tried. Equal lines take them in order.
    tried: HashMap<u64, u64>,
}

impl Mint {
    pub fn mint(&mut self, key: &[u8]) -> i32 {
        let tried = self.tried.entry(xxh3_64(key)).or_default();
        loop {
            let id = nth(key, *tried);
            *tried += 1;
            if self.taken.insert(id) {
                return id;
            }
        }
    }
}

/// The id of the implied locale, which is that of one declared with the same name.
pub(super) fn of(locale: &str) -> i32 {
    nth(format!("locale\n{locale}").as_bytes(), 0)
}

fn nth(key: &[u8], attempt: u64) -> i32 {
    (xxh3_64_with_seed(key, attempt) % MAX_ID as u64) as i32 + 1
}

pub(super) fn assign(entries: &mut [Entry], conversation: impl Fn(usize) -> usize, report: &mut Report) {
    let (mut mint, mut places) = (Mint::default(), HashMap::new());
    for entry in entries.iter().filter(|it| it.is_tagged) {
        mint.taken.insert(entry.id);
        if let Some(first) = places.insert(entry.id, entry.place) {
            let message = format!("the id {} is already used at {}", entry.id, report.spell(first));
            report.advise(entry.place, message, "if this line is a copy, delete its id");
        }
    }
    for at in 0..entries.len() {
        let (entry, within) = (&entries[at], &entries[conversation(at)].name);
        let code =
            || entry.details.conditions.iter().chain(&entry.details.actions).map(|(it, _)| it.as_str()).collect();
        let parts: Vec<&str> = match entry.head {
            _ if entry.is_tagged => continue,
            Head::Value | Head::Label | Head::Jump => continue,
            Head::Locale => vec!["locale", &entry.name],
            Head::Actor => vec!["actor", &entry.name],
            Head::Text => vec!["text", &entry.name],
            Head::Conversation => vec!["conversation", &entry.name],
            Head::Line | Head::Choice => vec!["line", within, &entry.name, entry.words()],
            _ => [vec!["logic", within], code()].concat(),
        };
        entries[at].id = mint.mint(parts.join("\n").as_bytes());
    }
}
