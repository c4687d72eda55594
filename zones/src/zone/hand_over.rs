//! Hands NPCs and their mail to the neighbours, and takes in theirs.

use super::handle::Zone;
use crate::error::{Result, ZoneError};
use crate::event::ZoneEvent;
use crate::messages::{Batch, Item, position};
use crate::network::Write;
use greenroom_agents::internal::zones::{Transfer, ZonePort};
use greenroom_agents::{Frame, Stage};
use greenroom_world::{Body, BodyKind, EntityId};
use std::mem;

/// The most NPCs that leave after one frame. The others walk on for another.
const MAX_LEAVING: usize = 64;
/// Nothing more is sent while this many batches wait to be stored.
const MAX_UNSTORED: usize = 32;
/// Nothing more is sent to a neighbour that has yet to take in this many batches.
const MAX_UNRECEIVED: u64 = 256;
/// The most mail that waits for one neighbour, of each kind. More becomes dead letters.
const MAX_MAIL: usize = 1024;
/// Mail that so many zones have passed on is going round in a circle.
const MAX_HOPS: u8 = 32;
/// A zone that keeps this many NPCs which its stage has refused is sent no more.
pub(super) const MAX_REFUSED: usize = 256;
/// How often every active body is looked at. Simulated seconds.
const SWEEP_EVERY: f64 = 1.0;

impl Zone {
    /// Gives up a player, or another entity that the game itself moves from zone to zone. It keeps its id here and becomes a mirror, so the NPCs
    /// that know of it don't lose it. Add it to the other zone under the same name.
    ///
    /// # Errors
    /// When it is no entity of this zone's, or is an NPC.
    pub fn release(&mut self, stage: &Stage, entity: EntityId) -> Result<()> {
        let port = ZonePort(stage);
        let identity = port.identity(entity)?;
        let body = port.with_world(|world| world.body(entity).copied())?;
        if body.is_none_or(|body| body.kind.has_mind()) {
            let name = &identity.name;
            return Err(ZoneError::Invalid(format!("`{name}` can't be released: it is an NPC, or hasn't had a frame")));
        }
        if let Some(neighbour) = body.and_then(|body| self.borders.nearest_neighbour(body.position)) {
            self.state.whereabouts.insert(identity.clone(), (neighbour, self.now));
            self.mirrors.keep(entity, neighbour, 0);
        }
        self.released.push(identity.clone());
        port.release(identity)?;
        Ok(())
    }

    /// Notes the NPCs that have moved beyond a border.
    pub(super) fn find_travellers(&mut self, port: ZonePort, frame: &Frame) -> Result<()> {
        let beyond = frame.motions().iter().filter(|motion| self.borders.beyond(motion.position).is_some());
        self.travellers.extend(beyond.map(|motion| motion.npc));
        if self.swept_at.is_none_or(|last| self.now >= last + SWEEP_EVERY) {
            self.sweep(port)?;
            for (from, npc) in mem::take(&mut self.state.refused) {
                self.admit(port, from, npc);
            }
        }
        Ok(())
    }

    /// Finds the NPCs that are beyond a border without having moved, and the mirrors that a save has left and no neighbour keeps up.
    fn sweep(&mut self, port: ZonePort) -> Result<()> {
        let mut stale = Vec::new();
        let is_first = self.swept_at.replace(self.now).is_none();
        let look_at = |body: &Body| {
            if body.is_mirror {
                stale.extend(Some(body.id).filter(|id| !self.mirrors.has(*id)));
            } else if body.waits_at_border
                || (body.kind == BodyKind::Npc && self.borders.beyond(body.position).is_some())
            {
                self.travellers.insert(body.id);
            }
        };
        // Dormant NPCs are looked at only once, so that they add nothing to later frames.
        port.with_world(|world| {
            if is_first { world.bodies().for_each(look_at) } else { world.active_bodies().for_each(look_at) }
        })?;
        if !stale.is_empty() {
            port.remove_mirrors(stale)?;
        }
        Ok(())
    }

