use crate::{Choices, LocalizationRef, NodeRef, Params};

/// What a running conversation asks of the game. Every method has a default.
#[expect(unused_variables, reason = "the defaults name their arguments for the docs")]
pub trait Game {
    /// Gives the values for a node's line. It is asked before the node's action runs.
    fn speech_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {}

    /// Gives the values for the label of a node that can come next, whether or not a menu follows.
    fn decision_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {}

    /// Picks a way on where there is no menu, among those of the highest priority. With `None` it is drawn from the seed.
    fn auto_decision(&mut self, choices: Choices) -> Option<usize> {
        None
    }

    /// Whether an action that takes time is still going. Until it isn't, [`poll`](crate::Conversation::poll) stays at its node.
    fn is_acting(&self) -> bool {
        false
    }
}

impl Game for () {}
