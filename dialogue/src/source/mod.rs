//! Parsing and checking `.talk` files: conversations as a writer types them. `docs/writing-dialogue.md` is the manual.
//!
//! [`Sources::read`] runs the passes in order. Each line is [parsed](parse) into an [`Entry`]. The [declarations] are
//! collected, the entries are linked into a [flow] and given [ids], and the [texts] for translators are gathered.

mod declarations;
mod entry;
mod flow;
mod form;
mod ids;
mod parse;
mod place;
mod report;
mod sources;
mod texts;

pub(crate) use entry::{Entry, EntryKind, Literal};
pub(crate) use form::Form;
pub(crate) use ids::IdAllocator;
pub(crate) use parse::ID_PREFIX;
pub(crate) use place::{Place, SourceFiles};
pub(crate) use sources::Sources;
pub(crate) use texts::TextDef;
