//! The NPC's side of the conversation that it is in.

use super::task_state::TaskState;
use crate::base::TraceId;
use crate::protocol::{DialogueReply, Turn};
use greenroom_world::{EntityId, Name};

/// The conversation that an NPC is in.
#[derive(Clone, Debug)]
pub(crate) struct Engagement {
    /// The number that identifies the conversation in replies.
    pub serial: u64,
    pub with: EntityId,
    /// Who is speaking, in a scene.
    pub facing: Option<EntityId>,
    /// The action that the conversation has asked for and is waiting on.
    pub act: Option<Name>,
    pub cause: TraceId,
    /// The trace record of a threat that the conversation has yet to hear of. A threat can come between turns, when the
    /// NPC can't send anything.
    pub threat: Option<TraceId>,
}

impl Engagement {
    pub fn reply(&self, turn: &mut Turn, reply: DialogueReply) {
        turn.out.replies.push((self.serial, reply));
    }
}

impl TaskState {
    /// Tells the conversation that the action it was waiting on is over, if there was one.
    pub fn end_act(&mut self, turn: &mut Turn) {
        if let Some(talk) = self.talk.as_mut()
            && talk.act.take().is_some()
        {
            talk.reply(turn, DialogueReply::Performed);
        }
    }
}
