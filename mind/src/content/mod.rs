//! Behaviour as data: read from TOML or JSON, checked in one pass, and resolved so that no frame can meet a typo.

mod archetype;
mod behaviour;
mod declare;
mod document;
mod error;
mod exhibits;
mod file_name;
mod format_1;
mod inheritance;
mod literal;
mod lookup;
mod places;
mod resolve;
mod site;
mod source;

pub(crate) use archetype::Blueprint;
pub use behaviour::Behaviour;
pub use error::{ContentError, Problem};
pub(crate) use literal::Literal;
pub(crate) use site::Site;
pub use source::Sources;
