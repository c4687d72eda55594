//! From files to a [`Behaviour`]. Each section is resolved after those that it can refer to.

use super::archetype::{ArchetypeDef, Blueprint};
use super::behaviour::{FactionDef, Parts};
use super::declare::{LISTS, declare};
use super::inheritance::{Heir, fill_in, parents_first};
use super::site::MAX_PROBLEMS;
use super::source::Source;
use super::{Behaviour, Literal, Problem, Site, Sources};
use crate::blackboard::Standard;
use crate::purpose::{Catalogue, Definition, OccurrenceDef, SelectorsDef};
use crate::tree::{Compiler, TreeSource};
use crate::utility::{ActionSet, check_nesting};
use crate::{
    Persona, Registry, objects::ObjectKind, query::RecipeDef, reflex::VariantDef, senses::StimulusKind,
    tactics::PlaybookDef,
};
use crate::{clock::ClockDef, detail::DetailDef, director::Direction, registry::look_up};
use greenroom_world::{Factions, Name, UnknownName};
use serde::de::DeserializeOwned;
use std::collections::{BTreeMap, BTreeSet};
use std::{cell::RefCell, sync::Arc};
use toml::{Table, Value};

/// Sections that are one table, which only one file may have.
pub(super) const SINGLES: [&str; 5] = ["clock", "detail", "director", "scenario", "selectors"];
const SECTIONS: [&str; 14] = [
    "action_sets",
    "archetypes",
    "blackboard",
    "factions",
    "facts",
    "objects",
    "occurrences",
    "personas",
    "purposes",
    "queries",
    "reflexes",
    "stimuli",
    "tactics",
    "trees",
];
/// A blackboard entry's kind as content spells it, and as [`greenroom_world::Value::kind`] does.
const KINDS: [(&str, &str); 6] = [
    ("number", "a number"),
    ("flag", "a flag"),
    ("name", "a name"),
    ("entity", "an entity"),
    ("position", "a position"),
    ("list", "a list"),
];

struct Resolver {
    parts: Parts,
    /// For each section, its definitions from every file, each with the number of its file.
    sections: BTreeMap<&'static str, BTreeMap<Name, (Value, usize)>>,
    singles: BTreeMap<String, (usize, Value)>,
    /// Each file's `[lines]`, which add up.
    lines: Vec<(usize, Table)>,
    problems: RefCell<Vec<Problem>>,
}

/// With mistakes, the behaviour is good only for checking more against. With a file unread there is none.
pub(super) fn resolve(sources: &Sources, registry: &Registry) -> (Option<Behaviour>, Vec<Problem>) {
    let standard = Source::new("the standard content".to_owned().into(), include_str!("standard.toml"));
    let files: Arc<[Source]> = [standard].into_iter().chain(sources.texts.iter().cloned()).collect();
    let documents: Vec<_> = files.iter().map(Source::parse).collect();
    // With a file unread, each name that it defines would be reported as unknown too.
    if documents.iter().any(Result::is_err) {
        return (None, documents.into_iter().filter_map(Result::err).collect());
    }
    let dialogue = sources.dialogue.clone();
    let parts = Parts { given: registry.clone(), registry: registry.clone(), files, dialogue, ..Parts::default() };
    let mut resolver = Resolver {
        parts,
        sections: BTreeMap::new(),
        singles: BTreeMap::new(),
        lines: Vec::new(),
        problems: RefCell::default(),
    };
    documents.into_iter().flatten().enumerate().for_each(|(file, document)| resolver.gather(file, document));
    resolver.settings();
    resolver.names();
    resolver.things();
    resolver.decisions();
    resolver.purposes();
    resolver.each("personas", |name, _, site| site.known.persona(name).ok().map(|persona| persona.check(site)));
    let mut problems = resolver.problems.into_inner();
    problems.extend(registry.clashes().map(|clash| Problem::in_file("the game's registry", clash)));
    problems.sort();
    problems.dedup();
    problems.truncate(MAX_PROBLEMS);
    (Some(Behaviour(Arc::new(resolver.parts))), problems)
}

