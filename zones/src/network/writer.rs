//! Appends a zone's batches and saves to its log, in order, and deletes what is no longer needed.
//!
//! Each message names the one that it must follow. So once another process has added its claim, the server refuses all that this one writes.

use super::log::{CLAIM, Log, PART, PAUSE};
use super::notice::Notice;
use super::takeover::BatchPlace;
use crate::error::{Result, ZoneError};
use crate::messages::{Batch, Positions, position};
use async_nats::header::NATS_MESSAGE_ID;
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::stream::RawMessageErrorKind;
use flume::{Receiver, Sender};
use greenroom_agents::internal::zones::{Identity, seal};
use greenroom_world::internal::envelope::HAND_OVER;
use std::convert::Infallible;
use std::time::Duration;
use tokio::time::{sleep, timeout};

/// How often a writer with nothing to write looks whether it has been replaced.
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// The most bytes in one message. The server's own limit is 1 MB by default.
const MAX_PART: usize = 256 << 10;
/// The room that is left in a message for its headers. Bytes.
const HEADERS: usize = 512;

pub(crate) enum Write {
    Batch(Batch),
    /// A save, or why it couldn't be made. It comes after every batch that was made before it.
    Save(Result<SaveJob>),
}

pub(crate) struct SaveJob {
    pub bytes: Vec<u8>,
    pub frame: u64,
    /// The batches from neighbours that the save holds.
    pub received: Positions,
    /// The batches to neighbours that their saves hold.
    pub acknowledged: Positions,
    /// The entities of other zones that nothing in the save refers to.
    pub unknown: Vec<Identity>,
}

pub(super) struct Writer {
    log: Log,
    notices: Sender<Notice>,
    term: u64,
    /// The place of the last message in the log.
    last: u64,
    /// How many messages this process has made, which gives each its id.
    count: u64,
    /// The batches that the log holds.
    batches: Vec<BatchPlace>,
}

impl Writer {
    pub fn new(log: Log, term: u64, batches: Vec<BatchPlace>, notices: Sender<Notice>) -> Self {
        Self { log, notices, term, last: term, count: 0, batches }
    }

    /// Writes until the zone can't go on.
    pub async fn run(mut self, writes: Receiver<Write>) -> Result<Infallible> {
        loop {
            match timeout(LOOK_EVERY, writes.recv_async()).await {
                Ok(Ok(Write::Batch(batch))) => {
                    self.append(&self.log.subjects.batches(batch.to), &seal(HAND_OVER, &batch)?).await?;
                    self.batches.push(BatchPlace { to: batch.to, number: batch.number, sequence: self.last });
                }
                Ok(Ok(Write::Save(save))) => self.store_save(save?).await?,
                Ok(Err(_)) => std::future::pending().await,
                Err(_) if self.log.server.is_connected() => _ = self.catch_up(None).await?,
                Err(_) => {}
            }
        }
    }

    async fn store_save(&mut self, SaveJob { bytes, frame, received, acknowledged, unknown }: SaveJob) -> Result<()> {
        let before = self.last;
        let subjects = self.log.subjects.clone();
        self.append(&subjects.saves(), &bytes).await?;
        self.notify(Notice::Saved { frame, received, unknown }).await;

        self.delete_through(subjects.saves(), before).await;
        self.delete_through(subjects.claims(), self.term - 1).await;
        let done = self.batches.extract_if(.., |batch| batch.number <= position(&acknowledged, batch.to));
        let last_done: Positions = done.map(|batch| (batch.to, batch.sequence)).collect();
        for (zone, sequence) in last_done {
            self.delete_through(subjects.batches(zone), sequence).await;
        }
        Ok(())
    }

    /// If this fails, the next save's deletion makes up for it.
    async fn delete_through(&self, subject: String, sequence: u64) {
        // To the server, a limit under 2 means none.
        if sequence > 0 {
            let _ = self.log.stream.purge().filter(subject).sequence(sequence + 1).await;
        }
    }

