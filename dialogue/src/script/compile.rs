//! Compiling checked sources into snapshots, laid out as GameScript's exporter would lay them out.
//!
//! A snapshot keeps each kind of thing in a vector, in order of id, and its tables refer to each other by index. Here an
//! `i32` index is into one of those vectors, and a `usize` index is into the entries or the texts of the sources.

use crate::locale::Locale;
use crate::sheet::Translations;
use crate::source::{Entry, EntryKind, Form, IdAllocator, Literal, Sources};
use crate::text::{self, Gender, Language, Params};
use crate::wire::{self, NO_INDEX, reserved};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The colour of an actor who declares none.
const DEFAULT_COLOR: &str = "#808080";

/// One locale, and the bytes of its snapshot.
pub(crate) struct CompiledLocale {
    pub locale: Locale,
    pub bytes: Arc<[u8]>,
}

/// The order of the snapshot's vectors, which is the same in every locale.
struct Layout<'a> {
    sources: &'a Sources,
    /// The entry of each node.
    nodes: Vec<usize>,
    /// The entry of each conversation.
    conversations: Vec<usize>,
    /// The entry of each actor.
    actors: Vec<usize>,
    /// The source's text for each localization.
    texts: Vec<usize>,
    templates: Vec<wire::PropertyTemplate>,
}

/// The indices of the localizations that hold one entry's texts. A text that the entry lacks has `NO_INDEX`.
#[derive(Clone, Copy)]
struct TextIndices {
    speech: i32,
    label: i32,
}

/// The tags that some entries use, by category. Both categories and tags are sorted.
struct TagTable<'a>(BTreeMap<&'a str, Vec<&'a str>>);

/// Writes one snapshot for each locale, with the primary locale's first.
pub(super) fn compile(sources: &Sources, translations: &Translations) -> Vec<CompiledLocale> {
    let layout = Layout::new(sources);
    let text_tags = TagTable::new(sources.entries.iter().filter(|entry| entry.kind != EntryKind::Conversation));
    let mut snapshot = layout.shared_parts();
    snapshot.localization_tag_names = text_tags.categories();
    snapshot.localization_tag_values = text_tags.tags();

    let mut compiled = Vec::new();
    for (locale_index, locale) in sources.locales.iter().enumerate() {
        let language = Language::new(&locale.name);
        let localizations = layout.texts.iter().map(|&text| {
            let is_primary = locale_index == 0;
            let variants =
                if is_primary { Some(&sources.texts[text].variants) } else { translations.get(locale_index, text) };
            layout.localization(text, variants, &text_tags, &language)
        });
        snapshot.locale_id = locale.id.0;
        snapshot.locale_name = Some(locale.name.clone());
        snapshot.localizations = non_empty(localizations);
        compiled.push(CompiledLocale { locale: locale.clone(), bytes: wire::write(&snapshot).into() });
    }
    compiled
}

impl<'a> Layout<'a> {
    fn new(sources: &'a Sources) -> Self {
        let entries = &sources.entries;
        let mut texts: Vec<usize> = (0..sources.texts.len()).collect();
        texts.sort_by_cached_key(|&text| sources.texts[text].id(entries));
        Self {
            sources,
            nodes: in_order_of_id(entries, EntryKind::is_node),
            conversations: in_order_of_id(entries, |kind| kind == EntryKind::Conversation),
            actors: in_order_of_id(entries, |kind| kind == EntryKind::Actor),
            texts,
            templates: property_templates(&sources.declarations.properties),
        }
    }

    /// Builds the conversations, nodes, edges, actors and property templates, which are the same in every locale.
    fn shared_parts(&self) -> wire::Snapshot {
        let Sources { entries, flow, .. } = self.sources;
        let node_indices = self.indices_by_entry(&self.nodes);
        let conversation_indices = self.indices_by_entry(&self.conversations);
        let text_indices = self.text_indices_by_entry();
        let tags = TagTable::new(self.conversations.iter().map(|&entry| &entries[entry]));

        let mut conversations = Vec::with_capacity(self.conversations.len());
        for &entry in &self.conversations {
            conversations.push(self.conversation(&entries[entry], node_indices[entry], &tags));
        }
        let mut nodes = Vec::with_capacity(self.nodes.len());
        for &entry in &self.nodes {
            nodes.push(self.node(entry, conversation_indices[flow.conversation(entry)], text_indices[entry]));
        }
        let edges = self.edges(&node_indices, &conversation_indices);
        add_index_lists(&mut conversations, &mut nodes, &edges);

        wire::Snapshot {
            conversation_tag_names: tags.categories(),
            conversation_tag_values: tags.tags(),
            conversations: non_empty(conversations),
            nodes: non_empty(nodes),
            edges: non_empty(edges),
            actors: non_empty(self.actors.iter().map(|&entry| actor(&entries[entry], text_indices[entry].speech))),
            property_templates: non_empty(self.templates.clone()),
            ..wire::Snapshot::default()
        }
    }

