//! What saving, loading, travel between stages and smart objects need from the world.

use super::{EntityData, PAGE, TimeSkip, World};
use crate::body::Body;
use crate::deed::KnownDeed;
use crate::facts::{FactKey, Facts, Subject, Value};
use crate::growth::reserve_slots;
use crate::id::EntityId;
use crate::name::Name;
use crate::reservations::{Reservable, Reservations};
use crate::traffic::Traffic;
use std::{collections::BTreeMap, sync::Arc};

/// The methods of [`World`] that only Greenroom's own crates call.
pub trait WorldInternals {
    /// A world with nobody in it, in the given frame.
    fn at(frame: u64, time: f64, dt: f32) -> Self;

    /// Gives a slot to an entity that has no body here, but may get one. Others can have facts towards it.
    fn insert_away(&mut self, id: EntityId, name: Name);

    /// Empties a slot, and has it remember `id` and `name` as those of the entity that was last in it.
    fn reset_slot(&mut self, id: EntityId, name: Name);

    /// For each slot in turn, the id of the entity that is in it or was last.
    fn slot_ids(&self) -> impl ExactSizeIterator<Item = EntityId>;

    /// Like [`World::remove`], but others keep their facts towards the entity until it is inserted again or removed.
    fn send_away(&mut self, id: EntityId);

    /// Whether an entity has been [sent away](Self::send_away), or is a mirror.
    fn is_away(&self, id: EntityId) -> bool;

    /// Has a body that has just been inserted stand for an entity of another zone.
    fn make_mirror(&mut self, id: EntityId);

    /// The facts that are set on an entity, and those from it towards others.
    fn facts_of(&self, id: EntityId) -> Option<(&Facts, impl Iterator<Item = &(EntityId, Facts)>)>;

    /// The facts that are set on the world itself.
    fn own_facts(&self) -> &Facts;

    /// Each slot of a smart object that has been claimed, and by whom.
    fn claims_on(&self, object: EntityId) -> &[(u8, EntityId)];

    /// Gives a smart object's slot to `npc`, unless another holds it.
    fn claim(&mut self, object: EntityId, slot: u8, npc: EntityId);

    /// Frees a smart object's slot, if `npc` has it.
    fn release(&mut self, object: EntityId, slot: u8, npc: EntityId);

    /// Replaces an entity's facts towards others and the claims on it, whether or not those others are here yet.
    fn set_relations(&mut self, id: EntityId, towards: Vec<(EntityId, Facts)>, claims: &[(u8, EntityId)]);

    /// Replaces the deeds that an NPC knows of.
    fn set_known_deeds(&mut self, npc: EntityId, deeds: Arc<[KnownDeed]>);

    /// The queues at links and doors.
    fn traffic(&self) -> &Traffic;

    /// The queues, to change them.
    fn traffic_mut(&mut self) -> &mut Traffic;

    /// The counts and the places that NPCs have reserved.
    fn reservations(&self) -> &Reservations;

    /// The reservations, to change them.
    fn reservations_mut(&mut self) -> &mut Reservations;

    /// How much of a count is reserved by living NPCs other than `npc`.
    fn reserved_by_others(&self, npc: EntityId, subject: Subject, key: FactKey) -> f32;

    /// Whether others have left enough of a count, or a place, for `npc`.
    fn can_reserve(&self, npc: EntityId, wanted: &Reservable) -> bool;

    /// Unsets each fact that is of another kind than its default, and returns how many there were.
    fn drop_mistyped_facts(&mut self) -> usize;

    /// One eighth of the bodies that aren't dormant, for work that is spread over eight frames.
    fn active_eighth(&self, frame: u64) -> impl Iterator<Item = &Body>;

    /// Gives a new entity its facts, all in one allocation. Of two with the same key, the later counts.
    fn set_first_facts(&mut self, id: EntityId, facts: Vec<(FactKey, Value)>);

    /// Makes a body dormant, or active.
    fn set_dormant(&mut self, id: EntityId, is_dormant: bool);

    /// Notes that a snapshot has all changes so far.
    fn clear_changes(&mut self);

    /// The skip of time that is under way.
    fn skip(&self) -> Option<TimeSkip>;

    /// Begins, shortens or ends a skip of time.
    fn set_skip(&mut self, skip: Option<TimeSkip>);
}

impl WorldInternals for World {
    fn at(frame: u64, time: f64, dt: f32) -> Self {
        Self { frame, time, dt, ..Self::default() }
    }

    fn insert_away(&mut self, id: EntityId, name: Name) {
        self.reset_slot(id, name);
        self.data_mut(id).is_away = true;
    }

    fn reset_slot(&mut self, id: EntityId, name: Name) {
        let index = id.index();
        if index >= self.bodies.len() {
            reserve_slots(&mut self.bodies, index + 1);
            self.bodies.resize(index + 1, None);
            self.pages.resize_with(index / PAGE + 1, Arc::default);
        }
        self.fill_slot(index, None);
        *self.data_mut(id) = EntityData { generation: id.generation(), name, ..EntityData::default() };
    }

    fn slot_ids(&self) -> impl ExactSizeIterator<Item = EntityId> {
        (0..self.bodies.len())
            .map(|index| EntityId::new(index as u32, self.pages[index / PAGE][index % PAGE].generation))
    }

    fn send_away(&mut self, id: EntityId) {
        if self.body(id).is_some() {
            self.remove(id);
            self.data_mut(id).is_away = true;
        }
    }

