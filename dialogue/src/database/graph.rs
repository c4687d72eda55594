//! Conversations, their nodes and their edges.

use super::{ActorRef, Database, LocalizationRef, PropertyRef, PropertyValue, kinds, property, reserved, search};
use crate::error::excerpt;
use crate::wire::{self, Valid, items};
use crate::{Placeholder, Problem};
use planus::Vector;

const IN_RANGE: &str = "every index was checked when the snapshot was loaded";

kinds! {
    "conversation": ConversationRef, ConversationId, conversations, conversation;
    "node": NodeRef, NodeId, nodes, node;
    "edge": EdgeRef, EdgeId, edges, edge;
}

/// What a node is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeKind {
    /// Where a conversation starts. Its own condition and action never run.
    Root,
    /// A line, which may also be a choice.
    Dialogue,
    /// Only a condition or an action.
    Logic,
}

impl<'a> ConversationRef<'a> {
    /// Its author's title.
    pub fn name(self) -> &'a str {
        self.wire.name().valid().unwrap_or_default()
    }

    /// Its author's remarks.
    pub fn notes(self) -> Option<&'a str> {
        self.wire.notes().valid()
    }

    /// Where it starts.
    pub fn root(self) -> Option<NodeRef<'a>> {
        NodeRef::at(self.database, self.wire.root_node_idx().valid())
    }

    /// Its nodes.
    pub fn nodes(self) -> impl ExactSizeIterator<Item = NodeRef<'a>> {
        items(self.wire.node_indices()).map(|at| NodeRef::at(self.database, at).expect(IN_RANGE))
    }

    /// Its edges.
    pub fn edges(self) -> impl ExactSizeIterator<Item = EdgeRef<'a>> {
        edges(self.database, self.wire.edge_indices())
    }

    /// Each category that it has a tag in, with that tag.
    pub fn tags(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        search::tags(self.database.conversation_tags(), self.wire.tag_indices())
    }

    /// Its custom data.
    pub fn properties(self) -> impl Iterator<Item = PropertyRef<'a>> {
        property::all(self.database, self.wire.properties())
    }

    /// The value of its first property with a name.
    pub fn property(self, name: &str) -> Option<PropertyValue<'a>> {
        self.properties().find(|it| it.name() == name)?.value()
    }
}

impl<'a> NodeRef<'a> {
    /// What it is for.
    pub fn kind(self) -> NodeKind {
        match self.wire.type_().valid() {
            wire::NodeType::Root => NodeKind::Root,
            wire::NodeType::Dialogue => NodeKind::Dialogue,
            wire::NodeType::Logic => NodeKind::Logic,
        }
    }

