//! The game's side of an async conversation: the listener that shows it, and actions that take time.

use crate::database::{ConversationRef, NodeRef};
use crate::error::{Error, Failure};
use crate::run::{Bindings, BoundAction, Cancel, Choices, Game, Hook};
use futures_util::FutureExt;
use std::future::ready;
use std::sync::Arc;

/// Shows one conversation. Implement the methods as `async fn`: the conversation waits for each.
///
/// Stopping the conversation drops the future of whichever method is running, so none has to watch its [`Cancel`]. An
/// error or a panic in a method ends the conversation through `on_error`. However the conversation ends, `on_cleanup`
/// is called once, and last.
#[expect(unused_variables, reason = "the defaults name their arguments for the docs")]
pub trait Listener: Game + Send + 'static {
    /// Shows a line, and returns when it has been heard. A silent choice has an empty line.
    fn on_speech(
        &mut self,
        node: NodeRef,
        text: &str,
        cancel: &Cancel,
    ) -> impl Future<Output = Result<(), Failure>> + Send;

    /// Shows a menu, and returns the index of the choice.
    fn on_decision(&mut self, choices: Choices, cancel: &Cancel)
    -> impl Future<Output = Result<usize, Failure>> + Send;

    /// This is called first, before any node.
    fn on_conversation_enter(
        &mut self,
        conversation: ConversationRef,
        cancel: &Cancel,
    ) -> impl Future<Output = Result<(), Failure>> + Send {
        ready(Ok(()))
    }

    /// This is called before the action and the speech of every node but the root.
    fn on_node_enter(&mut self, node: NodeRef, cancel: &Cancel) -> impl Future<Output = Result<(), Failure>> + Send {
        ready(Ok(()))
    }

    /// This is called for every node but the root, once the node after it has been picked.
    fn on_node_exit(&mut self, node: NodeRef, cancel: &Cancel) -> impl Future<Output = Result<(), Failure>> + Send {
        ready(Ok(()))
    }

    /// This is called when no node can come next.
    fn on_conversation_exit(
        &mut self,
        conversation: ConversationRef,
        cancel: &Cancel,
    ) -> impl Future<Output = Result<(), Failure>> + Send {
        ready(Ok(()))
    }

    /// This is called after the conversation was stopped, in place of `on_node_exit` and `on_conversation_exit`.
    fn on_conversation_cancelled(&mut self, conversation: ConversationRef) -> impl Future<Output = ()> + Send {
        ready(())
    }

    /// This is called after the conversation has failed, in place of `on_node_exit` and `on_conversation_exit`.
    fn on_error(&mut self, conversation: ConversationRef, error: &Error) -> impl Future<Output = ()> + Send {
        ready(())
    }

    /// This is always called, and is the last call.
    fn on_cleanup(&mut self, conversation: ConversationRef) -> impl Future<Output = ()> + Send {
        ready(())
    }
}

impl<L: Listener> Bindings<L> {
    /// Binds an action that takes time, for a [`Runner`](crate::Runner). It runs together with its node's speech, and the
    /// conversation goes on when both have ended. Stopping the conversation drops the action's future.
    pub fn async_action<F: Future<Output = Result<(), Failure>> + Send + 'static>(
        &mut self,
        hook: impl Into<Hook>,
        action: impl Fn(&mut L, NodeRef, Cancel) -> F + Send + Sync + 'static,
    ) -> &mut Self {
        let boxed = move |listener: &mut L, node: NodeRef, cancel| action(listener, node, cancel).boxed();
        self.actions.insert(hook.into(), BoundAction::Async(Arc::new(boxed)));
        self
    }
}
