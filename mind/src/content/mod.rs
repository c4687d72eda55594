//! Behaviour as data: read from TOML, checked in one pass, and resolved so that no frame can meet a typo.

mod archetype;
mod behaviour;
mod error;
mod resolve;
mod site;
mod source;

pub(crate) use archetype::{Blueprint, Call};
pub use behaviour::Behaviour;
pub use error::{ContentError, Problem};
pub(crate) use site::Site;
