//! Every entity's body and facts.

mod fact_origins;
mod internals;
mod label;
mod slot_set;
mod time_skip;

pub use fact_origins::FactOrigin;
pub use internals::WorldInternals;
pub(crate) use slot_set::SlotSet;
pub use time_skip::TimeSkip;

use crate::body::{Body, BodyKind};
use crate::deed::KnownDeed;
use crate::factions::Factions;
use crate::facts::{FactKey, Facts, KeyFilter, Subject, Value};
use crate::growth::reserve_slots;
use crate::id::EntityId;
use crate::name::Name;
use crate::reservations::Reservations;
use crate::traffic::Traffic;
use std::{collections::BTreeMap, sync::Arc};

/// Names and facts change far less often than poses, so copies of a world share them in pages.
const PAGE: usize = 16;

/// Every entity's body and facts at one moment.
#[derive(Clone, Debug, Default)]
pub struct World {
    frame: u64,
    time: f64,
    dt: f32,
    hours: f64,
    skip: Option<TimeSkip>,
    /// The body in each slot, by the index of its id.
    bodies: Vec<Option<Body>>,
    /// The slots that hold a body which isn't dormant.
    active: SlotSet,
    /// The slots in which a dormant body may have changed, come or gone since the last snapshot.
    changed: SlotSet,
    /// The rest of what is known about each slot.
    pages: Vec<Arc<[EntityData; PAGE]>>,
    /// The facts that have ever been set for an entity or a pair. Most that are read haven't, and so needn't be looked for in a
    /// page that is seldom in the cache.
    set_keys: KeyFilter,
    /// The facts about the world itself.
    facts: Arc<Facts>,
    factions: Arc<Factions>,
    /// The values that facts have until they are set. They come from the content.
    defaults: Arc<Facts>,
    /// The queues at links and doors.
    traffic: Traffic,
    reservations: Reservations,
    origins: fact_origins::FactOrigins,
}

/// All that the world holds about an entity besides its body.
#[derive(Clone, Debug, Default)]
struct EntityData {
    generation: u32,
    name: Name,
    facts: Facts,
    /// Its facts towards others, by the other's index. Those towards a despawned entity therefore make way for whoever
    /// has that slot next.
    towards: Option<Arc<BTreeMap<usize, (EntityId, Facts)>>>,
    /// The deeds that it knows of.
    deeds: Option<Arc<[KnownDeed]>>,
    /// Who has claimed which of a smart object's slots.
    holders: Option<Arc<[(u8, EntityId)]>>,
    /// Whether the entity has left the stage and may come back. It has no body meanwhile.
    is_away: bool,
}

impl World {
    /// How many frames have begun.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The sum of every `dt` so far. Seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The length of the current frame. Seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The game clock: hours since the midnight that began day 0.
    pub fn hours(&self) -> f64 {
        self.hours
    }

    /// Sets the game clock.
    pub fn set_hours(&mut self, hours: f64) {
        self.hours = hours;
    }

    /// Whether time is being skipped, so that every NPC is dormant and a frame lasts up to a second.
    #[inline]
    pub fn is_skipping(&self) -> bool {
        self.skip.is_some()
    }

    /// Begins the next frame, `dt` seconds on.
    pub fn advance(&mut self, dt: f32) {
        self.frame += 1;
        self.time += f64::from(dt);
        self.dt = dt;
    }

    /// Adds an entity, replacing any other in its slot.
    pub fn insert(&mut self, body: Body, name: Name) {
        self.reset_slot(body.id, name);
        self.fill_slot(body.id.index(), Some(body));
    }

    /// Removes an entity and its facts.
    pub fn remove(&mut self, id: EntityId) {
        if self.body(id).is_some() || self.is_away(id) {
            self.fill_slot(id.index(), None);
            let data = self.data_mut(id);
            data.facts = Facts::default();
            data.towards = None;
            data.deeds = None;
            data.holders = None;
            data.is_away = false;
        }
    }

