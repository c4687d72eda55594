//! Turns files into a [`Behaviour`]. Each section is resolved after those that it can refer to.

use super::clock::ClockDef;
use super::declare::{LISTS, declare};
use super::inheritance::{Inheritance, fill_in, parents_first};
use super::mentions::{ENEMY_IN_BEHAVIOUR, ENEMY_IN_BRAIN, Sections, words_in};
use super::registry::Registry;
use super::yielding_names::add_yielding_names;
use crate::base::{DetailDef, EntryKind, Literal, StandardEntry, look_up};
use crate::brains::nesting::Chooser;
use crate::brains::planner::Planner;
use crate::brains::tree::{TreeCompiler, TreeSource};
use crate::brains::utility::ActionSet;
use crate::conversation::SceneDef;
use crate::definitions::{
    ActionSetName, BarkTag, Behaviour, Definitions, FactionDef, MAX_PROBLEMS, NamedDefinition, PlannerName, SceneName,
    Source, SourceCursor, Sources, TreeName,
};
use crate::npc::{Archetype, ArchetypeDef};
use crate::objects::ObjectKind;
use crate::perception::{DisguiseDef, StimulusKind};
use crate::protocol::OccurrenceDef;
use crate::query::QueryDef;
use crate::reflex::VariantDef;
use crate::speech::Persona;
use crate::systems::director::DirectorSettings;
use crate::systems::purpose::{PurposeDefinition, PurposeDefinitions, SelectorsDef};
use crate::task::{NamedTree, PurposePlan};
use crate::threat_response::TacticSetDef;
use greenroom_diagnostics::Problem;
use greenroom_world::{Factions, Name, UnknownName};
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use toml::{Table, Value};

/// Sections that are one table, which only one file may have.
pub(super) const SINGLES: [&str; 5] = ["clock", "detail", "director", "scenario", "selectors"];
/// Sections that hold named definitions, to which every file may add.
pub(super) const SECTIONS: [&str; 17] = [
    "action_sets",
    "archetypes",
    "blackboard",
    "disguises",
    "factions",
    "facts",
    "objects",
    "occurrences",
    "personas",
    "planners",
    "purposes",
    "queries",
    "reflexes",
    "scenes",
    "stimuli",
    "tactics",
    "trees",
];
/// Each kind of blackboard entry, with the word for it in content.
pub(super) const KINDS: [(&str, EntryKind); 6] = [
    ("number", EntryKind::NUMBER),
    ("flag", EntryKind::FLAG),
    ("name", EntryKind::NAME),
    ("entity", EntryKind::ENTITY),
    ("position", EntryKind::POSITION),
    ("list", EntryKind::LIST),
];

/// The registry as the game gave it, without what the content declares. A reload starts from this again.
pub(super) struct GivenRegistry(pub Registry);

/// The `[scenario]` table, which minds have no use for.
pub(super) struct ScenarioTable {
    /// The number of the file that it is in.
    pub file: usize,
    pub table: Value,
}

/// The state of one load of content.
struct Resolver {
    /// All that has been resolved so far.
    definitions: Definitions,
    /// The game's registry, and what the content has declared so far.
    registry: Registry,
    /// For each section, its definitions from every file, each with the number of its file.
    sections: Sections,
    /// The table of each of the [`SINGLES`] that is there, after the number of its file.
    singles: BTreeMap<String, (usize, Value)>,
    /// Each file's `[lines]`, which add up.
    lines: Vec<(usize, Table)>,
    problems: RefCell<Vec<Problem>>,
}

