//! A zone's log on the server, and the records in it. A record that is too large for one message is stored in parts.

use super::connect::Server;
use super::subjects::Subjects;
use crate::error::Result;
use async_nats::jetstream::consumer::pull::{Ordered, OrderedConfig};
use async_nats::jetstream::stream::{Config, Stream};
use async_nats::jetstream::{self, Context};
use futures_util::StreamExt;
use greenroom_agents::internal::zones::unseal;
use greenroom_world::internal::envelope::Kind;
use serde::de::DeserializeOwned;
use std::mem;
use std::time::Duration;

/// The header that says which part of its record a message is, as in `2/3`.
pub(super) const PART: &str = "Greenroom-Part";
/// What a process writes to its log when it takes the zone over.
pub(super) const CLAIM: &str = "claim";
/// How long the server has for each request.
pub(super) const TIMEOUT: Duration = Duration::from_secs(3);
/// The pause before something that has failed is tried again.
pub(super) const PAUSE: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct Log {
    pub server: Server,
    pub context: Context,
    pub stream: Stream,
    pub subjects: Subjects,
}

/// A whole record.
pub(super) struct Record {
    pub subject: String,
    bytes: Vec<u8>,
    /// The places in the log of its parts before the last.
    earlier: Vec<u64>,
    /// The place of its last part.
    pub sequence: u64,
}

/// Reads records in order, from the oldest that the log still has.
pub(super) struct Records {
    messages: Ordered,
    /// The parts so far of the record that is being read, and their places.
    bytes: Vec<u8>,
    places: Vec<u64>,
}

impl Log {
    /// Opens a zone's log, and creates it if no zone has.
    pub async fn open(server: &Server, subjects: Subjects) -> Result<Self> {
        let mut context = jetstream::new(server.client.clone());
        context.set_timeout(TIMEOUT);
        let config = Config { name: subjects.stream(), subjects: vec![subjects.whole_log()], ..Config::default() };
        let task = format!("open the stream {}, for which it needs JetStream (nats-server -js)", config.name);
        let stream = context.get_or_create_stream(config).await.map_err(|error| server.failed(&task, error))?;
        Ok(Self { server: server.clone(), context, stream, subjects })
    }

    pub async fn read(&self, subject: String) -> Result<Records, async_nats::Error> {
        let consumer =
            self.stream.create_consumer(OrderedConfig { filter_subject: subject, ..OrderedConfig::default() }).await?;
        Ok(Records { messages: consumer.messages().await?, bytes: Vec::new(), places: Vec::new() })
    }

    /// Decodes a record. The inner error says how it is damaged on the server, and not only on its way here.
    pub async fn decode<T: DeserializeOwned>(
        &self,
        kind: Kind,
        record: &Record,
    ) -> Result<Result<T, String>, async_nats::Error> {
        if let Ok(value) = unseal(kind, &record.bytes) {
            return Ok(Ok(value));
        }
        let mut bytes = Vec::new();
        for &place in record.earlier.iter().chain([&record.sequence]) {
            bytes.extend(self.stream.get_raw_message(place).await?.payload);
        }
        Ok(unseal(kind, &bytes))
    }
}

impl Records {
    /// Waits for the next record. The parts of one that a crash has cut off are passed over.
    pub async fn next(&mut self) -> Result<Record, async_nats::Error> {
        loop {
            let message = self.messages.next().await.ok_or("the connection is closed")??;
            let sequence = message.info()?.stream_sequence;
            let subject = message.subject.to_string();
            let part = message.headers.as_ref().and_then(|headers| headers.get(PART)?.as_str().split_once('/'));
            let Some((part, count)) = part else {
                return Ok(Record { subject, bytes: message.payload.to_vec(), earlier: Vec::new(), sequence });
            };
            if part == "1" {
                self.bytes.clear();
                self.places.clear();
            }
            self.bytes.extend_from_slice(&message.payload);
            if part == count {
                return Ok(Record {
                    subject,
                    bytes: mem::take(&mut self.bytes),
                    earlier: mem::take(&mut self.places),
                    sequence,
                });
            }
            self.places.push(sequence);
        }
    }
}
