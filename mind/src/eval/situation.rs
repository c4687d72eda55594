//! The read-only view of an NPC and its target that conditions, inputs and fetchers are given.

use crate::base::{Entry, Key, Reference, StandardEntry, Storable, Target};
use crate::deeds::recall;
use crate::definitions::{OCCURRENCE, Prefixed};
use crate::perception::Memory;
use crate::protocol::{Roles, Turn};
use crate::state::{NpcState, Scope};
use crate::threat_response::ThreatInputs;
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, EntityId, FactKey, Name, Snapshot, Subject, Value};
use std::borrow::Cow;
use std::fmt;

/// What a condition, an input or a fetcher sees: an NPC, and the target that it is weighing up.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub(crate) turn: &'a Turn<'a>,
    pub(crate) access: MindAccess<'a>,
    pub(crate) target: Option<Target>,
    pub(crate) knowledge: Knowledge,
    pub(crate) object: Option<EntityId>,
    /// Where the target is, when that is known already.
    pub(crate) spot: Option<Spot>,
    /// What content named in brackets after the input.
    pub(crate) reference: Option<(Target, Spot, Knowledge)>,
}

/// How an NPC knows a target, which depends on how it came by it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Knowledge {
    /// The target was handed to it, as by a fact or by `friends`. It knows the truth, unless that is its enemy.
    Given,
    /// It picked the target from what it has perceived, and knows only that.
    Believed,
    /// Content has asked for the truth.
    True,
}

impl Knowledge {
    pub fn believed_if(is_believed: bool) -> Self {
        if is_believed { Self::Believed } else { Self::Given }
    }
}

