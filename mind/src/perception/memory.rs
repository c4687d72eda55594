//! What an NPC believes from what it has lately perceived or been told, and how it forgets.

use super::settings::{MemorySettings, PerceptionSettings};
use crate::base::TraceId;
use crate::protocol::{MemoryKind, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::{WorldInternals, clone_in_place};
use greenroom_world::{Body, BodyKind, EntityId, FactKey, FactionId, Facts, Value};
use serde::{Deserialize, Serialize};
use std::ops::Deref;
use thin_vec::ThinVec;

/// How sure an NPC is of a sighting that an ally has just told it of.
const HEARSAY: f32 = 0.8;
/// How many of the targets that an NPC has chosen it keeps a belief about, however long ago it saw them.
const MAX_KEPT: usize = 4;

/// The last that an NPC knew of something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Memory {
    /// How the NPC came to know it.
    pub kind: MemoryKind,
    /// The entity that the memory is of, which may since have been despawned.
    pub subject: Option<EntityId>,
    /// Where the subject was, or where the stimulus seemed to come from.
    pub position: Vec3,
    /// When the memory was made or last renewed. Seconds of simulated time.
    pub time: f64,
    /// How sure the NPC still is. It falls as time passes, from 1 or, for what it was told, from 0.8.
    pub confidence: f32,
    /// The trace record that led to the memory. A sighting of a friend has none.
    pub cause: Option<TraceId>,
    /// The ally whose sighting it is, if the NPC didn't see the subject itself.
    #[serde(default)]
    pub told_by: Option<EntityId>,
    /// For a sighting, the subject's facts as they were.
    #[serde(skip)]
    pub(crate) facts: Option<Facts>,
    /// For a sighting, the faction that the subject seemed to belong to.
    #[serde(skip)]
    pub(crate) faction: Option<FactionId>,
    #[serde(skip)]
    pub(crate) is_of_prop: bool,
    /// Whether it is a noise that needs no looking into.
    #[serde(skip)]
    pub(crate) is_settled: bool,
}

impl Memory {
    pub(crate) fn new(
        kind: MemoryKind,
        subject: Option<EntityId>,
        position: Vec3,
        time: f64,
        cause: Option<TraceId>,
    ) -> Self {
        Self {
            kind,
            subject,
            position,
            time,
            confidence: 1.0,
            cause,
            told_by: None,
            facts: None,
            faction: None,
            is_of_prop: false,
            is_settled: false,
        }
    }

    pub(super) fn confidence_at(&self, now: f64, retention: &MemorySettings) -> f32 {
        let at_first = if self.told_by.is_some() { HEARSAY } else { 1.0 };
        at_first - retention.decay_rate * (now - self.time) as f32
    }

    fn is_sighting_of(&self, subject: EntityId) -> bool {
        self.subject == Some(subject) && self.kind.is_sight()
    }
}

/// An NPC's memories, with at most one of each kind for a subject.
#[derive(Debug, Default)]
pub(crate) struct Memories {
    pub(super) all: Vec<Memory>,
    /// The last sighting of each of the targets that the NPC has lately chosen, with the latest choice last. These don't
    /// fade, so that a long errand doesn't lose its goal.
    pub(super) kept: ThinVec<Memory>,
}

clone_in_place!(Memories { all, kept });

impl Memories {
    pub fn reserve(&mut self, retention: &MemorySettings) {
        self.all.reserve_exact(retention.capacity.saturating_sub(self.all.len()));
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.kept.clear();
    }

    /// Remembers a target as it is now. With no `cause`, an earlier sighting's stands.
    pub(super) fn see(
        &mut self,
        turn: &Turn,
        settings: &PerceptionSettings,
        target: &Body,
        faction: FactionId,
        cause: Option<TraceId>,
    ) {
        let kind = if target.kind == BodyKind::Corpse { MemoryKind::SeenDead } else { MemoryKind::Seen };
        let facts = turn.world.facts_of(target.id).map(|(facts, _)| facts);
        let Some(old) = self.all.iter_mut().find(|old| old.is_sighting_of(target.id)) else {
            let memory = Memory {
                facts: facts.cloned(),
                faction: Some(faction),
                is_of_prop: target.kind == BodyKind::Prop,
                ..Memory::new(kind, Some(target.id), target.position, turn.now(), cause)
            };
            return self.add(settings, memory);
        };
        old.kind = kind;
        old.position = target.position;
        old.time = turn.now();
        old.confidence = 1.0;
        old.cause = cause.or(old.cause);
        old.told_by = None;
        old.faction = Some(faction);
        // Copying shared facts writes to their count, which every thread that sees the target would contend for.
        if !old.facts.as_ref().zip(facts).is_some_and(|(old, new)| old.is_shared_with(new)) {
            old.facts = facts.cloned();
        }
        if let Some(kept) = self.kept.iter_mut().find(|kept| kept.subject == old.subject) {
            kept.clone_from(old);
        }
    }

