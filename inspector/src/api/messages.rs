//! The `messages` request, for the rows of the sequence diagram.

use super::records::list_entry;
use super::session::Session;
use super::text_search::matches_words;
use crate::wording::sentence;
use greenroom_agents::trace::{Detail, Record};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const MAX_ROWS: usize = 60;
/// A message that is repeated within this long shares one row with its repeat. Seconds.
const REPEAT_WINDOW: f64 = 0.25;
/// A filter on words has to make a sentence of each record, so it gives up after this many.
const MAX_WORDED: usize = 50_000;

#[derive(Deserialize)]
pub(super) struct MessagesRequest {
    at: Option<f64>,
    /// Keeps only the rows in which this actor is the sender or the addressee.
    actor: Option<String>,
    /// Keeps only the messages or other records of this kind.
    label: Option<String>,
    words: String,
    /// Whether records other than messages are wanted too.
    everything: bool,
}

impl Session {
    pub(super) fn messages(&self, filter: MessagesRequest) -> Value {
        let mut rows = Vec::<(Record, u32)>::new();
        let mut labels = BTreeSet::new();
        let mut worded = 0;
        let reached = self.archive.search(self.time(filter.at), |record| {
            let (from, to, label) = parties(&record.detail);
            let is_party = filter.actor.as_deref().is_none_or(|actor| actor == from || Some(actor) == to);
            if !is_party || (to.is_none() && !filter.everything && !matches!(record.detail, Detail::Fault { .. })) {
                return true;
            }
            if !labels.contains(label) {
                labels.insert(label.to_owned());
            }
            // Renewals are shown only when they are asked for, because they would crowd out all else while an event
            // goes on.
            let is_routine = to.is_some() && ["renew", "renewed"].contains(&label);
            if filter.label.as_deref().map_or(is_routine, |wanted| wanted != label) {
                return true;
            }
            worded += usize::from(!filter.words.is_empty());
            if filter.words.is_empty() || matches_words(&format!("{label} {}", sentence(&record.detail)), &filter.words)
            {
                let is_same = |(other, _): &&mut (Record, u32)| {
                    to.is_some() && other.time - record.time < REPEAT_WINDOW && other.detail == record.detail
                };
                match rows.iter_mut().find(is_same) {
                    Some(row) => *row = (record.clone(), row.1 + 1),
                    None => rows.push((record.clone(), 1)),
                }
            }
            rows.len() < MAX_ROWS && worded < MAX_WORDED
        });
        rows.reverse();
        rows.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
        let rows: Vec<Value> =
            rows.iter().map(|(record, count)| json!({ "entry": list_entry(record), "count": count })).collect();
        json!({ "rows": rows, "labels": labels, "reached": reached })
    }
}

/// Returns a record's actor, its addressee if it is a message, and its label.
fn parties(detail: &Detail) -> (&str, Option<&str>, &str) {
    match detail {
        Detail::Message { from, to, kind, .. } | Detail::DeadLetter { from, to, kind, .. } => (from, Some(to), kind),
        other => (other.actor(), None, other.kind()),
    }
}
