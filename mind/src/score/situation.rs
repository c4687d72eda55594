use crate::blackboard::Standard;
use crate::{Entry, Key, Memory, Reference, Storable, Target};
use crate::{action::Scope, mind::State, purpose::Roles, registry::OCCURRENCE, tactics::Mood, turn::Turn};
use greenroom_world::{Body, EntityId, FactKey, Snapshot, Value, glam::Vec3};
use std::{borrow::Cow, fmt};

/// What a condition, an input or a fetcher sees: an NPC, and the target that it is weighing up.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub(crate) turn: &'a Turn<'a>,
    pub(crate) inside: Inside<'a>,
    pub(crate) target: Option<Target>,
    pub(crate) object: Option<EntityId>,
    /// Where the target is, when that is known already.
    pub(crate) spot: Option<Spot>,
    /// What content named in brackets after the input.
    pub(crate) reference: Option<(Target, Spot)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Inside<'a> {
    Whole(&'a State),
    /// In the middle of a look the senses are being changed, and can't be read.
    Looking(&'a Mood),
    /// A selector or the director is asking, which knows only what is public.
    Afar(Option<&'a Roles>),
}

/// Where someone stands, or would.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub feet: Vec3,
    pub eye: Vec3,
}

impl Spot {
    pub fn of(body: &Body) -> Self {
        Self::at(body.position, body)
    }

    /// Where `body` would be with its feet at a place.
    pub fn at(feet: Vec3, body: &Body) -> Self {
        Self { feet, eye: feet + Vec3::Y * body.size.eye_height }
    }
}

impl<'a> Situation<'a> {
    #[inline]
    pub(crate) fn new(turn: &'a Turn<'a>, state: &'a State, scope: Option<&Scope>) -> Self {
        let target = scope.and_then(|scope| scope.target).or(state.senses.enemy.map(|enemy| enemy.id.into()));
        let object = scope.and_then(|scope| scope.object);
        Self { turn, inside: Inside::Whole(state), target, object, spot: None, reference: None }
    }

    /// The world in this frame.
    pub fn world(&self) -> &'a Snapshot {
        self.turn.world
    }

    /// The NPC that is weighing things up.
    pub fn npc(&self) -> EntityId {
        self.turn.me.id
    }

    /// Its position, facing and size.
    pub fn body(&self) -> &'a Body {
        self.turn.body
    }

    /// One of its facts, as a number. A flag is 1 or 0.
    pub fn fact(&self, key: FactKey) -> f32 {
        self.turn.fact(key)
    }

    /// One of its blackboard entries. For a purpose or the director, and in scaling suspicion, only the subjects have values.
    pub fn get<T: Storable>(&self, key: Key<T>) -> Option<T> {
        match Standard::find(key.name()) {
            Some(standard) => T::from_entry(&Entry::Value(standard.value(self)?)),
            None => T::from_entry(self.state()?.board.get(key.name(), self.world())?),
        }
    }

    /// What it remembers. For a purpose or the director, and in scaling suspicion, nothing.
    pub fn memories(&self) -> &'a [Memory] {
        self.state().map_or(&[], |state| &state.senses.memories)
    }

    /// The target, if it is an entity.
    pub fn target(&self) -> Option<EntityId> {
        self.target?.entity()
    }

    /// Where the NPC believes the target's feet to be. In a query, the point that is being tried.
    pub fn target_position(&self) -> Option<Vec3> {
        self.target_spot().map(|spot| spot.feet)
    }

    /// Where the thing is that content named in brackets, as in `distance(home)`. Without one, where the NPC is.
    pub fn reference_position(&self) -> Vec3 {
        self.reference_spot().feet
    }

    /// That thing itself, if content named one.
    pub fn reference(&self) -> Option<Target> {
        self.reference.map(|(it, _)| it)
    }

    /// Between the target's position and the reference's. Metres, or NaN with no target.
    pub fn distance(&self) -> f32 {
        self.target_position().map_or(f32::NAN, |target| target.distance(self.reference_position()))
    }

    /// What an argument stands for now. `None` if it names nothing, or someone who is gone.
    pub fn resolve(&self, reference: &Reference) -> Option<Target> {
        let target = match *reference {
            Reference::Named(ref name) => Target::from_value(&*self.named(name)?)?,
            Reference::Position(position) => position.into(),
            Reference::Entity { entity } => entity.into(),
        };
        self.exists(target).then_some(target)
    }

    /// Where the NPC believes that to be. It knows where everyone is, apart from an enemy that is out of sight.
    pub fn locate(&self, reference: &Reference) -> Option<Vec3> {
        self.spot_named(reference).map(|spot| spot.feet)
    }

    /// The value of this type that was [registered](crate::Registry::resource).
    pub fn resource<T: std::any::Any>(&self) -> Option<&'a T> {
        self.turn.rules.registry().resources.get(&std::any::TypeId::of::<T>())?.downcast_ref()
    }

    pub(crate) fn with_target(self, target: Option<Target>) -> Self {
        Self { target, spot: None, ..self }
    }

    pub(crate) fn state(&self) -> Option<&'a State> {
        if let Inside::Whole(state) = self.inside { Some(state) } else { None }
    }

    pub(crate) fn mood(&self) -> Mood {
        match self.inside {
            Inside::Whole(state) => state.tactics.mood(self.turn),
            Inside::Looking(mood) => *mood,
            Inside::Afar(_) => Mood::default(),
        }
    }

    /// The subjects of the purpose that is being scored or served.
    pub(crate) fn roles(&self) -> Option<&'a Roles> {
        match self.inside {
            Inside::Whole(state) => state.agenda.duty.as_ref().map(|duty| &duty.0.roles),
            Inside::Looking(_) => None,
            Inside::Afar(roles) => roles,
        }
    }

    /// What the occurrence says of a fact, or else that fact's default.
    pub(crate) fn datum(&self, key: FactKey) -> Option<&'a Value> {
        self.roles()?.occurrence.value(key).or_else(|| self.world().default_of(key))
    }

    pub(crate) fn exists(&self, target: Target) -> bool {
        target.entity().is_none_or(|id| self.world().body(id).is_some())
    }

    /// The value of a blackboard entry, or else of one of the NPC's facts.
    pub(crate) fn named(&self, name: &str) -> Option<Cow<'a, Value>> {
        if let Some(standard) = Standard::find(name) {
            return standard.value(self).map(Cow::Owned);
        }
        if let Some(fact) = name.strip_prefix(OCCURRENCE) {
            return self.datum(FactKey::new(fact)).map(Cow::Borrowed);
        }
        match self.state().and_then(|state| state.board.get(name, self.world())) {
            Some(Entry::Value(value)) => Some(Cow::Borrowed(value)),
            Some(Entry::Custom(_)) => Some(Cow::Owned(true.into())),
            None => self.turn.value(self.npc().into(), FactKey::new(name)).map(Cow::Borrowed),
        }
    }

    pub(crate) fn threat(&self) -> Option<Spot> {
        let state = self.state()?;
        match state.tactics.alarm {
            Some(alarm) => Some(Spot::at(alarm.position - Vec3::Y * self.body().size.eye_height, self.body())),
            None => self.spot_of(state.senses.enemy?.id.into()),
        }
    }

    pub(crate) fn target_spot(&self) -> Option<Spot> {
        self.spot.or_else(|| self.spot_of(self.target?))
    }

    pub(crate) fn reference_spot(&self) -> Spot {
        self.reference.map_or(Spot::of(self.body()), |(_, spot)| spot)
    }

    /// What an input about one thing is asked of: what content named in brackets, as in `is_dead(leader)`, or else the target.
    pub(crate) fn subject(&self) -> Self {
        self.reference.map_or(*self, |(it, spot)| Self { target: Some(it), spot: Some(spot), reference: None, ..*self })
    }

    pub(crate) fn is_cooling(&self, key: FactKey, target: Option<Target>) -> bool {
        self.state().is_some_and(|state| !state.agenda.is_past(self.turn, state.agenda.cools_until(key, target)))
    }

    pub(crate) fn spot_named(&self, reference: &Reference) -> Option<Spot> {
        self.spot_of(self.resolve(reference)?)
    }

    pub(crate) fn spot_of(&self, target: Target) -> Option<Spot> {
        match target {
            Target::Position(feet) => Some(Spot::at(feet, self.body())),
            Target::Entity(id) => {
                let hidden = self.state().and_then(|state| state.senses.enemy).filter(|it| it.id == id && !it.visible);
                self.world().body(id).map(|body| Spot::at(hidden.map_or(body.position, |it| it.position), body))
            }
        }
    }
}

impl fmt::Debug for Situation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Situation").field("npc", &self.npc()).field("target", &self.target).finish_non_exhaustive()
    }
}
