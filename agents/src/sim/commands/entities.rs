//! Gives out ids and names, and knows who is who when an NPC arrives from another stage.

use super::acquaintances::AcquaintanceIndex;
use crate::api::{Error, Identity, NpcRecord, Requirement, Result};
use crate::records::{IdsRecord, OwnerRecord, Presence, ZoneRecord};
use greenroom_mind::Behaviour;
use greenroom_world::internal::reserve_slots;
use greenroom_world::{EntityId, Name, UnknownName};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

const MAX_ENTITIES: usize = 1 << 22;
/// The names that actors other than entities go by in the trace. So does any name that begins with `selector/`.
const RESERVED: [&str; 5] = ["game", "dialogue", "director", "llm", "planner"];

/// The entities that exist once the waiting commands have been applied.
///
/// Ids depend only on the order of commands, so a replay gets the same ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct EntityAllocator {
    /// For each index, its generation and who has it. Saves share them until they change.
    slots: Arc<Vec<(u32, Option<OwnerRecord>)>>,
    free: VecDeque<u32>,
    /// The names of the entities that are here or away.
    names: BTreeMap<Name, EntityId>,
    /// The entities that can't be found by their own names, because they are elsewhere or have an alias.
    identities: BTreeMap<Identity, EntityId>,
    /// The last number that was used in a made-up name, for each stem.
    serials: BTreeMap<Name, u64>,
    /// How many ids have gone to entities that are elsewhere since [`forget`](Self::forget) was last called.
    given_to_others: u32,
    acquaintances: AcquaintanceIndex,
    /// In a zone, the entities that are elsewhere can be sent mail.
    pub zone: Option<ZoneRecord>,
}

/// An entity that a command creates.
pub(super) struct NewEntity<'a> {
    pub name: Option<&'a Name>,
    /// What a made-up name begins with.
    pub stem: &'a str,
    pub has_mind: bool,
    /// What sets the entity apart from those that get the same made-up name on other stages. A player has none:
    /// `player-1` is the same person on every stage.
    pub origin: Option<u64>,
}

/// Who an arriving NPC is on this stage.
pub(super) struct Arrival {
    pub id: EntityId,
    pub name: Name,
    /// Whether the NPC has come straight back, without being on another stage.
    pub resumes: bool,
}

impl EntityAllocator {
    pub fn record(&self) -> IdsRecord {
        IdsRecord {
            slots: self.slots.clone(),
            free: self.free.iter().copied().collect(),
            serials: self.serials.clone().into_iter().collect(),
            given_to_others: self.given_to_others,
            acquaintances: self.acquaintances.record(),
            zone: self.zone,
        }
    }

    pub fn restore(record: &IdsRecord) -> Self {
        let mut entities = Self {
            slots: Arc::new(record.slots.iter().map(|(generation, _)| (*generation, None)).collect()),
            free: record.free.iter().copied().collect(),
            serials: record.serials.iter().cloned().collect(),
            given_to_others: record.given_to_others,
            acquaintances: AcquaintanceIndex::restore(&record.acquaintances),
            zone: record.zone,
            ..Self::default()
        };
        for ((generation, owner), index) in record.slots.iter().zip(0..) {
            if let Some(owner) = owner {
                entities.assign(EntityId::new(index, *generation), owner.clone());
            }
        }
        entities
    }

    pub fn find(&self, name: &str) -> Result<EntityId> {
        Ok(*self.names.get(name).ok_or_else(|| UnknownName::among("entity", name, &self.names))?)
    }

    pub fn owner(&self, id: EntityId) -> Option<&OwnerRecord> {
        self.slots.get(id.index()).filter(|(generation, _)| *generation == id.generation())?.1.as_ref()
    }

    /// What a living NPC was spawned as.
    pub fn archetype(&self, id: EntityId) -> Option<&Name> {
        self.owner(id).filter(|owner| owner.has_mind)?.archetype.as_ref()
    }

