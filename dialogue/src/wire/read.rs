//! Reading the fields of a snapshot that has been validated, where no read can fail.

use planus::{Vector, VectorRead};

/// Unwraps a field of a validated snapshot.
pub(crate) trait Valid<T> {
    fn valid(self) -> T;
}

impl<T> Valid<T> for planus::Result<T> {
    #[inline]
    fn valid(self) -> T {
        self.expect("every field was read once when the snapshot was loaded")
    }
}

/// Lists the items of a vector field. A vector that is absent counts as empty.
pub(crate) fn items<'a, T: VectorRead<'a>>(
    vector: planus::Result<Option<Vector<'a, T>>>,
) -> planus::vectors::Iter<'a, T> {
    vector.valid().unwrap_or(Vector::new_empty()).iter()
}