    fn is_away(&self, id: EntityId) -> bool {
        self.data(id).is_some_and(|data| data.is_away)
    }

    fn make_mirror(&mut self, id: EntityId) {
        if let Some(body) = self.body_mut(id) {
            body.is_mirror = true;
            body.moved_by_game = true;
            self.data_mut(id).is_away = true;
        }
    }

    fn facts_of(&self, id: EntityId) -> Option<(&Facts, impl Iterator<Item = &(EntityId, Facts)>)> {
        self.data(id).map(|data| (&data.facts, data.towards.iter().flat_map(|pairs| pairs.values())))
    }

    fn own_facts(&self) -> &Facts {
        &self.facts
    }

    fn claims_on(&self, object: EntityId) -> &[(u8, EntityId)] {
        self.data(object).and_then(|data| data.holders.as_deref()).unwrap_or_default()
    }

    fn claim(&mut self, object: EntityId, slot: u8, npc: EntityId) {
        if self.body(object).is_some() && self.holder(object, slot).is_none() {
            let others = self.claims_on(object).iter().copied().filter(|(held, _)| *held != slot);
            self.data_mut(object).holders = Some(others.chain([(slot, npc)]).collect());
        }
    }

    fn release(&mut self, object: EntityId, slot: u8, npc: EntityId) {
        if self.claims_on(object).contains(&(slot, npc)) {
            let others = self.claims_on(object).iter().copied().filter(|(held, _)| *held != slot);
            self.data_mut(object).holders = (self.claims_on(object).len() > 1).then(|| others.collect());
        }
    }

    fn set_relations(&mut self, id: EntityId, mut towards: Vec<(EntityId, Facts)>, claims: &[(u8, EntityId)]) {
        if self.body(id).is_some() {
            for (key, _) in towards.iter().flat_map(|(_, facts)| facts.iter()) {
                self.set_keys.add(key);
            }
            let data = self.data_mut(id);
            // Of two entities that had the same slot, the later one stays.
            towards.sort_by_key(|(other, _)| other.generation());
            let pairs: BTreeMap<_, _> = towards.into_iter().map(|pair| (pair.0.index(), pair)).collect();
            data.towards = (!pairs.is_empty()).then(|| Arc::new(pairs));
            data.holders = (!claims.is_empty()).then(|| claims.into());
        }
    }

    fn set_known_deeds(&mut self, npc: EntityId, deeds: Arc<[KnownDeed]>) {
        if self.body(npc).is_some() {
            self.data_mut(npc).deeds = Some(deeds).filter(|deeds| !deeds.is_empty());
        }
    }

    #[inline]
    fn traffic(&self) -> &Traffic {
        &self.traffic
    }

    fn reservations(&self) -> &Reservations {
        &self.reservations
    }

    fn reservations_mut(&mut self) -> &mut Reservations {
        &mut self.reservations
    }

    fn reserved_by_others(&self, npc: EntityId, subject: Subject, key: FactKey) -> f32 {
        self.reservations.taken(&Reservable::Count(subject, key, 0.0), |holder| self.is_rival(npc, holder))
    }

    fn can_reserve(&self, npc: EntityId, wanted: &Reservable) -> bool {
        let taken = self.reservations.taken(wanted, |holder| self.is_rival(npc, holder));
        match *wanted {
            Reservable::Count(subject, key, amount) => self.fact(subject, key) - taken >= amount,
            Reservable::Place(_) => taken == 0.0,
        }
    }

    fn traffic_mut(&mut self) -> &mut Traffic {
        &mut self.traffic
    }

    fn drop_mistyped_facts(&mut self) -> usize {
        let mut dropped = 0;
        for data in self.pages.iter_mut().flat_map(Arc::make_mut) {
            if let Some(pairs) = &mut data.towards {
                for (_, facts) in Arc::make_mut(pairs).values_mut() {
                    dropped += facts.drop_mistyped(&self.defaults);
                }
            }
            dropped += data.facts.drop_mistyped(&self.defaults);
        }
        dropped + Arc::make_mut(&mut self.facts).drop_mistyped(&self.defaults)
    }

    fn active_eighth(&self, frame: u64) -> impl Iterator<Item = &Body> {
        self.active.among(0x0101_0101_0101_0101 << (frame % 8)).filter_map(|slot| self.slot(slot))
    }

    fn set_first_facts(&mut self, id: EntityId, mut facts: Vec<(FactKey, Value)>) {
        let Some(body) = self.body_mut(id) else { return };
        for (key, value) in &facts {
            body.copy_fact(*key, value);
        }
        for (key, _) in &facts {
            self.set_keys.add(*key);
        }
        facts.reverse();
        self.data_mut(id).facts = facts.into();
    }

    fn set_dormant(&mut self, id: EntityId, is_dormant: bool) {
        if let Some(&body) = self.body(id).filter(|body| body.is_dormant != is_dormant) {
            self.fill_slot(id.index(), Some(Body { is_dormant, ..body }));
        }
    }

    fn clear_changes(&mut self) {
        self.changed.clear();
    }

    fn skip(&self) -> Option<TimeSkip> {
        self.skip
    }

    fn set_skip(&mut self, skip: Option<TimeSkip>) {
        self.skip = skip;
    }
}

impl World {
    /// Whether a reservation of `holder` counts against `npc`.
    fn is_rival(&self, npc: EntityId, holder: EntityId) -> bool {
        holder != npc && self.body(holder).is_some_and(|body| body.kind.has_mind())
    }
}