    /// Returns once the log holds the record whole, however long the server is away.
    async fn append(&mut self, subject: &str, record: &[u8]) -> Result<()> {
        let size = self.log.server.client.server_info().max_payload.saturating_sub(HEADERS).clamp(1, MAX_PART);
        let parts: Vec<&[u8]> = record.chunks(size).collect();
        let mut done = 0;
        while let Some(bytes) = parts.get(done) {
            let part = format!("{}/{}", done + 1, parts.len());
            self.append_part(subject, &part, bytes).await?;
            if self.is_stored_whole(subject, &part, bytes).await? {
                done += 1;
            } else {
                self.warn(format!(
                    "message {} of this zone's log was damaged on its way, and is written again",
                    self.last
                ))
                .await;
                done = 0;
            }
        }
        Ok(())
    }

    async fn append_part(&mut self, subject: &str, part: &str, bytes: &[u8]) -> Result<()> {
        self.count += 1;
        let id = format!("{}-{}", self.term, self.count);
        let mut has_warned = false;
        loop {
            let message = PublishMessage::build().payload(bytes.to_vec().into()).header(PART, part).message_id(&id);
            let message = message.expected_last_sequence(self.last);
            let published = async { self.log.context.send_publish(subject.to_owned(), message).await?.await };
            match published.await {
                Ok(ack) => {
                    self.last = ack.sequence;
                    return Ok(());
                }
                Err(error) if error.kind() == PublishErrorKind::WrongLastSequence => {
                    if self.catch_up(Some(&id)).await? {
                        return Ok(());
                    }
                }
                Err(error) if error.kind() != PublishErrorKind::TimedOut && !has_warned => {
                    has_warned = true;
                    self.warn(self.log.server.failed("store a message, which is tried again", error).to_string()).await;
                }
                Err(_) => {}
            }
            sleep(PAUSE).await;
        }
    }

    /// Reads the last message back. It may be all that there is of some NPCs, and the server has no way to check it.
    async fn is_stored_whole(&mut self, subject: &str, part: &str, bytes: &[u8]) -> Result<bool> {
        loop {
            match self.log.stream.get_raw_message(self.last).await {
                Ok(stored) => {
                    let stored_part = stored.headers.get(PART).map(|part| part.as_str());
                    return Ok(stored.subject.as_str() == subject
                        && stored_part == Some(part)
                        && stored.payload == bytes);
                }
                Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => return Ok(false),
                Err(_) => {
                    sleep(PAUSE).await;
                    self.catch_up(None).await?;
                }
            }
        }
    }

    /// Goes past the messages that this process didn't know to be in the log. Returns whether it has come to the one with the id `own`,
    /// which the server may have stored just before it went away.
    async fn catch_up(&mut self, own: Option<&str>) -> Result<bool> {
        let zone = self.log.subjects.zone;
        let Ok(info) = self.log.stream.get_info().await else { return Ok(false) };
        if info.state.last_sequence < self.last {
            return Err(ZoneError::BadLog {
                zone,
                cause: "the server has lost messages that it had stored".to_owned(),
            });
        }
        while self.last < info.state.last_sequence {
            let next = match self.log.stream.get_raw_message(self.last + 1).await {
                Ok(next) => next,
                // Only a later process can have deleted it.
                Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => {
                    return Err(ZoneError::Replaced(zone));
                }
                Err(_) => return Ok(false),
            };
            if next.subject.as_str() == self.log.subjects.claims() && next.payload == CLAIM {
                return Err(ZoneError::Replaced(zone));
            }
            self.last += 1;
            if own.is_some() && next.headers.get(NATS_MESSAGE_ID).map(|id| id.as_str()) == own {
                return Ok(true);
            }
            self.warn(format!("message {} of this zone's log is not its own, and is passed over", self.last)).await;
        }
        Ok(false)
    }

    async fn warn(&self, warning: String) {
        self.notify(Notice::Warning(warning)).await;
    }

    async fn notify(&self, notice: Notice) {
        let _ = self.notices.send_async(notice).await;
    }
}