/// How much of the NPC's mind a [`Situation`] can read.
#[derive(Clone, Copy)]
pub(crate) enum MindAccess<'a> {
    /// The NPC itself is asking, and can read all of its state.
    Whole(&'a NpcState),
    /// The NPC is in the middle of a look. Perception is being changed, so only these inputs can be read.
    Looking(&'a ThreatInputs),
    /// A purpose selector or the director is asking, and knows only what is public.
    PublicOnly(Option<&'a Roles>),
    /// A conversation is asking. It knows what is public, and who plays each actor that its scene names.
    InTalk(&'a [(Name, Option<EntityId>)]),
}

/// The positions of the feet and eyes of someone who stands, or would stand, at a place.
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
    /// The situation of a task in `scope`. If the scope gives no target, the target is the NPC's enemy.
    #[inline]
    pub(crate) fn new(turn: &'a Turn<'a>, state: &'a NpcState, scope: Option<&Scope>) -> Self {
        let target = scope.and_then(|scope| scope.target).or(state.perception.enemy.map(|enemy| enemy.id.into()));
        let object = scope.and_then(|scope| scope.object);
        let knowledge = Knowledge::believed_if(scope.is_some_and(|scope| scope.is_believed));
        Self { turn, access: MindAccess::Whole(state), target, knowledge, object, spot: None, reference: None }
    }

    /// For one who knows only what is public.
    pub(crate) fn public(turn: &'a Turn<'a>, roles: Option<&'a Roles>) -> Self {
        let access = MindAccess::PublicOnly(roles);
        let target = roles.and_then(|roles| roles.target);
        Self { turn, access, target, knowledge: Knowledge::Given, object: None, spot: None, reference: None }
    }

    /// For the considerations that scale sight, while the NPC is looking at `target`.
    pub(crate) fn looking_at(turn: &'a Turn<'a>, threat_inputs: &'a ThreatInputs, target: &Body) -> Self {
        Self {
            turn,
            access: MindAccess::Looking(threat_inputs),
            target: Some(target.id.into()),
            knowledge: Knowledge::Given,
            object: None,
            spot: Some(Spot::of(target)),
            reference: None,
        }
    }

    /// The world in this frame.
    pub fn world(&self) -> &'a Snapshot {
        self.turn.world
    }

    /// The NPC that is weighing things up.
    pub fn npc(&self) -> EntityId {
        self.turn.me.id
    }

    /// The NPC's position, facing and size.
    pub fn body(&self) -> &'a Body {
        self.turn.body
    }

    /// One of the NPC's facts, as a number. A flag is 1 or 0.
    pub fn fact(&self, key: FactKey) -> f32 {
        self.turn.fact(key)
    }

    /// One of the NPC's blackboard entries. For a purpose or the director, and in scaling suspicion, only the subjects
    /// have values.
    pub fn get<T: Storable>(&self, key: Key<T>) -> Option<T> {
        match StandardEntry::find(key.name()) {
            Some(standard) => T::from_entry(&Entry::Value(standard.value(self)?)),
            None => T::from_entry(self.state()?.blackboard.get(key.name(), self.world())?),
        }
    }

    /// What the NPC remembers. For a purpose or the director, and in scaling suspicion, the list is empty.
    pub fn memories(&self) -> &'a [Memory] {
        self.state().map_or(&[], |state| &state.perception.memories)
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

    /// The entity or position that content named in brackets, if it named one.
    pub fn reference(&self) -> Option<Target> {
        self.reference.map(|(target, ..)| target)
    }

    /// The distance between the target's position and the reference's. Metres, or NaN with no target.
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

    /// Where the NPC believes an argument to be. For its enemy, and for a target that `seen` or its kin found, that
    /// is where it last saw them or was told that they were.
    pub fn locate(&self, reference: &Reference) -> Option<Vec3> {
        self.spot_named(reference).map(|spot| spot.feet)
    }

    /// The value of this type that was [registered](crate::Registry::resource).
    pub fn resource<T: std::any::Any>(&self) -> Option<&'a T> {
        self.turn.content.functions().resources.get(&std::any::TypeId::of::<T>())?.downcast_ref()
    }

    pub(crate) fn with_target(self, target: Option<Target>) -> Self {
        Self { target, knowledge: Knowledge::Given, spot: None, ..self }
    }

    pub(crate) fn state(&self) -> Option<&'a NpcState> {
        if let MindAccess::Whole(state) = self.access { Some(state) } else { None }
    }

    pub(crate) fn threat_inputs(&self) -> ThreatInputs {
        match self.access {
            MindAccess::Whole(state) => state.threat_response.threat_inputs(self.turn, &state.settings.response),
            MindAccess::Looking(threat_inputs) => *threat_inputs,
            MindAccess::PublicOnly(_) | MindAccess::InTalk(_) => ThreatInputs::default(),
        }
    }

    /// The subjects of the purpose that is being scored or served.
    pub(crate) fn roles(&self) -> Option<&'a Roles> {
        match self.access {
            MindAccess::Whole(state) => state.task_state.purpose.as_ref().map(|purpose| &purpose.roles),
            MindAccess::Looking(_) | MindAccess::InTalk(_) => None,
            MindAccess::PublicOnly(roles) => roles,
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
        if let Some(standard) = StandardEntry::find(name) {
            return standard.value(self).map(Cow::Owned);
        }
        if let Some(fact) = name.strip_prefix(OCCURRENCE) {
            return self.datum(FactKey::new(fact)).map(Cow::Borrowed);
        }
        match self.state().and_then(|state| state.blackboard.get(name, self.world())) {
            Some(Entry::Value(value)) => Some(Cow::Borrowed(value)),
            Some(Entry::Custom(_)) => Some(Cow::Owned(true.into())),
            None => self
                .turn
                .value(self.npc().into(), FactKey::new(name))
                .map(Cow::Borrowed)
                .or_else(|| self.prefixed(name)),
        }
    }

    /// Where the NPC believes the cause of its alarm to be, or else its enemy.
    pub(crate) fn threat(&self) -> Option<Spot> {
        let state = self.state()?;
        match state.threat_response.alarm {
            Some(alarm) => Some(Spot::at(alarm.position - Vec3::Y * self.body().size.eye_height, self.body())),
            None => self.spot_of(state.perception.enemy?.id.into()),
        }
    }

    pub(crate) fn reference_spot(&self) -> Spot {
        self.reference.map_or(Spot::of(self.body()), |(_, spot, _)| spot)
    }

    /// The situation for an input about one thing. Its target is what content named in brackets, as in
    /// `is_dead(leader)`, or else stays the same.
    pub(crate) fn subject(&self) -> Self {
        self.reference.map_or(*self, |(target, spot, knowledge)| Self {
            target: Some(target),
            knowledge,
            spot: Some(spot),
            reference: None,
            ..*self
        })
    }

    /// Whether a cooldown that a brain [started](crate::brain::BrainContext::start_cooldown) is still running.
    pub fn is_on_cooldown(&self, key: FactKey, target: Option<Target>) -> bool {
        self.state()
            .is_some_and(|state| !state.task_state.is_past(self.turn, state.task_state.cooldown_end(key, target)))
    }

    pub(crate) fn spot_named(&self, reference: &Reference) -> Option<Spot> {
        self.about(reference)?.target_spot()
    }

    /// Where a target is that was handed to the NPC. For an enemy out of sight, that is where it was last known to be.
    pub(crate) fn spot_of(&self, target: Target) -> Option<Spot> {
        self.with_target(Some(target)).target_spot()
    }

    /// The value of a name such as `noise.gunshot`.
    fn prefixed(&self, name: &str) -> Option<Cow<'a, Value>> {
        let position = match self.turn.content.values().prefixed(name)? {
            Prefixed::Noise(kind) => self.state()?.perception.noise_of_kind(kind)?.position,
            Prefixed::Deed(kind) => {
                let deeds = recall(self.turn).map(|recalled| &recalled.known.deed).filter(|deed| deed.kind == kind);
                deeds.max_by(|a, b| a.hours.total_cmp(&b.hours))?.place
            }
            Prefixed::Truth(name) => return self.named(name),
            Prefixed::Fact { owner, fact } => {
                let key = FactKey::new(fact);
                let value = match owner {
                    "world" => self.turn.value(Subject::World, key),
                    "pair" => self.turn.value((self.npc(), self.target()?).into(), key),
                    _ => {
                        let target = Target::from_value(&*self.named(owner)?).filter(|target| self.exists(*target));
                        Self { knowledge: self.knowledge_of(owner), ..self.with_target(target) }.target_fact(key)
                    }
                };
                return value.map(Cow::Borrowed);
            }
        };
        Some(Cow::Owned(position.into()))
    }
}

impl fmt::Debug for Situation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Situation").field("npc", &self.npc()).field("target", &self.target).finish_non_exhaustive()
    }
}
