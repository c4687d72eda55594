//! The game's end of the network's thread. After [`Link::open`], none of its methods waits.

use super::connect::Server;
use super::log::Log;
use super::notice::Notice;
use super::reader::Reader;
use super::subjects::Subjects;
use super::takeover::{Stored, take_over};
use super::updates::{self, Heard, Outgoing};
use super::writer::{Write, Writer};
use crate::error::{Result, ZoneError};
use crate::messages::{Build, Update, position};
use async_nats::{ConnectOptions, Subscriber};
use flume::{Receiver, Sender};
use futures_util::StreamExt;
use std::sync::Arc;
use std::time::Duration;
use tracing::subscriber::NoSubscriber;

/// How long a process listens to its neighbours before it takes a zone over. Each that runs speaks several times meanwhile.
const LISTEN_FOR: Duration = Duration::from_millis(300);
/// The most notices that wait for the game. Further batches wait on the server.
const MAX_NOTICES: usize = 256;
/// The most updates that wait in each direction, for each neighbour.
const MAX_UPDATES: usize = 16;

pub(crate) struct LinkSettings {
    pub url: String,
    pub options: ConnectOptions,
    pub world: String,
    pub zone: u32,
    pub neighbours: Vec<u32>,
    pub build: Arc<Build>,
}

/// Dropping it ends the thread, wherever that has got to.
pub(crate) struct Link {
    server: Server,
    /// The zone itself keeps the number of these low.
    pub writes: Sender<Write>,
    pub notices: Receiver<Notice>,
    updates: Sender<Outgoing>,
    pub heard: Receiver<Heard>,
    _stop: Sender<()>,
}

impl Link {
    /// Connects, and takes the zone over.
    pub fn open(settings: LinkSettings) -> Result<(Self, Stored)> {
        let unstarted =
            |error: std::io::Error| ZoneError::Invalid(format!("the network's thread can't be started: {error}"));
        let (reply, opened) = flume::bounded(1);
        let (stop, stopped) = flume::bounded::<()>(0);
        let work = move || {
            let runtime = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => runtime,
                Err(error) => return drop(reply.send(Err(unstarted(error)))),
            };
            // At its finer levels async-nats logs what it sends to the server, which includes credentials.
            let _silence = tracing::subscriber::set_default(NoSubscriber::default());
            runtime.block_on(async {
                let _ = reply.send(start(settings, stop).await);
                let _ = stopped.recv_async().await;
            });
        };
        std::thread::Builder::new().name("greenroom-zone".to_owned()).spawn(work).map_err(unstarted)?;
        opened.recv().map_err(|_| ZoneError::Invalid("the network's thread has ended".to_owned()))?
    }

    pub fn is_connected(&self) -> bool {
        self.server.is_connected()
    }

    /// The error for something that the server hasn't done in time.
    pub fn timed_out(&self, task: &str) -> ZoneError {
        self.server.failed(task, "it doesn't answer")
    }

    /// Returns whether there was room for it.
    pub fn send_update(&self, to: u32, build: Arc<Build>, update: Update) -> bool {
        self.is_connected() && self.updates.try_send((to, build, update)).is_ok()
    }
}

/// Takes the zone over, and spawns the tasks that serve the link.
async fn start(settings: LinkSettings, stop: Sender<()>) -> Result<(Link, Stored)> {
    let LinkSettings { url, options, world, zone, neighbours, build } = settings;
    let server = Server::connect(&url, options).await?;
    let subjects = Subjects { world, zone };
    let log = Log::open(&server, subjects.clone()).await?;
    let mut neighbours_logs = Vec::new();
    for &neighbour in &neighbours {
        neighbours_logs.push(Log::open(&server, subjects.of(neighbour)).await?);
    }
    let subscribe = async || {
        server.client.subscribe(subjects.updates('*')).await.map_err(|error| server.failed("subscribe", error))
    };
    if let Ok(mismatch) = tokio::time::timeout(LISTEN_FOR, first_mismatch(subscribe().await?, &build)).await {
        return Err(mismatch);
    }
    let (stored, batch_places) = take_over(&log).await?;

    let (notify, notices) = flume::bounded(MAX_NOTICES);
    let (writes, to_write) = flume::unbounded();
    let (updates, to_send) = flume::bounded(MAX_UPDATES * neighbours.len());
    let (hear, heard) = flume::bounded(MAX_UPDATES * neighbours.len());
    for log in neighbours_logs {
        let received = stored.save.as_ref().map_or(0, |save| position(&save.state.received, log.subjects.zone));
        tokio::spawn(Reader::new(log, zone, received, notify.clone()).run());
    }
    tokio::spawn(updates::receive(subscribe().await?, hear));
    tokio::spawn(updates::send(server.clone(), subjects.clone(), to_send, notify.clone()));
    let writer = Writer::new(log, stored.term, batch_places, notify.clone());
    tokio::spawn(async move {
        let Err(error) = writer.run(to_write).await;
        let _ = notify.send_async(Notice::Failed(error)).await;
    });
    Ok((Link { server, writes, notices, updates, heard, _stop: stop }, stored))
}

/// Waits for a neighbour that plays another game. A process that has the wrong build mustn't replace one that has the right one.
async fn first_mismatch(mut updates: Subscriber, build: &Build) -> ZoneError {
    while let Some(message) = updates.next().await {
        if let Some(Heard { from, build: Some(other), .. }) = Heard::read(&message)
            && let Some(difference) = build.difference(&other)
        {
            return ZoneError::Mismatch { zone: from, difference };
        }
    }
    std::future::pending().await
}
