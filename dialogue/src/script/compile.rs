//! From a checked script to snapshots, laid out as GameScript's exporter would.

use super::entry::{Entry, Head, Literal};
use super::{Form, Origins, Script, Wording, ids::Mint};
use crate::database::reserved;
use crate::{Gender, Language, Locale, Params, text, wire};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) struct Compiled {
    /// The primary locale's comes first.
    pub snapshots: Vec<(Locale, Arc<[u8]>)>,
    pub origins: Origins,
}

/// Each category with its tags.
struct Tags<'a>(BTreeMap<&'a str, Vec<&'a str>>);

/// Where each thing goes in the snapshot's vectors, which are in order of id.
struct Layout<'a> {
    script: &'a Script,
    /// Positions among the entries.
    nodes: Vec<usize>,
    conversations: Vec<usize>,
    actors: Vec<usize>,
    /// Positions among the wordings.
    texts: Vec<usize>,
    templates: Vec<wire::PropertyTemplate>,
}

impl Script {
    pub(crate) fn compile(&self) -> Compiled {
        let layout = Layout::new(self);
        let (mut snapshot, tags) =
            (layout.graph(), Tags::of(self.entries.iter().filter(|it| it.head != Head::Conversation)));
        (snapshot.localization_tag_names, snapshot.localization_tag_values) = tags.lists();
        let write = |(at, locale): (usize, &Locale)| {
            (snapshot.locale_id, snapshot.locale_name) = (locale.id.0, Some(locale.name.clone()));
            let language = &Language::new(&locale.name);
            snapshot.localizations = some(layout.texts.iter().map(|&text| layout.text(text, at, &tags, language)));
            (locale.clone(), wire::write(&snapshot).into())
        };
        Compiled { snapshots: self.locales.iter().enumerate().map(write).collect(), origins: Origins::new(self) }
    }
}

impl<'a> Layout<'a> {
    fn new(script: &'a Script) -> Self {
        let entries = &script.entries;
        let sorted = |keep: fn(Head) -> bool| {
            let mut kept: Vec<(i32, usize)> =
                entries.iter().zip(0..).filter(|(it, _)| keep(it.head)).map(|(it, at)| (it.id, at)).collect();
            kept.sort_unstable();
            kept.into_iter().map(|(_, at)| at).collect()
        };
        let mut texts: Vec<usize> = (0..script.wordings.len()).collect();
        texts.sort_by_cached_key(|&at| script.wordings[at].id(entries));
        let (own, mut mint) =
            (script.names.properties.iter().map(|(name, value)| (name.as_str(), Some(value))), Mint::default());
        let template = |(name, value): (&str, Option<&Literal>)| wire::PropertyTemplate {
            id: mint.mint(name.as_bytes()),
            name: Some(name.to_owned()),
            type_: match value {
                None | Some(Literal::String(_)) => wire::PropertyType::String,
                Some(Literal::Integer(_)) => wire::PropertyType::Integer,
                Some(Literal::Decimal(_)) => wire::PropertyType::Decimal,
                Some(Literal::Boolean(_)) => wire::PropertyType::Boolean,
            },
        };
        let mut templates: Vec<_> =
            reserved::ALL.map(|name| (name, None)).into_iter().chain(own).map(template).collect();
        templates.sort_by_key(|it| it.id);
        let (conversations, actors) = (sorted(|it| it == Head::Conversation), sorted(|it| it == Head::Actor));
        Self { script, nodes: sorted(Head::is_node), conversations, actors, texts, templates }
    }