    /// Hands over each NPC beyond a border, or has it wait there, and sends a batch to each neighbour that has anything due.
    pub(super) fn hand_over_travellers(&mut self, port: ZonePort) -> Result<()> {
        let mut room = MAX_LEAVING;
        for npc in mem::take(&mut self.travellers) {
            let body = port.with_world(|world| world.body(npc).copied())?;
            let Some((body, traveller)) = body.zip(port.traveller(npc)) else { continue };
            let beyond = self.borders.beyond(body.position);
            match beyond {
                Some(to) if self.is_open(to) && self.neighbours[&to].status.has_room => {
                    if traveller.can_leave && room > 0 {
                        room -= 1;
                        self.hand_over(port, npc, to)?;
                        continue;
                    }
                }
                _ => {
                    // One that has turned back walks on. One that has only stopped, as its content may have it do, still waits.
                    let is_beyond = |goal| self.borders.beyond(goal).is_some();
                    let waits = beyond.is_some() && traveller.destination.map_or(body.waits_at_border, is_beyond);
                    if waits != body.waits_at_border {
                        port.set_waiting(npc, waits)?;
                    }
                }
            }
            self.travellers.extend(beyond.and(Some(npc)));
        }
        // An NPC mustn't stay in an outbox, so a neighbour that was open a moment ago is still sent its batch.
        let is_due = |(zone, items): &(&u32, &Vec<Item>)| {
            items.iter().any(|item| item.transfer.is_npc()) || (!items.is_empty() && self.is_open(**zone))
        };
        let due: Vec<u32> = self.state.outboxes.iter().filter(is_due).map(|(zone, _)| *zone).collect();
        for zone in due {
            self.send_batch(zone, None);
        }
        // A release only has to be in this zone's log, so a batch to any neighbour will do, even to one that is away.
        let first = self.borders.neighbours().next();
        match first {
            Some(zone) if !self.released.is_empty() && self.can_write() => self.send_batch(zone, None),
            Some(_) => {}
            None => self.released.clear(),
        }
        Ok(())
    }

    fn hand_over(&mut self, port: ZonePort, npc: EntityId, to: u32) -> Result<()> {
        let transfer = port.hand_over(npc, to).inspect_err(|_| self.has_failed = true)?;
        if let Some(identity) = transfer.subject() {
            self.state.whereabouts.insert(identity.clone(), (to, self.now));
            self.events.push(ZoneEvent::Left { npc, name: identity.name.clone(), to });
        }
        self.mirrors.keep(npc, to, position(&self.state.sent, to) + 1);
        self.state.npcs_sent += 1;
        self.state.outboxes.entry(to).or_default().push(Item { transfer, hops: 0 });
        Ok(())
    }

    /// Tells each neighbour that nothing more will come in this run.
    pub(super) fn send_end(&mut self) {
        self.state.is_finishing = true;
        if !self.has_sent_end && self.stored.is_some() {
            self.has_sent_end = true;
            for zone in self.borders.neighbours().collect::<Vec<_>>() {
                self.send_batch(zone, Some(self.state.runs + 1));
            }
        }
    }

    fn send_batch(&mut self, to: u32, ends_run: Option<u32>) {
        let number = position(&self.state.sent, to) + 1;
        self.state.sent.insert(to, number);
        let items = self.state.outboxes.remove(&to).unwrap_or_default();
        let released = mem::take(&mut self.released);
        let received = self.state.received.clone();
        let batch = Batch { from: self.number, to, number, items, released, received, ends_run };
        // If the writer has ended, it has sent a notice that stops the zone. The next process has these NPCs in its save.
        let _ = self.link.writes.send(Write::Batch(batch));
    }

    /// Whether a batch can be added to the zone's log now.
    fn can_write(&self) -> bool {
        self.stored.is_some() && !self.state.is_finishing && self.was_connected && self.link.writes.len() < MAX_UNSTORED
    }

