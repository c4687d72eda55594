//! Finding what loads and runs, but is probably not what its writer meant.

use super::graph::{ConversationRef, NodeRef};
use super::localization::LocalizationRef;
use super::store::Database;
use crate::error::{Problem, Result};
use crate::text::{Format, Gender, Placeholder, PluralCategory, placeholder_names};
use crate::wire::reserved;
use greenroom_diagnostics::{excerpt, suggest};
use std::collections::{BTreeMap, BTreeSet};

/// A set of nodes, by their indices.
type NodeSet<'a> = BTreeMap<usize, NodeRef<'a>>;

impl Database {
    /// Finds dead ends, nodes that can't be reached, and in every locale missing translations and unknown placeholders.
    ///
    /// # Errors
    /// When a locale's snapshot can't be loaded.
    pub fn check(&self) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        for conversation in self.conversations() {
            self.check_graph(conversation, &mut problems);
        }
        for locale in self.manifest().locales() {
            let database = self.with_locale(&locale.name)?;
            problems.extend(database.own_data().hash_mismatch());
            database.check_texts(&mut problems);
        }
        if let Some(origins) = self.manifest().origins() {
            problems.extend_from_slice(&origins.lints);
        }
        problems.sort();
        problems.dedup();
        Ok(problems)
    }

    fn check_graph(&self, conversation: ConversationRef, problems: &mut Vec<Problem>) {
        let Some(root) = conversation.root().filter(|root| root.outgoing().len() > 0) else {
            let message = format!("dead end: the conversation `{}` is empty", conversation.name());
            problems.push(match conversation.root() {
                Some(root) => root.problem(None, &message),
                None => Problem::in_file(self.file(), message),
            });
            return;
        };
        let reachable = flood_fill([root], |node| node.outgoing().map(|edge| edge.target()).collect());
        for node in conversation.nodes() {
            if !reachable.contains_key(&node.index()) {
                problems.push(node.problem(None, "unreachable: nothing leads here from the start"));
            } else if node.outgoing().len() > 0 && can_end_at(node) {
                let problem = node.problem(None, "dead end: every way on from here has a condition");
                let help = "if none holds, the conversation just stops. Add a way on that has none";
                problems.push(problem.with_help(Some(help.to_owned())));
            }
            let declarations =
                node.string_properties(reserved::VALUE).chain(node.string_properties(reserved::LABEL_VALUE));
            for declaration in declarations {
                if let Err(message) = Placeholder::parse(declaration) {
                    problems.push(node.problem(None, &message));
                }
            }
        }
        check_endless_loops(root, &reachable, problems);
    }

    /// Checks every text in the database's own locale.
    fn check_texts(&self, problems: &mut Vec<Problem>) {
        let mut nodes_by_text = BTreeMap::new();
        for node in self.nodes() {
            for text in [node.label(), node.speech()].into_iter().flatten() {
                nodes_by_text.insert(text.id(), node);
            }
        }
        for text in self.localizations() {
            let placeholders = match nodes_by_text.get(&text.id()) {
                Some(node) => node.placeholders(text),
                None => text.with_undeclared_placeholders(Vec::new()),
            };
            for message in self.check_text(text, &placeholders) {
                // In a source, a text's id is twice that of the line that it is on, and a label's is one more.
                let id = text.id().0;
                let in_source = self.manifest().origins().and_then(|origins| origins.problem(id / 2, None, &message));
                problems
                    .push(in_source.unwrap_or_else(|| Problem::in_file(self.file(), format!("text {id}: {message}"))));
            }
        }
    }

    /// Returns a message for each thing that is wrong with a text in the database's own locale.
    fn check_text(&self, text: LocalizationRef, placeholders: &[Placeholder]) -> Vec<String> {
        let locale = &self.locale().name;
        let plainest = text.primary_variants().max_by_key(|variant| (variant.plural, variant.gender == Gender::Other));
        let Some(original) = plainest.map(|variant| excerpt(variant.text)) else { return Vec::new() };
        if text.variants().next().is_none() {
            return vec![format!("missing translation: `{locale}` has no \"{original}\"")];
        }

        let mut messages = Vec::new();
        if text.is_templated() {
            let known_names = || placeholders.iter().map(|placeholder| placeholder.name.as_str());
            let used: BTreeSet<&str> = text.variants().flat_map(|variant| placeholder_names(variant.text)).collect();
            for name in used {
                if known_names().all(|known| known != name) {
                    let help = suggest(name, known_names());
                    messages.push(format!("unknown placeholder `{{{name}}}` in `{locale}`: {help}"));
                }
            }
        }
        let missing = self.missing_forms(text, placeholders);
        if !missing.is_empty() {
            let forms = missing.join("`, `");
            messages.push(format!("missing translation: `{locale}` lacks the form `{forms}` of \"{original}\""));
        }
        messages
    }

    /// Names the forms that the database's locale needs of a text, and doesn't have.
    fn missing_forms(&self, text: LocalizationRef, placeholders: &[Placeholder]) -> Vec<String> {
        // One variant for every number is fine, unless the translation or the original has several.
        let has_plural_forms =
            text.variants().chain(text.primary_variants()).any(|variant| variant.plural != PluralCategory::Other);
        let mut plurals = BTreeSet::from([PluralCategory::Other]);
        if has_plural_forms && let Some(count) = placeholders.iter().find(|placeholder| placeholder.is_count()) {
            plurals.extend(self.language().categories(count.format == Format::Ordinal));
        }
        let fixed_gender = match text.subject() {
            Some(subject) => subject.gender(),
            None => Some(text.subject_gender()),
        };
        let has = |plural, gender| text.variants().any(|variant| variant.plural == plural && variant.gender == gender);

        let mut missing = Vec::new();
        for plural in plurals {
            if !has(plural, Gender::Other) && !has(plural, fixed_gender.unwrap_or_default()) {
                missing.push(plural.name().to_owned());
            }
            // A gender's plain form is no fallback for its other plural forms.
            for gender in [Gender::Masculine, Gender::Feminine, Gender::Neuter] {
                if fixed_gender.is_none() && has(PluralCategory::Other, gender) && !has(plural, gender) {
                    missing.push(format!("{} {}", plural.name(), gender.name()));
                }
            }
        }
        missing
    }
}

