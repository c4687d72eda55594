//! The requests that are about the stage as a whole: `hello`, `overview` and `llm`.

use super::json::rounded_position;
use super::scenery::storeys;
use super::session::Session;
use crate::archive::Overview;
use greenroom_agents::trace::{Detail, latency};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// How many marks of one kind, and how many of the director's samples, fit across the page.
const COLUMNS: usize = 600;
const MAX_REQUESTS: usize = 30;

#[derive(Deserialize)]
pub(super) struct LlmPanelRequest {
    at: Option<f64>,
}

impl Session {
    /// Answers with what the page needs to know once, as it starts.
    pub(super) fn hello(&self) -> Value {
        let level = self.archive.level.as_ref();
        json!({
            "title": self.title,
            "live": self.remote().is_some(),
            "playable": self.game().is_some(),
            "cutOff": self.remote().is_none() && !self.archive.overview.has_summary,
            "bounds": level.map(|level| level.bounds().map(rounded_position)),
            "storeys": level.map(storeys).unwrap_or_default(),
            "range": [self.archive.start(), self.time(None)],
        })
    }

    /// Answers with the timeline's marks and the director's curve, thinned to what fits across the page.
    pub(super) fn overview(&self) -> Value {
        let Overview { marks, intensity, phases, lost, micros, .. } = &self.archive.overview;
        let column = (self.time(None) - self.archive.start()) / COLUMNS as f64;
        let mut taken = BTreeSet::new();
        let marks = marks.iter().map(|mark| (mark.time, mark.kind));
        let marks: Vec<_> = marks.filter(|&(time, kind)| taken.insert(((time / column) as u64, kind))).collect();
        let intensity: Vec<_> = intensity.iter().step_by(intensity.len().div_ceil(COLUMNS).max(1)).collect();
        let reflex = latency(&mut Vec::from(micros.clone()));
        json!({ "marks": marks, "intensity": intensity, "phases": phases, "lost": lost, "reflex": reflex })
    }

    pub(super) fn llm(&self, LlmPanelRequest { at }: LlmPanelRequest) -> Value {
        let mut status = self.remote().filter(|_| at.is_none()).and_then(|remote| remote.stage.llm_status());
        let mut requests = Vec::new();
        self.archive.search(self.time(at), |record| {
            match &record.detail {
                Detail::LlmStatus(then) => {
                    status.get_or_insert_with(|| (**then).clone());
                }
                Detail::LlmRequest(request) => {
                    requests.push(json!({ "id": record.id, "time": record.time, "request": request }))
                }
                _ => {}
            }
            requests.len() < MAX_REQUESTS
        });
        json!({ "status": status, "requests": requests })
    }
}
