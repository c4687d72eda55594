//! What content reads of the deeds that an NPC knows of: `knows(theft)`, `witnessed(theft, target)` and the like.

use super::situation::Situation;
use crate::base::Reference;
use crate::deeds::{Recalled, recall};
use crate::definitions::SourceCursor;
use greenroom_world::Name;

/// A question about the deeds of one kind, by anyone or by one `doer`.
#[derive(Clone)]
pub(super) struct DeedReading {
    question: Question,
    kind: Name,
    pub doer: Option<Reference>,
}

#[derive(Clone, Copy)]
pub(super) enum Question {
    Knows,
    Witnessed,
    DaysSince,
}

impl Question {
    pub const ALL: [(&str, Self); 3] =
        [("knows", Self::Knows), ("witnessed", Self::Witnessed), ("days_since", Self::DaysSince)];
}

impl DeedReading {
    /// Reads what stands between the brackets.
    pub fn parse(question: Question, arguments: &str, cursor: &SourceCursor) -> Option<Self> {
        let (kind, doer) = arguments.split_once(',').map_or((arguments, None), |(kind, doer)| (kind, Some(doer)));
        cursor.or_report(cursor.content.values().check_deed(kind.trim()))?;
        let doer = match doer {
            Some(doer) => Some(cursor.entity(doer.trim())?),
            None => None,
        };
        Some(Self { question, kind: kind.trim().into(), doer })
    }

    pub fn number(&self, situation: &Situation) -> f32 {
        let deeds = self.deeds(situation);
        match self.question {
            Question::Knows | Question::Witnessed => deeds.map(|deed| deed.strength()).fold(0.0, f32::max),
            Question::DaysSince => deeds.map(|deed| deed.age).reduce(f32::min).unwrap_or(f32::NAN),
        }
    }

    /// The deeds that the question is about.
    pub fn deeds<'a>(&'a self, situation: &Situation<'a>) -> impl Iterator<Item = Recalled<'a>> + use<'a> {
        let doer = self.doer.as_ref().map(|doer| situation.resolve(doer).and_then(|target| target.entity()));
        recall(situation.turn).filter(move |recalled| {
            let deed = &recalled.known.deed;
            deed.kind == self.kind
                && doer.is_none_or(|doer| doer.is_some() && doer == deed.doer)
                && (recalled.known.retellings == 0 || !matches!(self.question, Question::Witnessed))
        })
    }
}
