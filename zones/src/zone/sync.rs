//! What a zone does after each frame, and at its end.

use super::handle::Zone;
use super::saving::encode_attachment;
use crate::error::{Result, ZoneError};
use crate::event::ZoneEvent;
use crate::network::Notice;
use greenroom_agents::internal::zones::ZonePort;
use greenroom_agents::{Frame, Stage};
use serde::Serialize;
use std::mem;
use std::time::{Duration, Instant};

/// How long a zone that leaves waits for the server to store its save.
const LEAVE_WITHIN: Duration = Duration::from_secs(30);

impl Zone {
    /// Takes in what has come from the neighbours, hands over the NPCs that have crossed a border, and saves when that is due. Call it after
    /// each frame, once the game has answered that frame's events. It never waits for the network.
    ///
    /// # Errors
    /// When a frame is in flight. Any other error means that this process must stop, as when another has replaced it.
    pub fn sync(&mut self, stage: &Stage, frame: &Frame) -> Result<Vec<ZoneEvent>> {
        let port = ZonePort(stage);
        self.exchange(port, frame)?;
        if self.is_save_due() {
            self.begin_save(port)?;
        }
        Ok(mem::take(&mut self.events))
    }

    /// Like [`sync`](Self::sync). If it saves, it stores data of the game's own as well, for [`attachment`](Self::attachment).
    /// A later save that is given no data has the same again.
    ///
    /// # Errors
    /// As [`sync`](Self::sync), and when the data can't be serialised.
    pub fn sync_with(&mut self, stage: &Stage, frame: &Frame, attachment: &impl Serialize) -> Result<Vec<ZoneEvent>> {
        let port = ZonePort(stage);
        self.exchange(port, frame)?;
        if self.is_save_due() {
            self.next_attachment = encode_attachment(attachment)?;
            self.begin_save(port)?;
        }
        Ok(mem::take(&mut self.events))
    }

    /// Ends this run of the world together with the neighbours, so that no NPC is left between two zones. Call it again and again after the last
    /// frame, and [`leave`](Self::leave) once [`has_finished`](Self::has_finished). From the first call on nobody leaves this zone.
    ///
    /// # Errors
    /// As [`sync`](Self::sync).
    pub fn try_finish(&mut self, stage: &Stage, attachment: &impl Serialize) -> Result<Vec<ZoneEvent>> {
        let port = ZonePort(stage);
        self.take_notices(port)?;
        self.take_updates(port, false)?;
        self.send_end();
        self.send_updates(port)?;
        self.next_attachment = encode_attachment(attachment)?;
        if self.is_save_due() {
            self.begin_save(port)?;
        }
        Ok(mem::take(&mut self.events))
    }

    /// Whether this zone and all its neighbours have [finished](Self::try_finish), so that it has every NPC which they have sent.
    pub fn has_finished(&self) -> bool {
        self.has_sent_end && self.neighbours().all(|neighbour| neighbour.has_finished)
    }

    /// Saves the zone, and waits until the server has stored that. The next process then goes on from this very frame.
    ///
    /// # Errors
    /// As [`sync`](Self::sync), and when the server hasn't stored the save after 30 seconds. The next process then goes on as after a crash.
    pub fn leave(mut self, stage: &Stage) -> Result<()> {
        self.check_not_failed()?;
        self.wait_for_save()?;
        if self.has_finished() {
            self.state.runs += 1;
            self.state.is_finishing = false;
            self.state.npcs_sent = 0;
            self.state.npcs_received = 0;
        }
        self.begin_save(ZonePort(stage))?;
        self.wait_for_save()
    }

    /// Like [`leave`](Self::leave), and stores data of the game's own as well.
    ///
    /// # Errors
    /// As [`leave`](Self::leave), and when the data can't be serialised.
    pub fn leave_with(mut self, stage: &Stage, attachment: &impl Serialize) -> Result<()> {
        self.next_attachment = encode_attachment(attachment)?;
        self.leave(stage)
    }

    fn exchange(&mut self, port: ZonePort, frame: &Frame) -> Result<()> {
        self.take_notices(port)?;
        self.take_updates(port, true)?;
        self.find_travellers(port, frame)?;
        self.route_outgoing(port)?;
        self.hand_over_travellers(port)?;
        self.send_updates(port)
    }

    /// The batches that come meanwhile are left for the next process.
    fn wait_for_save(&mut self) -> Result<()> {
        let deadline = Instant::now() + LEAVE_WITHIN;
        while self.is_saving {
            match self.link.notices.recv_deadline(deadline) {
                Ok(Notice::Saved { .. }) => self.is_saving = false,
                Ok(Notice::Failed(error)) => return Err(error),
                Ok(Notice::Batch(_) | Notice::Warning(_)) => {}
                Err(_) => return Err(self.link.timed_out("store this zone's last save")),
            }
        }
        Ok(())
    }

    fn take_notices(&mut self, port: ZonePort) -> Result<()> {
        self.check_not_failed()?;
        self.now = port.with_world(|world| world.time())?;
        if self.link.is_connected() != self.was_connected {
            self.was_connected = !self.was_connected;
            self.events.push(if self.was_connected { ZoneEvent::ServerBack } else { ZoneEvent::ServerAway });
        }
        // One that the game has added again is this zone's once more.
        self.released.retain(|entity| port.find(entity).is_none());
        let notices: Vec<Notice> = self.link.notices.drain().collect();
        for notice in notices {
            match notice {
                Notice::Batch(batch) => self.receive(port, batch),
                Notice::Saved { frame, received, unknown } => self.end_save(port, frame, received, unknown),
                Notice::Warning(warning) => self.events.push(ZoneEvent::Warning(warning)),
                Notice::Failed(error) => {
                    self.has_failed = true;
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    fn check_not_failed(&self) -> Result<()> {
        if self.has_failed {
            return Err(ZoneError::Invalid(format!("zone {} has stopped, after an earlier error", self.number)));
        }
        Ok(())
    }
}
