//! The game's own data, as NPCs read it, and the keys of the standard facts.

use crate::{EntityId, Name};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use xxhash_rust::const_xxh3::xxh3_64;

/// From 1, unhurt, to 0. Tactics read it.
pub const HEALTH: FactKey = FactKey::new("health");
/// A flag that makes the entity a threat on sight.
pub const WEAPON_DRAWN: FactKey = FactKey::new("weapon_drawn");
/// A flag that makes the entity a threat on sight.
pub const ATTACKING: FactKey = FactKey::new("attacking");
/// Scales how fast suspicion of the entity grows: 1 is normal, 0 is invisible.
pub const VISIBILITY: FactKey = FactKey::new("visibility");
/// Scales an NPC's walking and running speed, from 0 to 10.
pub const SPEED_SCALE: FactKey = FactKey::new("speed_scale");
/// Scales how far an NPC sees and hears, from 0 to 10.
pub const SENSE_SCALE: FactKey = FactKey::new("sense_scale");

/// The name of the kind of smart object that the entity is. Empty for none.
pub const SMART_OBJECT: FactKey = FactKey::new("smart_object");
/// A list of the smart objects that an NPC has with it.
pub const CARRYING: FactKey = FactKey::new("carrying");
/// How far an NPC is from mattering, with 0 for full detail. The stage keeps it, and a utility action can be kept to a range of these.
pub const DETAIL_LEVEL: FactKey = FactKey::new("detail_level");
/// The detail level that an NPC has wherever it is. Below 0 for none.
pub const DETAIL_OVERRIDE: FactKey = FactKey::new("detail_override");
/// Of the world: the director's intensity, from 0 to 1.
pub const INTENSITY: FactKey = FactKey::new("intensity");
/// Of an NPC: the name of the conversation that it holds when it is talked to.
pub const CONVERSATION: FactKey = FactKey::new("conversation");
/// `masculine`, `feminine` or `neuter`, for the lines about an actor whose gender is dynamic.
pub const GENDER: FactKey = FactKey::new("gender");

/// A fact's name in the form that is quick to look up. It depends on the name alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FactKey(u64);

impl FactKey {
    /// The key for a name.
    pub const fn new(name: &str) -> Self {
        Self(xxh3_64(name.as_bytes()))
    }

    #[doc(hidden)]
    pub const fn bits(self) -> u64 {
        self.0
    }
}

/// What a fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Subject {
    /// The whole world, such as the time of day.
    World,
    /// One entity, such as its health.
    Entity(EntityId),
    /// The first entity with regard to the second, such as a grudge.
    Pair(EntityId, EntityId),
}

impl From<EntityId> for Subject {
    fn from(id: EntityId) -> Self {
        Self::Entity(id)
    }
}

impl From<(EntityId, EntityId)> for Subject {
    fn from((of, towards): (EntityId, EntityId)) -> Self {
        Self::Pair(of, towards)
    }
}

/// A fact's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// A finite number.
    Number(f32),
    /// Yes or no.
    Flag(bool),
    /// A word, such as a job or a mood.
    Name(Name),
    /// An entity, or none.
    Entity(Option<EntityId>),
    /// A place.
    Position(Vec3),
    /// Several values.
    List(Vec<Value>),
}

impl Value {
    /// In words, with an entity's name for its id.
    #[doc(hidden)]
    pub fn label(&self, world: &crate::World) -> String {
        /// Of a list.
        const SHOWN: usize = 8;
        match self {
            Self::Number(number) if number.abs() < 0.01 || number.abs() > 1e3 => number.to_string(),
            Self::Number(number) => ((number * 1e3).round() / 1e3).to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Name(name) => name.to_string(),
            Self::Entity(id) => id.map_or("nobody".to_owned(), |id| world.name_or_id(id).to_string()),
            Self::Position(position) => ((*position * 100.0).round() / 100.0).to_string(),
            Self::List(items) if items.len() > SHOWN => format!("a list of {}", items.len()),
            Self::List(items) => {
                format!("[{}]", items.iter().map(|item| item.label(world)).collect::<Vec<_>>().join(", "))
            }
        }
    }
    /// A number as it is, and a flag as 1 or 0.
    pub fn number(&self) -> Option<f32> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Flag(flag) => Some(f32::from(u8::from(flag))),
            _ => None,
        }
    }

    /// A list's values. Any other value is a list of itself.
    pub fn items(&self) -> &[Self] {
        if let Self::List(values) = self { values } else { std::slice::from_ref(self) }
    }

    /// The kind of value with its article, as an error message needs it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Flag(_) => "a flag",
            Self::Name(_) => "a name",
            Self::Entity(_) => "an entity",
            Self::Position(_) => "a position",
            Self::List(_) => "a list",
        }
    }

    /// What [`is_small`](Self::is_small) asks, in words.
    #[doc(hidden)]
    pub const LIMITS: &str = "a list holds up to 65536 values, 8 lists deep, and a name has up to 65536 bytes";

    /// Whether it is within the limits on a fact's size.
    #[doc(hidden)]
    pub fn is_small(&self) -> bool {
        const MOST: usize = 1 << 16;
        fn spend(value: &Value, left: usize, depth: u8) -> Option<usize> {
            match value {
                Value::List(items) => {
                    items.iter().try_fold(left, |left, item| spend(item, left, depth.checked_sub(1)?))
                }
                Value::Name(name) if name.len() > MOST => None,
                _ => left.checked_sub(1),
            }
        }
        spend(self, MOST, 8).is_some()
    }

    /// A copy with other ids. One that `change` has none for becomes nobody.
    #[doc(hidden)]
    pub fn map_entities(&self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) -> Self {
        match self {
            Self::Entity(id) => Self::Entity(id.and_then(change)),
            Self::List(items) => Self::List(items.iter().map(|item| item.map_entities(change)).collect()),
            other => other.clone(),
        }
    }

    /// Whether it holds no NaN and no infinity.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Position(position) => position.is_finite(),
            Self::List(values) => values.iter().all(Self::is_finite),
            _ => true,
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $convert:expr,)*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                $convert(source)
            }
        }
    )*};
}

