//! The rows of the sequence diagram.

use super::{Desk, entry::entry, matches};
use crate::words::sentence;
use greenroom_agents::trace::{Detail, Record};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const MOST_ROWS: usize = 60;
/// The same message again within this long joins the row of the last. Seconds.
const AGAIN: f64 = 0.25;
/// A filter on words has to spell out each record, so it gives up after this many.
const MOST_SPELT: usize = 50_000;

#[derive(Deserialize)]
pub(super) struct Filter {
    at: Option<f64>,
    /// A sender or an addressee.
    actor: Option<String>,
    /// A message's kind, or another record's.
    label: Option<String>,
    words: String,
    /// Other records too.
    everything: bool,
}

impl Desk {
    pub(super) fn messages(&self, filter: Filter) -> Value {
        let (mut rows, mut labels, mut spelt) = (Vec::<(Record, u32)>::new(), BTreeSet::new(), 0);
        let reached = self.archive.search(self.time(filter.at), |record| {
            let (from, to, label) = parties(&record.detail);
            let is_party = filter.actor.as_deref().is_none_or(|actor| actor == from || Some(actor) == to);
            if !is_party || (to.is_none() && !filter.everything && !matches!(record.detail, Detail::Fault { .. })) {
                return true;
            }
            if !labels.contains(label) {
                labels.insert(label.to_owned());
            }
            // While an event goes on, these would crowd out all else.
            let is_routine = to.is_some() && ["renew", "renewed"].contains(&label);
            if filter.label.as_deref().map_or(is_routine, |wanted| wanted != label) {
                return true;
            }
            spelt += usize::from(!filter.words.is_empty());
            if filter.words.is_empty() || matches(&format!("{label} {}", sentence(&record.detail)), &filter.words) {
                let is_same = |(other, _): &&mut (Record, u32)| {
                    to.is_some() && other.time - record.time < AGAIN && other.detail == record.detail
                };
                match rows.iter_mut().find(is_same) {
                    Some(row) => *row = (record.clone(), row.1 + 1),
                    None => rows.push((record.clone(), 1)),
                }
            }
            rows.len() < MOST_ROWS && spelt < MOST_SPELT
        });
        rows.reverse();
        rows.sort_by(|a, b| a.0.time.total_cmp(&b.0.time));
        let rows: Vec<Value> =
            rows.iter().map(|(record, count)| json!({ "entry": entry(record), "count": count })).collect();
        json!({ "rows": rows, "labels": labels, "reached": reached })
    }
}

fn parties(detail: &Detail) -> (&str, Option<&str>, &str) {
    match detail {
        Detail::Message { from, to, kind, .. } | Detail::DeadLetter { from, to, kind, .. } => (from, Some(to), kind),
        other => (other.actor(), None, other.kind()),
    }
}
