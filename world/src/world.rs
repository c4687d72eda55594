use crate::{Body, BodyKind, EntityId, FactKey, Factions, Facts, Name, Subject, Value, facts};
use smallvec::SmallVec;
use std::{collections::BTreeMap, sync::Arc};

/// Names and facts change far less often than poses, so copies of a world share them in pages.
const PAGE: usize = 32;

/// Every entity's body and facts at one moment.
#[derive(Clone, Debug, Default)]
pub struct World {
    frame: u64,
    time: f64,
    dt: f32,
    hours: f64,
    bodies: Vec<Option<Body>>,
    dossiers: Vec<Arc<[Dossier; PAGE]>>,
    facts: Arc<Facts>,
    factions: Arc<Factions>,
    /// These belong to the content.
    defaults: Arc<Facts>,
}

#[derive(Clone, Debug, Default)]
struct Dossier {
    generation: u32,
    name: Name,
    facts: Facts,
    /// By the other's index, so those towards a despawned entity make way for whoever has its slot next.
    towards: Option<Arc<BTreeMap<usize, (EntityId, Facts)>>>,
    /// Who has claimed which of a smart object's slots.
    holders: SmallVec<[(u8, EntityId); 2]>,
    /// It has no body for now, and may come back.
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

    /// A world with nobody in it, in the given frame.
    #[doc(hidden)]
    pub fn at(frame: u64, time: f64, dt: f32) -> Self {
        Self { frame, time, dt, ..Self::default() }
    }

    /// Begins the next frame, `dt` seconds on.
    pub fn advance(&mut self, dt: f32) {
        self.frame += 1;
        self.time += f64::from(dt);
        self.dt = dt;
    }

    /// Adds an entity, replacing any other in its slot.
    pub fn insert(&mut self, body: Body, name: Name) {
        self.name_slot(body.id, name);
        self.bodies[body.id.index()] = Some(body);
    }

    /// Gives a slot to an entity that has no body here, but may get one. Others can have facts towards it.
    #[doc(hidden)]
    pub fn insert_away(&mut self, id: EntityId, name: Name) {
        self.name_slot(id, name);
        self.dossier_mut(id).is_away = true;
    }

    /// Empties a slot, and has it keep the name of the entity that was last in it.
    #[doc(hidden)]
    pub fn name_slot(&mut self, id: EntityId, name: Name) {
        let index = id.index();
        if index >= self.bodies.len() {
            self.bodies.resize(index + 1, None);
            self.dossiers.resize_with(index / PAGE + 1, Arc::default);
        }
        self.bodies[index] = None;
        *self.dossier_mut(id) = Dossier { generation: id.generation(), name, ..Dossier::default() };
    }

    /// For each slot in turn, the id of the entity that is in it or was last.
    #[doc(hidden)]
    pub fn slot_ids(&self) -> impl Iterator<Item = EntityId> {
        let dossiers = self.dossiers.iter().flat_map(|page| page.iter()).take(self.bodies.len());
        dossiers.zip(0..).map(|(dossier, index)| EntityId::new(index, dossier.generation))
    }

    /// Removes an entity and its facts.
    pub fn remove(&mut self, id: EntityId) {
        if self.body(id).is_some() || self.is_away(id) {
            self.bodies[id.index()] = None;
            let dossier = self.dossier_mut(id);
            (dossier.facts, dossier.towards, dossier.holders, dossier.is_away) = Default::default();
        }
    }

    /// Like [`remove`](Self::remove), but others keep their facts towards it until it is inserted again or removed.
    #[doc(hidden)]
    pub fn send_away(&mut self, id: EntityId) {
        if self.body(id).is_some() {
            self.remove(id);
            self.dossier_mut(id).is_away = true;
        }
    }

    /// Whether it has been [sent away](Self::send_away).
    #[doc(hidden)]
    pub fn is_away(&self, id: EntityId) -> bool {
        self.dossier(id).is_some_and(|dossier| dossier.is_away)
    }

    /// The facts that are set on an entity, and those from it towards others.
    #[doc(hidden)]
    pub fn facts_of(&self, id: EntityId) -> Option<(&Facts, impl Iterator<Item = &(EntityId, Facts)>)> {
        self.dossier(id).map(|dossier| (&dossier.facts, dossier.towards.iter().flat_map(|pairs| pairs.values())))
    }

    /// The facts that are set on the world itself.
    #[doc(hidden)]
    pub fn own_facts(&self) -> &Facts {
        &self.facts
    }

    /// Each slot of a smart object that has been claimed, and by whom.
    #[doc(hidden)]
    pub fn claims_on(&self, object: EntityId) -> &[(u8, EntityId)] {
        self.dossier(object).map_or(&[], |dossier| &dossier.holders)
    }

    /// Replaces an entity's facts towards others and the claims on it, whether or not those others are here yet.
    #[doc(hidden)]
    pub fn set_relations(&mut self, id: EntityId, mut towards: Vec<(EntityId, Facts)>, claims: &[(u8, EntityId)]) {
        if self.body(id).is_some() {
            let dossier = self.dossier_mut(id);
            // Of two in one slot, the later one stays.
            towards.sort_by_key(|(other, _)| other.generation());
            let pairs: BTreeMap<_, _> = towards.into_iter().map(|pair| (pair.0.index(), pair)).collect();
            dossier.towards = (!pairs.is_empty()).then(|| Arc::new(pairs));
            dossier.holders = claims.into();
        }
    }

