//! What an NPC does while a conversation holds it.

use super::mind::ActiveMind;
use crate::base::TraceId;
use crate::protocol::{DialogueReply, DialogueRequest, TalkEnding};
use crate::state::Engagement;
use greenroom_world::BodyKind;

impl ActiveMind<'_> {
    /// Does what the conversation with this `serial` asks.
    pub(super) fn follow_prompt(&mut self, serial: u64, request: &DialogueRequest, cause: TraceId) {
        let current = &mut self.state.task_state.talk;
        match (request, current.as_mut().filter(|talk| talk.serial == serial)) {
            (&DialogueRequest::Attend(with), _) => {
                *current = Some(Box::new(Engagement { serial, with, facing: None, act: None, cause, threat: None }))
            }
            (DialogueRequest::Perform(act), Some(talk)) => {
                talk.act = Some(act.clone());
                talk.cause = cause;
            }
            (&DialogueRequest::Face(whom), Some(talk)) => {
                talk.facing = Some(whom);
                if talk.act.is_some() {
                    return;
                }
            }
            (DialogueRequest::Release, Some(_)) => *current = None,
            // The NPC has broken off, and the conversation has yet to hear of that.
            (_, None) => return,
        }
        self.arbiter.reconsider_talk();
    }

    /// Breaks off the conversation if the partner is gone, or for a threat or an order.
    #[inline]
    pub(super) fn check_conversation(&mut self) {
        let Some(talk) = &self.state.task_state.talk else { return };
        let is_threatened =
            talk.threat.is_some() || self.state.threat_response.alarm.is_some() || self.state.reflexes.pose.is_some();
        if self.turn.world.body(talk.with).is_none_or(|body| body.kind == BodyKind::Corpse) {
            self.leave_conversation(TalkEnding::Gone);
        } else if is_threatened {
            self.leave_conversation(TalkEnding::Threatened);
        } else if self.arbiter.has_order() {
            self.leave_conversation(TalkEnding::Busy);
        }
    }

    pub(super) fn leave_conversation(&mut self, ending: TalkEnding) {
        let Some(talk) = self.state.task_state.talk.take() else { return };
        let cause = talk.threat.or(self.state.threat_response.alarm.and_then(|alarm| alarm.cause));
        talk.reply(&mut self.turn, DialogueReply::Left(ending, cause));
        self.arbiter.reconsider_talk();
    }
}
