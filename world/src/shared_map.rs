//! A sorted map that its clones share, so that a change copies only a page of it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use std::{borrow::Borrow, cmp::Ordering, fmt, ops::Index, sync::Arc};

/// A page that grows past this many entries is split in two.
const MAX_PAGE: usize = 64;

type Page<K, V> = Arc<Vec<(K, V)>>;

/// A sorted map that is cheap to clone, to change after that, and to compare with such a clone.
#[derive(Clone)]
pub struct SharedMap<K, V> {
    /// The entries in order. No page is empty.
    pages: Arc<Vec<Page<K, V>>>,
    len: usize,
}

/// A key whose value differs between two maps, with the old value and the new one.
pub(crate) type Difference<'a, K, V> = (&'a K, Option<&'a V>, Option<&'a V>);

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> Self {
        Self { pages: Arc::default(), len: 0 }
    }
}

impl<K, V> SharedMap<K, V> {
    /// How many entries it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The entries in order of their keys.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> + Clone {
        self.pages.iter().flat_map(|page| page.iter()).map(|(key, value)| (key, value))
    }

    /// The keys in order.
    pub fn keys(&self) -> impl Iterator<Item = &K> + Clone {
        self.iter().map(|(key, _)| key)
    }

    /// The values in order of their keys.
    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// The value for a key.
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let (page, at) = self.find(key);
        Some(&self.pages.get(page)?[at.ok()?].1)
    }

    /// Whether it has a value for a key.
    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.get(key).is_some()
    }

    /// Up to a few hundred of the keys that sort next to a key.
    pub fn keys_near<Q: Ord + ?Sized>(&self, key: &Q) -> impl Iterator<Item = &K>
    where
        K: Borrow<Q>,
    {
        let pages = self.pages.iter().skip(self.find(key).0.saturating_sub(2)).take(5);
        pages.flat_map(|page| page.iter()).map(|(key, _)| key)
    }

    /// The page that a key belongs in, and where it is or would be in that page.
    fn find<Q: Ord + ?Sized>(&self, key: &Q) -> (usize, Result<usize, usize>)
    where
        K: Borrow<Q>,
    {
        let page = self.pages.partition_point(|page| page[0].0.borrow() <= key).saturating_sub(1);
        let search = |entries: &Page<K, V>| entries.binary_search_by(|(other, _)| other.borrow().cmp(key));
        (page, self.pages.get(page).map_or(Err(0), search))
    }
}

impl<K: Ord + Clone, V: Clone> SharedMap<K, V> {
    /// Sets the value for a key.
    pub fn insert(&mut self, key: K, value: V) {
        let (page, at) = self.find(&key);
        let pages = Arc::make_mut(&mut self.pages);
        if pages.is_empty() {
            pages.push(Arc::default());
        }
        let entries = Arc::make_mut(&mut pages[page]);
        match at {
            Ok(at) => entries[at].1 = value,
            Err(at) => {
                entries.insert(at, (key, value));
                self.len += 1;
            }
        }
        if entries.len() > MAX_PAGE {
            let rest = entries.split_off(MAX_PAGE / 2);
            pages.insert(page + 1, Arc::new(rest));
        }
    }

    /// The value for a key, to change it.
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let (page, at) = self.find(key);
        let at = at.ok()?;
        Some(&mut Arc::make_mut(&mut Arc::make_mut(&mut self.pages)[page])[at].1)
    }

    /// Removes a key, and returns its value.
    pub fn remove(&mut self, key: &K) -> Option<V> {
        let (page, at) = self.find(key);
        let at = at.ok()?;
        let pages = Arc::make_mut(&mut self.pages);
        let (_, value) = Arc::make_mut(&mut pages[page]).remove(at);
        if pages[page].is_empty() {
            pages.remove(page);
        }
        self.len -= 1;
        Some(value)
    }
}

impl<K: Ord, V: PartialEq> SharedMap<K, V> {
    /// What has changed from this map to `new`, in order of keys. Pages that the two share aren't read.
    pub(crate) fn differences<'a>(&'a self, new: &'a Self) -> Vec<Difference<'a, K, V>> {
        let mut found = Vec::new();
        if Arc::ptr_eq(&self.pages, &new.pages) {
            return found;
        }
        let mut old = Cursor { pages: &self.pages, at: 0 };
        let mut new = Cursor { pages: &new.pages, at: 0 };
        loop {
            while let ([a, old_rest @ ..], [b, new_rest @ ..], 0, 0) = (old.pages, new.pages, old.at, new.at)
                && Arc::ptr_eq(a, b)
            {
                old.pages = old_rest;
                new.pages = new_rest;
            }
            let order = match (old.peek(), new.peek()) {
                (None, None) => return found,
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (Some((a, _)), Some((b, _))) => a.cmp(b),
            };
            let before = if order.is_le() { old.take() } else { None };
            let after = if order.is_ge() { new.take() } else { None };
            let [old_value, new_value] = [before, after].map(|entry| entry.map(|(_, value)| value));
            if let Some((key, _)) = before.or(after).filter(|_| old_value != new_value) {
                found.push((key, old_value, new_value));
            }
        }
    }
}

/// A place among a map's entries.
struct Cursor<'a, K, V> {
    pages: &'a [Page<K, V>],
    /// The place in the first of those pages.
    at: usize,
}

impl<'a, K, V> Cursor<'a, K, V> {
    fn peek(&self) -> Option<&'a (K, V)> {
        Some(&self.pages.first()?[self.at])
    }

    fn take(&mut self) -> Option<&'a (K, V)> {
        let entry = self.peek()?;
        self.at += 1;
        if self.at == self.pages[0].len() {
            *self = Self { pages: &self.pages[1..], at: 0 };
        }
        Some(entry)
    }
}

impl<K: Ord, V: PartialEq> PartialEq for SharedMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.differences(other).is_empty()
    }
}

impl<K: Borrow<Q>, Q: Ord + ?Sized, V> Index<&Q> for SharedMap<K, V> {
    type Output = V;

    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("the map has no such key")
    }
}

impl<K: Ord + Clone, V: Clone> FromIterator<(K, V)> for SharedMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::default();
        for (key, value) in entries {
            map.insert(key, value);
        }
        map
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for SharedMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<K: Serialize, V: Serialize> Serialize for SharedMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().collect::<Vec<_>>())
    }
}

impl<'de, K: Deserialize<'de> + Ord + Clone, V: Deserialize<'de> + Clone> Deserialize<'de> for SharedMap<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(BTreeMap::deserialize(deserializer)?.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn random_edits_match_a_plain_map_and_leave_clones_alone() {
        let mut rng = Rng::new(1, "map", "edits");
        let mut map = SharedMap::default();
        let mut plain = BTreeMap::new();
        for round in 0..300 {
            let (old, old_plain) = (map.clone(), plain.clone());
            for _ in 0..round % 40 {
                let [key, value] = [900.0, 3.0].map(|limit| rng.between(0.0, limit) as u32);
                if value == 0 || round > 220 {
                    assert_eq!(map.remove(&key), plain.remove(&key));
                } else {
                    map.insert(key, value);
                    plain.insert(key, value);
                }
            }
            assert!(map.iter().eq(plain.iter()) && old.iter().eq(old_plain.iter()) && map.len() == plain.len());
            let changed = (0..900).filter(|key| old_plain.get(key) != plain.get(key));
            let expected: Vec<_> = changed.map(|key| (key, old_plain.get(&key), plain.get(&key))).collect();
            let found: Vec<_> = old.differences(&map).into_iter().map(|(key, a, b)| (*key, a, b)).collect();
            assert_eq!(found, expected);
        }
    }
}
