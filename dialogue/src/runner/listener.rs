use crate::{Choices, ConversationRef, Error, Failure, Game, NodeRef};
use std::future::{pending, ready};
use tokio::sync::watch;

/// Shows one conversation. Implement the methods as `async fn`: the conversation waits for each.
///
/// A stop drops the future of whichever is running, so none has to watch its [`Cancel`]. An error or a panic in one ends
/// the conversation through `on_error`. However it ends, `on_cleanup` is called once, and last.
#[expect(unused_variables, reason = "the defaults name their arguments for the docs")]
pub trait Listener: Game + Send + 'static {
    /// Shows a line, and returns when it has been heard. A silent choice has an empty one.
    fn on_speech(
        &mut self,
        node: NodeRef,
        text: &str,
        cancel: &Cancel,
    ) -> impl Future<Output = Result<(), Failure>> + Send;

    /// Shows a menu, and returns the index of the choice.
    fn on_decision(&mut self, choices: Choices, cancel: &Cancel)
    -> impl Future<Output = Result<usize, Failure>> + Send;

    /// Comes first.
    fn on_conversation_enter(
        &mut self,
        conversation: ConversationRef,
        cancel: &Cancel,
    ) -> impl Future<Output = Result<(), Failure>> + Send {
        ready(Ok(()))
    }

    /// Comes before the action and the speech of every node but the root.
    fn on_node_enter(&mut self, node: NodeRef, cancel: &Cancel) -> impl Future<Output = Result<(), Failure>> + Send {
        ready(Ok(()))
    }

    /// Comes once the way on from such a node has been picked.
    fn on_node_exit(&mut self, node: NodeRef, cancel: &Cancel) -> impl Future<Output = Result<(), Failure>> + Send {
        ready(Ok(()))
    }

    /// Comes when there is no way on.
    fn on_conversation_exit(
        &mut self,
        conversation: ConversationRef,
        cancel: &Cancel,
    ) -> impl Future<Output = Result<(), Failure>> + Send {
        ready(Ok(()))
    }

    /// Comes after a stop, in place of the exits.
    fn on_conversation_cancelled(&mut self, conversation: ConversationRef) -> impl Future<Output = ()> + Send {
        ready(())
    }

    /// Comes after a failure, in place of the exits.
    fn on_error(&mut self, conversation: ConversationRef, error: &Error) -> impl Future<Output = ()> + Send {
        ready(())
    }

    /// Comes last, always.
    fn on_cleanup(&mut self, conversation: ConversationRef) -> impl Future<Output = ()> + Send {
        ready(())
    }
}

/// Tells work that a listener has spawned that its conversation was stopped, or has failed.
#[derive(Clone, Debug)]
pub struct Cancel(pub(super) watch::Receiver<bool>);

impl Cancel {
    /// Whether that has happened.
    pub fn is_cancelled(&self) -> bool {
        *self.0.borrow()
    }

    /// Waits until it has. For a conversation that finishes, that is for ever.
    pub async fn cancelled(&self) {
        if self.0.clone().wait_for(|is_cancelled| *is_cancelled).await.is_err() {
            pending().await
        }
    }
}