/// Resolves content, and lists its mistakes. If there are any, the behaviour is good only for checking more against. If
/// a file can't be parsed, there is no behaviour at all.
pub(super) fn resolve(sources: &Sources, registry: &Registry) -> (Option<Behaviour>, Vec<Problem>) {
    let standard = Source::new("the standard content".to_owned().into(), include_str!("standard.toml"));
    let files: Arc<[Source]> = [standard].into_iter().chain(sources.texts.iter().cloned()).collect();
    let documents: Vec<_> = files.iter().map(Source::parse).collect();
    // With a file unread, each name that it defines would be reported as unknown too.
    if documents.iter().any(Result::is_err) {
        return (None, documents.into_iter().filter_map(Result::err).collect());
    }
    let mut definitions = Definitions::default();
    definitions.files = files;
    definitions.dialogue = sources.dialogue.clone();
    definitions.insert(GivenRegistry(registry.clone()));
    let mut resolver = Resolver {
        definitions,
        registry: registry.clone(),
        sections: BTreeMap::new(),
        singles: BTreeMap::new(),
        lines: Vec::new(),
        problems: RefCell::default(),
    };
    for (file, document) in documents.into_iter().flatten().enumerate() {
        resolver.gather(file, document);
    }
    resolver.resolve_settings();
    resolver.resolve_implied_names();
    resolver.resolve_value_names();
    resolver.resolve_named_definitions();
    resolver.resolve_decisions();
    resolver.resolve_purposes_and_director();
    resolver.check_each::<Arc<Persona>>("personas", |persona, cursor| persona.check(cursor));
    let mut problems = resolver.problems.into_inner();
    problems.extend(registry.clashes().map(|clash| Problem::in_file("the game's registry", clash)));
    problems.sort();
    problems.dedup();
    problems.truncate(MAX_PROBLEMS);
    (Some(Behaviour(Arc::new(resolver.definitions))), problems)
}

impl Resolver {
    /// Sorts one file's tables into their sections. A file may replace a standard definition, but not another file's.
    fn gather(&mut self, file: usize, document: Table) {
        let content = &self.so_far();
        let root = SourceCursor { content, problems: &self.problems, source: content.file(file), path: Vec::new() };
        let report_repeat = |cursor: &SourceCursor, first: usize| {
            cursor.report(format!(
                "`{}` is already defined in {}",
                &cursor.address()[1..],
                content.file(first).name.full()
            ))
        };
        for (key, value) in document {
            let cursor = root.key(&key);
            if let Some(section) = SECTIONS.into_iter().find(|section| *section == key) {
                for (name, definition) in cursor.parse::<Table>(&value).unwrap_or_default() {
                    let first =
                        self.sections.entry(section).or_default().insert(name.as_str().into(), (definition, file));
                    // File 0 is the standard content.
                    if let Some((_, first)) = first
                        && first > 0
                    {
                        report_repeat(&cursor.key(&name), first);
                    }
                }
            } else if key == "lines" {
                self.lines.push((file, cursor.parse(&value).unwrap_or_default()));
            } else if key == "declare" {
                for (list, names) in cursor.parse::<BTreeMap<String, Vec<Name>>>(&value).unwrap_or_default() {
                    let cursor = cursor.key(&list);
                    if LISTS.contains(&&*list) {
                        for (at, name) in names.iter().enumerate() {
                            declare(&mut self.registry, &list, name, &cursor.index(at));
                        }
                    } else {
                        cursor.or_report::<()>(Err(UnknownName::new("key", &list, LISTS)));
                    }
                }
            } else if SINGLES.contains(&&*key) {
                if let Some((first, _)) = self.singles.insert(key.clone(), (file, value)) {
                    report_repeat(&cursor, first);
                }
            } else if key != "$schema" {
                cursor.or_report::<()>(Err(UnknownName::new(
                    "section",
                    &key,
                    SECTIONS.into_iter().chain(SINGLES).chain(["declare", "lines"]),
                )));
            }
        }
    }

