//! Growing the lists that have an entry for each entity.

/// Makes room for `len` items. A long list grows by an eighth and doesn't double, since with a million entities that would
/// leave hundreds of megabytes unused.
pub fn reserve_slots<T>(list: &mut Vec<T>, len: usize) {
    if len > list.capacity() {
        list.reserve_exact(len - list.len() + (len / 8).max(64));
    }
}