    fn conversation(&self, entry: &Entry, root_node_idx: i32, tags: &TagTable) -> wire::Conversation {
        wire::Conversation {
            id: entry.id,
            name: Some(entry.name.clone()),
            notes: entry.setting("note").map(str::to_owned),
            is_layout_auto: true,
            tag_indices: tags.indices(entry),
            properties: non_empty(self.custom_properties(entry)),
            root_node_idx,
            ..wire::Conversation::default()
        }
    }

    fn node(&self, entry_index: usize, conversation_idx: i32, texts: TextIndices) -> wire::Node {
        let Sources { entries, flow, declarations, .. } = self.sources;
        let entry = &entries[entry_index];
        // A root's note and custom properties are stored on its conversation.
        let is_root = entry.kind == EntryKind::Conversation;
        let mut properties = self.reserved_properties(entry, texts);
        if !is_root {
            properties.extend(self.custom_properties(entry));
        }
        let next_kind = flow.successors(entry_index).first().map(|&next| entries[next].kind);
        let shows_speech_in_menu = entry.kind == EntryKind::Choice && texts.label == NO_INDEX;
        wire::Node {
            id: entry.id,
            conversation_idx,
            type_: match entry.kind {
                EntryKind::Conversation => wire::NodeType::Root,
                kind if kind.is_spoken() => wire::NodeType::Dialogue,
                _ => wire::NodeType::Logic,
            },
            actor_idx: if entry.kind.is_spoken() { self.actor_index(declarations.actor(&entry.name)) } else { 0 },
            voice_text_idx: texts.speech,
            ui_response_text_idx: if shows_speech_in_menu { texts.speech } else { texts.label },
            has_condition: !entry.details.conditions.is_empty(),
            has_action: !entry.details.actions.is_empty(),
            // Logic nodes all have actor 0, so two branches that both pass would otherwise make a menu.
            is_prevent_response: matches!(next_kind, Some(EntryKind::If | EntryKind::Either)),
            notes: entry.setting("note").filter(|_| !is_root).map(str::to_owned),
            properties: non_empty(properties),
            ..wire::Node::default()
        }
    }

    fn edges(&self, node_indices: &[i32], conversation_indices: &[i32]) -> Vec<wire::Edge> {
        let Sources { entries, flow, .. } = self.sources;
        let mut ids = IdAllocator::default();
        let mut edges = Vec::new();
        for source in (0..entries.len()).filter(|&entry| entries[entry].kind.is_node()) {
            let targets = flow.successors(source);
            for (&target, rank) in targets.iter().zip(0..) {
                let key = [entries[source].id, entries[target].id].map(i32::to_le_bytes);
                edges.push(wire::Edge {
                    id: ids.allocate(key.as_flattened()),
                    conversation_idx: conversation_indices[flow.conversation(source)],
                    source_idx: node_indices[source],
                    target_idx: node_indices[target],
                    // A menu lists the lowest priority first, and an automatic pick takes the highest.
                    priority: match entries[targets[0]].kind {
                        EntryKind::Choice => rank,
                        EntryKind::If => targets.len() as i32 - 1 - rank,
                        _ => 0,
                    },
                    type_: wire::EdgeType::Default,
                });
            }
        }
        edges.sort_unstable_by_key(|edge| edge.id);
        edges
    }

