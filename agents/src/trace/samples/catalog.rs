//! A sample of the content, for the inspector's browser.

use crate::content::Content;
use greenroom_mind::internal::ContentEntry;
use greenroom_mind::internal::content_entries;
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

/// The content, as text to browse.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ContentCatalog {
    /// The names of the layers of purposes, from the top.
    pub layers: Vec<Name>,
    /// Each definition in the content, and each conversation.
    #[serde(rename = "exhibits")]
    pub entries: Vec<ContentEntry>,
}

impl ContentCatalog {
    /// Writes out all of the content as text.
    pub fn of(content: &Content) -> Self {
        let entries = content_entries(content.behaviour()).into_iter();
        #[cfg(feature = "dialogue")]
        let entries = entries.chain(content.dialogue().into_iter().flat_map(|it| it.conversations()).map(script));
        Self { layers: content.behaviour().layers().to_vec(), entries: entries.collect() }
    }
}

/// A conversation as text: each node, numbered from 0, with where it leads.
#[cfg(feature = "dialogue")]
fn script(conversation: greenroom_dialogue::ConversationRef) -> ContentEntry {
    let numbers: std::collections::HashMap<_, _> = conversation.nodes().map(|node| node.id()).zip(0..).collect();
    let lines = conversation.nodes().enumerate().map(|(number, node)| {
        let mut parts = vec![format!("{number:>3} ")];
        parts.extend(node.conditions().map(|condition| format!("if {condition}:")));
        parts.extend(node.label().and_then(|it| it.text()).map(|label| format!("[{label}]")));
        if let Some(speech) = node.speech().and_then(|it| it.text()) {
            parts.push(format!("{}: {speech}", node.actor().map_or("", |actor| actor.name())));
        }
        parts.extend(node.actions().map(|action| format!("do {action}")));
        let next: Vec<String> =
            node.outgoing().flat_map(|it| numbers.get(&it.target().id())).map(usize::to_string).collect();
        parts.push(if next.is_empty() { "→ end".to_owned() } else { format!("→ {}", next.join(", ")) });
        parts.join(" ")
    });
    ContentEntry {
        section: Name::literal("conversations"),
        name: conversation.name().into(),
        text: lines.collect::<Vec<_>>().join("\n"),
        tags: conversation.tags().map(|(category, tag)| (category.into(), tag.into())).collect(),
        curves: Vec::new(),
    }
}
