//! Converts perception to and from its saved record.

use super::enemy::Enemy;
use super::line_of_sight::RayCache;
use super::memory::{Memories, Memory};
use super::state::Perception;
use super::suspicion::{Interest, Suspicion};
use crate::base::{NEVER, TraceId};
use crate::records::{EnemyRecord, InterestRecord, MemoryRecord, PerceptionRecord, SuspicionRecord};

impl Perception {
    pub fn record(&self) -> PerceptionRecord {
        PerceptionRecord {
            suspicions: self.suspicions.iter().map(Suspicion::record).collect(),
            memories: self.memories.iter().map(Memory::record).collect(),
            kept: self.memories.kept.iter().map(Memory::record).collect(),
            startle: self.startle.as_deref().copied(),
            call_at: self.call_at,
            called_at: Some(self.called_at),
            curiosity: self.curiosity,
            enemy: self.enemy.map(|Enemy { id, position, seen_at, visible, was_seen, cause }| EnemyRecord {
                was_seen,
                id,
                position,
                seen_at,
                visible,
                cause,
            }),
            noises_settled_at: self.noises_settled_at,
            looked_at: self.looked_at,
            next_look: self.next_look,
            rng: self.rng.clone(),
        }
    }

    pub fn restore(record: PerceptionRecord) -> Self {
        Self {
            suspicions: record.suspicions.into_iter().map(Suspicion::restore).collect(),
            has_pending_threats: true,
            memories: Memories {
                all: record.memories.into_iter().map(Memory::restore).collect(),
                kept: record.kept.into_iter().map(Memory::restore).collect(),
            },
            startle: record.startle.map(Box::new),
            call_at: record.call_at,
            called_at: record.called_at.unwrap_or(NEVER),
            rays: RayCache::default(),
            curiosity: record.curiosity,
            enemy: record.enemy.map(|EnemyRecord { id, position, seen_at, visible, was_seen, cause }| Enemy {
                was_seen,
                id,
                position,
                seen_at,
                visible,
                cause,
            }),
            noises_settled_at: record.noises_settled_at,
            looked_at: record.looked_at,
            next_look: record.next_look,
            rng: record.rng,
        }
    }

    /// Takes on memories from another stage, whose time is behind this one's by `ahead` seconds. Their records are in
    /// that stage's trace, so `arrival` takes their place as causes.
    pub fn inherit(&mut self, record: &PerceptionRecord, ahead: f64, arrival: TraceId) {
        let memories = record.memories.iter().cloned().map(Memory::restore);
        self.memories.all.extend(memories.map(|memory| Memory {
            time: memory.time + ahead,
            cause: memory.cause.and(Some(arrival)),
            // Each stage numbers its factions itself.
            faction: None,
            ..memory
        }));
        // Where a noise was heard on that stage is no place to look on this one.
        self.noises_settled_at = self.memories.iter().map(|memory| memory.time).fold(self.noises_settled_at, f64::max);
        self.rng = record.rng.clone();
    }
}

impl Memory {
    fn record(&self) -> MemoryRecord {
        let Self { kind, subject, position, time, confidence, cause, told_by, facts, faction, is_of_prop, is_settled } =
            self.clone();
        MemoryRecord {
            kind,
            subject,
            position,
            time,
            confidence,
            cause,
            told_by,
            facts,
            faction,
            is_of_prop,
            is_settled,
        }
    }

    fn restore(record: MemoryRecord) -> Self {
        let MemoryRecord {
            kind,
            subject,
            position,
            time,
            confidence,
            cause,
            told_by,
            facts,
            faction,
            is_of_prop,
            is_settled,
        } = record;
        Self { kind, subject, position, time, confidence, cause, told_by, facts, faction, is_of_prop, is_settled }
    }
}

impl Suspicion {
    fn record(&self) -> SuspicionRecord {
        let Self { target, level, awareness, visible, position, interest, exposure, turning, frightening, cause } =
            *self;
        let interest = match interest {
            Interest::Threat => InterestRecord::Threat,
            Interest::Notable => InterestRecord::Notable,
            Interest::Bystander => InterestRecord::Bystander,
            Interest::Prop => InterestRecord::Prop,
            Interest::Friend => InterestRecord::Friend,
        };
        SuspicionRecord { target, level, awareness, visible, position, interest, exposure, turning, frightening, cause }
    }

    fn restore(record: SuspicionRecord) -> Self {
        let SuspicionRecord {
            target,
            level,
            awareness,
            visible,
            position,
            interest,
            exposure,
            turning,
            frightening,
            cause,
        } = record;
        let interest = match interest {
            InterestRecord::Threat => Interest::Threat,
            InterestRecord::Notable => Interest::Notable,
            InterestRecord::Bystander => Interest::Bystander,
            InterestRecord::Prop => Interest::Prop,
            InterestRecord::Friend => Interest::Friend,
        };
        Self { target, level, awareness, visible, position, interest, exposure, turning, frightening, cause }
    }
}
