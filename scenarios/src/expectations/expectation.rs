//! One thing that must or must not happen in a scenario.

use crate::time::DT;
use greenroom_agents::trace::{Detail, Filter, Record};
use greenroom_world::Name;
use std::collections::BTreeSet;
use std::fmt;

/// An entry of a scenario's `must` or `must_not` list.
#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    /// Whether it must happen, and not must not.
    pub is_required: bool,
    /// The name that the scenario gives for the `npcs`.
    pub group: Option<Name>,
    /// `None` stands for any NPC.
    pub npcs: Option<BTreeSet<Name>>,
    /// For how many NPCs it has to happen before it counts.
    pub needed: usize,
    pub expected: Expected,
    /// The frames that count, from the scenario's start. With no last one, they go on to the end of the run.
    pub first_frame: u64,
    pub last_frame: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) enum Expected {
    Does(Name),
    Notices(Name),
    Says(Name),
    Holds(Name),
    Record { kind: Name, keys: Vec<(Name, String)>, filter: Filter },
}

impl Expectation {
    /// Returns for whom this record shows that it has happened.
    pub fn subject_of<'a>(&self, record: &'a Record) -> Option<&'a str> {
        let detail = &record.detail;
        let subject = match (&self.expected, detail) {
            (Expected::Says(_), Detail::Line { speaker, .. }) => speaker,
            _ => detail.npc().unwrap_or(detail.actor()),
        };
        let is_meant = self.npcs.as_ref().is_none_or(|npcs| npcs.contains(subject));
        (is_meant && self.expected.is_shown_by(record)).then_some(subject)
    }
}

impl Expected {
    fn is_shown_by(&self, record: &Record) -> bool {
        let has_words = |text: &str, words: &str| text.to_lowercase().contains(&words.to_lowercase());
        match (self, &record.detail) {
            (Self::Does(name), detail) => detail.begins(name).is_some(),
            (Self::Notices(name), Detail::Suspicion { target, .. }) => target == name,
            (Self::Says(words), Detail::Bark { tag, text, .. }) => {
                tag.eq_ignore_ascii_case(words) || has_words(text, words)
            }
            (Self::Says(words), Detail::Line { text, .. } | Detail::Reply { text, .. }) => has_words(text, words),
            (Self::Record { filter, .. }, _) => filter.passes(record),
            _ => false,
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.npcs.as_ref().map_or(usize::MAX, BTreeSet::len);
        match (&self.group, self.needed) {
            (Some(name), _) if size == 1 => write!(f, "{name}")?,
            (Some(group), needed) if needed == size && self.is_required => write!(f, "each {group}")?,
            (Some(group), 1) => write!(f, "a {group}")?,
            (Some(group), needed) => write!(f, "{needed} of {group}")?,
            (None, 1) => write!(f, "an NPC")?,
            (None, needed) => write!(f, "{needed} NPCs")?,
        }
        f.write_str(if self.is_required { " must " } else { " must not " })?;
        match &self.expected {
            Expected::Does(name) => write!(f, "begin `{name}`")?,
            Expected::Notices(name) => write!(f, "notice {name}")?,
            Expected::Says(words) => write!(f, "say `{words}`")?,
            Expected::Holds(condition) => write!(f, "come to `{condition}`")?,
            Expected::Record { kind, keys, .. } => {
                let keys: String = keys.iter().map(|(key, value)| format!(" {key}={value}")).collect();
                write!(f, "have the record `{kind}{keys}`")?;
            }
        }
        let seconds = |frame: u64| (frame as f32 * DT * 100.0).round() / 100.0;
        if self.first_frame > 0 {
            write!(f, " from {} s", seconds(self.first_frame))?;
        }
        self.last_frame.map_or(Ok(()), |frame| write!(f, " by {} s", seconds(frame)))
    }
}
