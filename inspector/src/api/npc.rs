//! The `npc` request, for all that is known of one NPC, the `why` request, for the causes of any record, and `why_not`.

use super::records::list_entry;
use super::session::Session;
use crate::archive::Search;
use crate::trace_file::Explanation;
use crate::wording::{describe_activity, is_implied};
use greenroom_agents::trace::{Detail, Record, TraceId};
use greenroom_world::Name;
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_MAIL: usize = 6;
const MAX_HISTORY: usize = 10;
/// How far back an NPC's mail and its own records are looked for. Seconds.
const LOOK_BACK: f64 = 60.0;

#[derive(Deserialize)]
pub(super) struct NpcRequest {
    at: Option<f64>,
    name: Name,
}

#[derive(Deserialize)]
pub(super) struct WhyRequest {
    id: TraceId,
}

#[derive(Deserialize)]
pub(crate) struct WhyNotRequest {
    pub at: Option<f64>,
    pub name: Name,
    pub question: String,
}

impl Session {
    pub(super) fn npc(&self, NpcRequest { at, name }: NpcRequest) -> Value {
        let archive = &self.archive;
        let time = self.time(at);
        let debug_info = archive.mind(&name, self.frame(at), time);
        let is_own = |record: &Record| record.detail.actor() == &*name || record.detail.npc() == Some(&name);
        let search = Search::new(format!("npc {name}"), &is_own).with_needles([&*name]);
        let activity = archive.activity_record(&name, debug_info.as_deref(), time, archive.batches_with(&search, time));
        let mut mail = Vec::new();
        let mut history = Vec::new();
        let mut choice = None;
        archive.search_whole(&search, time, |record| {
            let list = match &record.detail {
                Detail::Message { to, .. } | Detail::DeadLetter { to, .. } => {
                    (*to == name).then_some((&mut mail, MAX_MAIL))
                }
                Detail::ReflexLatency { .. } => None,
                other if is_implied(other) => None,
                other => (other.actor() == &*name).then_some((&mut history, MAX_HISTORY)),
            };
            // A repeat of the last entry is left out, because an aim that is held is a message in each frame.
            if let Some((list, _)) = list.filter(|(list, most)| list.len() < *most) {
                let new = list_entry(record);
                if list.last().is_none_or(|last: &Value| last["text"] != new["text"]) {
                    list.push(new);
                }
            }
            if let (None, Detail::Choice { npc, candidates, .. }) = (&choice, &record.detail)
                && *npc == name
            {
                choice = Some(json!({ "time": record.time, "rivals": self.rivals(candidates, record.time) }));
            }
            let is_full = mail.len() == MAX_MAIL && history.len() == MAX_HISTORY && choice.is_some();
            time - record.time < LOOK_BACK && !is_full
        });
        let scores = debug_info.as_ref().filter(|it| !it.scores.is_empty());
        json!({
            "portrait": debug_info,
            "doing": debug_info.as_deref().map(describe_activity).or_else(|| archive.absence_reason(&name, time).filter(|_| activity.is_some()).map(str::to_owned)),
            "why": activity.map(|id| self.chain(&archive.why(id))),
            "scores": scores.map(|it| json!({ "time": null, "rivals": self.rivals(&it.scores, time) })).or(choice),
            "layers": archive.catalog(time).layers,
            "mail": mail,
            "deeds": history,
            "searching": search.stopped_at(),
        })
    }

    /// Returns the chain that the NPC's panel shows now, as text. `None` if nothing is known of that NPC.
    pub fn explain(&self, npc: &str) -> Option<String> {
        let explanation = Explanation::of(&self.archive, npc, self.frame(None), self.time(None))?;
        Some(explanation.to_string().trim_end().to_owned())
    }

    /// Answers a question about the past. The stage itself answers one about its present.
    pub fn why_not(&self, WhyNotRequest { at, name, question }: &WhyNotRequest) -> greenroom_agents::Result<String> {
        Ok(self.archive.why_not(name, self.frame(*at), self.time(*at), question)?.to_string())
    }

    pub(super) fn why(&self, WhyRequest { id }: WhyRequest) -> Value {
        self.chain(&self.archive.why(id))
    }
}
