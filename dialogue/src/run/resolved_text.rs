//! A line or a label as the player reads it, kept in a buffer that is used again for the next one.

use crate::database::{Database, LocalizationRef, Resolved, TextSpan};
use crate::text::Params;

#[derive(Clone, Debug, Default)]
pub(super) struct ResolvedText {
    /// What the game gave for the text. This is kept to resolve it again in another locale, without asking the game.
    pub params: Params,
    /// Where the words are in the snapshot, if they had nothing to fill in.
    in_snapshot: Option<TextSpan>,
    /// The words, if they were filled in.
    buffer: String,
}

impl ResolvedText {
    /// Resolves a new `text`, with the parameters that `ask_game` gives. With no text, the game isn't asked.
    pub fn replace(
        &mut self,
        database: &Database,
        text: Option<LocalizationRef>,
        ask_game: impl FnOnce(LocalizationRef, &mut Params),
    ) {
        self.params.clear();
        if let Some(text) = text {
            ask_game(text, &mut self.params);
        }
        self.resolve(database, text);
    }

    /// Resolves `text` with the parameters that were given before.
    pub fn resolve(&mut self, database: &Database, text: Option<LocalizationRef>) {
        self.buffer.clear();
        self.in_snapshot = match text.and_then(|text| text.resolve_into(&self.params, &mut self.buffer)) {
            Some(Resolved::InSnapshot(words)) => database.span_of(words),
            Some(Resolved::InBuffer) | None => None,
        };
    }

    /// Returns the words. `database` must be the one that they were resolved in.
    pub fn as_str<'a>(&'a self, database: &'a Database) -> &'a str {
        self.in_snapshot.and_then(|span| database.text_at(span)).unwrap_or(&self.buffer)
    }
}
