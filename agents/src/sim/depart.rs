//! An NPC leaving the stage.
//!
//! That happens at once, between two frames. The saved NPC must include what its actions do when they stop, and what
//! the game has sent it since the last frame.

use super::commands::EntityAllocator;
use super::simulation::Simulation;
use crate::api::{BodyRecord, Error, NpcRecord, Requirement, Result, SavedNpc, Transfer, TransferContent};
use crate::records::{AwayRecord, Presence, RecordedInput};
use greenroom_mind::Outcome;
use greenroom_mind::internal::Letter;
use greenroom_mind::internal::records::{LetterRecord, MindRecord};
use greenroom_mind::internal::{is_same_content, order_ended_event};
use greenroom_mind::trace::Detail;
use greenroom_world::internal::SnapshotInternals;
use greenroom_world::internal::WorldInternals;
use greenroom_world::{EntityId, Snapshot, facts};
use std::{collections::BTreeSet, sync::Arc};

/// What is left of an NPC once it is off the stage.
struct Departed {
    body: BodyRecord,
    mind: MindRecord,
    mail: Vec<LetterRecord>,
}

impl Simulation {
    pub fn take_out(&mut self, npc: EntityId) -> Result<SavedNpc> {
        self.leave(npc, RecordedInput::TakeOut(npc))
    }

    /// Takes an NPC out, and keeps it among those that are [stranded](Self::stranded).
    pub fn set_aside(&mut self, id: EntityId) -> Result<()> {
        let npc = self.leave(id, RecordedInput::SetAside(id))?;
        Arc::make_mut(&mut self.away).entry(id).and_modify(|away| away.stranded = Some(npc.0));
        Ok(())
    }

    /// Takes an NPC out for another zone, and leaves its mirror. Its order, its assignment and its purpose go along.
    pub fn hand_over(&mut self, id: EntityId, zone: u32) -> Result<Transfer> {
        let claims = self.world.current.claims_on(id).to_vec();
        let mut departed = self.take_off(id, RecordedInput::HandOver(id, zone))?;
        departed.body.facts.retain(|(key, _)| *key != facts::WAITS_AT_BORDER);
        self.take_away_record(id);
        self.leave_mirror(id, &departed.body, &claims);
        self.shared
            .tracer
            .note(None, [Some(id), None], |world| Detail::HandOver { npc: world.name_or_id(id), to: zone });

        let npc = self.npc_record(id, departed)?;
        let sent_at = npc.left_at;
        Ok(self.shared.commands.lock().entities.export(TransferContent::Npc(Box::new(npc)), sent_at))
    }

    /// Takes an NPC out. `input` is how a recording notes that.
    fn leave(&mut self, npc: EntityId, input: RecordedInput) -> Result<SavedNpc> {
        let departed = self.take_off(npc, input)?;
        let mut record = self.npc_record(npc, departed)?;
        record.avoids_solids = !record.body.moved_by_game && !self.world.terrain.encloses(record.body.position);
        let entities = &mut self.shared.commands.lock().entities;
        add_acquaintances(&mut record, entities);
        Arc::make_mut(entities).note_acquaintances(&record);
        Ok(SavedNpc::new(record))
    }

    /// Applies the commands that wait for an NPC, and has it depart.
    fn take_off(&mut self, npc: EntityId, input: RecordedInput) -> Result<Departed> {
        let changes_zone = matches!(input, RecordedInput::HandOver(..));
        // Saving first finds an action that can't be saved while nothing has changed yet.
        let before =
            self.shared.lanes.lane_of(npc).and_then(|lock| lock.with(|lane| lane.save_one(npc))).transpose()?;
        let mut queue = self.shared.commands.lock();
        queue.entities.check(npc, Requirement::LivingNpc)?;
        if before.is_none() && !is_same_content(queue.content.behaviour(), self.content.behaviour()) {
            return Err(Error::Invalid(
                "while a reload waits, an NPC can't be taken out before it has had a frame".to_owned(),
            ));
        }
        let commands = queue.take_out(npc, input)?;
        drop(queue);

        for command in commands {
            self.apply(command);
        }
        self.depart(npc, before, changes_zone).ok_or(Error::Stale(npc))
    }

    /// Adds who the NPC is.
    fn npc_record(&self, npc: EntityId, Departed { body, mind, mail }: Departed) -> Result<NpcRecord> {
        let queue = self.shared.commands.lock();
        let owner = queue.entities.owner(npc).ok_or(Error::Stale(npc))?;
        Ok(NpcRecord {
            identity: owner.identity.clone(),
            id: npc,
            trips: owner.trips,
            left_at: self.world.current.time(),
            body,
            avoids_solids: false,
            mind,
            mail,
            acquaintances: Vec::new(),
        })
    }

