//! Writing ids into the sources, so that a line keeps its id when it is reworded.

use crate::files::{FileKind, Files};
use crate::lines::lines;
use crate::source::{Entry, EntryKind, ID_PREFIX, Sources};
use std::collections::BTreeMap;

/// Lists the entries that should have an id written in the source, and have none. Those are the entries that a
/// translation is for, or at which a saved conversation can be.
pub(super) fn untagged(sources: &Sources) -> impl Iterator<Item = &Entry> {
    use EntryKind::{Choice, Conversation, Do, Line};
    sources.entries.iter().filter(|entry| !entry.is_tagged && matches!(entry.kind, Conversation | Line | Choice | Do))
}

/// Returns each file that has [`untagged`] entries, with their ids added. `files` are those that `sources` came from.
pub(super) fn write_ids(files: &Files, sources: &Sources) -> Files {
    let mut ids_by_file = BTreeMap::<usize, BTreeMap<usize, i32>>::new();
    for entry in untagged(sources) {
        ids_by_file.entry(entry.place.file).or_default().insert(entry.place.line, entry.id);
    }
    let mut tagged = Vec::new();
    for (file, ((name, text), (_, bytes))) in sources.files.iter().zip(files.of_kind(FileKind::Source)).enumerate() {
        if let Some(ids_by_line) = ids_by_file.get(&file) {
            // A file that wasn't plain UTF-8 gets a byte order mark, so that its editor knows what it now is.
            let mark = if text.as_bytes() == &**bytes { "" } else { "\u{feff}" };
            tagged.push((name, mark.to_owned() + &with_ids(text, ids_by_line)));
        }
    }
    tagged.into_iter().collect()
}

/// Appends the ids to their lines, and keeps each line's own kind of line end.
fn with_ids(text: &str, ids_by_line: &BTreeMap<usize, i32>) -> String {
    let mut tagged = String::new();
    for (line, number) in lines(text).zip(1..) {
        match ids_by_line.get(&number) {
            Some(id) => {
                let line_end = &line[line.trim_end_matches(['\r', '\n']).len()..];
                tagged += &format!("{} {ID_PREFIX}{id}{line_end}", line.trim_end());
            }
            None => tagged += line,
        }
    }
    tagged
}
