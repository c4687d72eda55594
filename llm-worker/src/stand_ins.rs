//! The names that stand in for a line's placeholders while a model writes it.
//!
//! A small model copies a name from its examples readily, but drops or garbles a word in braces.

use greenroom_agents::LinesWanted;
use greenroom_mind::Placeholders;

/// One name for each of [`Placeholders::ALL`]. They are rare, so that a model doesn't bring one in by itself.
const NAMES: [&str; 3] = ["Corvin", "Maudie", "Osric"];

/// The exchange of placeholders and names for one tag. It does nothing for a tag whose lines have no placeholders.
#[derive(Clone, Copy)]
pub(crate) struct StandIns {
    is_needed: bool,
}

impl StandIns {
    pub fn new(wanted: &LinesWanted) -> Self {
        let mut lines = wanted.profile.barks.get(&wanted.tag).into_iter().flatten();
        Self { is_needed: lines.any(|line| Placeholders::ALL.iter().any(|placeholder| line.contains(placeholder))) }
    }

    pub fn put_in(self, text: &str) -> String {
        self.replace(text, Placeholders::ALL, NAMES)
    }

    pub fn take_out(self, text: &str) -> String {
        self.replace(text, NAMES, Placeholders::ALL)
    }

    fn replace(self, text: &str, old: [&str; 3], new: [&str; 3]) -> String {
        let pairs = old.into_iter().zip(new).filter(|_| self.is_needed);
        pairs.fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
    }
}
