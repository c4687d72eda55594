//! Translations as CSV: out to a spreadsheet, and back as it saves them.

mod export;
mod import;
mod table;

pub(crate) use import::import;

/// Which text a row is for.
const ID: &str = "id";
/// Which of its variants.
const FORM: &str = "form";
/// For the translator to read.
const CONTEXT: &str = "context";
/// The words that the translation was made from, when they have changed since. The translator clears it.
const WAS: &str = "was";
