//! The messages that a stage sends to its plug-ins.

use super::text_requests::{LinesWanted, NudgeWanted, ReplyWanted};
use greenroom_mind::Event;
use std::sync::Arc;

/// A kind of [`Notice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// [`Notice::Events`].
    Events,
    /// [`Notice::LinesWanted`].
    LinesWanted,
    /// [`Notice::NudgeWanted`].
    NudgeWanted,
    /// [`Notice::ReplyWanted`].
    ReplyWanted,
}

/// A message from the stage to a [`Plugin`](crate::Plugin).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// All the events of a frame that had any.
    Events(Arc<[Event]>),
    /// A pool of generated lines is low.
    LinesWanted(LinesWanted),
    /// An NPC could learn from what has just happened to it.
    NudgeWanted(NudgeWanted),
    /// A player is waiting for an NPC's answer.
    ReplyWanted(ReplyWanted),
}
