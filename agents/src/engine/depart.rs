//! An NPC leaving the stage.
//!
//! That happens at once, between two frames. What it takes along must have what its actions do when they stop, and what
//! the game has sent it since the last frame.

use super::Engine;
use crate::records::{AcquaintanceRecord, AwayRecord, BodyRecord, Input, NpcRecord, Presence};
use crate::{Error, Event, Result, SavedNpc, lanes::LANE_SIZE};
use greenroom_mind::records::{LetterRecord, MindRecord};
use greenroom_mind::{Address, Letter, Outcome};
use greenroom_world::{EntityId, Snapshot};
use std::{collections::BTreeSet, sync::Arc};

/// What is left of an NPC once it is off the stage.
struct Departed {
    body: BodyRecord,
    mind: MindRecord,
    mail: Vec<LetterRecord>,
}

impl Engine {
    pub fn take_out(&mut self, npc: EntityId) -> Result<SavedNpc> {
        self.leave(npc, Input::TakeOut(npc))
    }

    /// Takes an NPC out, and keeps it among those that are [stranded](Self::stranded).
    pub fn set_aside(&mut self, id: EntityId) -> Result<()> {
        let npc = self.leave(id, Input::SetAside(id))?;
        Arc::make_mut(&mut self.away).entry(id).and_modify(|away| away.stranded = Some(npc.0));
        Ok(())
    }

    /// `input` is what a recording has for this.
    fn leave(&mut self, npc: EntityId, input: Input) -> Result<SavedNpc> {
        // Saving first finds an action that can't be saved while nothing has changed yet.
        let before = self.shared.door(npc).and_then(|door| door.with(|lane| lane.save_one(npc))).transpose()?;
        let mut intake = self.shared.intake.lock();
        intake.ledger.check(npc, true)?;
        if before.is_none() && !intake.content.behaviour().is(self.content.behaviour()) {
            return Err(Error::Invalid(
                "while a reload waits, an NPC can't be taken out before it has had a frame".to_owned(),
            ));
        }
        let commands = intake.take_out(npc, input)?;
        drop(intake);

        commands.into_iter().for_each(|command| _ = self.apply(command));
        let Departed { body, mind, mail } = self.depart(npc, before).ok_or(Error::Stale(npc))?;
        let ledger = self.shared.intake.lock().ledger.clone();
        let owner = ledger.owner(npc).ok_or(Error::Stale(npc))?;
        let (identity, left_at) = (owner.identity.clone(), self.world.time());
        let avoids_solids = !body.moved_by_game && !self.shared.level.encloses(body.position);
        let mut record = NpcRecord {
            identity,
            id: npc,
            trips: owner.trips,
            left_at,
            body,
            avoids_solids,
            mind,
            mail,
            acquaintances: Vec::new(),
        };

        let mut known = BTreeSet::new();
        record.map_entities(&mut |id| {
            known.insert(id);
            Some(id)
        });
        known.remove(&npc);
        record.acquaintances.extend(known.into_iter().filter_map(|id| {
            let other = ledger.owner(id)?;
            Some(AcquaintanceRecord {
                id,
                identity: other.identity.clone(),
                is_elsewhere: other.presence == Presence::Elsewhere,
            })
        }));
        drop(ledger);
        Arc::make_mut(&mut self.shared.intake.lock().ledger).note_acquaintances(&record);
        Ok(SavedNpc::new(record))
    }

    /// The NPCs that a load has found no place for and those that were set aside, in order of id.
    pub fn stranded(&self) -> Vec<SavedNpc> {
        let ledger = &self.shared.intake.lock().ledger;
        let is_still_away = |away: &&AwayRecord| ledger.owner(away.id).is_some_and(|it| it.presence == Presence::Away);
        self.away.values().filter(is_still_away).filter_map(|away| away.stranded.clone().map(SavedNpc)).collect()
    }

