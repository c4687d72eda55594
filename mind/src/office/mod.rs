//! What the actors with no body share: the director and the purpose selectors.
//!
//! Like a mind, each reads a snapshot and writes to an outbox. They write to each other in [`Memo`]s.

mod memo;
mod save;
mod sitting;

pub(crate) use memo::Subject;
pub use memo::{Memo, Office};
pub use sitting::Session;
pub(crate) use sitting::Sitting;

/// An actor that holds an [`Office`].
pub trait Officer: Clone + Send + 'static {
    /// Reads one memo.
    fn receive(&mut self, memo: Memo, session: Session);

    /// The simulated time from which a tick has work to do.
    fn wake_at(&self) -> f64;

    /// Does what is due.
    fn tick(&mut self, session: Session);

    /// Reports that a call panicked. Its state is sound, and the next call goes on after the step that failed.
    fn fault(&mut self, message: String, session: Session);
}