    /// Resolves the clock, the detail levels and the selectors' settings, which refer to nothing else.
    fn resolve_settings(&mut self) {
        let mut registry = self.registry.clone();
        let clock = self.single("clock", |table, cursor| {
            let clock = cursor.parse::<ClockDef>(table)?;
            clock.install(&mut registry, cursor);
            Some(clock)
        });
        let detail = self.single("detail", |table, cursor| Some(cursor.parse::<DetailDef>(table)?.checked(cursor)));
        let selectors =
            self.single("selectors", |table, cursor| Some(cursor.parse::<SelectorsDef>(table)?.checked(cursor)));
        let selectors = selectors.unwrap_or_default();
        self.registry = registry;
        self.install_registry();
        self.definitions.insert(clock.unwrap_or_default());
        self.definitions.detail = detail.unwrap_or_default();
        self.definitions.layers = selectors.layers.clone();
        self.definitions.insert(PurposeDefinitions::new(selectors, BTreeMap::new()));
        if let Some((file, table)) = self.singles.remove("scenario") {
            self.definitions.insert(ScenarioTable { file, table });
        }
    }

    /// Adds the names that content needn't declare: the standard ones that give way, and those that follow from stimuli,
    /// deeds and disguises.
    fn resolve_implied_names(&mut self) {
        let sections = &self.sections;
        let names = |section: &str| sections.get(section).into_iter().flatten();
        let is_value = |name: &str| {
            ["facts", "blackboard"].iter().any(|it| sections.get(it).is_some_and(|it| it.contains_key(name)))
        };
        add_yielding_names(&mut self.registry, is_value);
        let values = &mut self.registry.values;
        values.stimuli = names("stimuli").map(|(name, _)| name.clone()).collect();
        let deeds = names("occurrences").filter(|(_, (kind, _))| kind.get("deed").is_some());
        values.deeds = deeds.map(|(name, _)| name.clone()).collect();
        for (name, _) in names("disguises").filter(|(name, _)| !is_value(name)) {
            values.facts.entry(name.clone()).or_insert(false.into());
        }
        self.install_registry();
    }

    /// Resolves facts and blackboard entries, which share their names with inputs.
    fn resolve_value_names(&mut self) {
        let check_name = |name: &Name, cursor: &SourceCursor| {
            if cursor.content.functions().inputs.contains_key(name) || StandardEntry::find(name).is_some() {
                cursor.report(format!("`{name}` is the name of an input or a standard blackboard entry"));
            }
            cursor.check_word(name);
        };
        let facts = self.each("facts", |name, value, cursor| {
            let default = cursor.parse::<Literal>(value)?.value();
            let declared = cursor
                .content
                .values()
                .facts
                .get(name)
                .map(|value| value.kind())
                .filter(|kind| *kind != default.kind());
            if let Some(kind) = declared {
                cursor.report(format!("the game declares `{name}` as {kind}"));
            }
            check_name(name, cursor);
            if default.is_finite() { Some(default) } else { cursor.refuse("a fact can't be NaN or infinite") }
        });
        self.registry.values.facts.extend(facts);
        self.install_registry();
        let keys = self.each("blackboard", |name, value, cursor| {
            let word = cursor.parse::<String>(value)?;
            let kind = KINDS.into_iter().find(|(spelling, _)| *spelling == word).map(|(_, kind)| kind);
            let kind =
                cursor.or_report(kind.ok_or_else(|| UnknownName::new("kind", &word, KINDS.map(|(word, _)| word))))?;
            check_name(name, cursor);
            match cursor.content.values().keys.get(name) {
                Some(other) if *other != kind => cursor.refuse(format!("the game declares `{name}` as {other}")),
                _ if cursor.content.values().facts.contains_key(name) => {
                    cursor.refuse(format!("`{name}` is already a fact"))
                }
                _ => Some(kind),
            }
        });
        self.registry.values.keys.extend(keys);
        self.install_registry();
        self.each("disguises", |name, _, cursor| {
            check_name(name, cursor);
            if cursor.content.values().facts.get(name).and_then(|default| default.number()).is_some_and(|it| it > 0.0) {
                cursor
                    .report(format!("everyone would wear this disguise, because the fact `{name}` is set by default"));
            }
            cursor.number_fact(name)
        });
    }

