//! What an NPC remembers having perceived, and how it forgets.

use super::settings::{MemorySettings, PerceptionSettings};
use crate::base::TraceId;
use crate::protocol::{MemoryKind, Turn};
use greenroom_world::EntityId;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::clone_in_place;
use serde::{Deserialize, Serialize};
use std::ops::Deref;

/// The last that an NPC knew of something.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Memory {
    /// How the NPC came to know it.
    pub kind: MemoryKind,
    /// The entity that the memory is of, which may since have been despawned.
    pub subject: Option<EntityId>,
    /// Where the subject or the stimulus was.
    pub position: Vec3,
    /// When the memory was made or last renewed. Seconds of simulated time.
    pub time: f64,
    /// How sure the NPC still is. It falls from 1 as time passes.
    pub confidence: f32,
    /// The trace record that led to the memory. A sighting of a friend has none.
    pub cause: Option<TraceId>,
}

clone_in_place!(Memory { kind, subject, position, time, confidence, cause });

impl Memory {
    pub(crate) fn new(kind: MemoryKind, subject: Option<EntityId>, position: Vec3, cause: Option<TraceId>) -> Self {
        Self { kind, subject, position, time: 0.0, confidence: 1.0, cause }
    }
}

/// An NPC's memories, with at most one of each kind for a subject.
#[derive(Debug, Default)]
pub(crate) struct Memories(pub(super) Vec<Memory>);

clone_in_place!(Memories { 0 });

impl Memories {
    pub fn reserve(&mut self, retention: &MemorySettings) {
        self.0.reserve_exact(retention.capacity.saturating_sub(self.0.len()));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds or renews a memory. When there is no room, sightings of friends are forgotten first, then the oldest.
    pub fn add(&mut self, turn: &Turn, settings: &PerceptionSettings, memory: Memory) {
        let memory = Memory { time: turn.now(), ..memory };
        let priority = |memory: &Memory| (memory.cause.is_some(), memory.time.to_bits());
        let is_alike = |kind: &MemoryKind| *kind == memory.kind || (kind.is_sight() && memory.kind.is_sight());
        if let Some(old) = self.0.iter_mut().find(|old| old.subject == memory.subject && is_alike(&old.kind)) {
            *old = memory;
        } else if self.0.len() < settings.retention.capacity {
            self.0.push(memory);
        } else if let Some(weakest) = self.0.iter_mut().min_by_key(|old| priority(old))
            && priority(weakest) <= priority(&memory)
        {
            *weakest = memory;
        }
    }

    /// Lowers each memory's confidence by its age, and forgets those that fall too low.
    pub fn decay(&mut self, turn: &Turn, settings: &PerceptionSettings) {
        let retention = &settings.retention;
        self.0.retain_mut(|memory| {
            memory.confidence = 1.0 - retention.decay_rate * (turn.now() - memory.time) as f32;
            memory.confidence >= retention.min_confidence
        });
    }

    /// Whether the NPC remembers seeing `subject`.
    pub fn has_noticed(&self, subject: EntityId) -> bool {
        self.0.iter().any(|memory| memory.subject == Some(subject) && memory.kind.is_sight())
    }
}

impl Deref for Memories {
    type Target = [Memory];
    fn deref(&self) -> &[Memory] {
        &self.0
    }
}
