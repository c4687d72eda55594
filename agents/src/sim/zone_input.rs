//! Applies what a zone gives its stage: NPCs and mail from other zones, and the mirrors of their bodies.

use super::border::{FactWrite, can_cross};
use super::simulation::Simulation;
use crate::api::{BodyRecord, Command, FactRecord, MirroredClaim, NpcRecord, Transfer, TransferContent, ZoneChange};
use greenroom_mind::Address;
use greenroom_mind::internal::records::{LetterRecord, Translation};
use greenroom_mind::internal::{ChangedFact, Letter, Mind, new_record};
use greenroom_mind::trace::{Detail, TraceId};
use greenroom_world::internal::WorldInternals;
use greenroom_world::{EntityId, FactKey, Name, Subject, facts};

impl Simulation {
    /// `subject` is the entity that the change brings, shows or releases.
    pub(super) fn apply_zone_change(&mut self, change: ZoneChange, subject: Option<(EntityId, Name)>) -> Option<()> {
        let world = &mut self.world.current;
        match change {
            ZoneChange::Join { .. } => self.free_claims_of_other_zones(),
            ZoneChange::Claims { freed, taken } => self.mirror_claims(&freed, &taken),
            ZoneChange::Import { from, transfer, serial } => self.import(from, transfer, serial, subject)?,
            ZoneChange::MoveMirrors(poses) => {
                for (id, pose) in poses {
                    if let Some(body) = world.body_mut(id).filter(|body| body.is_mirror) {
                        pose.apply(body);
                    }
                }
            }
            ZoneChange::RemoveMirrors(ids) => {
                for id in ids {
                    if world.body(id).is_some_and(|body| body.is_mirror) {
                        world.send_away(id);
                    }
                }
            }
            ZoneChange::Release(_) => self.release(subject?.0)?,
            ZoneChange::Wait(npc, waits) => {
                world.set_fact(npc, facts::WAITS_AT_BORDER, waits.into());
                self.npcs.rouse(npc);
                let name = world.name_or_id(npc);
                self.shared.tracer.note(None, [Some(npc), None], |_| Detail::BorderWait { npc: name, waits });
            }
        }
        Some(())
    }

    /// Sends on a command of the game's that changes an entity of another zone.
    pub(super) fn forward_to_other_zone(&mut self, command: &Command, sender: &Name) {
        let world = &self.world.current;
        match *command {
            Command::SetFact { subject, ref name, ref value } if self.border.outgoing.is_some() => {
                let write = FactWrite { subject, key: FactKey::new(name), value, addition: None };
                self.border.send_fact(write, || sender.clone(), world);
            }
            Command::Kill(id) => self.border.send(|| world.is_away(id).then_some(TransferContent::Kill(id))),
            _ => {}
        }
    }

    /// Puts a mirror in the place of an entity that has just left, so that nobody here loses sight of it.
    pub(super) fn leave_mirror(&mut self, id: EntityId, body: &BodyRecord, claims: &[(u8, EntityId)]) {
        let world = &mut self.world.current;
        body.insert(id, world.name_or_id(id), claims, world);
        world.make_mirror(id);
        if let Some(body) = world.body_mut(id) {
            body.stop();
        }
    }

    fn release(&mut self, id: EntityId) -> Option<()> {
        let body = BodyRecord::of(id, &self.world.current);
        let claims = self.world.current.claims_on(id).to_vec();
        if self.world.current.body(id).is_some_and(|body| body.has_mind()) {
            self.send_away(id);
        }
        self.take_away_record(id);
        self.leave_mirror(id, &body?, &claims);
        Some(())
    }

    /// A save has the claims that mirrors held. The neighbours tell a process that starts from it which of those still stand.
    fn free_claims_of_other_zones(&mut self) {
        let world = &mut self.world.current;
        let objects: Vec<EntityId> = world.bodies().filter(|body| body.is_object).map(|body| body.id).collect();
        for object in objects {
            for (slot, holder) in world.claims_on(object).to_vec() {
                if world.is_away(holder) {
                    world.release(object, slot, holder);
                }
            }
        }
    }

    fn mirror_claims(&mut self, freed: &[MirroredClaim], taken: &[MirroredClaim]) {
        let world = &mut self.world.current;
        for &MirroredClaim { object, slot, holder } in freed {
            world.release(object, slot, holder);
        }
        for &MirroredClaim { object, slot, holder } in taken {
            if let Some(loser) = world.holder(object, slot) {
                world.release(object, slot, loser);
                if !world.is_away(loser) {
                    self.npcs.rouse(loser);
                }
            }
            world.claim(object, slot, holder);
        }
    }

