//! The objects that C holds. A handle looks like a pointer, but is a number that is looked up, so a stale one is only an error.

use crate::failure::{Failure, Result, Status};
use parking_lot::RwLock;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// All kinds of object count together, so that a handle of another kind is found out too.
static NEXT_NUMBER: AtomicUsize = AtomicUsize::new(1);

pub(crate) struct Handles<T> {
    /// What an error calls such an object.
    noun: &'static str,
    objects: RwLock<BTreeMap<usize, Arc<T>>>,
}

impl<T> Handles<T> {
    pub const fn new(noun: &'static str) -> Self {
        Self { noun, objects: RwLock::new(BTreeMap::new()) }
    }

    pub fn insert(&self, object: T) -> *mut T {
        let mut objects = self.objects.write();
        loop {
            // On a 32-bit machine the numbers can come round again.
            let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
            if number != 0 && !objects.contains_key(&number) {
                objects.insert(number, Arc::new(object));
                return std::ptr::without_provenance_mut(number);
            }
        }
    }

    /// The object, which stays alive during this call even if another thread frees it.
    pub fn get(&self, handle: *const T) -> Result<Arc<T>> {
        if handle.is_null() {
            return Err(Failure::null(self.noun));
        }
        self.objects.read().get(&handle.addr()).cloned().ok_or_else(|| self.stale())
    }

    /// Takes an object out. A null handle has none, and is no error, as with `free`.
    pub fn remove(&self, handle: *const T) -> Result<Option<Arc<T>>> {
        if handle.is_null() {
            return Ok(None);
        }
        self.objects.write().remove(&handle.addr()).map(Some).ok_or_else(|| self.stale())
    }

    pub fn stale(&self) -> Failure {
        Failure::new(Status::StaleHandle, format!("the {0} has been freed, or that handle is no {0}'s", self.noun))
    }
}
