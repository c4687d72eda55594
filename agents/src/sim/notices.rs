//! Sends notices to the plug-ins that want them. The simulation knows a plug-in only as a function to call.

use crate::api::{Notice, Result, Topic};
use crate::trace::{Envelope, Tracer};
use greenroom_mind::Event;
use greenroom_mind::internal::Letter;
use greenroom_mind::trace::Detail;
use greenroom_world::Name;
use serde_json::json;
use std::sync::Arc;

/// One plug-in, as the simulation sees it.
pub(crate) struct Listener {
    pub name: Name,
    pub topics: Vec<Topic>,
    /// Queues a notice without waiting, or says why it can't.
    pub send: Box<dyn Fn(Notice) -> Result<(), &'static str> + Send>,
}

pub(crate) struct NoticeSender {
    listeners: Vec<Listener>,
    tracer: Arc<Tracer>,
}

impl NoticeSender {
    pub(super) fn new(tracer: Arc<Tracer>) -> Self {
        Self { listeners: Vec::new(), tracer }
    }

    pub fn add(&mut self, listener: Listener) {
        self.listeners.push(listener);
    }

    pub(super) fn is_wanted(&self, topic: Topic) -> bool {
        self.listeners.iter().any(|listener| listener.topics.contains(&topic))
    }

    pub(super) fn send_events(&self, events: &[Event]) {
        if self.is_wanted(Topic::Events) && !events.is_empty() {
            self.send(&Notice::Events(events.into()));
        }
    }

    pub(super) fn send(&self, notice: &Notice) {
        let (topic, kind) = match notice {
            Notice::Events(_) => (Topic::Events, "events"),
            Notice::LinesWanted(_) => (Topic::LinesWanted, "lines_wanted"),
            Notice::NudgeWanted(_) => (Topic::NudgeWanted, "nudge_wanted"),
            Notice::ReplyWanted(_) => (Topic::ReplyWanted, "reply_wanted"),
        };
        for listener in self.listeners.iter().filter(|listener| listener.topics.contains(&topic)) {
            let envelope = || Envelope { from: Letter::GAME, to: listener.name.clone(), kind: Name::literal(kind) };
            match (listener.send)(notice.clone()) {
                Ok(()) => {
                    self.tracer.count(|totals| totals.messages += 1);
                    self.tracer.note(None, [None; 2], |_| {
                        let Envelope { from, to, kind } = envelope();
                        Detail::Message { from, to, kind, data: trace_data(notice) }
                    });
                }
                Err(reason) => self.tracer.dead_letter(None, [None; 2], &envelope, reason),
            }
        }
    }
}

/// What the trace shows of a notice.
fn trace_data(notice: &Notice) -> serde_json::Value {
    match notice {
        Notice::Events(events) => json!({ "count": events.len() }),
        Notice::LinesWanted(wanted) => json!({ "persona": wanted.persona, "tag": wanted.tag, "locale": wanted.locale }),
        Notice::NudgeWanted(wanted) => json!({ "npc": wanted.name }),
        Notice::ReplyWanted(wanted) => json!({ "npc": wanted.name }),
    }
}
