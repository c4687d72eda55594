//! The effects that follow `do` in a conversation, and how they are read.

use crate::definitions::{Behaviour, SourceCursor};
use crate::eval::Assignment;
use crate::protocol::OccurrenceDef;
use greenroom_diagnostics::Problem;
use greenroom_world::Name;

const FORMS: &str = "an action is `FACT = VALUE`, `FACT += NUMBER`, `FACT -= NUMBER`, `raise OCCURRENCE`, the name of an \
    action or a tree, or a node such as `{ action = \"move_to\", to = \"home\" }`";

/// An action in a conversation, checked against the content.
#[derive(Clone)]
pub struct DialogueEffect(pub(super) EffectKind);

#[derive(Clone)]
pub(super) enum EffectKind {
    Assign(Assignment),
    Raise(Name),
    /// An action, a tree or a node, which the NPC runs.
    Perform,
}

impl DialogueEffect {
    /// Reads `coins -= 5`, `raise theft`, `wave` and the like.
    ///
    /// # Errors
    /// Says what is wrong. The problem has no file or line, which the caller adds.
    pub fn parse(text: &str, content: &Behaviour) -> Result<Self, Problem> {
        content.check_without_file(|cursor| EffectKind::parse(text.trim(), cursor)).map(Self)
    }

    /// Whether the effect is over at once. If not, the NPC has to [perform](crate::protocol::DialogueRequest::Perform)
    /// it.
    pub fn is_instant(&self) -> bool {
        !matches!(self.0, EffectKind::Perform)
    }
}

impl EffectKind {
    fn parse(text: &str, cursor: &SourceCursor) -> Option<Self> {
        if let Some(kind) = text.strip_prefix("raise ").map(str::trim) {
            return cursor.or_report(cursor.content.find::<OccurrenceDef>(kind)).map(|_| Self::Raise(kind.into()));
        }
        if text.starts_with('{') || !text.contains('=') {
            if !text.starts_with('{') && text.contains(char::is_whitespace) {
                return cursor.refuse(FORMS);
            }
            return match cursor.content.plan_talk(Some(text)) {
                Ok(_) => Some(Self::Perform),
                Err(message) => {
                    cursor.report(message);
                    None
                }
            };
        }
        let assignment = Assignment::parse(text, cursor)?;
        cursor.check_public(text, assignment.is_private(cursor));
        Some(Self::Assign(assignment))
    }
}
