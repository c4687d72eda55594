//! What loads and runs, but is probably not what its writer meant.

use super::{ConversationRef, Database, LocalizationRef, NodeRef, reserved};
use crate::error::{excerpt, suggest};
use crate::{Format, Gender, Placeholder, PluralCategory, Problem, Result, text};
use std::collections::{BTreeMap, BTreeSet};

impl Database {
    /// Finds dead ends, nodes that can't be reached, and in every locale missing translations and unknown placeholders.
    ///
    /// # Errors
    /// When a locale's snapshot can't be loaded.
    pub fn check(&self) -> Result<Vec<Problem>> {
        let (manifest, mut found) = (self.manifest(), Vec::new());
        for conversation in self.conversations() {
            self.check_graph(conversation, &mut found);
        }
        for locale in manifest.locales() {
            let database = self.with_locale(&locale.name)?;
            found.extend(database.0.own.mismatch());
            database.check_texts(&mut found);
        }
        found.extend(manifest.origins().into_iter().flat_map(|origins| origins.doubts.iter().cloned()));
        found.sort();
        found.dedup();
        Ok(found)
    }

    fn check_graph(&self, conversation: ConversationRef, found: &mut Vec<Problem>) {
        let Some(root) = conversation.root().filter(|root| root.outgoing().len() > 0) else {
            let message = format!("dead end: the conversation `{}` is empty", conversation.name());
            return found.push(
                conversation.root().map_or(Problem::new(self.file(), &message), |it| it.problem(None, &message)),
            );
        };
        let reached = flood([root], |node| node.outgoing().map(|edge| edge.target()).collect());
        let mut sources = BTreeMap::<usize, Vec<NodeRef>>::new();
        for edge in reached.values().flat_map(|node| node.outgoing()) {
            sources.entry(edge.target().index()).or_default().push(edge.source());
        }
        let can_end = |node: &NodeRef| node.outgoing().all(|edge| edge.target().has_condition());
        let ending =
            flood(reached.values().copied().filter(can_end), |it| sources.remove(&it.index()).unwrap_or_default());

        for node in conversation.nodes() {
            if !reached.contains_key(&node.index()) {
                found.push(node.problem(None, "unreachable: nothing leads here from the start"));
            } else if node.outgoing().len() > 0 && can_end(&node) {
                let problem = node.problem(None, "dead end: every way on from here has a condition");
                found.push(problem.help("if none holds, the conversation just stops. Add a way on that has none"));
            }
            let declarations = node.strings(reserved::VALUE).chain(node.strings(reserved::LABEL_VALUE));
            found.extend(declarations.filter_map(|it| Placeholder::parse(it).err()).map(|it| node.problem(None, &it)));
        }
        // A trap is reported where it is entered, and not at each of its nodes.
        let is_trapped = |node: &NodeRef| !ending.contains_key(&node.index());
        let free = reached.values().filter(|node| !is_trapped(node) || **node == root);
        for trap in free.flat_map(|node| node.outgoing()).map(|edge| edge.target()).filter(is_trapped) {
            found.push(trap.problem(None, "dead end: from here on, the conversation can never end"));
        }
    }

    fn check_texts(&self, found: &mut Vec<Problem>) {
        let mut owners = BTreeMap::new();
        for node in self.nodes() {
            owners.extend([node.label(), node.speech()].into_iter().flatten().map(|text| (text.id(), node)));
        }
        for text in self.localizations() {
            let (owner, id) = (owners.get(&text.id()), text.id().0);
            let placeholders =
                owner.map_or_else(|| text.placeholders_beside(Vec::new()), |node| node.placeholders(text));
            for message in self.complaints(text, &placeholders) {
                // A source's text has twice the id of the line that it is on, and a label one more.
                let in_source = self.manifest().origins().and_then(|origins| origins.problem(id / 2, None, &message));
                found.push(in_source.unwrap_or_else(|| Problem::new(self.file(), format!("text {id}: {message}"))));
            }
        }
    }

    fn complaints(&self, text: LocalizationRef, placeholders: &[Placeholder]) -> Vec<String> {
        let (locale, Some(original)) =
            (&self.locale().name, text.originals().max_by_key(|it| (it.plural, it.gender == Gender::Other)))
        else {
            return Vec::new();
        };
        let quoted = excerpt(original.text);
        if text.variants().next().is_none() {
            return vec![format!("missing translation: `{locale}` has no \"{quoted}\"")];
        }
        let names = || placeholders.iter().map(|it| it.name.as_str());
        let used: BTreeSet<&str> =
            text.variants().filter(|_| text.is_templated()).flat_map(|it| text::names(it.text)).collect();
        let unknown = used.into_iter().filter(|name| names().all(|known| known != *name));
        let mut complaints: Vec<String> = unknown
            .map(|name| format!("unknown placeholder `{{{name}}}` in `{locale}`: {}", suggest(name, names())))
            .collect();

        // One wording for every number is fine, unless the original has several.
        let has_forms = text.variants().chain(text.originals()).any(|it| it.plural != PluralCategory::Other);
        let count = placeholders.iter().find(|it| it.is_count()).filter(|_| has_forms);
        let plurals: BTreeSet<_> = count
            .into_iter()
            .flat_map(|it| self.language().categories(it.format == Format::Ordinal))
            .chain([PluralCategory::Other])
            .collect();
        let has = |plural, gender| text.variants().any(|it| (it.plural, it.gender) == (plural, gender));
        let fixed = text.subject().map_or(Some(text.subject_gender()), |subject| subject.gender());
        let mut lacking = Vec::new();
        for plural in plurals {
            if !has(plural, Gender::Other) && !has(plural, fixed.unwrap_or_default()) {
                lacking.push(plural.name().to_owned());
            }
            // A gender's plain form is no fallback for its other plural forms.
            let genders = Gender::ALL[1..]
                .iter()
                .filter(|&&it| fixed.is_none() && has(PluralCategory::Other, it) && !has(plural, it));
            lacking.extend(genders.map(|gender| format!("{} {}", plural.name(), gender.name())));
        }
        if !lacking.is_empty() {
            let forms = lacking.join("`, `");
            complaints.push(format!("missing translation: `{locale}` lacks the form `{forms}` of \"{quoted}\""));
        }
        complaints
    }
}

/// All that can be reached from `starts`, by position.
fn flood<'a>(
    starts: impl IntoIterator<Item = NodeRef<'a>>,
    mut next: impl FnMut(NodeRef<'a>) -> Vec<NodeRef<'a>>,
) -> BTreeMap<usize, NodeRef<'a>> {
    let (mut open, mut seen) = (Vec::from_iter(starts), BTreeMap::new());
    while let Some(node) = open.pop() {
        if seen.insert(node.index(), node).is_none() {
            open.extend(next(node));
        }
    }
    seen
}