    /// All that is the same in every locale.
    fn graph(&self) -> wire::Snapshot {
        let (entries, flow) = (&self.script.entries, &self.script.flow);
        let (node_at, conversation_at) = (self.inverse(&self.nodes), self.inverse(&self.conversations));
        let mut texts = vec![[-1; 2]; entries.len()];
        for (wording, at) in self.texts.iter().map(|&it| &self.script.wordings[it]).zip(0..) {
            texts[wording.entry][usize::from(wording.is_label)] = at;
        }
        let tags = Tags::of(self.conversations.iter().map(|&at| &entries[at]));
        let conversation = |&at: &usize| wire::Conversation {
            id: entries[at].id,
            name: Some(entries[at].name.clone()),
            notes: entries[at].setting("note").map(str::to_owned),
            is_layout_auto: true,
            tag_indices: tags.indices(&entries[at]),
            properties: some(self.own_properties(&entries[at])),
            root_node_idx: node_at[at],
            ..wire::Conversation::default()
        };
        let mut conversations: Vec<_> = self.conversations.iter().map(conversation).collect();
        let mut nodes: Vec<_> =
            self.nodes.iter().map(|&at| self.node(at, conversation_at[flow.conversation(at)], texts[at])).collect();
        let edges = self.edges(&node_at, &conversation_at);

        for (node, at) in nodes.iter().zip(0..) {
            conversations[node.conversation_idx as usize].node_indices.get_or_insert_default().push(at);
        }
        for (edge, at) in edges.iter().zip(0..) {
            conversations[edge.conversation_idx as usize].edge_indices.get_or_insert_default().push(at);
            nodes[edge.source_idx as usize].outgoing_edge_indices.get_or_insert_default().push(at);
            nodes[edge.target_idx as usize].incoming_edge_indices.get_or_insert_default().push(at);
        }
        for outgoing in nodes.iter_mut().filter_map(|node| node.outgoing_edge_indices.as_mut()) {
            outgoing.sort_by_key(|&edge| edges[edge as usize].priority);
        }
        let (conversation_tag_names, conversation_tag_values) = tags.lists();
        wire::Snapshot {
            conversation_tag_names,
            conversation_tag_values,
            conversations: some(conversations),
            nodes: some(nodes),
            edges: some(edges),
            actors: some(self.actors.iter().map(|&at| actor(&entries[at], texts[at][0]))),
            property_templates: some(self.templates.clone()),
            ..wire::Snapshot::default()
        }
    }

    fn node(&self, at: usize, conversation_idx: i32, [speech, label]: [i32; 2]) -> wire::Node {
        let (entries, entry) = (&self.script.entries, &self.script.entries[at]);
        let mut properties = Vec::new();
        let mut name = |name: &str, text: String| properties.push(self.property(name, &Literal::String(text)));
        entry.details.conditions.iter().for_each(|(it, _)| name(reserved::CONDITION, it.clone()));
        entry.details.actions.iter().for_each(|(it, _)| name(reserved::ACTION, it.clone()));
        for (property, text) in [(reserved::VALUE, speech), (reserved::LABEL_VALUE, label)] {
            let wording = usize::try_from(text).ok().map(|text| &self.script.wordings[self.texts[text]]);
            wording.iter().flat_map(|it| &it.values).for_each(|value| name(property, value.to_string()));
        }
        properties.extend(self.own_properties(entry).filter(|_| entry.head != Head::Conversation));
        let next = self.script.flow.successors(at).first().map(|&next| entries[next].head);
        wire::Node {
            id: entry.id,
            conversation_idx,
            type_: match entry.head {
                Head::Conversation => wire::NodeType::Root,
                head if head.is_spoken() => wire::NodeType::Dialogue,
                _ => wire::NodeType::Logic,
            },
            actor_idx: if entry.head.is_spoken() { self.actor_at(self.script.names.actor(&entry.name)) } else { 0 },
            voice_text_idx: speech,
            ui_response_text_idx: if entry.head == Head::Choice && label < 0 { speech } else { label },
            has_condition: !entry.details.conditions.is_empty(),
            has_action: !entry.details.actions.is_empty(),
            // Logic nodes all have actor 0, so two that pass would otherwise make a menu.
            is_prevent_response: matches!(next, Some(Head::If | Head::Either)),
            notes: entry.setting("note").filter(|_| entry.head != Head::Conversation).map(str::to_owned),
            properties: some(properties),
            ..wire::Node::default()
        }
    }

    fn edges(&self, node_at: &[i32], conversation_at: &[i32]) -> Vec<wire::Edge> {
        let (entries, flow, mut mint, mut edges) =
            (&self.script.entries, &self.script.flow, Mint::default(), Vec::new());
        for (source, _) in entries.iter().enumerate().filter(|(_, it)| it.head.is_node()) {
            let targets = flow.successors(source);
            edges.extend(targets.iter().zip(0..).map(|(&target, rank)| wire::Edge {
                id: mint.mint([entries[source].id, entries[target].id].map(i32::to_le_bytes).as_flattened()),
                conversation_idx: conversation_at[flow.conversation(source)],
                source_idx: node_at[source],
                target_idx: node_at[target],
                // A menu lists the lowest first, and an automatic pick takes the highest.
                priority: match entries[targets[0]].head {
                    Head::Choice => rank,
                    Head::If => targets.len() as i32 - 1 - rank,
                    _ => 0,
                },
                type_: wire::EdgeType::Default,
            }));
        }
        edges.sort_unstable_by_key(|edge| edge.id);
        edges
    }

