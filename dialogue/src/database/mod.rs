//! One locale's dialogue, read in place from its snapshot.
//!
//! A [`Database`] holds the bytes. The types that end in `Ref` are views into them, which copy nothing.

mod check;
mod graph;
mod locale_data;
mod localization;
mod property;
mod search;
mod store;
mod tags;
mod view;

pub use graph::{ConversationRef, EdgeRef, NodeKind, NodeRef};
pub(crate) use localization::Resolved;
pub use localization::{ActorRef, LocalizationRef, Variant};
pub use property::{PropertyRef, PropertyTemplateRef, PropertyType, PropertyValue};
pub use search::Filter;
pub use store::Database;
pub(crate) use store::TextSpan;
pub use tags::TagCategory;
