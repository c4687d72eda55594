//! The ids by which trace records refer to their causes.

use super::system_id::SystemId;
use greenroom_world::{EntityId, Name};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// Names one thing that happened. It is written `frame:actor:sequence`, such as `120:7v0:2`.
///
/// An NPC's ids advance whether or not tracing is on, so they are the same in a replay.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TraceId {
    frame: u32,
    actor: EntityId,
    sequence: u32,
}

const STAGE: EntityId = EntityId::new(u32::MAX, 0);
const DIRECTOR: EntityId = EntityId::new(u32::MAX, 1);
const FIRST_SELECTOR: u32 = 2;
const WORLD: EntityId = EntityId::new(u32::MAX, 1001);
const ZONE: EntityId = EntityId::new(u32::MAX, 1002);

impl TraceId {
    /// The actor id in the records of conversations. It is higher than that of any selector.
    pub(crate) const DIALOGUE: EntityId = EntityId::new(u32::MAX, 1000);

    /// The id of an actor's `sequence`th record. Without an actor, it is the stage's own.
    pub fn new(frame: u64, actor: Option<EntityId>, sequence: u32) -> Self {
        Self { frame: frame as u32, actor: actor.unwrap_or(STAGE), sequence }
    }

    /// The id of the `sequence`th change to a fact in a frame.
    pub(crate) fn of_fact_change(frame: u64, sequence: u32) -> Self {
        Self::new(frame, Some(WORLD), sequence)
    }

    /// The id of the record that stands for the cause of the `number`th letter from other zones.
    #[doc(hidden)]
    pub fn of_remote_cause(frame: u64, number: u32) -> Self {
        Self::new(frame, Some(ZONE), number)
    }

    /// The id as plain numbers, which is how the world holds one.
    pub(crate) fn to_parts(self) -> [u32; 4] {
        [self.frame, self.actor.index() as u32, self.actor.generation(), self.sequence]
    }

    pub(crate) fn from_parts([frame, index, generation, sequence]: [u32; 4]) -> Self {
        Self { frame, actor: EntityId::new(index, generation), sequence }
    }

    /// The frame that the record belongs to.
    pub fn frame(self) -> u64 {
        self.frame.into()
    }

    /// The actor id in a system's records. A system has no entity, so this is an id that no entity can have.
    pub(crate) fn actor(system: SystemId) -> EntityId {
        match system {
            SystemId::Director => DIRECTOR,
            SystemId::Selector(layer) => EntityId::new(u32::MAX, FIRST_SELECTOR + u32::from(layer)),
        }
    }

    /// The name that an actor goes by in records, if it is no entity.
    pub(crate) fn system_name(actor: EntityId) -> Option<Name> {
        match actor {
            DIRECTOR => Some(Name::literal("director")),
            Self::DIALOGUE => Some(Name::literal("dialogue")),
            _ => (actor.index() == STAGE.index()).then_some(Name::literal("selector")),
        }
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (frame, rest) = text.split_once(':')?;
        let (actor, sequence) = rest.split_once(':')?;
        let actor = match actor.split_once('v') {
            Some((index, generation)) => EntityId::new(index.parse().ok()?, generation.parse().ok()?),
            None if actor == "stage" => STAGE,
            None if actor == "director" => DIRECTOR,
            None if actor == "world" => WORLD,
            None if actor == "zone" => ZONE,
            None if actor == "dialogue" => Self::DIALOGUE,
            None => Self::actor(SystemId::Selector(actor.strip_prefix("selector")?.parse().ok()?)),
        };
        Some(Self { frame: frame.parse().ok()?, actor, sequence: sequence.parse().ok()? })
    }
}

impl fmt::Display for TraceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.actor {
            STAGE => write!(f, "{}:stage:{}", self.frame, self.sequence),
            DIRECTOR => write!(f, "{}:director:{}", self.frame, self.sequence),
            WORLD => write!(f, "{}:world:{}", self.frame, self.sequence),
            ZONE => write!(f, "{}:zone:{}", self.frame, self.sequence),
            Self::DIALOGUE => write!(f, "{}:dialogue:{}", self.frame, self.sequence),
            actor if actor.index() == STAGE.index() => {
                write!(f, "{}:selector{}:{}", self.frame, actor.generation() - FIRST_SELECTOR, self.sequence)
            }
            actor => write!(f, "{}:{actor}:{}", self.frame, self.sequence),
        }
    }
}

impl fmt::Debug for TraceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for TraceId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for TraceId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("a record id must be `frame:actor:sequence`"))
    }
}