    fn text(&self, at: usize, locale: usize, tags: &Tags, language: &Language) -> wire::Localization {
        let (wording, entries): (&Wording, _) = (&self.script.wordings[at], &self.script.entries);
        let (entry, is_templated) = (&entries[wording.entry], !wording.values.is_empty());
        let forms = if locale == 0 { Some(&wording.forms) } else { self.script.translations.get(&(locale, at)) };
        let variant = |(form, words): (&Form, &String)| {
            // A runtime leaves `{{` doubled in a text that it has nothing to fill in.
            let mut plain = String::new();
            if is_templated {
                plain.push_str(words)
            } else {
                text::fill(words, &Params::default(), language, &mut plain)
            }
            let plural = wire::PluralCategory::ENUM_VALUES[form.plural as usize];
            wire::TextVariant {
                plural,
                gender: wire::GenderCategory::ENUM_VALUES[form.gender as usize],
                text: Some(plain),
            }
        };
        wire::Localization {
            id: wording.id(entries),
            name: (entry.head == Head::Text).then(|| entry.name.clone()),
            subject_actor_idx: self.actor_at(wording.subject),
            subject_gender: wire::GenderCategory::Other,
            is_templated,
            variants: some(forms.into_iter().flatten().map(variant)),
            tag_indices: tags.indices(entry),
        }
    }

    fn own_properties(&self, entry: &Entry) -> impl Iterator<Item = wire::Property> {
        entry.details.properties.iter().map(|((name, value), _)| self.property(name, value))
    }

    fn property(&self, name: &str, value: &Literal) -> wire::Property {
        let at = self.templates.iter().position(|it| it.name.as_deref() == Some(name));
        let is_decimal = at.is_some_and(|at| self.templates[at].type_ == wire::PropertyType::Decimal);
        let decimal = |value| wire::PropertyValue::DecimalVal(Box::new(wire::FloatValue { value }));
        let value = match *value {
            Literal::String(ref text) => wire::PropertyValue::StringVal(text.clone()),
            Literal::Integer(value) if is_decimal => decimal(value as f32),
            Literal::Integer(value) => wire::PropertyValue::IntVal(Box::new(wire::Int32Value { value })),
            Literal::Decimal(value) => decimal(value),
            Literal::Boolean(value) => wire::PropertyValue::BoolVal(Box::new(wire::BoolValue { value })),
        };
        wire::Property { template_idx: at.map_or(-1, |at| at as i32), value: Some(value) }
    }

    fn actor_at(&self, entry: Option<usize>) -> i32 {
        let entries = &self.script.entries;
        let found = entry.and_then(|it| self.actors.binary_search_by_key(&entries[it].id, |&at| entries[at].id).ok());
        found.map_or(-1, |at| at as i32)
    }

    /// For each entry, its position in `order`.
    fn inverse(&self, order: &[usize]) -> Vec<i32> {
        let mut positions = vec![-1; self.script.entries.len()];
        order.iter().zip(0..).for_each(|(&entry, at)| positions[entry] = at);
        positions
    }
}

impl<'a> Tags<'a> {
    fn of(entries: impl Iterator<Item = &'a Entry>) -> Self {
        let mut all = BTreeMap::<&str, BTreeSet<&str>>::new();
        entries
            .flat_map(|it| &it.details.tags)
            .for_each(|(category, tag)| _ = all.entry(category).or_default().insert(tag));
        Self(all.into_iter().map(|(category, tags)| (category, tags.into_iter().collect())).collect())
    }

    fn lists(&self) -> (Option<Vec<String>>, Option<Vec<wire::StringArray>>) {
        let list = |tags: &Vec<&str>| wire::StringArray { values: some(tags.iter().map(|&tag| tag.to_owned())) };
        (some(self.0.keys().map(|&category| category.to_owned())), some(self.0.values().map(list)))
    }

    fn indices(&self, entry: &Entry) -> Option<Vec<i32>> {
        let find = |category: &str, tags: &[&str]| tags.binary_search(&entry.details.tags.get(category)?.as_str()).ok();
        some(self.0.iter().map(|(category, tags)| find(category, tags).map_or(-1, |at| at as i32)))
    }
}

fn actor(entry: &Entry, localized_name_idx: i32) -> wire::Actor {
    let gender = entry.setting("gender").map_or(Some(Gender::Other), Gender::from_name);
    wire::Actor {
        id: entry.id,
        name: Some(entry.name.clone()),
        color: Some(entry.setting("color").unwrap_or("#808080").to_owned()),
        grammatical_gender: gender
            .map_or(wire::GrammaticalGender::Dynamic, |it| wire::GrammaticalGender::ENUM_VALUES[it as usize]),
        localized_name_idx,
    }
}

/// An empty vector is left out.
fn some<T>(items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}
