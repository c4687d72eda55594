//! The requests that are about the stage as a whole: `hello`, `overview` and `llm`.

use super::json::rounded_position;
use super::records::list_entry;
use super::scenery::storeys;
use super::session::Session;
use crate::archive::{Overview, Search};
use greenroom_agents::trace::{Detail, Record, latency};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// How many marks of one kind, and how many of the director's samples, fit across the page.
const COLUMNS: usize = 600;
const MAX_REQUESTS: usize = 30;
/// How many of the latest sentences of streamed replies are shown.
const MAX_SPOKEN: usize = 8;

#[derive(Deserialize)]
pub(super) struct LlmPanelRequest {
    at: Option<f64>,
    /// Whether only the requests that failed or were rejected are wanted.
    #[serde(default)]
    rejected: bool,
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
        json!({
            "marks": marks,
            "intensity": intensity,
            "phases": phases,
            "lost": lost,
            "reflex": reflex,
            "notices": self.notices(),
            "breakpoints": self.remote().map(|remote| remote.breakpoints()),
            "hit": self.remote().and_then(|remote| remote.hit()).map(|record| list_entry(&record)),
        })
    }

    /// Returns what the user has to be told, whichever panel is open.
    fn notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        if self.archive.is_overwritten() {
            notices.push(
                "The file has been overwritten. Run `greenroom trace view` again to see the new trace.".to_owned(),
            );
        }
        let Some(remote) = self.remote() else { return notices };
        if remote.has_waiting_reload() && remote.clock().paused {
            notices.push("The edit is accepted, and takes effect with the next frame.".to_owned());
        } else if let Some(error) = &self.archive.overview.reload_error {
            notices.push(format!("The edit is refused, so the old content stays in force.\n{error}"));
        }
        notices.extend(
            remote
                .rewind_status()
                .and_then(|status| status.error)
                .map(|error| format!("The rewind has failed: {error}")),
        );
        notices
    }

    pub(super) fn llm(&self, LlmPanelRequest { at, rejected }: LlmPanelRequest) -> Value {
        let time = self.time(at);
        let mut status = self.remote().filter(|_| at.is_none()).and_then(|remote| remote.stage.llm_status());
        let is_status = |record: &Record| matches!(record.detail, Detail::LlmStatus(_));
        let status_search = Search::new("llm status".to_owned(), &is_status).with_needles(["llm_status"]);
        let has_model = self.archive.names.record_kinds.iter().any(|kind| kind.starts_with("llm_"));
        if status.is_none() && has_model {
            self.archive.search_whole(&status_search, time, |record| {
                if let Detail::LlmStatus(then) = &record.detail {
                    status = Some((**then).clone());
                }
                false
            });
        }

        let is_wanted = |record: &Record| match &record.detail {
            Detail::LlmRequest(request) => !rejected || request.rejected.is_some() || request.error.is_some(),
            Detail::Reply { generated, .. } => *generated && !rejected,
            _ => false,
        };
        let search = Search::new(format!("llm requests {rejected}"), &is_wanted);
        let mut requests = Vec::new();
        let mut spoken = Vec::new();
        if has_model {
            self.archive.search_whole(&search, time, |record| {
                match &record.detail {
                    Detail::LlmRequest(request) => {
                        requests.push(json!({ "id": record.id, "time": record.time, "request": request }))
                    }
                    _ if spoken.len() < MAX_SPOKEN => spoken.push(list_entry(record)),
                    _ => {}
                }
                requests.len() < MAX_REQUESTS
            });
        }
        spoken.reverse();
        let searching = status_search.stopped_at().or(search.stopped_at());
        json!({ "status": status, "requests": requests, "spoken": spoken, "searching": searching })
    }
}