    /// Unsets each fact that is of another kind than its default, and returns how many there were.
    #[doc(hidden)]
    pub fn fit_facts(&mut self) -> usize {
        let dossiers = self.dossiers.iter_mut().flat_map(Arc::make_mut);
        let all = dossiers.flat_map(|it| {
            let pairs = it.towards.iter_mut().flat_map(|pairs| Arc::make_mut(pairs).values_mut());
            pairs.map(|(_, facts)| facts).chain([&mut it.facts])
        });
        all.chain([Arc::make_mut(&mut self.facts)]).map(|facts| facts.fit(&self.defaults)).sum()
    }

    /// An entity's body. `None` for a stale id.
    #[inline]
    pub fn body(&self, id: EntityId) -> Option<&Body> {
        self.slot(id.index()).filter(|body| body.id == id)
    }

    /// An entity's body, to change it.
    pub fn body_mut(&mut self, id: EntityId) -> Option<&mut Body> {
        self.bodies.get_mut(id.index())?.as_mut().filter(|body| body.id == id)
    }

    /// Every body, in id order.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> + Clone {
        self.bodies.iter().flatten()
    }

    /// An entity's name. It outlasts the entity until the slot is reused.
    pub fn name(&self, id: EntityId) -> Option<&Name> {
        self.dossier(id).map(|dossier| &dossier.name)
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
            Subject::Entity(id) => self.dossier(id).map(|dossier| &dossier.facts),
            Subject::Pair(of, towards) => self
                .dossier(of)
                .and_then(|dossier| dossier.towards.as_ref()?.get(&towards.index()))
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
        match subject.into() {
            Subject::World => Arc::make_mut(&mut self.facts).set(key, value),
            Subject::Entity(id) => {
                let Some(body) = self.body_mut(id) else { return };
                if key == facts::SMART_OBJECT {
                    body.is_object = matches!(&value, Value::Name(kind) if !kind.is_empty());
                } else if key == facts::DETAIL_LEVEL {
                    body.detail = value.number().unwrap_or(0.0) as u8;
                }
                body.has_override |= key == facts::DETAIL_OVERRIDE;
                self.dossier_mut(id).facts.set(key, value);
            }
            Subject::Pair(of, towards) if self.body(of).is_some() && !self.is_gone(towards) => {
                let pairs = Arc::make_mut(self.dossier_mut(of).towards.get_or_insert_default());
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

    /// Who holds one of a smart object's slots. The dead and the despawned hold none.
    pub fn holder(&self, object: EntityId, slot: u8) -> Option<EntityId> {
        let &(_, holder) = self.dossier(object)?.holders.iter().find(|(held, _)| *held == slot)?;
        self.body(holder).is_some_and(|body| body.kind != BodyKind::Corpse).then_some(holder)
    }

    /// Gives a slot to `npc`, unless another holds it.
    #[doc(hidden)]
    pub fn claim(&mut self, object: EntityId, slot: u8, npc: EntityId) {
        if self.body(object).is_some() && self.holder(object, slot).is_none() {
            let holders = &mut self.dossier_mut(object).holders;
            holders.retain(|(held, _)| *held != slot);
            holders.push((slot, npc));
        }
    }

    /// Frees a slot, if `npc` has it.
    #[doc(hidden)]
    pub fn release(&mut self, object: EntityId, slot: u8, npc: EntityId) {
        if self.dossier(object).is_some_and(|dossier| dossier.holders.contains(&(slot, npc))) {
            self.dossier_mut(object).holders.retain(|(held, _)| *held != slot);
        }
    }

    /// Sets the values that facts have until they are set.
    #[doc(hidden)]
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

    /// Like `clone`, but into memory that is already there. Each body is shown to `visit` while it is in the cache.
    pub(crate) fn copy_from(&mut self, source: &Self, mut visit: impl FnMut(&Body)) {
        let (mut bodies, mut dossiers) = (std::mem::take(&mut self.bodies), std::mem::take(&mut self.dossiers));
        bodies.clear();
        bodies.extend(source.bodies.iter().map(|body| body.inspect(&mut visit)));
        dossiers.resize_with(source.dossiers.len(), Arc::default);
        for (page, new) in dossiers.iter_mut().zip(&source.dossiers).filter(|(page, new)| !Arc::ptr_eq(page, new)) {
            *page = new.clone();
        }
        let (facts, factions, defaults) = (source.facts.clone(), source.factions.clone(), source.defaults.clone());
        *self = Self { bodies, dossiers, facts, factions, defaults, ..*source };
    }

    /// The bodies in every `stride`th slot, from `first` on.
    #[doc(hidden)]
    pub fn share(&self, first: usize, stride: usize) -> impl Iterator<Item = &Body> {
        self.bodies.iter().skip(first).step_by(stride).flatten()
    }

    #[inline]
    pub(crate) fn slot(&self, index: usize) -> Option<&Body> {
        self.bodies.get(index)?.as_ref()
    }

    pub(crate) fn slots(&self) -> usize {
        self.bodies.len()
    }

    /// Whether the entity has been removed. One that a waiting command has yet to add hasn't.
    fn is_gone(&self, id: EntityId) -> bool {
        let later = self
            .dossiers
            .get(id.index() / PAGE)
            .is_some_and(|page| page[id.index() % PAGE].generation > id.generation());
        later || self.dossier(id).is_some_and(|dossier| !dossier.is_away && self.body(id).is_none())
    }

    #[inline]
    fn dossier(&self, id: EntityId) -> Option<&Dossier> {
        let dossier = &self.dossiers.get(id.index() / PAGE)?[id.index() % PAGE];
        (dossier.generation == id.generation() && !dossier.name.is_empty()).then_some(dossier)
    }

    fn dossier_mut(&mut self, id: EntityId) -> &mut Dossier {
        &mut Arc::make_mut(&mut self.dossiers[id.index() / PAGE])[id.index() % PAGE]
    }
}