    /// Checks that an entity is on the stage, and is what it has to be.
    pub fn check(&self, id: EntityId, requirement: Requirement) -> Result<()> {
        use Requirement::{Addressee, InAnyZone, LivingNpc};
        match self.owner(id).ok_or(Error::Stale(id))? {
            _ if matches!(requirement, InAnyZone | Addressee) && self.is_in_other_zone(id) => Ok(()),
            owner if owner.presence != Presence::Here => Err(Error::Away(owner.name().clone())),
            owner if matches!(requirement, LivingNpc | Addressee) && !owner.has_mind => {
                Err(Error::NotAnNpc(owner.name().clone()))
            }
            _ => Ok(()),
        }
    }

    pub fn is_in_other_zone(&self, id: EntityId) -> bool {
        self.zone.is_some() && self.is_elsewhere(id)
    }

    /// Whether an NPC is alive, or has been killed. Any other entity is an error.
    pub fn is_living_npc(&self, id: EntityId) -> Result<bool> {
        let was_npc = self.owner(id).is_some_and(|owner| owner.archetype.is_some());
        self.check(id, if was_npc { Requirement::AnyEntity } else { Requirement::LivingNpc })?;
        Ok(self.archetype(id).is_some())
    }

    /// Refuses new content that lacks the archetype of a living NPC. A file that was cut off at the end of a table is
    /// sound content, and this is what gives it away.
    pub(super) fn check_archetypes(&self, old: &Behaviour, new: &Behaviour) -> Result<()> {
        for owner in self.slots.iter().flat_map(|(_, owner)| owner).filter(|owner| owner.has_mind) {
            if let Some(kind) = &owner.archetype
                && new.check_archetype(kind).is_err()
                && old.check_archetype(kind).is_ok()
            {
                let name = owner.name();
                return Err(Error::Invalid(format!(
                    "the new content has no archetype `{kind}`, which `{name}` still is"
                )));
            }
        }
        Ok(())
    }

    /// Gives a new entity its id and its name. If travellers have told of someone of that name, it is that someone.
    pub(super) fn add(&mut self, entity: NewEntity) -> Result<(EntityId, Name)> {
        self.check_room(1)?;
        let identity = match entity.name {
            Some(name) if self.is_taken(name) => return Err(taken(name)),
            Some(name) => Identity { name: name.clone(), origin: None },
            None => Identity { name: self.make_up_name(entity.stem), origin: entity.origin },
        };
        let heard_of = self.identities.get(&identity).copied().filter(|id| self.is_elsewhere(*id));
        let id = heard_of.unwrap_or_else(|| self.allocate());
        let name = identity.name.clone();
        let archetype = entity.has_mind.then(|| entity.stem.into());
        let has_mind = entity.has_mind;
        self.assign(id, OwnerRecord { identity, alias: None, archetype, has_mind, presence: Presence::Here, trips: 0 });
        Ok((id, name))
    }

    pub fn remove(&mut self, id: EntityId) {
        let Some(owner) = self.unassign(id) else { return };
        match owner.presence {
            Presence::Here => self.acquaintances.note_despawn(&owner.identity, id),
            Presence::Away | Presence::Elsewhere => self.acquaintances.release(id),
        }
        // A slot whose generations have run out is retired, so that no id ever comes round again.
        if let Some(generation) = id.generation().checked_add(1) {
            Arc::make_mut(&mut self.slots)[id.index()].0 = generation;
            self.free.push_back(id.index() as u32);
        }
    }

    pub(super) fn kill(&mut self, id: EntityId) {
        self.change(id, |owner| owner.has_mind = false);
    }

    /// Keeps an NPC's id and name for it, and adds to its count of trips.
    pub fn send_away(&mut self, id: EntityId, trips: u32) {
        self.change(id, |owner| {
            owner.presence = Presence::Away;
            owner.trips = owner.trips.wrapping_add(trips);
        });
    }

    /// Notes whom an NPC that has just been taken out knows.
    pub fn note_acquaintances(&mut self, npc: &NpcRecord) {
        self.acquaintances.keep(npc.id, npc.acquaintances.iter().map(|other| other.identity.clone()));
    }

    /// Gives an arriving NPC its id and its name here, and changes the ids in its record to this stage's.
    pub(super) fn receive(&mut self, npc: &mut NpcRecord) -> Result<Arrival> {
        self.check_room(1 + npc.acquaintances.len())?;
        let arrival = self.admit(npc)?;
        self.translate(npc, arrival.id, arrival.resumes);
        self.acquaintances.release(arrival.id);
        Ok(arrival)
    }

