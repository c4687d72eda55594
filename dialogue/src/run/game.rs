//! The trait through which a conversation calls the game.

use super::choices::Choices;
use crate::database::{LocalizationRef, NodeRef};
use crate::text::Params;

/// What a running conversation asks of the game. Every method has a default.
#[expect(unused_variables, reason = "the defaults name their arguments for the docs")]
pub trait Game {
    /// Gives the values for a node's line. This is called before the node's action runs.
    fn speech_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {}

    /// Gives the values for the label of a node that can come next, whether or not a menu follows.
    fn decision_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {}

    /// Picks the next node where there is no menu, among the candidates of the highest priority. With `None`, it is
    /// drawn from the seed.
    fn auto_decision(&mut self, choices: Choices) -> Option<usize> {
        None
    }

    /// Whether an action that takes time is still going. While one is, [`poll`](crate::Conversation::poll) stays at
    /// that action's node.
    fn is_acting(&self) -> bool {
        false
    }
}

impl Game for () {}