/// Whether a conversation can end at a node, because it has no edge that is sure to be open.
fn can_end_at(node: NodeRef) -> bool {
    node.outgoing().all(|edge| edge.target().has_condition())
}

/// Reports each part of a conversation from which no end can be reached. The problem is placed where that part is
/// entered, and not at each of its nodes.
fn check_endless_loops(root: NodeRef, reachable: &NodeSet, problems: &mut Vec<Problem>) {
    let mut predecessors = BTreeMap::<usize, Vec<NodeRef>>::new();
    for edge in reachable.values().flat_map(|node| node.outgoing()) {
        predecessors.entry(edge.target().index()).or_default().push(edge.source());
    }
    let ends = reachable.values().copied().filter(|node| can_end_at(*node));
    let leads_to_an_end = flood_fill(ends, |node| predecessors.remove(&node.index()).unwrap_or_default());
    let is_endless = |node: NodeRef| !leads_to_an_end.contains_key(&node.index());

    for &node in reachable.values() {
        if is_endless(node) && node != root {
            continue;
        }
        for edge in node.outgoing() {
            if is_endless(edge.target()) {
                problems.push(edge.target().problem(None, "dead end: from here on, the conversation can never end"));
            }
        }
    }
}

/// Collects the `starts`, and every node that can be reached from them by going to `neighbours`.
fn flood_fill<'a>(
    starts: impl IntoIterator<Item = NodeRef<'a>>,
    mut neighbours: impl FnMut(NodeRef<'a>) -> Vec<NodeRef<'a>>,
) -> NodeSet<'a> {
    let mut open = Vec::from_iter(starts);
    let mut seen = NodeSet::new();
    while let Some(node) = open.pop() {
        if seen.insert(node.index(), node).is_none() {
            open.extend(neighbours(node));
        }
    }
    seen
}