    /// Resolves everything that an action's arguments can name, so that trees can be checked against it.
    fn resolve_named_definitions(&mut self) {
        self.definitions.insert(self.parsed::<FactionDef>("factions"));
        self.definitions.insert(self.parsed::<StimulusKind>("stimuli"));
        self.definitions.insert(self.parsed::<OccurrenceDef>("occurrences"));
        self.definitions.insert(self.parsed::<DisguiseDef>("disguises"));
        let objects = self.parsed::<ObjectKind>("objects");
        self.definitions.light_reach =
            objects.values().flat_map(|kind| &kind.light).map(|light| light.reach()).fold(0.0, f32::max);
        self.definitions.insert(objects);
        let personas = self.personas();
        let mut tags = BTreeMap::<Name, BarkTag>::new();
        for persona in personas.values() {
            for (tag, lines) in persona.barks.iter().chain(persona.translations.values().flatten()) {
                tags.entry(tag.clone()).or_insert(BarkTag { lines: Vec::new() }).lines.extend_from_slice(lines);
            }
        }
        self.definitions.insert(tags);
        self.definitions
            .insert(BTreeMap::from_iter(personas.into_iter().map(|(name, persona)| (name, Arc::new(persona)))));
        self.definitions.insert(self.each("action_sets", |_, _, _| Some(ActionSetName)));
        self.definitions.insert(self.each("scenes", |_, scene, _| {
            let roles = scene.get("roles").and_then(Value::as_table).into_iter().flat_map(Table::keys);
            Some(SceneName { roles: roles.map(|actor| actor.as_str().into()).collect() })
        }));
        self.definitions.insert(self.each("planners", |_, _, _| Some(PlannerName)));
        self.definitions.insert(self.each("trees", |_, _, _| Some(TreeName)));
        self.definitions.insert(self.each("trees", |name, root, cursor| {
            Some(TreeSource::new(root.clone(), self.sections["trees"][name].1, cursor))
        }));
        self.definitions.insert(self.each("queries", |_, query, cursor| Some(QueryDef::read(query, cursor))));

        self.check_each::<FactionDef>("factions", |faction, cursor| {
            faction.check(cursor);
            if cursor.content.all::<FactionDef>().len() > Factions::MAX {
                cursor.report(format!("over {} factions", Factions::MAX));
            }
        });
        self.check_each("stimuli", StimulusKind::check);
        self.check_each("occurrences", OccurrenceDef::check);
        self.check_each("disguises", DisguiseDef::check);
        self.check_each("objects", ObjectKind::check);
    }

    /// Reads the personas, with what each file's `[lines]` add to them.
    fn personas(&self) -> BTreeMap<Name, Persona> {
        let mut personas = self.parsed::<Persona>("personas");
        let content = &self.so_far();
        let root = self.root(content, 0);
        for (file, (key, lines)) in
            self.lines.iter().flat_map(|(file, tables)| tables.iter().map(move |entry| (*file, entry)))
        {
            let split = key.rsplit_once('/').filter(|_| !personas.contains_key(key.as_str()));
            let name = split.map_or(key.as_str(), |(name, _)| name);
            let cursor = root.elsewhere(file, "lines", key);
            match (personas.get_mut(name), cursor.parse(lines)) {
                (Some(persona), lines) => {
                    persona.add(split.map(|(_, locale)| locale), lines.unwrap_or_default(), &cursor)
                }
                (None, _) => _ = cursor.or_report::<()>(Err(UnknownName::among("persona", name, &personas))),
            }
        }
        personas
    }