    /// Builds one text in one locale. `variants` is `None` when the text isn't translated into it.
    fn localization(
        &self,
        text_index: usize,
        variants: Option<&BTreeMap<Form, String>>,
        tags: &TagTable,
        language: &Language,
    ) -> wire::Localization {
        let text = &self.sources.texts[text_index];
        let entry = &self.sources.entries[text.entry];
        let is_templated = !text.placeholders.is_empty();
        let variants = variants.into_iter().flatten().map(|(form, words)| wire::TextVariant {
            plural: wire::PluralCategory::ENUM_VALUES[form.plural as usize],
            gender: wire::GenderCategory::ENUM_VALUES[form.gender as usize],
            text: Some(if is_templated { words.clone() } else { unescape_braces(words, language) }),
        });
        wire::Localization {
            id: text.id(&self.sources.entries),
            name: (entry.kind == EntryKind::Text).then(|| entry.name.clone()),
            subject_actor_idx: self.actor_index(text.subject),
            subject_gender: wire::GenderCategory::Other,
            is_templated,
            variants: non_empty(variants),
            tag_indices: tags.indices(entry),
        }
    }

    /// Builds the properties that carry the names of a node's code and the declarations of its placeholders.
    fn reserved_properties(&self, entry: &Entry, texts: TextIndices) -> Vec<wire::Property> {
        let mut properties = Vec::new();
        let mut add = |name: &str, value: String| properties.push(self.property(name, &Literal::String(value)));
        for condition in &entry.details.conditions {
            add(reserved::CONDITION, condition.value.clone());
        }
        for action in &entry.details.actions {
            add(reserved::ACTION, action.value.clone());
        }
        for (name, index) in [(reserved::VALUE, texts.speech), (reserved::LABEL_VALUE, texts.label)] {
            let Ok(index) = usize::try_from(index) else { continue };
            for placeholder in &self.sources.texts[self.texts[index]].placeholders {
                add(name, placeholder.to_string());
            }
        }
        properties
    }

    /// Builds the properties that the writer gave an entry.
    fn custom_properties(&self, entry: &Entry) -> impl Iterator<Item = wire::Property> {
        entry.details.properties.iter().map(|property| self.property(&property.value.name, &property.value.value))
    }

    fn property(&self, name: &str, value: &Literal) -> wire::Property {
        let template = self.templates.iter().position(|template| template.name.as_deref() == Some(name));
        let is_decimal = template.is_some_and(|index| self.templates[index].type_ == wire::PropertyType::Decimal);
        let decimal = |value| wire::PropertyValue::DecimalVal(Box::new(wire::FloatValue { value }));
        let value = match *value {
            Literal::String(ref text) => wire::PropertyValue::StringVal(text.clone()),
            Literal::Integer(value) if is_decimal => decimal(value as f32),
            Literal::Integer(value) => wire::PropertyValue::IntVal(Box::new(wire::Int32Value { value })),
            Literal::Decimal(value) => decimal(value),
            Literal::Boolean(value) => wire::PropertyValue::BoolVal(Box::new(wire::BoolValue { value })),
        };
        wire::Property { template_idx: template.map_or(NO_INDEX, |index| index as i32), value: Some(value) }
    }

    /// Returns the snapshot's index of the actor that an entry declares.
    fn actor_index(&self, entry: Option<usize>) -> i32 {
        let Some(entry) = entry else { return NO_INDEX };
        let entries = &self.sources.entries;
        let found = self.actors.binary_search_by_key(&entries[entry].id, |&actor| entries[actor].id);
        found.map_or(NO_INDEX, |index| index as i32)
    }

    /// Inverts a list of entries: the result gives each entry's index in `order`, or `NO_INDEX`.
    fn indices_by_entry(&self, order: &[usize]) -> Vec<i32> {
        let mut indices = vec![NO_INDEX; self.sources.entries.len()];
        for (&entry, index) in order.iter().zip(0..) {
            indices[entry] = index;
        }
        indices
    }

    fn text_indices_by_entry(&self) -> Vec<TextIndices> {
        let mut indices = vec![TextIndices { speech: NO_INDEX, label: NO_INDEX }; self.sources.entries.len()];
        for (&text, index) in self.texts.iter().zip(0..) {
            let text = &self.sources.texts[text];
            if text.is_label {
                indices[text.entry].label = index;
            } else {
                indices[text.entry].speech = index;
            }
        }
        indices
    }
}

impl<'a> TagTable<'a> {
    fn new(entries: impl Iterator<Item = &'a Entry>) -> Self {
        let mut sorted = BTreeMap::<&str, BTreeSet<&str>>::new();
        for (category, tag) in entries.flat_map(|entry| &entry.details.tags) {
            sorted.entry(category).or_default().insert(tag);
        }
        Self(sorted.into_iter().map(|(category, tags)| (category, tags.into_iter().collect())).collect())
    }

