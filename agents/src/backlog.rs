//! A queue that one entity's items can be taken out of.

use greenroom_world::EntityId;
use std::collections::BTreeMap;

/// Items in the order in which they came.
///
/// The index by entity is built only when [`extract`](Self::extract) needs it. So an ordinary frame pays nothing for it,
/// and taking out many NPCs at once goes through the queue only once.
#[derive(Debug)]
pub(crate) struct Backlog<T> {
    /// `None` has been extracted.
    items: Vec<Option<T>>,
    /// How many of the items are in the index.
    indexed: usize,
    index: BTreeMap<EntityId, Vec<usize>>,
}

impl<T> Default for Backlog<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indexed: 0, index: BTreeMap::new() }
    }
}

impl<T> Backlog<T> {
    /// It counts those that have been extracted too.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn push(&mut self, item: T) {
        self.items.push(Some(item));
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.items.iter().flatten()
    }

    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.indexed = 0;
        self.index.clear();
        self.items.drain(..).flatten()
    }

    /// Takes out one entity's items. `owner` must give the same answers in every call.
    pub fn extract(&mut self, entity: EntityId, owner: impl Fn(&T) -> Option<EntityId>) -> Vec<T> {
        for (at, item) in self.items.iter().enumerate().skip(self.indexed) {
            if let Some(owner) = item.as_ref().and_then(&owner) {
                self.index.entry(owner).or_default().push(at);
            }
        }
        self.indexed = self.items.len();
        let places = self.index.remove(&entity).unwrap_or_default();
        places.into_iter().filter_map(|at| self.items[at].take()).collect()
    }

    /// Gives back what a burst has made it take.
    pub fn tidy(&mut self, usual: usize) {
        tidy(&mut self.items, usual);
    }
}

impl<T> Extend<T> for Backlog<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.items.extend(items.into_iter().map(Some));
    }
}

/// Gives back what a burst has made a buffer take. One that is only a little large would soon have to grow again.
pub(crate) fn tidy<T>(buffer: &mut Vec<T>, usual: usize) {
    let enough = usual.max(2 * buffer.len());
    if buffer.capacity() > 4 * enough {
        buffer.shrink_to(enough);
    }
}