    /// Resolves trees, action sets, reflexes and tactics, and then the archetypes that use them.
    fn resolve_decisions(&mut self) {
        let trees = self.each("trees", |name, _, cursor| Some(NamedTree(TreeCompiler::named(name, cursor))));
        let sets = self.each("action_sets", |name, set, cursor| Some(ActionSet::resolve(name, set, cursor)));
        let planners = self.each("planners", |name, planner, cursor| Some(Planner::resolve(name, planner, cursor)));
        let variants = self.each("reflexes", |name, variant, cursor| {
            Some(cursor.parse::<VariantDef>(variant).unwrap_or_default().resolve(name, cursor))
        });
        let tactic_sets = self.each("tactics", |_, set, cursor| {
            Some(cursor.parse::<TacticSetDef>(set).unwrap_or_default().resolve(cursor))
        });
        let archetypes = self.archetypes(|name, table, cursor| {
            let def = cursor.parse::<ArchetypeDef>(table).unwrap_or_default();
            let words = words_in(table.get("brain"), &self.sections);
            let brain_names_enemy = ENEMY_IN_BRAIN.iter().any(|word| words.contains(word));
            Some(Archetype { brain_names_enemy, ..def.resolve(name, cursor, &variants, &tactic_sets)? })
        });
        self.definitions.insert(archetypes);
        self.definitions.insert(trees);
        self.definitions.insert(sets);
        self.definitions.insert(planners);
        self.definitions.insert(self.each("scenes", |name, scene, cursor| {
            Some(cursor.parse::<SceneDef>(scene)?.resolve(self.sections["scenes"][name].1, cursor))
        }));
        self.each("action_sets", |name, _, cursor| Chooser::Set(name.clone()).check_nesting(cursor));
        self.each("planners", |name, _, cursor| Chooser::Planner(name.clone()).check_nesting(cursor));
    }

    /// Resolves each archetype after its parent. A mistake that one inherits is reported only where it was made.
    fn archetypes(
        &self,
        resolve: impl Fn(&Name, &Value, &SourceCursor) -> Option<Archetype>,
    ) -> BTreeMap<Name, Arc<Archetype>> {
        let all = &self.sections["archetypes"];
        let content = &self.so_far();
        let root = self.root(content, 0);
        let mut archetypes = BTreeMap::new();
        // Each archetype's table with what it inherits, and the messages of its mistakes.
        let mut resolved = BTreeMap::<&Name, (Value, BTreeSet<String>)>::new();
        for Inheritance { name, parent, cycle } in
            parents_first(all).into_iter().take_while(|_| !self.has_too_many_problems())
        {
            let (own, file) = &all[name];
            let mut whole = own.clone();
            let cursor = root.elsewhere(*file, "archetypes", name);
            if let Some(cycle) = cycle {
                cursor.key("extends").report(format!("an archetype can't extend itself: {cycle}"));
            } else if let Some(parent) = own.get("extends").and_then(Value::as_str) {
                cursor.key("extends").or_report(look_up(all, "archetype", parent));
            }
            let inherited = parent.and_then(|parent| resolved.get(parent));
            if let Some((table, _)) = inherited {
                fill_in(&mut whole, table);
            }
            let found = RefCell::default();
            if let Some(archetype) = resolve(name, &whole, &SourceCursor { problems: &found, ..cursor }) {
                archetypes.insert(name.clone(), archetype.into());
            }
            let found: Vec<Problem> = found.into_inner();
            let messages = found.iter().map(|problem| problem.message.clone()).collect();
            let is_own = |problem: &Problem| inherited.is_none_or(|(_, messages)| !messages.contains(&problem.message));
            self.problems.borrow_mut().extend(found.into_iter().filter(is_own));
            resolved.insert(name, (whole, messages));
        }
        archetypes
    }

