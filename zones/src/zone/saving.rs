//! Saves a zone. The game's thread only takes the state, as for a checkpoint, and another thread does the rest.

use super::handle::Zone;
use crate::error::{Result, ZoneError};
use crate::event::ZoneEvent;
use crate::messages::Positions;
use crate::network::{SaveJob, Write};
use crate::state::{ZoneSave, ZoneState};
use greenroom_agents::Error;
use greenroom_agents::internal::zones::{Identity, PendingSave, ZonePort, seal};
use greenroom_world::internal::envelope::{self, ZONE_SAVE};
use serde::Serialize;
use std::time::Instant;

impl Zone {
    pub(super) fn is_save_due(&self) -> bool {
        !self.is_saving && self.saved_at.is_none_or(|last| last.elapsed() >= self.save_every)
    }

    pub(super) fn begin_save(&mut self, port: ZonePort) -> Result<()> {
        let attachment = self.next_attachment.clone();
        let pending = port.begin_save()?;
        self.state.prune(self.now);
        let state = self.state.clone();
        let acknowledged = self.neighbours.iter().map(|(&zone, neighbour)| (zone, neighbour.status.saved)).collect();
        let writes = self.link.writes.clone();
        let save = move || drop(writes.send(Write::Save(make_job(pending, state, attachment, acknowledged))));
        let thread = std::thread::Builder::new().name("greenroom-zone-save".to_owned()).spawn(save);
        thread.map_err(|error| ZoneError::Invalid(format!("the thread for a save can't be started: {error}")))?;
        self.saved_at = Some(Instant::now());
        self.is_saving = true;
        Ok(())
    }

    /// Notes that the server has a save, which acknowledges the batches that it holds.
    pub(super) fn end_save(&mut self, port: ZonePort, frame: u64, received: Positions, mut unknown: Vec<Identity>) {
        self.is_saving = false;
        self.stored = Some(received);
        self.events.push(ZoneEvent::Saved { frame });
        // Whoever has been spoken of since the save may be known to some NPC again.
        unknown.retain(|entity| !self.state.whereabouts.contains_key(entity));
        if !unknown.is_empty() {
            port.forget(&unknown);
        }
    }
}

pub(super) fn encode_attachment(attachment: &impl Serialize) -> Result<Vec<u8>> {
    Ok(envelope::encode(attachment).map_err(Error::Save)?)
}

fn make_job(pending: PendingSave, state: ZoneState, attachment: Vec<u8>, acknowledged: Positions) -> Result<SaveJob> {
    let (save, unknown) = pending.finish(|entity| !state.whereabouts.contains_key(entity))?;
    let received = state.received.clone();
    let bytes = seal(ZONE_SAVE, &ZoneSave { state, stage: save.to_bytes()?, attachment })?;
    Ok(SaveJob { bytes, frame: save.frame(), received, acknowledged, unknown })
}