    /// Adds or renews a memory.
    pub fn add(&mut self, settings: &PerceptionSettings, memory: Memory) {
        if let Some(kept) = self.kept.iter_mut().find(|kept| memory.kind.is_sight() && kept.subject == memory.subject) {
            kept.clone_from(&memory);
        }
        let is_alike = |kind: &MemoryKind| *kind == memory.kind || (kind.is_sight() && memory.kind.is_sight());
        if let Some(old) = self.all.iter_mut().find(|old| old.subject == memory.subject && is_alike(&old.kind)) {
            *old = memory;
        } else if self.all.len() < settings.retention.capacity {
            self.all.push(memory);
        } else if let Some(index) = self.gives_way_to(&memory) {
            self.all[index] = memory;
        }
    }

    /// The memory that is forgotten to make room for a new one. Props have a quarter of the room, and more only while
    /// nothing else needs it. Otherwise sightings of friends go first, then the oldest, and chosen targets last.
    fn gives_way_to(&self, new: &Memory) -> Option<usize> {
        let props = self.all.iter().filter(|memory| memory.is_of_prop).count();
        let takes_from_props = props + usize::from(new.is_of_prop) > self.all.len() / 4;
        let priority = |memory: &Memory| {
            let is_chosen = self.kept.iter().any(|kept| kept.subject == memory.subject);
            (is_chosen, memory.cause.is_some(), memory.time.to_bits())
        };
        let rivals = self.all.iter().enumerate().filter(|(_, old)| old.is_of_prop == takes_from_props);
        let (index, weakest) = rivals.min_by_key(|(_, old)| priority(old))?;
        ((takes_from_props && !new.is_of_prop) || priority(weakest) <= priority(new)).then_some(index)
    }

    /// Lowers each memory's confidence by its age, and forgets those that fall too low.
    pub fn decay(&mut self, turn: &Turn, settings: &PerceptionSettings) {
        let retention = &settings.retention;
        self.all.retain_mut(|memory| {
            memory.confidence = memory.confidence_at(turn.now(), retention);
            memory.confidence >= retention.min_confidence
        });
    }

    /// Whether the NPC remembers a sighting of `subject`.
    pub fn has_noticed(&self, subject: EntityId) -> bool {
        self.all.iter().any(|memory| memory.is_sighting_of(subject))
    }

    /// The last sighting of `subject`, which is all that the NPC believes of it.
    pub fn belief(&self, subject: EntityId) -> Option<&Memory> {
        self.all.iter().chain(&self.kept).find(|memory| memory.is_sighting_of(subject))
    }

    /// Notes that the NPC has chosen to act on `subject`, and so keeps its belief about it.
    pub fn keep(&mut self, subject: EntityId) {
        if self.chosen() == Some(subject) {
            return;
        }
        let Some(belief) = self.belief(subject).cloned() else { return };
        self.kept.retain(|kept| kept.subject != belief.subject);
        if self.kept.len() >= MAX_KEPT {
            self.kept.remove(0);
        }
        self.kept.push(belief);
    }

    /// The target that the NPC chose last.
    pub(super) fn chosen(&self) -> Option<EntityId> {
        self.kept.last()?.subject
    }

    /// Has the NPC believe what it has itself set a fact of `subject` to.
    pub fn note_fact(&mut self, subject: EntityId, key: FactKey, value: &Value) {
        for memory in self.all.iter_mut().chain(&mut self.kept).filter(|memory| memory.is_sighting_of(subject)) {
            memory.facts.get_or_insert_default().set(key, value.clone());
        }
    }
}

impl Deref for Memories {
    type Target = [Memory];
    fn deref(&self) -> &[Memory] {
        &self.all
    }
}