    fn resolve_purposes_and_director(&mut self) {
        let mut children = BTreeMap::<&str, Vec<&str>>::new();
        for (parent, name) in
            self.sections.get("purposes").into_iter().flatten().filter_map(|(address, _)| address.rsplit_once('/'))
        {
            children.entry(parent).or_default().push(name);
        }
        let all = self.each("purposes", |address, purpose, cursor| {
            let siblings = address.rsplit_once('/').and_then(|(parent, _)| children.get(parent));
            PurposeDefinition::resolve(address, purpose, siblings.map_or(&[], Vec::as_slice), cursor)
        });
        let plans = self.each("purposes", |address, table, _| {
            let purpose = all.get(address)?;
            let words = words_in(table.get("do"), &self.sections);
            Some(PurposePlan {
                plan: purpose.plan.clone()?,
                yields_to_enemy: purpose.yields_to_enemy,
                names_enemy: ENEMY_IN_BRAIN.iter().chain(&ENEMY_IN_BEHAVIOUR).any(|word| words.contains(word)),
                names_instigator: words.contains("instigator"),
                endings: std::iter::successors(Some(&**address), |address| Some(address.rsplit_once('/')?.0))
                    .filter_map(|address| Some(all.get(address)?.ending.clone()))
                    .collect(),
            })
        });
        self.definitions.insert(plans);
        let purposes = PurposeDefinitions::new(self.so_far().purposes().settings.clone(), all);
        self.each("purposes", |address, _, cursor| purposes.get(address).map(|def| purposes.check(def, cursor)));
        self.definitions.insert(purposes);
        if let Some(director) =
            self.single("director", |director, cursor| Some(DirectorSettings::resolve(director, cursor)))
        {
            self.definitions.has_director = true;
            self.definitions.insert(director);
        }
    }

    /// The content as far as it has been resolved, for later sections to be checked against.
    fn so_far(&self) -> Behaviour {
        Behaviour(Arc::new(self.definitions.clone()))
    }

    /// A cursor at the top of one file.
    fn root<'a>(&'a self, content: &'a Behaviour, file: usize) -> SourceCursor<'a> {
        SourceCursor { content, problems: &self.problems, source: content.file(file), path: Vec::new() }
    }

    /// Copies the registry's parts into the content, where each layer finds its own.
    fn install_registry(&mut self) {
        self.definitions.values = Arc::new(self.registry.values.clone());
        self.definitions.insert(self.registry.functions.clone());
        self.definitions.insert(self.registry.actions.clone());
    }

    fn has_too_many_problems(&self) -> bool {
        self.problems.borrow().len() >= MAX_PROBLEMS
    }

    /// Resolves one of the [`SINGLES`], if the content has it.
    fn single<R>(&self, section: &str, resolve: impl FnOnce(&Value, &SourceCursor) -> Option<R>) -> Option<R> {
        let (file, table) = self.singles.get(section)?;
        let content = &self.so_far();
        resolve(table, &self.root(content, *file).key(section))
    }

    /// Has `check` look over each definition of a section that has been resolved already.
    fn check_each<T: NamedDefinition>(&self, section: &str, check: impl Fn(&T, &SourceCursor)) {
        self.each(section, |name, _, cursor| {
            cursor.content.all().get(name).map(|definition| check(definition, cursor))
        });
    }

    /// Deserializes a section. A definition that can't be read still exists, so that what refers to it isn't blamed
    /// too.
    fn parsed<T: DeserializeOwned + Default>(&self, section: &str) -> BTreeMap<Name, T> {
        self.each(section, |_, definition, cursor| Some(cursor.parse(definition).unwrap_or_default()))
    }

    /// Resolves each definition of a section against the content so far, until there are too many problems.
    fn each<R>(&self, section: &str, resolve: impl Fn(&Name, &Value, &SourceCursor) -> Option<R>) -> BTreeMap<Name, R> {
        let Some(definitions) = self.sections.get(section) else { return BTreeMap::new() };
        let content = &self.so_far();
        let root = self.root(content, 0);
        let resolved = definitions.iter().take_while(|_| !self.has_too_many_problems()).filter_map(
            |(name, (definition, file))| {
                Some((name.clone(), resolve(name, definition, &root.elsewhere(*file, section, name))?))
            },
        );
        resolved.collect()
    }
}