    fn categories(&self) -> Option<Vec<String>> {
        non_empty(self.0.keys().map(|&category| category.to_owned()))
    }

    /// Lists the tags of each category.
    fn tags(&self) -> Option<Vec<wire::StringArray>> {
        let list = |tags: &Vec<&str>| wire::StringArray { values: non_empty(tags.iter().map(|&tag| tag.to_owned())) };
        non_empty(self.0.values().map(list))
    }

    /// Lists the index of the tag that an entry has in each category.
    fn indices(&self, entry: &Entry) -> Option<Vec<i32>> {
        non_empty(self.0.iter().map(|(&category, tags)| {
            let found = entry.details.tags.get(category).and_then(|tag| tags.binary_search(&tag.as_str()).ok());
            found.map_or(NO_INDEX, |index| index as i32)
        }))
    }
}

/// Returns the indices of the entries whose kind passes `is_wanted`.
fn in_order_of_id(entries: &[Entry], is_wanted: fn(EntryKind) -> bool) -> Vec<usize> {
    let wanted = entries.iter().enumerate().filter(|(_, entry)| is_wanted(entry.kind));
    let mut ids: Vec<(i32, usize)> = wanted.map(|(index, entry)| (entry.id, index)).collect();
    ids.sort_unstable();
    ids.into_iter().map(|(_, index)| index).collect()
}

/// Declares the reserved properties and the writer's `custom` ones, in order of id.
fn property_templates(custom: &BTreeMap<String, Literal>) -> Vec<wire::PropertyTemplate> {
    let mut ids = IdAllocator::default();
    let mut templates = Vec::new();
    let mut add = |name: &str, type_| {
        templates.push(wire::PropertyTemplate {
            id: ids.allocate(name.as_bytes()),
            name: Some(name.to_owned()),
            type_,
        });
    };
    for name in reserved::ALL {
        add(name, wire::PropertyType::String);
    }
    for (name, sample) in custom {
        let type_ = match sample {
            Literal::String(_) => wire::PropertyType::String,
            Literal::Integer(_) => wire::PropertyType::Integer,
            Literal::Decimal(_) => wire::PropertyType::Decimal,
            Literal::Boolean(_) => wire::PropertyType::Boolean,
        };
        add(name, type_);
    }
    templates.sort_by_key(|template| template.id);
    templates
}

/// Fills in each conversation's lists of nodes and edges, and each node's lists of edges.
fn add_index_lists(conversations: &mut [wire::Conversation], nodes: &mut [wire::Node], edges: &[wire::Edge]) {
    for (node, index) in nodes.iter().zip(0..) {
        conversations[node.conversation_idx as usize].node_indices.get_or_insert_default().push(index);
    }
    for (edge, index) in edges.iter().zip(0..) {
        conversations[edge.conversation_idx as usize].edge_indices.get_or_insert_default().push(index);
        nodes[edge.source_idx as usize].outgoing_edge_indices.get_or_insert_default().push(index);
        nodes[edge.target_idx as usize].incoming_edge_indices.get_or_insert_default().push(index);
    }
    for outgoing in nodes.iter_mut().filter_map(|node| node.outgoing_edge_indices.as_mut()) {
        outgoing.sort_by_key(|&edge| edges[edge as usize].priority);
    }
}

fn actor(entry: &Entry, localized_name_idx: i32) -> wire::Actor {
    // The setting has been checked, so the only name that is no gender is `dynamic`.
    let grammatical_gender = match entry.setting("gender").map_or(Some(Gender::Other), Gender::from_name) {
        Some(gender) => wire::GrammaticalGender::ENUM_VALUES[gender as usize],
        None => wire::GrammaticalGender::Dynamic,
    };
    wire::Actor {
        id: entry.id,
        name: Some(entry.name.clone()),
        color: Some(entry.setting("color").unwrap_or(DEFAULT_COLOR).to_owned()),
        grammatical_gender,
        localized_name_idx,
    }
}

/// Turns `{{` and `}}` into single braces. A runtime would leave them doubled in a text that has nothing to fill in.
fn unescape_braces(words: &str, language: &Language) -> String {
    let mut unescaped = String::new();
    text::fill(words, &Params::default(), language, &mut unescaped);
    unescaped
}

/// Collects a vector for a snapshot, which leaves an empty vector out.
fn non_empty<T>(items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}
