//! The changes to facts and claims that an actor asks for in its turn, and that reach the world when the frame commits.

use super::trace::{Detail, Record};
use crate::base::TraceId;
use crate::definitions::Behaviour;
use greenroom_world::internal::{FactOrigin, Holder, Reservable, WorldInternals};
use greenroom_world::{EntityId, FactKey, Name, Subject, Value, World};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A write to a fact, on its way to the commit.
#[derive(Debug)]
pub struct FactChange {
    /// Who wrote it.
    pub writer: EntityId,
    /// Whose fact it is.
    pub subject: Subject,
    /// The fact.
    pub key: FactKey,
    /// The new value, as far as its writer knows.
    pub value: Value,
    /// If the write is an addition, the commit makes it again in place of storing `value`, so that the amounts of
    /// all who add to the fact in one frame count.
    pub addition: Option<Addition>,
    /// The record of what made the change. A change that has none, such as drift, isn't traced.
    pub cause: Option<TraceId>,
}

/// A change to a fact that has been made, and has yet to get its record.
#[derive(Debug)]
pub struct ChangedFact {
    /// Who changed it.
    pub by: Name,
    /// Whose fact it is.
    pub subject: Subject,
    /// The fact.
    pub key: FactKey,
    /// Its new value.
    pub value: Value,
    /// The record of what made the change.
    pub cause: Option<TraceId>,
}

impl ChangedFact {
    /// Makes the record of the `sequence`th change in this frame, and has the world remember it for those who read the fact.
    pub fn into_record(self, sequence: u32, world: &mut World, content: &Behaviour) -> Option<Record> {
        let Self { by, subject, key, value, cause } = self;
        let (fact, _) = content.fact_defaults().find(|(name, _)| FactKey::new(name) == key)?;
        let about = match subject {
            Subject::Entity(id) => [Some(id), None],
            Subject::Pair(of, towards) => [Some(of), Some(towards)],
            _ => [None; 2],
        };
        let [of, towards] = about.map(|id| id.map(|id| world.name_or_id(id)));
        let detail = Detail::Fact { by: by.clone(), of, towards, fact: fact.clone(), value: value.label(world) };
        let id = TraceId::of_fact_change(world.frame(), sequence);
        world.set_origin(key, FactOrigin { subject, value, by, time: world.time(), record: id.to_parts() });
        Some(Record { about, ..Record::new(id, cause, world.frame(), world.time(), detail) })
    }
}

/// An amount to add to a fact that is a number.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Addition {
    /// Adds the amount, and keeps the sum within the range.
    Within(f32, [f32; 2]),
    /// Adds the two numbers as they are written in decimal, so that a purse of 1 is still worth 0.1 after nine payments
    /// of 0.1.
    Decimal(f32),
}

impl Addition {
    /// Whether no number in it is a NaN, and its amount is finite.
    pub fn is_sound(self) -> bool {
        match self {
            Self::Within(amount, [low, high]) => amount.is_finite() && low < f32::INFINITY && high > f32::NEG_INFINITY,
            Self::Decimal(amount) => amount.is_finite(),
        }
    }

    /// The value that a fact has after this addition, if it was `old` before.
    pub fn apply_to(self, old: f32) -> Value {
        let written = |number: f32| number.to_string().parse::<f64>().unwrap_or(number.into());
        match self {
            Self::Within(amount, [low, high]) => (old + amount).max(low).min(high).into(),
            Self::Decimal(amount) => ((written(old) + written(amount)) as f32).clamp(f32::MIN, f32::MAX).into(),
        }
    }
}

/// A claim or a release, on its way to the commit. A slot is an object with the slot's number.
#[derive(Clone, Debug)]
pub(crate) enum ClaimChange {
    /// An NPC asks for a slot.
    Slot(EntityId, (EntityId, u8)),
    /// An NPC asks for the first of some slots that is free.
    FirstOf(EntityId, Vec<(EntityId, u8)>),
    /// A task asks for some slots, counts and places, and gets all or none.
    All(Holder, SmallVec<[(EntityId, u8); 2]>, SmallVec<[Reservable; 2]>),
    FreeSlot(EntityId, (EntityId, u8)),
    /// A task gives up its counts and places.
    FreeReserved(Holder),
}

impl ClaimChange {
    /// The slots that it asks for.
    pub fn wanted_slots(&self) -> &[(EntityId, u8)] {
        match self {
            Self::Slot(_, slot) => std::slice::from_ref(slot),
            Self::FirstOf(_, slots) => slots,
            Self::All(_, slots, _) => slots,
            Self::FreeSlot(..) | Self::FreeReserved(_) => &[],
        }
    }

    pub fn apply(self, world: &mut World) {
        let is_open = |world: &World, npc, &(object, slot): &(EntityId, u8)| {
            world.holder(object, slot).is_none_or(|it| it == npc)
        };
        match self {
            Self::Slot(npc, (object, slot)) => world.claim(object, slot, npc),
            Self::FirstOf(npc, slots) => {
                if let Some(&(object, slot)) = slots.iter().find(|slot| is_open(world, npc, slot)) {
                    world.claim(object, slot, npc);
                }
            }
            Self::All(holder, slots, others) => {
                if slots.iter().all(|slot| is_open(world, holder.npc, slot))
                    && others.iter().all(|it| world.can_reserve(holder.npc, it))
                {
                    slots.into_iter().for_each(|(object, slot)| world.claim(object, slot, holder.npc));
                    others.into_iter().for_each(|other| world.reservations_mut().add(other, holder));
                }
            }
            Self::FreeSlot(npc, (object, slot)) => world.release(object, slot, npc),
            Self::FreeReserved(holder) => world.reservations_mut().remove(|other| other == holder),
        }
    }
}