    /// The conversation that it belongs to.
    pub fn conversation(self) -> ConversationRef<'a> {
        ConversationRef::at(self.database, self.wire.conversation_idx().valid()).expect(IN_RANGE)
    }

    /// Who speaks. `None` for a root or a logic node.
    pub fn actor(self) -> Option<ActorRef<'a>> {
        ActorRef::at(self.database, self.actor_index()).filter(|_| self.kind() == NodeKind::Dialogue)
    }

    /// The line that is spoken.
    pub fn speech(self) -> Option<LocalizationRef<'a>> {
        LocalizationRef::at(self.database, self.wire.voice_text_idx().valid())
    }

    /// What a menu offers it as.
    pub fn label(self) -> Option<LocalizationRef<'a>> {
        LocalizationRef::at(self.database, self.wire.ui_response_text_idx().valid())
    }

    /// Whether a condition guards the way in.
    pub fn has_condition(self) -> bool {
        self.wire.has_condition().valid()
    }

    /// Whether the game's code runs here.
    pub fn has_action(self) -> bool {
        self.wire.has_action().valid()
    }

    /// The names of its conditions, all of which must hold. They are its `condition` properties.
    pub fn conditions(self) -> impl Iterator<Item = &'a str> {
        self.strings(reserved::CONDITION)
    }

    /// The names of its actions, in the order in which they run. They are its `action` properties.
    pub fn actions(self) -> impl Iterator<Item = &'a str> {
        self.strings(reserved::ACTION)
    }

    /// The placeholders in its [speech](Self::speech) or its [label](Self::label), with the one that picks the plural
    /// form first. A `value` or `label_value` property declares one. One that isn't declared is a count if the text has
    /// plural forms, and else text.
    pub fn placeholders(self, text: LocalizationRef) -> Vec<Placeholder> {
        let property = if self.speech() == Some(text) { reserved::VALUE } else { reserved::LABEL_VALUE };
        text.placeholders_beside(self.strings(property).filter_map(|it| Placeholder::parse(it).ok()).collect())
    }

    /// Whether the way on from here is always picked without a menu.
    pub fn is_prevent_response(self) -> bool {
        self.wire.is_prevent_response().valid()
    }

    /// Its author's remarks.
    pub fn notes(self) -> Option<&'a str> {
        self.wire.notes().valid()
    }

    /// Where the editor draws it.
    pub fn position(self) -> [f32; 2] {
        [self.wire.position_x().valid(), self.wire.position_y().valid()]
    }

    /// The ways on, lowest priority first.
    pub fn outgoing(self) -> impl ExactSizeIterator<Item = EdgeRef<'a>> {
        edges(self.database, self.wire.outgoing_edge_indices())
    }

    /// The ways in.
    pub fn incoming(self) -> impl ExactSizeIterator<Item = EdgeRef<'a>> {
        edges(self.database, self.wire.incoming_edge_indices())
    }

    /// Its custom data.
    pub fn properties(self) -> impl Iterator<Item = PropertyRef<'a>> {
        property::all(self.database, self.wire.properties())
    }

    /// The value of its first property with a name.
    pub fn property(self, name: &str) -> Option<PropertyValue<'a>> {
        self.properties().find(|it| it.name() == name)?.value()
    }

    /// A complaint about it. In a source that is at its line, or at that of `part`: a condition, an action, or what a
    /// placeholder reads. In an export it names the node.
    pub fn problem(self, part: Option<&str>, message: &str) -> Problem {
        let in_source = self.database.manifest().origins().and_then(|it| it.problem(self.id().0, part, message));
        in_source.unwrap_or_else(|| {
            let (conversation, node) = (self.conversation().name(), self.describe());
            Problem::new(self.database.file(), format!("in `{conversation}`, at {node}: {message}"))
        })
    }

    /// As a writer would know it.
    pub(crate) fn describe(self) -> String {
        let words = self.speech().into_iter().chain(self.label()).find_map(LocalizationRef::text);
        let words = words.or_else(|| self.actions().chain(self.conditions()).next());
        let line = self.database.manifest().origins().and_then(|it| it.line(self.id().0));
        let place = line.map_or_else(|| format!("node {}", self.id()), |line| format!("line {line}"));
        words.map_or_else(|| place.clone(), |words| format!("{place} \"{}\"", excerpt(words)))
    }

    pub(crate) fn index(self) -> usize {
        self.index
    }

    /// As it is stored, where every logic node has actor 0.
    pub(crate) fn actor_index(self) -> i32 {
        self.wire.actor_idx().valid()
    }

    pub(crate) fn strings(self, name: &'static str) -> impl Iterator<Item = &'a str> {
        self.properties().filter(move |it| it.name() == name).filter_map(|it| match it.value() {
            Some(PropertyValue::String(text)) if !text.trim().is_empty() => Some(text.trim()),
            _ => None,
        })
    }
}

impl<'a> EdgeRef<'a> {
    /// The conversation that it belongs to.
    pub fn conversation(self) -> ConversationRef<'a> {
        ConversationRef::at(self.database, self.wire.conversation_idx().valid()).expect(IN_RANGE)
    }

    /// Where it comes from.
    pub fn source(self) -> NodeRef<'a> {
        NodeRef::at(self.database, self.wire.source_idx().valid()).expect(IN_RANGE)
    }

    /// Where it leads.
    pub fn target(self) -> NodeRef<'a> {
        NodeRef::at(self.database, self.wire.target_idx().valid()).expect(IN_RANGE)
    }

    /// The largest wins an automatic pick. A menu lists the smallest first.
    pub fn priority(self) -> i32 {
        self.wire.priority().valid()
    }

    /// Whether the editor draws it faintly. It is followed like any other.
    pub fn is_hidden(self) -> bool {
        self.wire.type_().valid() == wire::EdgeType::Hidden
    }
}

fn edges<'a>(
    database: &'a Database,
    indices: planus::Result<Option<Vector<'a, i32>>>,
) -> impl ExactSizeIterator<Item = EdgeRef<'a>> {
    items(indices).map(|at| EdgeRef::at(database, at).expect(IN_RANGE))
}
