//! Help for a name that nothing defines.

use crate::quote::printable;

/// How many known names the help lists when none of them is near.
const MAX_LISTED: usize = 12;

/// Words the help for a `name` that is none of the `known` ones: the nearest known name as a question, or else the
/// first few known names.
///
/// The result is [printable]. Every known name is looked at, so a caller with very many mistakes should stop asking.
pub fn suggest(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    printable(&help(name, &known))
}

fn help(name: &str, known: &[&str]) -> String {
    if let Some(nearest) = nearest(name, known) {
        return format!("did you mean `{nearest}`?");
    }
    if known.is_empty() {
        return "none is defined".to_owned();
    }
    let listed = known[..known.len().min(MAX_LISTED)].join("`, `");
    let more = if known.len() > MAX_LISTED { ", ..." } else { "" };
    format!("the known ones are `{listed}`{more}")
}

/// Finds the known name that is fewest edits from `name`, ignoring case, if it is near enough to be a typing mistake.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let wanted = name.to_lowercase();
    let wanted_length = wanted.chars().count();
    let max_edits = (name.len() / 3).max(1);
    let (edits, nearest) = known
        .iter()
        .filter(|candidate| candidate.chars().count().abs_diff(wanted_length) <= max_edits)
        .map(|candidate| (strsim::osa_distance(&wanted, &candidate.to_lowercase()), *candidate))
        .min_by_key(|(edits, _)| *edits)?;
    (edits <= max_edits).then_some(nearest)
}
