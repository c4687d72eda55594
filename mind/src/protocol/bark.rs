//! A short line that an NPC calls out.

use crate::base::TraceId;
use greenroom_world::{EntityId, Name, UnknownName};
use serde::{Deserialize, Serialize};

/// A short line that an NPC calls out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bark {
    /// The id of the bark's record in the trace.
    pub id: TraceId,
    /// Who speaks.
    pub npc: EntityId,
    /// The persona that the NPC speaks in.
    pub persona: Name,
    /// The occasion for the line, such as `startled`.
    pub tag: Name,
    /// The words.
    pub text: Name,
    /// How long the NPC speaks. Seconds. It comes from the canned line, even when that was replaced.
    pub duration: f32,
    /// Whether a language model wrote the words.
    pub generated: bool,
    /// For a line about a deed, the names that have been put in for its placeholders.
    #[serde(default)]
    pub about: Option<Box<Placeholders>>,
}

/// The names for the placeholders in a line about a deed. One is missing if the speaker doesn't know it, or is that one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placeholders {
    /// Who did it, for `{doer}`.
    pub doer: Option<Name>,
    /// Whom it was done to, for `{victim}`.
    pub victim: Option<Name>,
    /// Who told the speaker, for `{teller}`.
    pub teller: Option<Name>,
}

impl Placeholders {
    /// The placeholders as a line spells them.
    pub const ALL: [&str; 3] = ["{doer}", "{victim}", "{teller}"];

    /// Whether there is a name for each placeholder that a line has.
    pub fn fit(&self, line: &str) -> bool {
        self.pairs().iter().all(|(placeholder, name)| name.is_some() || !line.contains(placeholder))
    }

    /// The line with the names put in. A name that looks like a placeholder stays as it is.
    pub fn fill(&self, line: &str) -> String {
        let mut pieces = line.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let known = self.pairs().into_iter().find_map(|(it, name)| Some((name?, piece.strip_prefix(&it[1..])?)));
            let (start, rest) = known.map_or(("{", piece), |(name, rest)| (name.as_str(), rest));
            filled.extend([start, rest]);
        }
        filled
    }

    /// Checks that every word in braces is a placeholder.
    pub(crate) fn check(line: &str) -> Result<(), UnknownName> {
        for (word, _) in line.split('{').skip(1).filter_map(|piece| piece.split_once('}')) {
            let written = format!("{{{word}}}");
            if !Self::ALL.contains(&written.as_str()) {
                return Err(UnknownName::new("placeholder", &written, Self::ALL));
            }
        }
        Ok(())
    }

    fn pairs(&self) -> [(&'static str, Option<&Name>); 3] {
        let [doer, victim, teller] = Self::ALL;
        [(doer, self.doer.as_ref()), (victim, self.victim.as_ref()), (teller, self.teller.as_ref())]
    }
}
