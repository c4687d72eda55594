//! The trait through which the stage runs the director and the selectors.

use super::context::SystemInput;
use crate::protocol::SystemMessage;

/// An actor with no body, which is addressed by a [`SystemId`](crate::base::SystemId).
pub trait System: Clone + Send + 'static {
    /// Handles one message.
    fn receive(&mut self, message: SystemMessage, input: SystemInput);

    /// The simulated time from which a tick has work to do.
    fn wake_at(&self) -> f64;

    /// Does what is due.
    fn tick(&mut self, input: SystemInput);

    /// Reports that a call panicked. The system's state is sound, and the next call goes on after the step that failed.
    fn fault(&mut self, message: String, input: SystemInput);
}