    /// Gives an arriving NPC its id and its name here.
    pub(super) fn admit(&mut self, npc: &NpcRecord) -> Result<Arrival> {
        let known = self.identify(&npc.identity);
        let owner = known.and_then(|id| self.owner(id)).cloned();
        let has_other_name = match &owner {
            Some(owner) if owner.presence == Presence::Here => return Err(taken(owner.name())),
            Some(owner) if owner.presence == Presence::Away => false,
            _ => self.is_taken(&npc.identity.name),
        };
        if has_other_name && npc.identity.origin.is_none() {
            return Err(taken(&npc.identity.name));
        }

        let away = owner.filter(|owner| owner.presence == Presence::Away);
        let resumes = known == Some(npc.id) && away.as_ref().is_some_and(|owner| owner.trips == npc.trips);
        let alias = match away {
            Some(owner) => owner.alias,
            None => has_other_name.then(|| Box::new(self.make_up_name(&npc.mind.archetype))),
        };
        let owner = OwnerRecord {
            identity: npc.identity.clone(),
            alias,
            archetype: Some(npc.mind.archetype.clone()),
            has_mind: true,
            presence: Presence::Here,
            trips: npc.trips.wrapping_add(u32::from(!resumes)),
        };
        let id = known.unwrap_or_else(|| self.allocate());
        let name = owner.name().clone();
        self.assign(id, owner);
        Ok(Arrival { id, name, resumes })
    }

    /// The ids of the entities that are elsewhere, once there are enough new ones to be worth a search for who still
    /// knows of them.
    pub fn due_for_forgetting(&self) -> Option<Vec<EntityId>> {
        /// The fewest new ids that are worth a search. It costs as much as a save, and this keeps each id's share of
        /// that small.
        const LEAST: usize = 1024;
        let is_due = self.given_to_others as usize >= LEAST.max(self.slots.len() / 2);
        // A zone searches its own saves, on another thread.
        (is_due && self.zone.is_none()).then(|| self.elsewhere().map(|(_, id)| id).collect())
    }

    /// The entities that are elsewhere.
    pub fn elsewhere(&self) -> impl Iterator<Item = (&Identity, EntityId)> {
        self.identities.iter().map(|(identity, id)| (identity, *id)).filter(|(_, id)| self.is_elsewhere(*id))
    }

    /// How many living NPCs are here.
    pub fn npc_count(&self) -> usize {
        let owners = self.slots.iter().flat_map(|(_, owner)| owner);
        owners.filter(|owner| owner.has_mind && owner.presence == Presence::Here).count()
    }

    /// Notes that an entity is in another zone from now on, and so frees its name.
    pub(super) fn release(&mut self, id: EntityId) {
        if let Some(owner) = self.owner(id).cloned() {
            self.assign(id, OwnerRecord { presence: Presence::Elsewhere, alias: None, ..owner });
            self.acquaintances.release(id);
        }
    }

    /// Keeps a made-up name such as `guard-7` from being made up again.
    pub(super) fn skip_name(&mut self, name: &str) {
        if let Some((stem, Ok(number))) = name.rsplit_once('-').map(|(stem, number)| (stem, number.parse::<u32>())) {
            let serial = self.serials.entry(stem.into()).or_default();
            *serial = u64::from(number).max(*serial);
        }
    }

    /// Frees those of the `ids` whose entities are still elsewhere, and returns them.
    pub(super) fn forget(&mut self, mut ids: Vec<EntityId>) -> Vec<EntityId> {
        ids.retain(|id| self.is_elsewhere(*id));
        for &id in &ids {
            self.remove(id);
        }
        self.given_to_others = 0;
        ids
    }

    /// Changes the ids in an arriving NPC's record. Everyone whom it knows gets an id here, so that what it knows of
    /// them lasts until they meet again.
    fn translate(&mut self, npc: &mut NpcRecord, id: EntityId, resumes: bool) {
        let mut ids = BTreeMap::from([(npc.id, id)]);
        for other in npc.acquaintances.iter_mut().filter(|other| other.is_elsewhere || !resumes) {
            let known = self.identify(&other.identity).or_else(|| self.acquaintances.despawned(&other.identity));
            let here = known.unwrap_or_else(|| self.hear_of(other.identity.clone()));
            ids.insert(std::mem::replace(&mut other.id, here), here);
            other.is_elsewhere = self.is_elsewhere(here);
        }
        npc.map_entities(&mut |old| ids.get(&old).copied().or(resumes.then_some(old)));
        npc.id = id;
    }

