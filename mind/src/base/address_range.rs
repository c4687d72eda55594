//! Where a value is in memory, for hints to the processor's cache.

/// The addresses that a value occupies.
#[inline]
pub fn address_range<T: ?Sized>(value: &T) -> std::ops::Range<usize> {
    let start = std::ptr::from_ref(value).addr();
    start..start + size_of_val(value)
}
