//! Conversations, their nodes and their edges.

use super::localization::{ActorRef, LocalizationRef};
use super::property::{self, PropertyRef, PropertyValue};
use super::store::Database;
use super::tags;
use super::view::views;
use crate::error::Problem;
use crate::text::Placeholder;
use crate::wire::{self, Valid, items, reserved};
use greenroom_diagnostics::excerpt;
use planus::Vector;

const IN_RANGE: &str = "every index was checked when the snapshot was loaded";

views! {
    "conversation": ConversationRef, ConversationId, conversations, conversation;
    "node": NodeRef, NodeId, nodes, node;
    "edge": EdgeRef, EdgeId, edges, edge;
}

/// What a node is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeKind {
    /// The node at which a conversation starts. Its own condition and action never run.
    Root,
    /// A line, which may also be a choice.
    Dialogue,
    /// A node that has only a condition or an action, and no line.
    Logic,
}

impl<'a> ConversationRef<'a> {
    /// The title that the author gave the conversation.
    pub fn name(self) -> &'a str {
        self.wire.name().valid().unwrap_or_default()
    }

    /// The author's remarks on the conversation.
    pub fn notes(self) -> Option<&'a str> {
        self.wire.notes().valid()
    }

    /// The node at which the conversation starts.
    pub fn root(self) -> Option<NodeRef<'a>> {
        NodeRef::at(self.database, self.wire.root_node_idx().valid())
    }

    /// Lists the conversation's nodes.
    pub fn nodes(self) -> impl ExactSizeIterator<Item = NodeRef<'a>> {
        items(self.wire.node_indices()).map(|index| NodeRef::at(self.database, index).expect(IN_RANGE))
    }

    /// Lists the conversation's edges.
    pub fn edges(self) -> impl ExactSizeIterator<Item = EdgeRef<'a>> {
        edges(self.database, self.wire.edge_indices())
    }

    /// Lists each category that the conversation has a tag in, with that tag.
    pub fn tags(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        tags::resolve(self.database.conversation_tags(), self.wire.tag_indices())
    }

    /// Lists the conversation's custom data.
    pub fn properties(self) -> impl Iterator<Item = PropertyRef<'a>> {
        property::list(self.database, self.wire.properties())
    }

    /// Finds the value of the conversation's first property with a name.
    pub fn property(self, name: &str) -> Option<PropertyValue<'a>> {
        self.properties().find(|property| property.name() == name)?.value()
    }
}

impl<'a> NodeRef<'a> {
    /// What the node is for.
    pub fn kind(self) -> NodeKind {
        match self.wire.type_().valid() {
            wire::NodeType::Root => NodeKind::Root,
            wire::NodeType::Dialogue => NodeKind::Dialogue,
            wire::NodeType::Logic => NodeKind::Logic,
        }
    }

