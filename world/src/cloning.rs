//! Copying state cheaply, for checkpoints.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// Implements `Clone` for a struct with these fields, with a `clone_from` that goes field by field.
///
/// A derived `clone_from` builds a whole new value and drops the old one. This one keeps each allocation that is there,
/// and doesn't write to the payload of an `Option` that is `None`.
#[doc(hidden)]
#[macro_export]
macro_rules! clone_in_place {
    ($name:ident { $($field:tt),* }) => {
        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}

/// A value that its clones share until one of them is changed.
#[derive(Clone, Debug, Default)]
pub struct CopyOnWrite<T>(Arc<T>);

impl<T: Clone> CopyOnWrite<T> {
    /// Takes the value out, and copies it only if a clone still shares it.
    pub fn into_inner(self) -> T {
        Arc::unwrap_or_clone(self.0)
    }
}

impl<T> From<T> for CopyOnWrite<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for CopyOnWrite<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for CopyOnWrite<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}
