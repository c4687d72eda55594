//! The player's side of a conversation.

use crate::errors::ErrorReporter;
use crate::stage::Greenroom;
use bevy_ecs::prelude::*;
use greenroom::{Cue, Talk};

/// What a player does in a conversation. Its lines, menus and replies come as [`StageEvent`](crate::StageEvent)s.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum TalkInput {
    /// Begins the conversation that the NPC's `conversation` fact names.
    Start {
        /// Who begins the conversation, which is usually a player.
        speaker: Entity,
        /// The NPC that is talked to.
        npc: Entity,
    },
    /// Begins a talk with options, such as another conversation or a range.
    StartWith(Talk),
    /// Ends a line.
    Advance(Cue),
    /// Answers a menu with the index of a choice, from 0.
    Choose(Cue, usize),
    /// Says something in free talk, for the NPC to reply to.
    Say {
        /// Who speaks, which is usually a player.
        speaker: Entity,
        /// Who is to reply.
        npc: Entity,
        /// What the player typed.
        words: String,
    },
    /// Ends each talk that an NPC or a speaker is in.
    End(Entity),
}

impl TalkInput {
    fn send(&self, stage: &Greenroom) -> greenroom::Result<()> {
        match self {
            Self::Start { speaker, npc } => stage.talk(Talk::new(stage.id(*speaker)?, stage.id(*npc)?)),
            Self::StartWith(talk) => stage.talk(talk.clone()),
            Self::Advance(cue) => stage.advance(*cue),
            Self::Choose(cue, index) => stage.choose(*cue, *index),
            Self::Say { speaker, npc, words } => stage.say(stage.id(*speaker)?, stage.id(*npc)?, words),
            Self::End(entity) => stage.end_talk(stage.id(*entity)?),
        }
    }
}

pub(crate) fn send(greenroom: Res<Greenroom>, mut inputs: MessageReader<TalkInput>, mut reporter: ErrorReporter) {
    for input in inputs.read() {
        reporter.check(None, input.send(&greenroom));
    }
}