    /// The conversation that the node belongs to.
    pub fn conversation(self) -> ConversationRef<'a> {
        ConversationRef::at(self.database, self.wire.conversation_idx().valid()).expect(IN_RANGE)
    }

    /// The actor who speaks. A root or a logic node has none.
    pub fn actor(self) -> Option<ActorRef<'a>> {
        ActorRef::at(self.database, self.actor_index()).filter(|_| self.kind() == NodeKind::Dialogue)
    }

    /// The line that is spoken.
    pub fn speech(self) -> Option<LocalizationRef<'a>> {
        LocalizationRef::at(self.database, self.wire.voice_text_idx().valid())
    }

    /// The text that a menu shows for the node.
    pub fn label(self) -> Option<LocalizationRef<'a>> {
        LocalizationRef::at(self.database, self.wire.ui_response_text_idx().valid())
    }

    /// Whether a condition guards the way into the node.
    pub fn has_condition(self) -> bool {
        self.wire.has_condition().valid()
    }

    /// Whether the game's code runs at the node.
    pub fn has_action(self) -> bool {
        self.wire.has_action().valid()
    }

    /// Lists the names of the node's conditions, all of which must hold. They are its `condition` properties.
    pub fn conditions(self) -> impl Iterator<Item = &'a str> {
        self.string_properties(reserved::CONDITION)
    }

    /// Lists the names of the node's actions, in the order in which they run. They are its `action` properties.
    pub fn actions(self) -> impl Iterator<Item = &'a str> {
        self.string_properties(reserved::ACTION)
    }

    /// Lists the placeholders in the node's [speech](Self::speech) or its [label](Self::label), with the one that picks
    /// the plural form first.
    ///
    /// A `value` or `label_value` property declares a placeholder. One that isn't declared is a count if the text has
    /// plural forms, and otherwise is text.
    pub fn placeholders(self, text: LocalizationRef) -> Vec<Placeholder> {
        let property = if self.speech() == Some(text) { reserved::VALUE } else { reserved::LABEL_VALUE };
        let declared = self.string_properties(property).filter_map(|declaration| Placeholder::parse(declaration).ok());
        text.with_undeclared_placeholders(declared.collect())
    }

    /// Whether the node after this one is always picked without a menu.
    pub fn is_prevent_response(self) -> bool {
        self.wire.is_prevent_response().valid()
    }

    /// The author's remarks on the node.
    pub fn notes(self) -> Option<&'a str> {
        self.wire.notes().valid()
    }

    /// Where the editor draws the node.
    pub fn position(self) -> [f32; 2] {
        [self.wire.position_x().valid(), self.wire.position_y().valid()]
    }

    /// Lists the edges that leave the node, with the lowest priority first.
    pub fn outgoing(self) -> impl ExactSizeIterator<Item = EdgeRef<'a>> {
        edges(self.database, self.wire.outgoing_edge_indices())
    }

    /// Lists the edges that lead to the node.
    pub fn incoming(self) -> impl ExactSizeIterator<Item = EdgeRef<'a>> {
        edges(self.database, self.wire.incoming_edge_indices())
    }

    /// Lists the node's custom data.
    pub fn properties(self) -> impl Iterator<Item = PropertyRef<'a>> {
        property::list(self.database, self.wire.properties())
    }

    /// Finds the value of the node's first property with a name.
    pub fn property(self, name: &str) -> Option<PropertyValue<'a>> {
        self.properties().find(|property| property.name() == name)?.value()
    }

    /// Reports a problem with the node.
    ///
    /// In a source, the problem is at the node's line, or at the line of `part`: a condition, an action, or what a
    /// placeholder reads. In an export, the message names the node.
    pub fn problem(self, part: Option<&str>, message: &str) -> Problem {
        let origins = self.database.manifest().origins();
        if let Some(problem) = origins.and_then(|origins| origins.problem(self.id().0, part, message)) {
            return problem;
        }
        let message = format!("in `{}`, at {}: {message}", self.conversation().name(), self.describe());
        Problem::in_file(self.database.file(), message)
    }

    /// Names the node as a writer would know it: by its line or its id, and by its words or its code.
    pub(crate) fn describe(self) -> String {
        let place = match self.database.manifest().origins().and_then(|origins| origins.line(self.id().0)) {
            Some(line) => format!("line {line}"),
            None => format!("node {}", self.id()),
        };
        let words = self.speech().into_iter().chain(self.label()).find_map(LocalizationRef::text);
        match words.or_else(|| self.actions().chain(self.conditions()).next()) {
            Some(words) => format!("{place} \"{}\"", excerpt(words)),
            None => place,
        }
    }

    /// The node's index in the snapshot, which may differ in another locale or export.
    pub(crate) fn index(self) -> usize {
        self.index
    }

    /// The speaker's index as the snapshot stores it. Every logic node has actor 0 there.
    pub(crate) fn actor_index(self) -> i32 {
        self.wire.actor_idx().valid()
    }

    /// Lists the trimmed values of the node's string properties with a name, without the blank ones.
    pub(crate) fn string_properties(self, name: &'static str) -> impl Iterator<Item = &'a str> {
        self.properties().filter(move |property| property.name() == name).filter_map(|property| {
            match property.value() {
                Some(PropertyValue::String(text)) if !text.trim().is_empty() => Some(text.trim()),
                _ => None,
            }
        })
    }
}

impl<'a> EdgeRef<'a> {
    /// The conversation that the edge belongs to.
    pub fn conversation(self) -> ConversationRef<'a> {
        ConversationRef::at(self.database, self.wire.conversation_idx().valid()).expect(IN_RANGE)
    }

    /// The node that the edge comes from.
    pub fn source(self) -> NodeRef<'a> {
        NodeRef::at(self.database, self.wire.source_idx().valid()).expect(IN_RANGE)
    }

    /// The node that the edge leads to.
    pub fn target(self) -> NodeRef<'a> {
        NodeRef::at(self.database, self.wire.target_idx().valid()).expect(IN_RANGE)
    }

    /// The edge's priority. The largest wins an automatic pick, and a menu lists the smallest first.
    pub fn priority(self) -> i32 {
        self.wire.priority().valid()
    }

    /// Whether the editor draws the edge faintly. It is followed like any other.
    pub fn is_hidden(self) -> bool {
        self.wire.type_().valid() == wire::EdgeType::Hidden
    }
}

/// Makes a view of the edge at each of the `indices`.
fn edges<'a>(
    database: &'a Database,
    indices: planus::Result<Option<Vector<'a, i32>>>,
) -> impl ExactSizeIterator<Item = EdgeRef<'a>> {
    items(indices).map(|index| EdgeRef::at(database, index).expect(IN_RANGE))
}