    /// An entity's body. `None` for a stale id.
    #[inline]
    pub fn body(&self, id: EntityId) -> Option<&Body> {
        self.slot(id.index()).filter(|body| body.id == id)
    }

    /// An entity's body, to change it.
    pub fn body_mut(&mut self, id: EntityId) -> Option<&mut Body> {
        let body = self.bodies.get_mut(id.index())?.as_mut().filter(|body| body.id == id)?;
        if body.is_dormant {
            self.changed.set(id.index(), true);
        }
        Some(body)
    }

    /// Every body, in id order.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> + Clone {
        self.bodies.iter().flatten()
    }

    /// Every body that isn't [dormant](Body::is_dormant), in id order. The dormant ones aren't read.
    pub fn active_bodies(&self) -> impl Iterator<Item = &Body> {
        self.active.iter().filter_map(|slot| self.slot(slot))
    }

    /// An entity's name. It outlasts the entity until the slot is reused.
    pub fn name(&self, id: EntityId) -> Option<&Name> {
        self.data(id).map(|data| &data.name)
    }

    /// An entity's name, or its id as text once the name is gone.
    pub fn name_or_id(&self, id: EntityId) -> Name {
        self.name(id).cloned().unwrap_or_else(|| format!("#{id}").into())
    }

    /// A fact's value, or its default when it hasn't been set on this subject.
    #[inline]
    pub fn value(&self, subject: impl Into<Subject>, key: FactKey) -> Option<&Value> {
        let facts = match subject.into() {
            Subject::World => Some(&*self.facts),
            _ if !self.set_keys.may_have(key) => None,
            Subject::Entity(id) => self.data(id).map(|data| &data.facts),
            Subject::Pair(of, towards) => self
                .data(of)
                .and_then(|data| data.towards.as_ref()?.get(&towards.index()))
                .filter(|(other, _)| *other == towards)
                .map(|(_, facts)| facts),
        };
        facts.and_then(|facts| facts.get(key)).or_else(|| self.defaults.get(key))
    }

    /// The value that a fact has until it is set.
    pub fn default_of(&self, key: FactKey) -> Option<&Value> {
        self.defaults.get(key)
    }

    /// A fact as a number. A flag is 1 or 0, and anything else is 0.
    #[inline]
    pub fn fact(&self, subject: impl Into<Subject>, key: FactKey) -> f32 {
        self.value(subject, key).and_then(Value::number).unwrap_or(0.0)
    }

    /// Sets a fact. A subject that is gone is ignored.
    pub fn set_fact(&mut self, subject: impl Into<Subject>, key: FactKey, value: Value) {
        let subject = subject.into();
        if subject != Subject::World {
            self.set_keys.add(key);
        }
        match subject {
            Subject::World => Arc::make_mut(&mut self.facts).set(key, value),
            Subject::Entity(id) => {
                let Some(body) = self.body_mut(id) else { return };
                body.copy_fact(key, &value);
                self.data_mut(id).facts.set(key, value);
            }
            Subject::Pair(of, towards) if self.body(of).is_some() && !self.is_gone(towards) => {
                let pairs = Arc::make_mut(self.data_mut(of).towards.get_or_insert_default());
                let (other, facts) = pairs.entry(towards.index()).or_insert_with(|| (towards, Facts::default()));
                if *other != towards {
                    *other = towards;
                    *facts = Facts::default();
                }
                facts.set(key, value);
            }
            _ => {}
        }
    }

    /// The deeds that an NPC knows of, in the order in which it learnt of them. Some may have faded altogether.
    #[inline]
    pub fn known_deeds(&self, npc: EntityId) -> &[KnownDeed] {
        self.data(npc).and_then(|data| data.deeds.as_deref()).unwrap_or_default()
    }

    /// Who holds one of a smart object's slots. The dead and the despawned hold none.
    pub fn holder(&self, object: EntityId, slot: u8) -> Option<EntityId> {
        let &(_, holder) = self.data(object)?.holders.as_deref()?.iter().find(|(held, _)| *held == slot)?;
        self.body(holder).is_some_and(|body| body.kind != BodyKind::Corpse).then_some(holder)
    }

    /// Sets the values that facts have until they are set.
    pub fn set_defaults(&mut self, defaults: Facts) {
        self.defaults = Arc::new(defaults);
    }

    /// The factions and their attitudes.
    pub fn factions(&self) -> &Factions {
        &self.factions
    }

    /// The factions, to change them.
    pub fn factions_mut(&mut self) -> &mut Factions {
        Arc::make_mut(&mut self.factions)
    }

    /// Becomes a copy of `source`, from which it differs in no dormant body but those in the `changed` slots. Each body that
    /// is replaced is shown to `visit` with the new one, in order of slot.
    pub(crate) fn copy_from(
        &mut self,
        source: &Self,
        changed: &mut SlotSet,
        mut visit: impl FnMut(Option<&Body>, Option<&Body>),
    ) {
        let mut bodies = std::mem::take(&mut self.bodies);
        reserve_slots(&mut bodies, source.bodies.len());
        bodies.resize(source.bodies.len(), None);
        changed.add_all(&self.active);
        changed.add_all(&source.active);
        changed.iter().for_each(|slot| {
            visit(bodies[slot].as_ref(), source.bodies[slot].as_ref());
            bodies[slot] = source.bodies[slot];
        });
        let mut active = std::mem::take(&mut self.active);
        active.copy_from(&source.active);
        let mut own_changes = std::mem::take(&mut self.changed);
        own_changes.copy_from(&source.changed);
        let mut pages = std::mem::take(&mut self.pages);
        pages.resize_with(source.pages.len(), Arc::default);
        for (page, new) in pages.iter_mut().zip(&source.pages) {
            if !Arc::ptr_eq(page, new) {
                *page = new.clone();
            }
        }
        *self = Self {
            bodies,
            active,
            changed: own_changes,
            pages,
            facts: source.facts.clone(),
            factions: source.factions.clone(),
            defaults: source.defaults.clone(),
            traffic: source.traffic.clone(),
            reservations: source.reservations.clone(),
            origins: source.origins.clone(),
            ..*source
        };
    }

    /// Empties every slot of a copy, and keeps their memory.
    pub(crate) fn clear_bodies(&mut self) {
        self.bodies.clear();
        self.active.clear();
    }

    pub(crate) fn changed_slots(&self) -> &SlotSet {
        &self.changed
    }

    pub(crate) fn active_count(&self) -> usize {
        self.active.len()
    }

    fn fill_slot(&mut self, slot: usize, body: Option<Body>) {
        if [&self.bodies[slot], &body].into_iter().flatten().any(|body| body.is_dormant) {
            self.changed.set(slot, true);
        }
        self.active.set(slot, body.is_some_and(|body| !body.is_dormant));
        self.bodies[slot] = body;
    }

    /// The body in a slot, whatever its generation.
    #[inline]
    pub(crate) fn slot(&self, index: usize) -> Option<&Body> {
        self.bodies.get(index)?.as_ref()
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.bodies.len()
    }

    /// Whether the entity has been removed. One that a waiting command has yet to add hasn't.
    fn is_gone(&self, id: EntityId) -> bool {
        let is_slot_reused =
            self.pages.get(id.index() / PAGE).is_some_and(|page| page[id.index() % PAGE].generation > id.generation());
        is_slot_reused || self.data(id).is_some_and(|data| !data.is_away && self.body(id).is_none())
    }

    /// An entity's data, unless its slot has been reused. A slot that was never used has an empty name.
    #[inline]
    fn data(&self, id: EntityId) -> Option<&EntityData> {
        let data = &self.pages.get(id.index() / PAGE)?[id.index() % PAGE];
        (data.generation == id.generation() && !data.name.is_empty()).then_some(data)
    }

    /// The data in an id's slot, which must exist. Its page is copied first if a snapshot shares it.
    fn data_mut(&mut self, id: EntityId) -> &mut EntityData {
        &mut Arc::make_mut(&mut self.pages[id.index() / PAGE])[id.index() % PAGE]
    }
}
