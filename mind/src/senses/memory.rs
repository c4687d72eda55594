use super::Retention;
use crate::{trace::TraceId, turn::Turn};
use greenroom_world::{EntityId, Name, glam::Vec3};
use serde::{Deserialize, Serialize};
use std::ops::Deref;

/// How something came to be known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MemoryKind {
    /// It was seen.
    Seen,
    /// It gave off a stimulus of this kind, such as a sound.
    Sensed(Name),
    /// A neighbour warned of it.
    Told,
    /// It threatened the NPC.
    Threatened,
    /// It was seen dead.
    SeenDead,
}

impl MemoryKind {
    pub(crate) fn is_sight(&self) -> bool {
        matches!(self, Self::Seen | Self::SeenDead)
    }
}

/// The last that an NPC knew of something.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Memory {
    /// How it came to be known.
    pub kind: MemoryKind,
    /// Whom it is of. The entity may be gone.
    pub subject: Option<EntityId>,
    /// Where it was.
    pub position: Vec3,
    /// When. Seconds of simulated time.
    pub time: f64,
    /// Falls from 1 as time passes.
    pub confidence: f32,
    /// The record behind it. A friend's passing by has none.
    pub cause: Option<TraceId>,
}

greenroom_world::clone_in_place!(Memory { kind, subject, position, time, confidence, cause });

impl Memory {
    pub(crate) fn new(kind: MemoryKind, subject: Option<EntityId>, position: Vec3, cause: Option<TraceId>) -> Self {
        Self { kind, subject, position, time: 0.0, confidence: 1.0, cause }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Memories(pub(super) Vec<Memory>);

greenroom_world::clone_in_place!(Memories { 0 });

impl Memories {
    pub fn reserve(&mut self, retention: &Retention) {
        self.0.reserve_exact(retention.capacity.saturating_sub(self.0.len()));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds or renews a memory. When there is no room, passing friends go first, then the oldest.
    pub fn add(&mut self, turn: &Turn, memory: Memory) {
        let memory = Memory { time: turn.now(), ..memory };
        let worth = |memory: &Memory| (memory.cause.is_some(), memory.time.to_bits());
        let is_alike = |kind: &MemoryKind| *kind == memory.kind || (kind.is_sight() && memory.kind.is_sight());
        if let Some(known) = self.0.iter_mut().find(|known| known.subject == memory.subject && is_alike(&known.kind)) {
            *known = memory;
        } else if self.0.len() < turn.kind.retention.capacity {
            self.0.push(memory);
        } else if let Some(least) = self.0.iter_mut().min_by_key(|known| worth(known))
            && worth(least) <= worth(&memory)
        {
            *least = memory;
        }
    }

    pub fn decay(&mut self, turn: &Turn) {
        let retention = &turn.kind.retention;
        self.0.retain_mut(|memory| {
            memory.confidence = 1.0 - retention.decay_rate * (turn.now() - memory.time) as f32;
            memory.confidence >= retention.min_confidence
        });
    }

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
