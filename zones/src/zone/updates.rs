//! Exchanges updates with the neighbours: how each zone stands, and what can be seen and heard of it.

use super::hand_over::MAX_REFUSED;
use super::handle::Zone;
use crate::error::Result;
use crate::event::ZoneEvent;
use crate::messages::{Status, Update, content_hash, position};
use crate::network::Heard;
use greenroom_agents::internal::zones::ZonePort;
use greenroom_mind::internal::is_same_content;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// An update follows the last after this much simulated time, which is three frames at 60 a second. Seconds.
const UPDATE_EVERY: f64 = 0.049;
/// It also follows after this long on the wall clock, so that a zone which is slow or paused isn't taken to be away.
const HEARTBEAT: Duration = Duration::from_millis(100);

impl Zone {
    pub(super) fn send_updates(&mut self, port: ZonePort) -> Result<()> {
        if self.updated_at.is_some_and(|(at, time)| at.elapsed() < HEARTBEAT && self.now < time + UPDATE_EVERY) {
            return Ok(());
        }
        self.updated_at = Some((Instant::now(), self.now));
        let content = port.0.content();
        if !is_same_content(content.behaviour(), self.content.behaviour()) {
            Arc::make_mut(&mut self.build).content = content_hash(&content);
            self.content = content;
        }

        for (&zone, neighbour) in &mut self.neighbours {
            let shown = self.shown.entry(zone).or_default();
            let mut update = if neighbour.is_present() {
                shown.next_update(port, self.borders.is_within(zone, self.borders.mirror_range))?
            } else {
                Update::default()
            };
            update.broadcasts = mem::take(&mut neighbour.broadcasts);
            update.status = Status {
                term: self.term,
                time: self.now,
                sent: position(&self.state.sent, zone),
                received: position(&self.state.received, zone),
                saved: self.stored.as_ref().map_or(0, |stored| position(stored, zone)),
                has_room: self.state.refused.len() < MAX_REFUSED,
            };
            if !self.link.send_update(zone, self.build.clone(), update) {
                shown.forget();
            }
        }
        Ok(())
    }

    /// Takes in the neighbours' updates. Their bodies and sounds are of use only to a stage that `is_playing`.
    pub(super) fn take_updates(&mut self, port: ZonePort, is_playing: bool) -> Result<()> {
        let heard: Vec<Heard> = self.link.heard.drain().collect();
        for heard in heard {
            let from = heard.from;
            let Some(update) = self.check(heard) else { continue };
            if self.note_status(port, from, update.status)? && is_playing {
                self.show(port, from, update)?;
            }
        }
        for (&zone, neighbour) in &mut self.neighbours {
            if neighbour.check_silence() {
                port.mirror_claims(mem::take(&mut neighbour.claims), Vec::new())?;
                self.mirrors.remove_all(port, zone, neighbour.status.received)?;
                // One that has finished leaves as it should.
                self.events.extend((!self.state.has_finished(zone)).then_some(ZoneEvent::NeighbourAway(zone)));
            }
        }
        Ok(())
    }

    /// Returns the update if it is sound, and is from a neighbour that plays the same game. Otherwise the game is told.
    fn check(&mut self, Heard { from, build, update }: Heard) -> Option<Update> {
        let neighbour = self.neighbours.get_mut(&from)?;
        if let Some(difference) = build.as_ref().and_then(|build| self.build.difference(build)) {
            if neighbour.complain(&difference) {
                self.events.push(ZoneEvent::Mismatch { zone: from, difference });
            }
            return None;
        }
        match update.and_then(|update| build.and(Some(update)).ok_or_else(|| "it has no version".to_owned())) {
            Ok(update) => {
                neighbour.complaint = None;
                Some(update)
            }
            Err(cause) => {
                if neighbour.complain(&cause) {
                    self.events.push(ZoneEvent::Warning(format!("an update from zone {from} can't be read: {cause}")));
                }
                None
            }
        }
    }

    /// Returns whether the status is from the process that runs that zone now, and not from one that has been replaced.
    fn note_status(&mut self, port: ZonePort, from: u32, status: Status) -> Result<bool> {
        let Some(neighbour) = self.neighbours.get_mut(&from).filter(|it| status.term >= it.status.term) else {
            return Ok(false);
        };
        if status.term > neighbour.status.term || !neighbour.is_present() {
            self.mirrors.remove_all(port, from, status.received)?;
            self.shown.entry(from).or_default().forget();
        }
        if !neighbour.is_present() {
            self.events.push(ZoneEvent::NeighbourPresent(from));
        }
        neighbour.status = status;
        neighbour.heard_at = Some(Instant::now());
        Ok(true)
    }

    fn show(&mut self, port: ZonePort, from: u32, mut update: Update) -> Result<()> {
        for description in mem::take(&mut update.descriptions) {
            let Some((remote, identity)) = description.subject_id().zip(description.subject().cloned()) else {
                continue;
            };
            self.state.hear_of(description.identities(), from, self.now);
            // Of an NPC that it has just handed over, this zone knows better than an update that was made before.
            if update.status.received >= position(&self.state.sent, from)
                && update.status.sent <= position(&self.state.received, from)
            {
                self.state.whereabouts.insert(identity, (from, self.now));
            }
            if let Some(local) = port.import(from, description)? {
                self.mirrors.add(from, remote, local);
            }
        }
        self.mirrors.update(port, from, &update, position(&self.state.received, from))?;
        self.mirror_claims(port, from, &update.claims)?;
        for broadcast in update.broadcasts {
            self.deliver(port, from, broadcast);
        }
        Ok(())
    }
}
