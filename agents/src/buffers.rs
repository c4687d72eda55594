//! Buffers that are reused from frame to frame, so that a frame allocates little.

use greenroom_world::EntityId;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A first-in, first-out queue from which all of one entity's items can be removed.
///
/// The index by entity is built only when [`extract`](Self::extract) needs it. So an ordinary frame pays nothing for
/// it, and taking out many NPCs at once goes through the queue only once.
#[derive(Debug)]
pub(crate) struct EntityQueue<T> {
    /// An item that has been extracted leaves a `None`, so that the positions in the index stay valid.
    items: Vec<Option<T>>,
    /// How many of the items are in the index.
    indexed: usize,
    index: BTreeMap<EntityId, Vec<usize>>,
}

impl<T> Default for EntityQueue<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indexed: 0, index: BTreeMap::new() }
    }
}

impl<T> EntityQueue<T> {
    /// The number of items, including those that have been extracted.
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

    /// Replaces all the items, and keeps the queue's memory.
    pub fn replace(&mut self, items: Vec<T>) {
        self.indexed = 0;
        self.index.clear();
        self.items.clear();
        self.extend(items);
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

    /// Frees the memory that a burst of items made the queue take.
    pub fn shrink_after_burst(&mut self, usual: usize) {
        shrink_after_burst(&mut self.items, usual);
    }
}

impl<T> Extend<T> for EntityQueue<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.items.extend(items.into_iter().map(Some));
    }
}

/// Frees the memory that a burst made a buffer take. A buffer that is only a little too large is left alone, because it
/// would soon have to grow again.
pub(crate) fn shrink_after_burst<T>(buffer: &mut Vec<T>, usual: usize) {
    let enough = usual.max(2 * buffer.len());
    if buffer.capacity() > 4 * enough {
        buffer.shrink_to(enough);
    }
}

/// Keeps a few values that their owners have finished with, so that their memory can be used again.
///
/// Owners hold a [`Weak`](std::sync::Weak) reference to it, so a value that outlives the pool keeps nothing else alive.
#[derive(Debug)]
pub(crate) struct RecyclePool<T> {
    spares: Mutex<Vec<T>>,
    capacity: usize,
}

impl<T: Default> RecyclePool<T> {
    pub fn new(capacity: usize) -> Arc<Self> {
        Arc::new(Self { spares: Mutex::new(Vec::with_capacity(capacity)), capacity })
    }

    /// A recycled value, or else a new one.
    pub fn take(&self) -> T {
        self.spares.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    /// Keeps a value for later, or drops it if the pool is full.
    pub fn give_back(&self, value: T) {
        let mut spares = self.spares.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() < self.capacity {
            spares.push(value);
        }
    }
}
