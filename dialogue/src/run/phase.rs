//! The states that a conversation goes through at each node.

use serde::{Deserialize, Serialize};

/// What a conversation does next at its node. `N` names a node: by its index while running, and by its id in a save.
///
/// Saves hold the names of the variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase<N> {
    /// The node's line is to be resolved.
    Arriving,
    /// The node's actions are to start.
    Starting,
    /// The line is being shown.
    Speaking,
    /// The conditions of the nodes that can come next are to be tested.
    Leaving,
    /// A menu is open.
    Choosing,
    /// The next node has been picked, or with `None` there is none.
    Picked(Option<N>),
    Ended,
}

impl<N> Phase<N> {
    /// Names the picked node in another way. Returns `None` if `map` does.
    pub(super) fn try_map<M>(self, map: impl FnOnce(N) -> Option<M>) -> Option<Phase<M>> {
        Some(match self {
            Self::Arriving => Phase::Arriving,
            Self::Starting => Phase::Starting,
            Self::Speaking => Phase::Speaking,
            Self::Leaving => Phase::Leaving,
            Self::Choosing => Phase::Choosing,
            Self::Picked(Some(next)) => Phase::Picked(Some(map(next)?)),
            Self::Picked(None) => Phase::Picked(None),
            Self::Ended => Phase::Ended,
        })
    }
}
