//! What the resumable searches return.

/// How a stretch of searching ended.
pub(super) enum SearchStatus<T> {
    Found(T),
    /// There is nowhere left to look.
    Exhausted,
    /// The budget ran out.
    Paused,
}