    /// Whether a batch can be sent to a neighbour now.
    fn is_open(&self, zone: u32) -> bool {
        let neighbour = &self.neighbours[&zone];
        self.can_write()
            && !self.state.has_finished(zone)
            && neighbour.is_present()
            && position(&self.state.sent, zone) < neighbour.status.received.saturating_add(MAX_UNRECEIVED)
    }

    /// Sorts the frame's mail for other zones.
    pub(super) fn route_outgoing(&mut self, port: ZonePort) -> Result<()> {
        let borders = &self.borders;
        let outgoing = port
            .take_outgoing(|centre, radius| borders.neighbours().any(|zone| borders.is_within(zone, radius)(centre)))?;
        for transfer in outgoing {
            let Some((centre, radius)) = transfer.reach() else {
                self.forward(port, Item { transfer, hops: 0 });
                continue;
            };
            for (&zone, neighbour) in &mut self.neighbours {
                if !(neighbour.is_present() && self.borders.is_within(zone, radius)(centre)) {
                    continue;
                }
                if neighbour.broadcasts.len() < MAX_MAIL {
                    neighbour.broadcasts.push(transfer.clone());
                } else {
                    port.dead_letter(&transfer, "too much mail crosses the border");
                }
            }
        }
        Ok(())
    }

    /// Puts mail in the outbox of the neighbour where its addressee was last known to be.
    fn forward(&mut self, port: ZonePort, item: Item) {
        let zone = item.transfer.subject().and_then(|entity| self.state.whereabouts.get(entity)).map(|(zone, _)| *zone);
        let Some(zone) = zone.filter(|zone| item.hops < MAX_HOPS && self.neighbours.contains_key(zone)) else {
            return port.dead_letter(&item.transfer, "no zone is known to have it");
        };
        let outbox = self.state.outboxes.entry(zone).or_default();
        if outbox.len() < MAX_MAIL {
            outbox.push(item);
        } else {
            port.dead_letter(&item.transfer, "too much mail waits for its zone");
        }
    }

    /// Takes in the next batch from a neighbour.
    pub(super) fn receive(&mut self, port: ZonePort, mut batch: Batch) {
        let from = batch.from;
        if batch.number <= position(&self.state.received, from) {
            return;
        }
        for Item { transfer, hops } in mem::take(&mut batch.items) {
            let Some(subject) = transfer.subject() else { continue };
            if transfer.is_npc() {
                self.state.npcs_received += 1;
                if !self.state.has_passed_through(subject, &batch)
                    && let Some(refusal) = self.admit(port, from, transfer)
                {
                    self.events.push(refusal);
                }
            } else if port.find(subject).is_some() {
                self.deliver(port, from, transfer);
            } else {
                self.forward(port, Item { transfer, hops: hops.saturating_add(1) });
            }
        }
        self.state.received.insert(from, batch.number);
        self.state.finished.extend(batch.ends_run.map(|run| (from, run)));
    }

    /// Gives mail from a neighbour to the stage.
    pub(super) fn deliver(&mut self, port: ZonePort, from: u32, mail: Transfer) {
        self.state.hear_of(mail.identities(), from, self.now);
        if port.import(from, mail.clone()).is_err() {
            port.dead_letter(&mail, "the stage has refused it");
        }
    }

    /// Puts an NPC on the stage. If the stage refuses, the zone keeps the NPC, and the event that says so is returned.
    fn admit(&mut self, port: ZonePort, from: u32, npc: Transfer) -> Option<ZoneEvent> {
        let identity = npc.subject()?.clone();
        match port.import(from, npc.clone()) {
            Ok(id) => {
                self.state.hear_of(npc.identities(), from, self.now);
                self.state.whereabouts.remove(&identity);
                // Only a stage that is closed refuses this, and the next call says so.
                let _ = id.map(|npc| self.free_mirrored_claims(port, npc));
                self.events.extend(id.map(|npc| ZoneEvent::Arrived { npc, name: identity.name, from }));
                None
            }
            Err(error) => {
                self.state.refused.push((from, npc));
                Some(ZoneEvent::Refused { name: identity.name, from, cause: error.to_string() })
            }
        }
    }
}