impl Resolver {
    /// A file may replace a standard definition, but not another file's.
    fn gather(&mut self, file: usize, document: Table) {
        let known = &Behaviour(Arc::new(Parts { files: self.parts.files.clone(), ..Parts::default() }));
        let root = Site { known, problems: &self.problems, source: known.file(file), path: Vec::new() };
        let repeated = |site: &Site, first: usize| {
            site.report(format!("`{}` is already defined in {}", &site.address()[1..], known.file(first).name.full()))
        };
        for (key, value) in document {
            let site = root.key(&key);
            if let Some(section) = SECTIONS.into_iter().find(|section| *section == key) {
                for (name, definition) in site.parse::<Table>(&value).unwrap_or_default() {
                    let first =
                        self.sections.entry(section).or_default().insert(name.as_str().into(), (definition, file));
                    first.filter(|(_, first)| *first > 0).inspect(|(_, first)| repeated(&site.key(&name), *first));
                }
            } else if key == "lines" {
                self.lines.push((file, site.parse(&value).unwrap_or_default()));
            } else if key == "declare" {
                for (list, names) in site.parse::<BTreeMap<String, Vec<Name>>>(&value).unwrap_or_default() {
                    let site = site.key(&list);
                    match LISTS.contains(&&*list) {
                        true => names
                            .iter()
                            .enumerate()
                            .for_each(|(at, name)| declare(&mut self.parts.registry, &list, name, &site.index(at))),
                        false => _ = site.known::<()>(Err(UnknownName::new("key", &list, LISTS))),
                    }
                }
            } else if SINGLES.contains(&&*key) {
                self.singles.insert(key.clone(), (file, value)).inspect(|(first, _)| repeated(&site, *first));
            } else if key != "$schema" {
                site.known::<()>(Err(UnknownName::new(
                    "section",
                    &key,
                    SECTIONS.into_iter().chain(SINGLES).chain(["declare", "lines"]),
                )));
            }
        }
    }

    fn settings(&mut self) {
        let mut registry = self.parts.registry.clone();
        let clock =
            self.single("clock", |it, site| site.parse::<ClockDef>(it).inspect(|it| it.install(&mut registry, site)));
        let detail = self.single("detail", |it, site| Some(site.parse::<DetailDef>(it)?.checked(site)));
        let selectors = self.single("selectors", |it, site| Some(site.parse::<SelectorsDef>(it)?.checked(site)));
        (self.parts.registry, self.parts.clock, self.parts.detail) =
            (registry, clock.unwrap_or_default(), detail.unwrap_or_default());
        self.parts.purposes = Catalogue::new(selectors.unwrap_or_default(), BTreeMap::new()).into();
        self.parts.scenario = self.singles.remove("scenario");
    }

    /// Facts and blackboard entries, which share their names with inputs.
    fn names(&mut self) {
        let is_free = |name: &Name, site: &Site| {
            if site.registry().inputs.contains_key(name) || Standard::find(name).is_some() {
                site.report(format!("`{name}` is the name of an input or a standard blackboard entry"));
            }
            site.check_word(name);
        };
        let facts = self.each("facts", |name, value, site| {
            let default = site.parse::<Literal>(value)?.value();
            let declared = site.registry().facts.get(name).map(|it| it.kind()).filter(|kind| *kind != default.kind());
            declared.inspect(|kind| site.report(format!("the game declares `{name}` as {kind}")));
            is_free(name, site);
            default.is_finite().then_some(default).or_else(|| site.refuse("a fact can't be NaN or infinite"))
        });
        self.parts.registry.facts.extend(facts);
        let keys = self.each("blackboard", |name, value, site| {
            let word = site.parse::<String>(value)?;
            let kind = KINDS.into_iter().find(|(known, _)| *known == word).map(|(_, kind)| kind);
            let kind = site.known(kind.ok_or_else(|| UnknownName::new("kind", &word, KINDS.map(|(word, _)| word))))?;
            is_free(name, site);
            match site.registry().keys.get(name) {
                Some(other) if *other != kind => site.refuse(format!("the game declares `{name}` as {other}")),
                _ if site.registry().facts.contains_key(name) => site.refuse(format!("`{name}` is already a fact")),
                _ => Some(kind),
            }
        });
        self.parts.registry.keys.extend(keys);
    }

