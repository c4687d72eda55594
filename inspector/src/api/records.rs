//! Trace records in the form that the page lists them, and chains of causes.

use super::json::round;
use super::session::Session;
use crate::wording::{sentence, subject};
use greenroom_agents::trace::{Candidate, Detail, Record};
use serde_json::{Value, json};

/// How many of a choice's candidates are shown.
const MAX_RIVALS: usize = 12;

/// Describes a record as one row of a list.
pub(super) fn list_entry(record: &Record) -> Value {
    let (to, label) = match &record.detail {
        Detail::Message { to, kind, data, .. } => {
            let about = subject(data).and_then(|subject| subject.rsplit('/').next());
            (Some(to), about.map_or(kind.to_string(), |about| format!("{kind}: {about}")))
        }
        Detail::DeadLetter { to, kind, .. } => (Some(to), format!("{kind}: not delivered")),
        Detail::ActionStarted { action, .. } => (None, format!("starts {action}")),
        Detail::ActionEnded { action, .. } => (None, format!("ends {action}")),
        other => (None, other.kind().replace('_', " ")),
    };
    json!({
        "id": record.id,
        "time": record.time,
        "kind": record.detail.kind(),
        "label": label,
        "from": record.detail.actor(),
        "to": to,
        "text": sentence(&record.detail),
    })
}

impl Session {
    /// Describes a chain of causes, with the scores behind each choice in it.
    pub(super) fn chain(&self, records: &[Record]) -> Value {
        let steps = records.iter().map(|record| {
            let candidates = match &record.detail {
                Detail::Choice { candidates, .. }
                | Detail::PurposeStarted { candidates, .. }
                | Detail::Unanswered { candidates, .. } => &candidates[..],
                _ => &[],
            };
            json!({ "entry": list_entry(record), "rivals": self.rivals(candidates, record.time) })
        });
        json!({ "steps": steps.collect::<Vec<_>>(), "cut": records.first().is_none_or(|first| first.cause.is_some()) })
    }

    /// Describes a choice's candidates, best first, with each factor's curve.
    pub(super) fn rivals(&self, candidates: &[Candidate], time: f64) -> Value {
        let catalog = self.archive.catalog(time);
        let mut ranked: Vec<&Candidate> = candidates.iter().collect();
        ranked.sort_by(|a, b| b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)));
        let rivals = ranked.into_iter().take(MAX_RIVALS).map(|it| {
            let address = format!("{}/{}", it.set, it.action);
            let curves = catalog.entries.iter().flat_map(|definition| &definition.curves);
            // A candidate's factors are its first considerations, in order.
            let mut curves = curves.filter(|curve| curve.of == address.trim_start_matches('/'));
            let factors = it.factors.iter().map(|factor| {
                let curve = curves.next().filter(|curve| curve.input == factor.input);
                json!({ "input": factor.input, "reading": factor.reading.map(round), "value": round(factor.value), "curve": curve })
            });
            json!({
                "action": it.action,
                "target": it.target,
                "verdict": it.verdict,
                "score": it.score.map(round),
                "running": it.running,
                "factors": factors.collect::<Vec<_>>(),
            })
        });
        rivals.collect()
    }
}
