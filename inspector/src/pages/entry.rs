//! A record as a list shows it.

use super::{Desk, round};
use crate::words::{sentence, subject};
use greenroom_agents::trace::{Candidate, Detail, Record};
use serde_json::{Value, json};

/// Of a choice's candidates.
const MOST_RIVALS: usize = 12;

pub(super) fn entry(record: &Record) -> Value {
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

impl Desk {
    /// A chain of causes, with the scores behind each choice in it.
    pub(super) fn chain(&self, records: &[Record]) -> Value {
        let steps = records.iter().map(|record| {
            let candidates = match &record.detail {
                Detail::Choice { candidates, .. }
                | Detail::PurposeStarted { candidates, .. }
                | Detail::Unanswered { candidates, .. } => &candidates[..],
                _ => &[],
            };
            json!({ "entry": entry(record), "rivals": self.rivals(candidates, record.time) })
        });
        json!({ "steps": steps.collect::<Vec<_>>(), "cut": records.first().is_none_or(|first| first.cause.is_some()) })
    }

    /// Best first, with each factor's curve.
    pub(super) fn rivals(&self, candidates: &[Candidate], time: f64) -> Value {
        let catalogue = self.archive.catalogue(time);
        let mut ranked: Vec<&Candidate> = candidates.iter().collect();
        ranked.sort_by(|a, b| b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)));
        let rivals = ranked.into_iter().take(MOST_RIVALS).map(|it| {
            let address = format!("{}/{}", it.set, it.action);
            let curves = catalogue.exhibits.iter().flat_map(|exhibit| &exhibit.curves);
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