    /// Gives an id to an entity that is on another stage.
    pub(super) fn hear_of(&mut self, identity: Identity) -> EntityId {
        let id = self.allocate();
        self.assign(
            id,
            OwnerRecord {
                identity,
                alias: None,
                archetype: None,
                has_mind: false,
                presence: Presence::Elsewhere,
                trips: 0,
            },
        );
        self.given_to_others = self.given_to_others.saturating_add(1);
        id
    }

    /// The id that an identity has here. Two entities of one name are the same, unless that name was made up for each
    /// of them in another place.
    pub fn identify(&self, identity: &Identity) -> Option<EntityId> {
        let is_same = |owner: &OwnerRecord| {
            owner.alias.is_none() && identity.origin.zip(owner.identity.origin).is_none_or(|(one, other)| one == other)
        };
        let by_name = || self.names.get(&identity.name).copied().filter(|id| self.owner(*id).is_some_and(is_same));
        self.identities.get(identity).copied().or_else(by_name)
    }

    fn is_elsewhere(&self, id: EntityId) -> bool {
        self.owner(id).is_some_and(|owner| owner.presence == Presence::Elsewhere)
    }

    fn is_taken(&self, name: &str) -> bool {
        self.names.contains_key(name) || RESERVED.contains(&name) || name.starts_with("selector/")
    }

    pub(super) fn check_room(&self, more: usize) -> Result<()> {
        if self.slots.len() - self.free.len() + more > MAX_ENTITIES {
            return Err(Error::Invalid(format!("a stage holds up to {MAX_ENTITIES} entities")));
        }
        Ok(())
    }

    fn allocate(&mut self) -> EntityId {
        // The oldest free index is used first, so that the names of the departed stay readable for as long as can be.
        let index = self.free.pop_front().unwrap_or_else(|| {
            let slots = Arc::make_mut(&mut self.slots);
            reserve_slots(slots, slots.len() + 1);
            slots.push((0, None));
            slots.len() as u32 - 1
        });
        EntityId::new(index, self.slots[index as usize].0)
    }

    fn assign(&mut self, id: EntityId, owner: OwnerRecord) {
        self.unassign(id);
        if owner.presence != Presence::Elsewhere {
            self.names.insert(owner.name().clone(), id);
        }
        if owner.presence == Presence::Elsewhere || owner.alias.is_some() {
            self.identities.insert(owner.identity.clone(), id);
        }
        Arc::make_mut(&mut self.slots)[id.index()].1 = Some(owner);
    }

    fn unassign(&mut self, id: EntityId) -> Option<OwnerRecord> {
        self.owner(id)?;
        let owner = Arc::make_mut(&mut self.slots)[id.index()].1.take()?;
        if self.names.get(owner.name()) == Some(&id) {
            self.names.remove(owner.name());
        }
        if self.identities.get(&owner.identity) == Some(&id) {
            self.identities.remove(&owner.identity);
        }
        Some(owner)
    }

    fn change(&mut self, id: EntityId, change: impl FnOnce(&mut OwnerRecord)) {
        if let Some((generation, Some(owner))) = Arc::make_mut(&mut self.slots).get_mut(id.index())
            && *generation == id.generation()
        {
            change(owner);
        }
    }

    fn make_up_name(&mut self, stem: &str) -> Name {
        let serial = self.serials.entry(stem.into()).or_default();
        loop {
            *serial += 1;
            // Each zone has its own share of the numbers, so that an NPC can keep its name in all of them.
            if self.zone.is_some_and(|zone| (*serial - 1) % u64::from(zone.count) + 1 != u64::from(zone.number)) {
                continue;
            }
            let name = Name::from(format!("{stem}-{serial}"));
            if !self.names.contains_key(&name) {
                return name;
            }
        }
    }
}

pub(super) fn taken(name: &Name) -> Error {
    Error::Invalid(format!("the name `{name}` is taken"))
}
