//! Commands for conversations.

use super::Handle;
use crate::api::{Command, Result, Talk};
use greenroom_mind::Cue;
use greenroom_world::{EntityId, Name};

impl Handle {
    /// Begins a conversation. The NPC stops and faces the speaker, and the frames then bring `TalkStarted`, each `Line`
    /// and each `Menu`. Exactly one `TalkEnded` follows, even if the NPC won't talk, unless the stage closes first.
    /// It takes the place of any talk that the two are in.
    pub fn talk(&self, talk: Talk) -> Result<()> {
        self.submit(Command::Talk(talk))
    }

    /// Ends a line, so that its conversation goes on. If the line is over already, nothing happens.
    pub fn advance(&self, cue: Cue) -> Result<()> {
        self.submit(Command::Answer { cue, choice: None })
    }

    /// Answers a menu with the index of a choice, from 0. If the menu has closed, nothing happens.
    pub fn choose(&self, cue: Cue, index: usize) -> Result<()> {
        self.submit(Command::Answer { cue, choice: Some(index) })
    }

    /// Ends each conversation that an NPC or a speaker is in.
    pub fn end_talk(&self, entity: EntityId) -> Result<()> {
        self.submit(Command::EndTalk(entity))
    }

    /// Changes the language of conversations, barks and replies. With dialogue, it must be one of that one's locales.
    /// Each line and menu that is open comes again in it, with the same cue.
    ///
    /// The locale is the player's setting, and no part of the game: it changes no hash, and isn't saved.
    pub fn set_locale(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::SetLocale(name.into()))
    }
}
