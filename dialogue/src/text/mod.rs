//! Turning a text's variants and the game's values into the words that a player reads.

mod language;
mod money;
mod params;
mod placeholder;
mod template;

pub use language::Language;
pub use params::{Arg, Gender, Params, Plural, PluralCategory};
pub use placeholder::{Format, Placeholder};
pub(crate) use template::{Piece, UNCLOSED_BRACE_HELP, fill, pieces, placeholder_names};
