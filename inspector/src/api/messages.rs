//! The `messages` request, for the rows of the sequence diagram.

use super::records::list_entry;
use super::session::Session;
use super::text_search::matches_words;
use crate::archive::Search;
use crate::wording::sentence;
use greenroom_agents::trace::{Detail, Record};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const MAX_ROWS: usize = 60;
/// A message that is repeated within this long shares one row with its repeat. Seconds.
const REPEAT_WINDOW: f64 = 0.25;

#[derive(Deserialize)]
pub(super) struct MessagesRequest {
    at: Option<f64>,
    #[serde(flatten)]
    filter: RowFilter,
}

#[derive(Debug, Deserialize)]
struct RowFilter {
    /// Keeps only the rows that name this entity.
    actor: Option<String>,
    /// Keeps only the messages or other records of this kind.
    label: Option<String>,
    words: String,
    /// Whether records other than messages are wanted too.
    everything: bool,
}

impl Session {
    pub(super) fn messages(&self, MessagesRequest { at, filter }: MessagesRequest) -> Value {
        let passes = |record: &Record| filter.passes(&record.detail);
        let needles = [&filter.actor, &filter.label].into_iter().flatten().map(String::as_str);
        let search = Search::new(format!("{filter:?}"), &passes).with_needles(needles);
        let mut rows = Vec::<(Record, u32)>::new();
        self.archive.search_whole(&search, self.time(at), |record| {
            let is_message = parties(&record.detail).1.is_some();
            let is_same = |(other, _): &&mut (Record, u32)| {
                is_message && other.time - record.time < REPEAT_WINDOW && other.detail == record.detail
            };
            match rows.iter_mut().find(is_same) {
                Some(row) => *row = (record.clone(), row.1 + 1),
                None => rows.push((record.clone(), 1)),
            }
            rows.len() < MAX_ROWS
        });
        rows.reverse();
        rows.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
        let rows: Vec<Value> =
            rows.iter().map(|(record, count)| json!({ "entry": list_entry(record), "count": count })).collect();
        let names = &self.archive.names;
        let other_kinds = names.record_kinds.iter().filter(|kind| filter.everything || **kind == "fault");
        let labels: BTreeSet<_> = names.message_kinds.iter().chain(other_kinds).collect();
        json!({ "rows": rows, "labels": labels, "searching": search.stopped_at() })
    }
}

impl RowFilter {
    fn passes(&self, detail: &Detail) -> bool {
        let (_, to, label) = parties(detail);
        // Renewals are shown only when they are asked for, because they would crowd out all else while an event goes on.
        let is_routine = to.is_some() && ["renew", "renewed"].contains(&label);
        (to.is_some() || self.everything || matches!(detail, Detail::Fault { .. }))
            && self.label.as_deref().map_or(!is_routine, |wanted| wanted == label)
            && self.actor.as_deref().is_none_or(|actor| names(detail, actor))
            && (self.words.is_empty() || matches_words(&format!("{label} {}", sentence(detail)), &self.words))
    }
}

/// Whether a record is by an entity, for it or about it. A player sends no message, and is named only inside them.
fn names(detail: &Detail, entity: &str) -> bool {
    let has_name = |keys: &Value| keys.as_object().is_some_and(|keys| keys.values().any(|value| value == entity));
    match detail {
        Detail::Message { from, to, data, .. } => *from == entity || *to == entity || has_name(data),
        other => other.actor() == entity || has_name(&json!(other)),
    }
}

/// Returns a record's actor, its addressee if it is a message, and its label.
fn parties(detail: &Detail) -> (&str, Option<&str>, &str) {
    match detail {
        Detail::Message { from, to, kind, .. } | Detail::DeadLetter { from, to, kind, .. } => (from, Some(to), kind),
        other => (other.actor(), None, other.kind()),
    }
}
