//! The facts about one subject, in a map that is quick to read and to copy.

use super::key::FactKey;
use super::value::Value;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The facts about one subject. Copies share them until one is changed.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Vec<(FactKey, Value)>")]
pub struct Facts {
    /// The facts in order of key, while there are few.
    entries: Arc<[(FactKey, Value)]>,
    /// A filter in which each key sets one bit, in the order of the keys. That rules out most keys that aren't here,
    /// and says about where the rest are.
    filter: u64,
    /// With over [`MAX_FLAT`] facts they are all here instead, where adding one doesn't copy the rest.
    many: Option<Arc<BTreeMap<FactKey, Value>>>,
}

/// The most facts that are kept in a flat array.
const MAX_FLAT: usize = 64;

/// The bit that a key sets in the filter.
fn bit(key: FactKey) -> u64 {
    1 << (key.bits() >> 58)
}

/// If a key comes twice, its first value counts.
impl From<Vec<(FactKey, Value)>> for Facts {
    fn from(mut entries: Vec<(FactKey, Value)>) -> Self {
        entries.sort_by_key(|(key, _)| *key);
        entries.dedup_by_key(|(key, _)| *key);
        if entries.len() > MAX_FLAT {
            return Self { many: Some(Arc::new(entries.into_iter().collect())), ..Self::default() };
        }
        let filter = entries.iter().fold(0, |filter, (key, _)| filter | bit(*key));
        Self { entries: entries.into(), filter, many: None }
    }
}

impl Serialize for Facts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().collect::<Vec<_>>())
    }
}

impl Facts {
    /// Every fact that is set, in order of key.
    pub fn iter(&self) -> impl Iterator<Item = (FactKey, &Value)> {
        let many = self.many.iter().flat_map(|many| many.iter()).map(|(key, value)| (*key, value));
        self.entries.iter().map(|(key, value)| (*key, value)).chain(many)
    }

    /// Whether both are copies of the same facts, which neither has changed. Facts can be equal without that.
    #[inline]
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries)
            && self.many.as_ref().map(Arc::as_ptr) == other.many.as_ref().map(Arc::as_ptr)
    }

    /// Unsets the facts that are of another kind than their defaults, and returns how many.
    pub(crate) fn drop_mistyped(&mut self, defaults: &Self) -> usize {
        let fits = |(key, value): &(FactKey, &Value)| defaults.get(*key).is_none_or(|it| it.kind() == value.kind());
        let kept: Vec<_> = self.iter().filter(fits).map(|(key, value)| (key, value.clone())).collect();
        let unset = self.iter().count() - kept.len();
        *self = kept.into();
        unset
    }

    /// A fact's value, if it has been set.
    #[inline]
    pub fn get(&self, key: FactKey) -> Option<&Value> {
        if self.filter & bit(key) == 0 {
            return self.many.as_ref()?.get(&key);
        }
        let first = (self.filter & (bit(key) - 1)).count_ones();
        self.entries[first as usize..].iter().find(|(other, _)| *other == key).map(|(_, value)| value)
    }

    /// Sets a fact.
    pub fn set(&mut self, key: FactKey, value: Value) {
        if let Some(many) = &mut self.many {
            Arc::make_mut(many).insert(key, value);
            return;
        }
        match self.entries.binary_search_by_key(&key, |(key, _)| *key) {
            Err(_) if self.entries.len() == MAX_FLAT => *self = [&self.entries[..], &[(key, value)]].concat().into(),
            Ok(at) => Arc::make_mut(&mut self.entries)[at].1 = value,
            Err(at) => {
                let (before, after) = self.entries.split_at(at);
                self.entries = before.iter().cloned().chain([(key, value)]).chain(after.iter().cloned()).collect();
                self.filter |= bit(key);
            }
        }
    }
}