value_from! {
    f32 => Value::Number,
    f64 => |number| Value::Number(number as f32),
    i32 => |number| Value::Number(number as f32),
    bool => Value::Flag,
    Name => Value::Name,
    &str => |name: &str| Value::Name(name.into()),
    EntityId => |id| Value::Entity(Some(id)),
    Option<EntityId> => Value::Entity,
    Vec3 => Value::Position,
    [f32; 3] => |position: [f32; 3]| Value::Position(position.into()),
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// The facts about one subject. Copies share them until one is changed.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Vec<(FactKey, Value)>")]
pub struct Facts {
    /// In order of key.
    entries: Arc<[(FactKey, Value)]>,
    /// Each key sets one bit, in the same order. That rules out most keys that aren't here, and says about where the rest are.
    sieve: u64,
    /// With over [`FEW`] they are all here instead, where adding one doesn't copy the rest.
    many: Option<Arc<BTreeMap<FactKey, Value>>>,
}

const FEW: usize = 64;

fn bit(key: FactKey) -> u64 {
    1 << (key.bits() >> 58)
}

/// Of two values for one key, the first counts.
impl From<Vec<(FactKey, Value)>> for Facts {
    fn from(mut entries: Vec<(FactKey, Value)>) -> Self {
        entries.sort_by_key(|(key, _)| *key);
        entries.dedup_by_key(|(key, _)| *key);
        if entries.len() > FEW {
            return Self { many: Some(Arc::new(entries.into_iter().collect())), ..Self::default() };
        }
        Self { sieve: entries.iter().fold(0, |sieve, (key, _)| sieve | bit(*key)), entries: entries.into(), many: None }
    }
}

impl Serialize for Facts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().collect::<Vec<_>>())
    }
}

impl Facts {
    /// Each that is set.
    pub fn iter(&self) -> impl Iterator<Item = (FactKey, &Value)> {
        let many = self.many.iter().flat_map(|many| many.iter()).map(|(key, value)| (*key, value));
        self.entries.iter().map(|(key, value)| (*key, value)).chain(many)
    }

    /// Unsets those that are of another kind than their defaults, and returns how many.
    pub(crate) fn fit(&mut self, defaults: &Self) -> usize {
        let fits = |(key, value): &(FactKey, &Value)| defaults.get(*key).is_none_or(|it| it.kind() == value.kind());
        let kept: Vec<_> = self.iter().filter(fits).map(|(key, value)| (key, value.clone())).collect();
        let unset = self.iter().count() - kept.len();
        *self = kept.into();
        unset
    }

    /// A fact's value, if it has been set.
    #[inline]
    pub fn get(&self, key: FactKey) -> Option<&Value> {
        if self.sieve & bit(key) == 0 {
            return self.many.as_ref()?.get(&key);
        }
        let first = (self.sieve & (bit(key) - 1)).count_ones();
        self.entries[first as usize..].iter().find(|(other, _)| *other == key).map(|(_, value)| value)
    }

    /// Sets a fact.
    pub fn set(&mut self, key: FactKey, value: Value) {
        if let Some(many) = &mut self.many {
            Arc::make_mut(many).insert(key, value);
            return;
        }
        match self.entries.binary_search_by_key(&key, |(key, _)| *key) {
            Err(_) if self.entries.len() == FEW => *self = [&self.entries[..], &[(key, value)]].concat().into(),
            Ok(at) => Arc::make_mut(&mut self.entries)[at].1 = value,
            Err(at) => {
                let (before, after) = self.entries.split_at(at);
                self.entries = before.iter().cloned().chain([(key, value)]).chain(after.iter().cloned()).collect();
                self.sieve |= bit(key);
            }
        }
    }
}
