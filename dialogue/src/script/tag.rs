//! Writing ids into the sources.

use super::parse::{TAG, lines};
use super::{Entry, Head, Script};
use crate::Files;
use crate::files::{Kind, decode};
use std::collections::BTreeMap;

impl Script {
    /// How many conversations, lines, choices and actions have no `#id:`, and so would get another id if they were reworded.
    pub fn untagged(&self) -> usize {
        self.entries.iter().filter(|it| needs_tag(it)).count()
    }

    /// The sources that have such lines, with each one's present id at its end. No id changes by that.
    pub fn tagged(&self) -> Files {
        let mut ids = BTreeMap::<usize, BTreeMap<usize, i32>>::new();
        for entry in self.entries.iter().filter(|it| needs_tag(it)) {
            ids.entry(entry.place.file).or_default().insert(entry.place.line, entry.id);
        }
        let tag = |(file, (name, bytes)): (usize, (&str, &std::sync::Arc<[u8]>))| {
            let (ids, old) = (ids.get(&file)?, decode(name, bytes).ok()?);
            // What wasn't plain UTF-8 gets a mark, so that its editor knows what it now is.
            let mut new = String::from(if old.as_bytes() == &**bytes { "" } else { "\u{feff}" });
            for (line, number) in lines(&old).zip(1..) {
                let end = &line[line.trim_end_matches(['\r', '\n']).len()..];
                new += &ids
                    .get(&number)
                    .map_or_else(|| line.to_owned(), |id| format!("{} {TAG}{id}{end}", line.trim_end()));
            }
            Some((name.to_owned(), new))
        };
        self.files.of(Kind::Script).enumerate().filter_map(tag).collect()
    }
}

/// These are what a translation is for, and where a saved conversation can be.
fn needs_tag(entry: &Entry) -> bool {
    !entry.is_tagged && matches!(entry.head, Head::Conversation | Head::Line | Head::Choice | Head::Do)
}
