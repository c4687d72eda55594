//! A large part of a mind that most NPCs never use, such as what they do when they are threatened.

use greenroom_world::Rng;
use std::ops::{Deref, DerefMut};

/// A part whose first state depends only on its random stream.
pub(crate) trait LazilyBuilt: Clone + 'static {
    fn new(rng: Rng) -> Self;

    /// A new part with any stream, which stands in for all that are unused.
    fn unused() -> &'static Self;
}

/// Holds a part on the heap. Until the part is first changed, reading it touches none of the NPC's own memory, and a dormant
/// NPC needn't have it at all.
#[derive(Debug)]
pub(crate) struct LazyPart<T> {
    rng: Rng,
    value: Option<Box<T>>,
    is_used: bool,
}

impl<T: LazilyBuilt> LazyPart<T> {
    pub fn new(rng: Rng) -> Self {
        Self { rng, value: None, is_used: false }
    }

    /// Allocates the part now, so that its first change needn't.
    pub fn reserve(&mut self) -> &mut T {
        self.value.get_or_insert_with(|| Box::new(T::new(self.rng.clone())))
    }

    pub fn free_if_unused(&mut self) {
        self.value.take_if(|_| !self.is_used);
    }

    /// Reads the part with its own random stream, as a save has to.
    pub fn read_exact<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        match &self.value {
            Some(value) => read(value),
            None => read(&T::new(self.rng.clone())),
        }
    }
}

impl<T: LazilyBuilt> From<T> for LazyPart<T> {
    fn from(value: T) -> Self {
        Self { rng: Rng::new(0, "", ""), value: Some(Box::new(value)), is_used: true }
    }
}

impl<T: Clone> Clone for LazyPart<T> {
    fn clone(&self) -> Self {
        Self { rng: self.rng.clone(), value: self.value.clone(), is_used: self.is_used }
    }

    fn clone_from(&mut self, source: &Self) {
        let is_same = !self.is_used && !source.is_used && self.rng == source.rng;
        if !is_same {
            self.rng.clone_from(&source.rng);
            self.value.clone_from(&source.value);
            self.is_used = source.is_used;
        }
    }
}

impl<T: LazilyBuilt> Deref for LazyPart<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.as_deref().filter(|_| self.is_used).unwrap_or_else(|| T::unused())
    }
}

impl<T: LazilyBuilt> DerefMut for LazyPart<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.is_used = true;
        self.reserve()
    }
}