    /// The NPCs that a load has found no place for and those that were set aside, in order of id.
    pub fn stranded(&self) -> Vec<SavedNpc> {
        let entities = &self.shared.commands.lock().entities;
        let is_still_away =
            |away: &&AwayRecord| entities.owner(away.id).is_some_and(|it| it.presence == Presence::Away);
        self.away.values().filter(is_still_away).filter_map(|away| away.stranded.clone().map(SavedNpc)).collect()
    }

    /// Takes an NPC out with nothing saved, so its unread mail stays here.
    pub(super) fn send_away(&mut self, npc: EntityId) {
        if let Some(departed) = self.depart(npc, None, false) {
            Arc::make_mut(&mut self.away).entry(npc).and_modify(|away| away.mail = departed.mail);
        }
    }

    /// Clears up after an entity that is despawned. If it was away, its order ends and the mail that was kept for it is
    /// dead.
    pub(super) fn stop_waiting_for(&mut self, npc: EntityId) {
        let Some(away) = self.take_away_record(npc) else { return };
        if away.has_order {
            self.pending.events.push(order_ended_event(npc, Outcome::Despawned));
        }
        let world = self.shared.snapshot.load();
        for letter in away.stranded.iter().flat_map(|it| &it.mail).chain(&away.mail) {
            self.shared.tracer.dead_letter_to_npc(&world, &Letter::restore(letter.clone()), npc, "no such NPC");
        }
    }

    pub(super) fn take_away_record(&mut self, npc: EntityId) -> Option<AwayRecord> {
        self.away.get(&npc)?;
        Arc::make_mut(&mut self.away).remove(&npc)
    }

    /// Takes the NPC's body, mind and mail off the stage. `before` stands in for a mind that its actions' `stop` has
    /// left in a state that can't be saved.
    fn depart(&mut self, npc: EntityId, before: Option<MindRecord>, changes_zone: bool) -> Option<Departed> {
        self.world.current.body(npc)?;
        let (mut mail, work): (Vec<_>, Vec<_>) =
            self.mail.extract(npc).into_iter().partition(|letter| letter.message.is_personal());
        let unstarted = self.npcs.inbox_of(npc).and_then(|inbox| inbox.withdraw(npc));
        let mind = match unstarted {
            Some(mind) => mind.record().ok(),
            None => self.suspend(npc, work, changes_zone).and_then(Result::ok),
        };
        // An action may write to its own NPC as it stops.
        mail.extend(self.mail.extract(npc).into_iter().filter(|letter| letter.message.is_personal()));
        let body = BodyRecord::of(npc, &self.world.current);
        let mind = mind.or(before);

        self.world.current.send_away(npc);
        self.talks.open.note_departure(npc);
        let has_order = mind.as_ref().is_some_and(|mind| mind.control.order.is_some());
        let away = AwayRecord { home: mind.as_ref().map(|mind| mind.home), has_order, ..AwayRecord::new(npc) };
        Arc::make_mut(&mut self.away).insert(npc, away);
        Some(Departed { body: body?, mind: mind?, mail: mail.iter().filter_map(Letter::record).collect() })
    }

    /// Has the NPC read the letters about its work and stop its actions, and commits what comes of that.
    ///
    /// The NPC does so in the world as it is now, and not in the last snapshot. Otherwise a `stop` that undoes what its
    /// `start` did in the last frame would work on values from before that.
    fn suspend(&mut self, npc: EntityId, letters: Vec<Letter>, changes_zone: bool) -> Option<Result<MindRecord>> {
        let lock = self.shared.lanes.lane_of(npc)?;
        let world = &mut self.world.current;
        let view =
            self.world.departure_view.get_or_insert_with(|| Arc::new(Snapshot::clone(&self.shared.snapshot.load())));
        lock.with(|lane| {
            Arc::make_mut(view).swap_world(world);
            let mind = lane.take_out(npc, letters, changes_zone, view);
            Arc::make_mut(view).swap_world(world);
            lane.collect(|out| {
                if let Some(desync) = &mut self.desync {
                    desync.hash_outbox(out);
                }
                self.border.note_outbox(out, world);
                out.apply(world);
                // A fault on the way out would have the NPC stand still, and a conversation finds by itself that the
                // NPC is gone.
                out.motions.clear();
                out.replies.clear();
                self.pending.events.append(&mut out.events);
                self.mail.in_flight.extend(out.letters.drain(..));
                self.systems.mail.append(&mut out.system_messages);
                self.pending.records.append(&mut out.records);
            });
            mind
        })
    }
}

/// Adds who everyone that an NPC knows is, so that another stage can give them its own ids.
fn add_acquaintances(record: &mut NpcRecord, entities: &EntityAllocator) {
    let mut known = BTreeSet::new();
    record.map_entities(&mut |id| {
        known.insert(id);
        Some(id)
    });
    known.remove(&record.id);
    record.acquaintances.extend(known.into_iter().filter_map(|id| entities.acquaintance(id)));
}
