//! The boxes of tasks that have ended, kept so that starting one doesn't allocate.

use crate::{tree::TreeRun, utility::UtilityRun};
use std::any::{Any, TypeId};
use std::fmt;

/// The boxes hold nothing, so they can't change a result.
#[derive(Default)]
pub(crate) struct Spares {
    actions: Vec<(TypeId, Pool<dyn Any + Send + Sync>)>,
    pub trees: Pool<TreeRun>,
    pub utilities: Pool<UtilityRun>,
}

impl Spares {
    pub fn of<T: 'static>(&mut self) -> &mut Pool<dyn Any + Send + Sync> {
        let at = self.actions.iter().position(|(kind, _)| *kind == TypeId::of::<T>()).unwrap_or_else(|| {
            self.actions.push((TypeId::of::<T>(), Pool::default()));
            self.actions.len() - 1
        });
        &mut self.actions[at].1
    }
}

impl fmt::Debug for Spares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Spares")
    }
}

/// It takes back no more boxes than it was asked for. A restored task brings its own, and those would pile up.
pub(crate) struct Pool<T: ?Sized> {
    free: Vec<Box<T>>,
    owed: usize,
}

impl<T: ?Sized> Default for Pool<T> {
    fn default() -> Self {
        Self { free: Vec::new(), owed: 0 }
    }
}

impl<T: ?Sized> Pool<T> {
    pub fn take(&mut self) -> Option<Box<T>> {
        self.owed += 1;
        self.free.pop()
    }

    pub fn give_back(&mut self, spare: Box<T>) {
        if self.owed > 0 {
            self.owed -= 1;
            self.free.push(spare);
        }
    }
}
