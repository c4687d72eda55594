//! Reads one neighbour's batches for this zone, in order.

use super::log::{Log, PAUSE};
use super::notice::Notice;
use crate::messages::Batch;
use flume::Sender;
use greenroom_world::internal::envelope::HAND_OVER;
use std::sync::atomic::Ordering::Relaxed;
use tokio::time::sleep;

pub(super) struct Reader {
    /// The neighbour's log.
    log: Log,
    /// This zone.
    to: u32,
    /// The number of the last batch that has been passed on.
    received: u64,
    /// The place of the last damaged record, so that each is told of once.
    damaged: u64,
    /// The place of the last batch that has come too early. The log is read again once, in case the one before it was missed.
    early: u64,
    notices: Sender<Notice>,
}

impl Reader {
    pub fn new(log: Log, to: u32, received: u64, notices: Sender<Notice>) -> Self {
        Self { log, to, received, damaged: 0, early: 0, notices }
    }

    pub async fn run(mut self) {
        let statistics = self.log.server.client.statistics();
        loop {
            // A server that has been restarted has forgotten its readers, and they would take half a minute to find that out.
            let connects = statistics.connects.load(Relaxed);
            let reconnected = async {
                while statistics.connects.load(Relaxed) == connects {
                    sleep(PAUSE).await;
                }
            };
            tokio::select! {
                _ = self.read() => sleep(PAUSE).await,
                () = reconnected => {}
            }
        }
    }

    /// Reads from the start of the log, until there is a reason to start again. If it is cancelled, it may pass its last batch on again.
    async fn read(&mut self) -> Result<(), async_nats::Error> {
        let from = self.log.subjects.zone;
        let mut records = self.log.read(self.log.subjects.batches(self.to)).await?;
        loop {
            let record = records.next().await?;
            let batch: Batch = match self.log.decode(HAND_OVER, &record).await? {
                Ok(batch) => batch,
                Err(cause) => {
                    if record.sequence > self.damaged {
                        self.damaged = record.sequence;
                        self.warn(format!("message {} from zone {from} can't be read: {cause}", record.sequence))
                            .await?;
                    }
                    continue;
                }
            };
            if (batch.from, batch.to) != (from, self.to) || batch.number <= self.received {
                continue;
            }
            if batch.number > self.received + 1 {
                if record.sequence > self.early {
                    self.early = record.sequence;
                    return Ok(());
                }
                self.warn(format!("the server has lost hand-over {} from zone {from}", self.received + 1)).await?;
            }
            let number = batch.number;
            self.notices.send_async(Notice::Batch(batch)).await.map_err(|_| "the zone is gone")?;
            self.received = number;
        }
    }

    async fn warn(&self, warning: String) -> Result<(), async_nats::Error> {
        Ok(self.notices.send_async(Notice::Warning(warning)).await.map_err(|_| "the zone is gone")?)
    }
}
