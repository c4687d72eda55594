//! Takes a zone over: claims its log, and reads what earlier processes have left there.

use super::log::{CLAIM, Log, TIMEOUT};
use crate::error::{Result, ZoneError};
use crate::messages::{Batch, position};
use crate::state::ZoneSave;
use greenroom_world::internal::envelope::{HAND_OVER, ZONE_SAVE};

/// What a log holds.
#[derive(Default)]
pub(crate) struct Stored {
    /// The place of this process's claim in the log. No earlier process can write after it.
    pub term: u64,
    pub save: Option<ZoneSave>,
    /// The batches that were made after that save, in order.
    pub batches: Vec<Batch>,
    pub warnings: Vec<String>,
}

/// Where a batch is in the log, so that it can be deleted.
pub(super) struct BatchPlace {
    pub to: u32,
    pub number: u64,
    pub sequence: u64,
}

pub(super) async fn take_over(log: &Log) -> Result<(Stored, Vec<BatchPlace>)> {
    let Log { server, subjects, .. } = log;
    let claim = async { log.context.publish(subjects.claims(), CLAIM.into()).await?.await };
    let term = claim.await.map_err(|error| server.failed("store a message", error))?.sequence;

    let unreadable = |error: async_nats::Error| server.failed("send this zone's log", error);
    let mut records = log.read(subjects.whole_log()).await.map_err(unreadable)?;
    let mut stored = Stored { term, ..Stored::default() };
    let mut places = Vec::new();
    let mut save_damage = None;
    loop {
        let record = tokio::time::timeout(10 * TIMEOUT, records.next()).await;
        let record = record.map_err(|late| unreadable(late.into()))?.map_err(unreadable)?;
        if record.sequence >= term {
            break;
        }
        let read = if record.subject == subjects.saves() {
            let save = log.decode(ZONE_SAVE, &record).await.map_err(unreadable)?;
            save.inspect_err(|cause| save_damage = Some(cause.clone())).map(|save| stored.save = Some(save))
        } else if record.subject == subjects.claims() {
            Ok(())
        } else {
            log.decode(HAND_OVER, &record).await.map_err(unreadable)?.map(|batch: Batch| {
                places.push(BatchPlace { to: batch.to, number: batch.number, sequence: record.sequence });
                stored.batches.push(batch);
            })
        };
        if let Err(cause) = read {
            stored.warnings.push(format!(
                "message {} in the log of zone {} is passed over: {cause}",
                record.sequence, subjects.zone
            ));
        }
    }
    keep_unsaved_batches(&mut stored, save_damage).map_err(|cause| ZoneError::BadLog { zone: subjects.zone, cause })?;
    Ok((stored, places))
}

/// Leaves the batches that follow the save, each once. Without all of those, NPCs that have left would be here too.
fn keep_unsaved_batches(stored: &mut Stored, save_damage: Option<String>) -> Result<(), String> {
    let Some(save) = &stored.save else {
        let lack = (!stored.batches.is_empty()).then(|| "it has hand-overs, but no save".to_owned());
        return save_damage.or(lack).map_or(Ok(()), Err);
    };
    let mut sent = save.state.sent.clone();
    for batch in std::mem::take(&mut stored.batches) {
        let next = position(&sent, batch.to) + 1;
        if batch.number > next {
            return Err(format!("hand-over {next} to zone {} is missing", batch.to));
        }
        if batch.number == next {
            sent.insert(batch.to, next);
            stored.batches.push(batch);
        }
    }
    Ok(())
}
