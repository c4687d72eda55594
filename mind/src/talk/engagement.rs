//! An NPC that is held in a conversation.

use super::TalkEnding;
use crate::action::{Agenda, Controller};
use crate::{mind::State, trace::TraceId, turn::Turn};
use greenroom_world::{BodyKind, EntityId, Name};
use serde::{Deserialize, Serialize};

/// What a conversation wants of its NPC.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Prompt {
    /// Stop, and face this one.
    Attend(EntityId),
    /// Run an [`Effect`](super::Effect) that takes time, as the dialogue spells it.
    Perform(Name),
    /// It is over.
    Release,
}

/// What the NPC tells its conversation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// It has stopped what it was doing, and speaks in this persona.
    Attending(Option<Name>),
    /// The effect has ended, well or not.
    Performed,
    /// It has broken off, or won't begin, because of this record.
    Left(TalkEnding, Option<TraceId>),
}

#[derive(Clone, Debug)]
pub(crate) struct Engagement {
    pub serial: u64,
    pub with: EntityId,
    pub act: Option<Name>,
    pub cause: TraceId,
    /// A threat can come between turns, when the NPC can't yet tell anyone.
    pub threat: Option<TraceId>,
}

impl Engagement {
    pub fn reply(&self, turn: &mut Turn, reply: Reply) {
        turn.out.replies.push((self.serial, reply));
    }
}

impl Agenda {
    pub fn end_act(&mut self, turn: &mut Turn) {
        if let Some(talk) = self.talk.as_mut()
            && talk.act.take().is_some()
        {
            talk.reply(turn, Reply::Performed);
        }
    }
}

impl State {
    pub fn prompt(&mut self, controller: &mut Controller, serial: u64, prompt: &Prompt, cause: TraceId) {
        match (prompt, self.agenda.talk.as_mut().filter(|talk| talk.serial == serial)) {
            (&Prompt::Attend(with), _) => {
                self.agenda.talk = Some(Box::new(Engagement { serial, with, act: None, cause, threat: None }));
            }
            (Prompt::Perform(act), Some(talk)) => (talk.act, talk.cause) = (Some(act.clone()), cause),
            (Prompt::Release, Some(_)) => self.agenda.talk = None,
            // It has broken off, and the conversation has yet to hear.
            (_, None) => return,
        }
        controller.reconsider_talk();
    }

    /// Breaks off for whatever outranks a conversation.
    #[inline]
    pub fn mind_the_talk(&mut self, turn: &mut Turn, controller: &mut Controller) {
        let Some(talk) = &self.agenda.talk else { return };
        if turn.world.body(talk.with).is_none_or(|body| body.kind == BodyKind::Corpse) {
            self.leave_talk(turn, controller, TalkEnding::Gone);
        } else if talk.threat.is_some() || self.tactics.alarm.is_some() || self.reflexes.pose.is_some() {
            self.leave_talk(turn, controller, TalkEnding::Threatened);
        } else if controller.has_order() {
            self.leave_talk(turn, controller, TalkEnding::Busy);
        }
    }

    pub fn leave_talk(&mut self, turn: &mut Turn, controller: &mut Controller, ending: TalkEnding) {
        if let Some(talk) = self.agenda.talk.take() {
            talk.reply(turn, Reply::Left(ending, talk.threat.or(self.tactics.alarm.and_then(|alarm| alarm.cause))));
            controller.reconsider_talk();
        }
    }
}