    /// What actions' arguments can name.
    fn things(&mut self) {
        self.parts.factions = self.parsed::<FactionDef>("factions");
        self.parts.stimuli = self.parsed::<StimulusKind>("stimuli");
        self.parts.occurrences = self.parsed::<OccurrenceDef>("occurrences");
        self.parts.objects = self.parsed::<ObjectKind>("objects");
        self.parts.personas = self.personas().into_iter().map(|(name, it)| (name, Arc::new(it))).collect();
        self.parts.bark_tags =
            self.parts.personas.values().flat_map(|it| it.barks.keys()).map(|tag| (tag.clone(), ())).collect();
        self.parts.action_sets = self.each("action_sets", |_, _, _| Some(ActionSet::default())).into();
        self.parts.tree_sources = self
            .each("trees", |name, root, site| Some(TreeSource::new(root.clone(), self.sections["trees"][name].1, site)))
            .into();
        self.parts.queries = self.each("queries", |_, query, site| Some(RecipeDef::read(query, site))).into();

        let parts = &self.parts;
        self.each("factions", |name, _, site| {
            parts.factions[name].check(site);
            (parts.factions.len() > Factions::MAX).then(|| site.report(format!("over {} factions", Factions::MAX)))
        });
        self.each("stimuli", |name, _, site| {
            parts.stimuli[name].threat_above.map(|it| site.check_range("threat_above", it, 0.0, 1e6))
        });
        self.each("occurrences", |name, _, site| {
            parts.occurrences.get(name).map(|it| site.check_range("stress", it.stress, -1.0, 1.0))
        });
        self.each("objects", |name, _, site| parts.objects.get(name).map(|object| object.check(site)));
    }

    /// With what each file's `[lines]` add to them.
    fn personas(&self) -> BTreeMap<Name, Persona> {
        let (mut personas, known) = (self.parsed::<Persona>("personas"), &Behaviour(Arc::new(self.parts.clone())));
        let root = Site { known, problems: &self.problems, source: known.file(0), path: Vec::new() };
        for (file, (key, lines)) in
            self.lines.iter().flat_map(|(file, tables)| tables.iter().map(move |it| (*file, it)))
        {
            let split = key.rsplit_once('/').filter(|_| !personas.contains_key(key.as_str()));
            let (name, site) = (split.map_or(key.as_str(), |(name, _)| name), root.elsewhere(file, "lines", key));
            match (personas.get_mut(name), site.parse(lines)) {
                (Some(persona), lines) => {
                    persona.add(split.map(|(_, locale)| locale), lines.unwrap_or_default(), &site)
                }
                (None, _) => _ = site.known::<()>(Err(UnknownName::among("persona", name, &personas))),
            }
        }
        personas
    }

    fn decisions(&mut self) {
        let trees = self.each("trees", |name, _, site| Some(Compiler::named(name, site)));
        let sets = self.each("action_sets", |name, set, site| Some(ActionSet::resolve(name, set, site)));
        self.each("action_sets", |name, _, site| sets.get(name).map(|_| check_nesting(name, &sets, site)));
        let variants = self.each("reflexes", |name, variant, site| {
            Some(site.parse::<VariantDef>(variant).unwrap_or_default().resolve(name, site))
        });
        let playbooks = self
            .each("tactics", |_, book, site| Some(site.parse::<PlaybookDef>(book).unwrap_or_default().resolve(site)));
        self.parts.archetypes = self.archetypes(|name, table, site| {
            site.parse::<ArchetypeDef>(table).unwrap_or_default().resolve(name, site, &variants, &playbooks)
        });
        (self.parts.trees, self.parts.action_sets) = (trees, sets.into());
    }