    /// Takes an NPC out with nothing saved, so its unread mail stays here.
    pub(super) fn send_away(&mut self, npc: EntityId) {
        if let Some(departed) = self.depart(npc, None) {
            Arc::make_mut(&mut self.away).entry(npc).and_modify(|away| away.mail = departed.mail);
        }
    }

    /// For an entity that is despawned. If it was away, its order ends and the mail that was kept for it is dead.
    pub(super) fn stop_waiting_for(&mut self, npc: EntityId) {
        let Some(away) = self.take_away(npc) else { return };
        self.events.extend(away.has_order.then(|| Event::order_ended(npc, Outcome::Despawned)));
        let world = self.shared.snapshot.load();
        for letter in away.stranded.iter().flat_map(|it| &it.mail).chain(&away.mail) {
            self.shared.journal.undelivered_letter(&world, &Letter::restore(letter.clone()), npc, "no such NPC");
        }
    }

    pub(super) fn take_away(&mut self, npc: EntityId) -> Option<AwayRecord> {
        self.away.get(&npc)?;
        Arc::make_mut(&mut self.away).remove(&npc)
    }

    /// `before` stands in for a mind that its actions' `stop` has left in a state that can't be saved.
    fn depart(&mut self, npc: EntityId, before: Option<MindRecord>) -> Option<Departed> {
        self.world.body(npc)?;
        let addressee = |letter: &Letter| if let Address::Npc(to) = letter.to { Some(to) } else { None };
        let (mut mail, work): (Vec<_>, Vec<_>) =
            self.in_flight.extract(npc, addressee).into_iter().partition(|letter| letter.mail.is_personal());
        let newcomer = self.posts.get_mut(npc.index() / LANE_SIZE).and_then(|post| post.withdraw(npc));
        let mind = match newcomer {
            Some(mind) => mind.record().ok(),
            None => self.suspend(npc, work).and_then(Result::ok),
        };
        // An action may write to its own NPC as it stops.
        mail.extend(self.in_flight.extract(npc, addressee).into_iter().filter(|letter| letter.mail.is_personal()));
        let (body, mind) = (BodyRecord::of(npc, &self.world), mind.or(before));

        self.world.send_away(npc);
        self.talks.desert(npc);
        let has_order = mind.as_ref().is_some_and(|mind| mind.control.order.is_some());
        let away = AwayRecord { home: mind.as_ref().map(|mind| mind.home), has_order, ..AwayRecord::new(npc) };
        Arc::make_mut(&mut self.away).insert(npc, away);
        Some(Departed { body: body?, mind: mind?, mail: mail.iter().filter_map(Letter::record).collect() })
    }

    /// Has the NPC read the letters about its work and stop its actions, and commits what comes of that.
    ///
    /// It does so in the world as it is now, and not in the last snapshot. Otherwise a `stop` that undoes what its `start`
    /// did in the last frame would work on values from before that.
    fn suspend(&mut self, npc: EntityId, letters: Vec<Letter>) -> Option<Result<MindRecord>> {
        let door = self.shared.door(npc)?;
        let view = self.departure_view.get_or_insert_with(|| Arc::new(Snapshot::clone(&self.shared.snapshot.load())));
        door.with(|lane| {
            Arc::make_mut(view).swap_world(&mut self.world);
            let mind = lane.take_out(npc, letters, view);
            Arc::make_mut(view).swap_world(&mut self.world);
            lane.collect(|out| {
                self.witness.iter_mut().for_each(|witness| witness.see(out));
                out.apply(&mut self.world);
                // A fault on the way out has the NPC stand still, and a conversation hears that it is gone by itself.
                out.motions.clear();
                out.replies.clear();
                self.events.append(&mut out.events);
                self.in_flight.extend(out.letters.drain(..));
                self.offices.mail.append(&mut out.memos);
                self.records.append(&mut out.records);
            });
            mind
        })
    }
}
