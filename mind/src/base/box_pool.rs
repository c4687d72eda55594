//! Keeps the boxes of tasks that have ended, so that starting a task doesn't allocate.

use std::any::{Any, TypeId};
use std::fmt;

/// A pool for each type of box. A spare box is reset before it is used, so the pools can't change a result.
#[derive(Default)]
pub(crate) struct BoxPools(Vec<(TypeId, BoxPool)>);

impl BoxPools {
    /// The pool for boxes of a `T`.
    pub fn of<T: 'static>(&mut self) -> &mut BoxPool {
        let key = TypeId::of::<T>();
        let at = self.0.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            self.0.push((key, BoxPool::default()));
            self.0.len() - 1
        });
        &mut self.0[at].1
    }
}

impl fmt::Debug for BoxPools {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("BoxPools")
    }
}

/// Spare boxes of one type.
///
/// A pool takes back no more boxes than it was asked for. A task that is restored from a save brings its own box, and those
/// would otherwise pile up.
#[derive(Default)]
pub(crate) struct BoxPool {
    free: Vec<Box<dyn Any + Send + Sync>>,
    /// How many boxes have been asked for and not given back yet.
    owed: usize,
}

impl BoxPool {
    /// A spare box. If there is none, the caller allocates one, and may give that back later.
    pub fn take(&mut self) -> Option<Box<dyn Any + Send + Sync>> {
        self.owed += 1;
        self.free.pop()
    }

    /// Keeps a box for the next task, or drops it if the pool is owed none.
    pub fn give_back(&mut self, spare: Box<dyn Any + Send + Sync>) {
        if self.owed > 0 {
            self.owed -= 1;
            self.free.push(spare);
        }
    }
}
