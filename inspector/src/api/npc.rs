//! The `npc` request, for all that is known of one NPC, and the `why` request, for the causes of any record.

use super::records::list_entry;
use super::session::Session;
use crate::wording::describe_activity;
use greenroom_agents::trace::{Detail, TraceId};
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

impl Session {
    pub(super) fn npc(&self, NpcRequest { at, name }: NpcRequest) -> Value {
        let archive = &self.archive;
        let time = self.time(at);
        let debug_info = archive.debug_info(&name, time);
        let activity = archive.activity_record(&name, debug_info.as_deref(), time, archive.batches_until(time));
        let mut mail = Vec::new();
        let mut history = Vec::new();
        let mut choice = None;
        archive.search(time, |record| {
            let list = match &record.detail {
                Detail::Message { to, .. } | Detail::DeadLetter { to, .. } => {
                    (*to == name).then_some((&mut mail, MAX_MAIL))
                }
                Detail::ReflexLatency { .. } => None,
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
            time - record.time < LOOK_BACK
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
        })
    }

    pub(super) fn why(&self, WhyRequest { id }: WhyRequest) -> Value {
        self.chain(&self.archive.why(id))
    }
}
