//! Sends and receives the updates between neighbours, which aren't stored.

use super::connect::Server;
use super::notice::Notice;
use super::subjects::Subjects;
use crate::messages::{Build, Update};
use async_nats::{HeaderMap, Message, Subscriber};
use flume::{Receiver, Sender};
use futures_util::StreamExt;
use greenroom_agents::internal::zones::{seal, unseal};
use greenroom_world::internal::envelope::ZONE_UPDATE;
use std::sync::Arc;

const HEADERS: [&str; 4] = ["Greenroom-Version", "Greenroom-Game", "Greenroom-Content", "Greenroom-Map"];

/// An update for a neighbour.
pub(super) type Outgoing = (u32, Arc<Build>, Update);

/// An update from a neighbour.
pub(crate) struct Heard {
    pub from: u32,
    /// `None` if the message doesn't say, which a zone's always does.
    pub build: Option<Build>,
    /// The update, or why it can't be read.
    pub update: Result<Update, String>,
}

impl Heard {
    pub(super) fn read(message: &Message) -> Option<Self> {
        let from = message.subject.rsplit('.').next()?.parse().ok()?;
        let header = |name: &str| Some(message.headers.as_ref()?.get(name)?.as_str().to_owned());
        let build = match HEADERS.map(header) {
            [Some(greenroom), Some(game), Some(content), Some(map)] => Some(Build { greenroom, game, content, map }),
            _ => None,
        };
        Some(Self { from, build, update: unseal(ZONE_UPDATE, &message.payload) })
    }
}

/// An update is dropped if the game hasn't taken those before it.
pub(super) async fn receive(mut messages: Subscriber, heard: Sender<Heard>) {
    while let Some(message) = messages.next().await {
        if let Some(update) = Heard::read(&message) {
            let _ = heard.try_send(update);
        }
    }
}

pub(super) async fn send(server: Server, subjects: Subjects, updates: Receiver<Outgoing>, notices: Sender<Notice>) {
    let mut is_failing = false;
    while let Ok((to, build, update)) = updates.recv_async().await {
        let mut headers = HeaderMap::new();
        for (name, value) in HEADERS.into_iter().zip([&build.greenroom, &build.game, &build.content, &build.map]) {
            headers.insert(name, value.as_str());
        }
        let subject = subjects.of(to).updates(subjects.zone);
        let sent = async {
            Ok(server.client.publish_with_headers(subject, headers, seal(ZONE_UPDATE, &update)?.into()).await?)
        };
        let sent: Result<(), async_nats::Error> = sent.await;
        if let Some(error) = sent.as_ref().err().filter(|_| !is_failing) {
            let _ = notices.try_send(Notice::Warning(format!("an update can't be sent to zone {to}: {error}")));
        }
        is_failing = sent.is_err();
    }
}