    fn change_fact_from_zone(&mut self, fact: FactRecord) {
        let FactRecord { by, of, towards, key, value, addition } = fact;
        let world = &mut self.world.current;
        if world.default_of(key).is_none_or(|default| default.kind() != value.kind()) {
            return;
        }
        let subject = towards.map_or(Subject::Entity(of), |towards| Subject::Pair(of, towards));
        self.border.send_fact(FactWrite { subject, key, value: &value, addition }, || by.clone(), world);
        let value = addition.map_or(value, |addition| addition.apply_to(world.fact(subject, key)));
        if self.shared.tracer.is_listening() && world.value(subject, key) != Some(&value) {
            self.pending.facts.waiting.push(ChangedFact { by, subject, key, value: value.clone(), cause: None });
        }
        world.set_fact(subject, key, value);
    }

    fn import(&mut self, from: u32, transfer: Transfer, serial: u32, subject: Option<(EntityId, Name)>) -> Option<()> {
        let Transfer { mut content, sent_at, acquaintances } = transfer;
        let world = &mut self.world.current;
        for other in acquaintances.into_iter().filter(|other| other.is_elsewhere) {
            if world.name(other.id).is_none() {
                world.insert_away(other.id, other.identity.name);
            }
        }
        self.translate_times_and_causes(&mut content, from, sent_at, serial);

        let world = &mut self.world.current;
        match content {
            TransferContent::Npc(npc) => self.arrive_from_zone(*npc, subject?.1, from),
            TransferContent::Letter(letter) => self.post_from_zone(*letter),
            TransferContent::Fact(fact) => self.change_fact_from_zone(*fact),
            // The zone sends that as an ordinary command.
            TransferContent::Kill(_) => {}
            TransferContent::Mirror(_, body) => {
                let (id, name) = subject?;
                if world.is_away(id) && !self.away.contains_key(&id) {
                    let claims = world.claims_on(id).to_vec();
                    body.insert(id, name, &claims, world);
                    world.make_mirror(id);
                    self.detail.update_soon(id);
                }
            }
        }
        Some(())
    }

    /// Moves the times onto this zone's clock, and gives each cause a record here that says where to find it.
    fn translate_times_and_causes(&mut self, content: &mut TransferContent, from: u32, sent_at: f64, serial: u32) {
        let (frame, now) = (self.world.current.frame(), self.world.current.time());
        let npc = if let TransferContent::Npc(npc) = content { Some(npc.id) } else { None };
        let mut causes: Vec<(TraceId, TraceId)> = Vec::new();
        let mut cause = |remote: TraceId| {
            if let Some(&(_, local)) = causes.iter().find(|(known, _)| *known == remote) {
                return local;
            }
            // No turn gets as far as these sequence numbers.
            let local = match npc {
                Some(_) => TraceId::new(frame, npc, u32::MAX - causes.len() as u32),
                None => TraceId::of_remote_cause(frame, serial.wrapping_mul(2).wrapping_add(causes.len() as u32)),
            };
            causes.push((remote, local));
            local
        };
        content.translate(&mut Translation { entity: &mut Some, cause: &mut cause, ahead: now - sent_at });

        let tracer = &self.shared.tracer;
        if tracer.is_listening() {
            for (remote, local) in causes {
                let mut record =
                    new_record(local, None, frame, now, Detail::RemoteCause { zone: from, record: remote });
                record.ts = tracer.ts();
                self.pending.records.push(record);
            }
        }
    }

    fn arrive_from_zone(&mut self, npc: NpcRecord, name: Name, from: u32) {
        let NpcRecord { id, body, mind: mut record, mail, .. } = npc;
        let world = &mut self.world.current;
        // Those who have slots round its mirror keep them.
        let claims = world.claims_on(id).to_vec();
        body.insert(id, name.clone(), &claims, world);
        self.world.set_pose(id, body.position, body.facing);
        self.detail.update_soon(id);

        record.perception.fill_in_facts(&self.world.current);
        let (mut mind, _) = Mind::restore(id, name.clone(), record, self.content.behaviour());
        mind.come_back(0.0);
        self.start_mind(mind);
        self.shared.tracer.note(None, [Some(id), None], |_| Detail::Arrival { npc: name, from });
        for letter in mail {
            self.post_from_zone(letter);
        }
    }

    fn post_from_zone(&mut self, letter: LetterRecord) {
        let letter = Letter::restore(letter);
        match letter.to {
            _ if !can_cross(&letter.message) => {}
            Address::Within { .. } => self.border.incoming.push(letter),
            _ => self.mail.in_flight.push(letter),
        }
    }
}
