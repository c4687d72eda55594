use super::host::{Host, Supervisor};
use super::{Notice, Plugin, Topic};
use crate::{Handle, shared::Shared};
use greenroom_mind::{Letter, trace::Detail};
use greenroom_world::Name;
use kameo::actor::{ActorRef, Spawn};
use kameo::{error::SendError, mailbox};

use std::sync::Arc;

const MAILBOX: usize = 256;

/// A stage's plug-ins, and the sending of notices to them.
pub(crate) struct Plugins {
    seats: Vec<Seat>,
    supervisor: Option<ActorRef<Supervisor>>,
    shared: Arc<Shared>,
    runtime: tokio::runtime::Handle,
}

struct Seat {
    name: Name,
    topics: Vec<Topic>,
    /// Fails with the reason.
    send: Box<dyn Fn(Notice) -> Result<(), &'static str> + Send>,
}

impl Plugins {
    pub fn new(shared: Arc<Shared>, runtime: tokio::runtime::Handle) -> Self {
        Self { seats: Vec::new(), supervisor: None, shared, runtime }
    }

    pub fn add<P: Plugin>(&mut self, plugin: P) {
        let _inside = self.runtime.enter();
        let supervisor = self.supervisor.get_or_insert_with(|| Supervisor::spawn(Supervisor));
        let (name, topics) = (Name::from(plugin.name()), plugin.topics().to_vec());
        let beacon = self.shared.kennel.watch(name.clone(), false);
        let host = Host { plugin, beacon, stage: Handle { shared: self.shared.clone(), sender: name.clone() } };
        // This awaits only a lock on the supervisor's links, so it is safe to drive on the game's thread.
        let spawning = Host::supervise(supervisor, host).spawn_with_mailbox(mailbox::bounded(MAILBOX));
        let actor = pollster::block_on(tokio::task::unconstrained(spawning));
        let send = move |notice| {
            actor.tell(notice).try_send().map_err(|error| match error {
                SendError::MailboxFull(_) => "the mailbox is full",
                _ => "the plug-in is not running",
            })
        };
        self.seats.push(Seat { name, topics, send: Box::new(send) });
    }

    pub fn wants(&self, topic: Topic) -> bool {
        self.listeners(topic).next().is_some()
    }

    fn listeners(&self, topic: Topic) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(move |seat| seat.topics.contains(&topic))
    }

    /// `data` is for the trace.
    pub fn send(&self, notice: Notice, data: impl Fn() -> serde_json::Value) {
        let (topic, kind) = match notice {
            Notice::Events(_) => (Topic::Events, "events"),
            Notice::LinesWanted(_) => (Topic::LinesWanted, "lines_wanted"),
            Notice::NudgeWanted(_) => (Topic::NudgeWanted, "nudge_wanted"),
            Notice::ReplyWanted(_) => (Topic::ReplyWanted, "reply_wanted"),
        };
        let journal = &self.shared.journal;
        for seat in self.listeners(topic) {
            let (from, to, kind) = (Letter::GAME, seat.name.clone(), Name::literal(kind));
            match (seat.send)(notice.clone()) {
                Ok(()) => {
                    journal.count(|totals| totals.messages += 1);
                    journal.note(None, [None; 2], |_| Detail::Message { from, to, kind, data: data() });
                }
                Err(reason) => journal.undelivered(None, [None; 2], || [from, to, kind], reason),
            }
        }
    }
}
