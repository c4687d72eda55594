//! One NPC, and the causes of anything.

use super::{Desk, entry::entry};
use crate::words::doing;
use greenroom_agents::trace::{Detail, TraceId};
use greenroom_world::Name;
use serde::Deserialize;
use serde_json::{Value, json};

const MOST_MAIL: usize = 6;
const MOST_DEEDS: usize = 10;
/// How far back its mail and its deeds are looked for. Seconds.
const LOOK_BACK: f64 = 60.0;

#[derive(Deserialize)]
pub(super) struct Whom {
    at: Option<f64>,
    name: Name,
}

#[derive(Deserialize)]
pub(super) struct What {
    id: TraceId,
}

impl Desk {
    pub(super) fn npc(&self, Whom { at, name }: Whom) -> Value {
        let (archive, time) = (&self.archive, self.time(at));
        let portrait = archive.portrait(&name, time);
        let deed = archive.deed((&name, portrait.as_deref()), time, archive.back(time));
        let (mut mail, mut deeds, mut choice) = (Vec::new(), Vec::new(), None);
        archive.search(time, |record| {
            let list = match &record.detail {
                Detail::Message { to, .. } | Detail::DeadLetter { to, .. } => {
                    (*to == name).then_some((&mut mail, MOST_MAIL))
                }
                Detail::ReflexLatency { .. } => None,
                other => (other.actor() == &*name).then_some((&mut deeds, MOST_DEEDS)),
            };
            // An aim that is held is a message in each frame.
            if let Some((list, _)) = list.filter(|(list, most)| list.len() < *most) {
                let new = entry(record);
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
        let scores = portrait.as_ref().filter(|it| !it.scores.is_empty());
        json!({
            "portrait": portrait,
            "doing": portrait.as_deref().map(doing).or_else(|| archive.absence(&name, time).filter(|_| deed.is_some()).map(str::to_owned)),
            "why": deed.map(|id| self.chain(&archive.why(id))),
            "scores": scores.map(|it| json!({ "time": null, "rivals": self.rivals(&it.scores, time) })).or(choice),
            "layers": archive.catalogue(time).layers,
            "mail": mail,
            "deeds": deeds,
        })
    }

    pub(super) fn why(&self, What { id }: What) -> Value {
        self.chain(&self.archive.why(id))
    }
}
