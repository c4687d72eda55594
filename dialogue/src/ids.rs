//! The ids of the things in a snapshot, which stay the same from one export to the next.

use serde::{Deserialize, Serialize};
use std::fmt;

macro_rules! ids {
    ($($name:ident: $what:literal,)*) => {$(
        #[doc = concat!("The stable key of ", $what, ".")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    ActorId: "an actor",
    ConversationId: "a conversation",
    EdgeId: "an edge",
    LocaleId: "a locale",
    LocalizationId: "a text",
    NodeId: "a node",
    PropertyTemplateId: "a property's declaration",
}