    /// A mistake that an archetype inherits is reported only where it was made.
    fn archetypes(
        &self,
        resolve: impl Fn(&Name, &Value, &Site) -> Option<Blueprint>,
    ) -> BTreeMap<Name, Arc<Blueprint>> {
        let (all, known) = (&self.sections["archetypes"], &Behaviour(Arc::new(self.parts.clone())));
        let root = Site { known, problems: &self.problems, source: known.file(0), path: Vec::new() };
        let (mut blueprints, mut resolved) = (BTreeMap::new(), BTreeMap::<&Name, (Value, BTreeSet<String>)>::new());
        for Heir { name, parent, circle } in parents_first(all).into_iter().take_while(|_| !self.is_full()) {
            let (own, file) = &all[name];
            let (mut whole, site) = (own.clone(), root.elsewhere(*file, "archetypes", name));
            if let Some(circle) = circle {
                site.key("extends").report(format!("an archetype can't extend itself: {circle}"));
            } else if let Some(parent) = own.get("extends").and_then(Value::as_str) {
                site.key("extends").known(look_up(all, "archetype", parent));
            }
            let inherited = parent.and_then(|parent| resolved.get(parent));
            if let Some((table, _)) = inherited {
                fill_in(&mut whole, table);
            }
            let found = RefCell::default();
            blueprints
                .extend(resolve(name, &whole, &Site { problems: &found, ..site }).map(|it| (name.clone(), it.into())));
            let found: Vec<Problem> = found.into_inner();
            let messages = found.iter().map(|problem| problem.message.clone()).collect();
            let is_own = |problem: &Problem| inherited.is_none_or(|(_, messages)| !messages.contains(&problem.message));
            self.problems.borrow_mut().extend(found.into_iter().filter(is_own));
            resolved.insert(name, (whole, messages));
        }
        blueprints
    }

    fn purposes(&mut self) {
        let mut children = BTreeMap::<&str, Vec<&str>>::new();
        for (parent, name) in
            self.sections.get("purposes").into_iter().flatten().filter_map(|(it, _)| it.rsplit_once('/'))
        {
            children.entry(parent).or_default().push(name);
        }
        let all = self.each("purposes", |address, purpose, site| {
            let siblings = address.rsplit_once('/').and_then(|(parent, _)| children.get(parent));
            Definition::resolve(address, purpose, siblings.map_or(&[], Vec::as_slice), site)
        });
        let catalogue = Catalogue::new(self.parts.purposes.settings.clone(), all);
        self.each("purposes", |address, _, site| catalogue.get(address).map(|def| catalogue.check(def, site)));
        self.parts.purposes = catalogue.into();
        self.parts.direction = self.single("director", |director, site| Some(Direction::resolve(director, site)));
    }

    fn is_full(&self) -> bool {
        self.problems.borrow().len() >= MAX_PROBLEMS
    }

    fn single<R>(&self, section: &str, resolve: impl FnOnce(&Value, &Site) -> Option<R>) -> Option<R> {
        let ((file, table), known) = (self.singles.get(section)?, &Behaviour(Arc::new(self.parts.clone())));
        resolve(
            table,
            &Site { known, problems: &self.problems, source: known.file(*file), path: Vec::new() }.key(section),
        )
    }

    /// A definition that can't be read still exists, so that what refers to it isn't blamed too.
    fn parsed<T: DeserializeOwned + Default>(&self, section: &str) -> BTreeMap<Name, T> {
        self.each(section, |_, definition, site| Some(site.parse(definition).unwrap_or_default()))
    }

    fn each<R>(&self, section: &str, resolve: impl Fn(&Name, &Value, &Site) -> Option<R>) -> BTreeMap<Name, R> {
        let Some(definitions) = self.sections.get(section) else { return BTreeMap::new() };
        let known = &Behaviour(Arc::new(self.parts.clone()));
        let root = Site { known, problems: &self.problems, source: known.file(0), path: Vec::new() };
        let resolved = definitions.iter().take_while(|_| !self.is_full()).filter_map(|(name, (definition, file))| {
            Some((name.clone(), resolve(name, definition, &root.elsewhere(*file, section, name))?))
        });
        resolved.collect()
    }
}
