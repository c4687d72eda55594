//! The content's dialogue in every locale, with each condition, action and placeholder checked against the behaviour.

use super::thread::Host;
use crate::{Error, Result};
use greenroom_dialogue::{self as dialogue, Bindings, Database, Format, Hook, Manifest, NodeKind, NodeRef, Program};
use greenroom_mind::{Behaviour, ContentError, Effect, Probe, Problem, Test};
use greenroom_world::{Name, UnknownName, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, sync::Arc};

/// What the gender of an actor is read from, when it is dynamic: for the NPC, and for the player.
pub(super) const GENDERS: [&str; 2] = ["gender", "target.gender"];

#[derive(Clone)]
pub(crate) struct Library {
    /// The primary locale's comes first.
    programs: Arc<[Program<Host>]>,
    pub(super) code: Arc<Code>,
}

/// By their text.
#[derive(Default)]
pub(super) struct Code {
    pub effects: BTreeMap<Name, Effect>,
    pub probes: BTreeMap<String, Probe>,
}

struct Binder<'a> {
    rules: &'a Behaviour,
    bindings: Bindings<Host>,
    code: Code,
    tests: BTreeSet<Name>,
    problems: Vec<Problem>,
}

impl Library {
    /// `None` when the content has no dialogue.
    pub fn new(rules: &Behaviour) -> Result<Option<Self>, ContentError> {
        let sources = rules.sources();
        let load = |manifest: Manifest| {
            let primary = manifest.database(&manifest.primary().name)?;
            let others = manifest.locales().iter().filter(|it| it.id != primary.locale().id);
            [Ok(primary.clone())].into_iter().chain(others.map(|it| primary.with_locale(&it.name))).collect()
        };
        let databases: Vec<Database> = match sources.dialogue_files().next() {
            Some(_) => Manifest::from_files(sources.dialogue_files()).and_then(load).map_err(mistakes)?,
            None => Vec::new(),
        };
        let mut binder = Binder {
            rules,
            bindings: Bindings::new(),
            code: Code::default(),
            tests: BTreeSet::new(),
            problems: Vec::new(),
        };
        binder.check_archetypes(databases.first());
        databases.first().into_iter().flat_map(Database::nodes).for_each(|node| binder.bind(node));
        let Binder { bindings, mut code, mut problems, .. } = binder;
        code.probes.extend(GENDERS.iter().filter_map(|&text| Some((text.to_owned(), Probe::parse(text, rules).ok()?))));
        if !problems.is_empty() {
            problems.sort();
            problems.dedup();
            return Err(problems.into());
        }
        let warnings: BTreeSet<_> = databases.iter().flat_map(Database::warnings).collect();
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let programs = databases.iter().map(|database| bindings.bind(database)).collect();
        Ok((!databases.is_empty()).then(|| Self { programs, code: Arc::new(code) }))
    }

    pub fn primary(&self) -> &Database {
        self.programs[0].database()
    }

    pub fn is_primary(&self, locale: &str) -> bool {
        self.program(Some(locale)).database().locale() == self.primary().locale()
    }

    pub fn check_conversation(&self, name: &str) -> Result<()> {
        check_conversation(Some(self.primary()), name).map_err(Error::from)
    }

    pub fn check_locale(&self, name: &str) -> Result<()> {
        let manifest = self.primary().manifest();
        let unknown = |_| UnknownName::new("locale", name, manifest.locales().iter().map(|it| &it.name)).into();
        manifest.find_locale(name).map(drop).map_err(unknown)
    }

    /// A reload may have taken the locale away, which leaves the primary one.
    pub(super) fn program(&self, locale: Option<&str>) -> &Program<Host> {
        let id = locale.and_then(|name| self.primary().manifest().find_locale(name).ok()).map(|it| it.id);
        self.programs.iter().find(|it| Some(it.database().locale().id) == id).unwrap_or(&self.programs[0])
    }
}

impl Binder<'_> {
    fn bind(&mut self, node: NodeRef) {
        if node.kind() == NodeKind::Root {
            return;
        }
        for (hook, text) in hooks(node, node.has_condition(), node.conditions()) {
            if !self.tests.contains(&text)
                && let Some(test) = self.checked(node, &text, Test::parse)
            {
                self.bindings.condition(hook, move |host, _| host.parley().holds(&test));
                self.tests.insert(text);
            }
        }
        for (hook, text) in hooks(node, node.has_action(), node.actions()) {
            if !self.code.effects.contains_key(&text)
                && let Some(effect) = self.checked(node, &text, Effect::parse)
            {
                self.code.effects.insert(text.clone(), effect);
                self.bindings.action(hook, move |host, _| host.queue.push_back(text.clone()));
            }
        }
        for value in [node.speech(), node.label()].into_iter().flatten().flat_map(|text| node.placeholders(text)) {
            let known = self.code.probes.get(&value.from).cloned();
            let Some(probe) = known.or_else(|| self.checked(node, &value.from, Probe::parse)) else { continue };
            let fits = matches!(probe.kind(), "a number" | "a list")
                || (value.format == Format::Text && matches!(probe.kind(), "a name" | "an entity"));
            if !fits {
                let message = format!(
                    "`{}` is {}, which can't be written as `{{{}}}` is declared",
                    value.from,
                    probe.kind(),
                    value.name
                );
                self.problems.push(convert(node.problem(Some(&value.from), &message)));
            }
            self.code.probes.insert(value.from, probe);
        }
    }

    fn checked<T>(
        &mut self,
        node: NodeRef,
        text: &str,
        parse: fn(&str, &Behaviour) -> Result<T, Problem>,
    ) -> Option<T> {
        let report = |mistake: Problem| {
            let mut problem = convert(node.problem(Some(text), &mistake.message));
            let unnamed =
                || format!("register `{text}`, or give the node a `condition` or an `action` property in the editor");
            problem.help = if text == unnamed_code(node).as_str() { Some(unnamed()) } else { mistake.help };
            self.problems.push(problem);
        };
        parse(text, self.rules).map_err(report).ok()
    }

    fn check_archetypes(&mut self, database: Option<&Database>) {
        self.problems.extend(self.rules.check_starting_facts("conversation", |value| match value {
            Value::Name(name) if !name.is_empty() => check_conversation(database, name),
            _ => Ok(()),
        }));
    }
}

/// GameScript binds by id, so an export's node may have code with no name.
fn hooks<'a>(node: NodeRef, is_flagged: bool, names: impl Iterator<Item = &'a str>) -> Vec<(Hook, Name)> {
    let named: Vec<_> = names.filter(|_| is_flagged).map(|name| (name.into(), name.into())).collect();
    if is_flagged && named.is_empty() { vec![(node.id().into(), unnamed_code(node))] } else { named }
}

fn unnamed_code(node: NodeRef) -> Name {
    format!("node_{}", node.id()).into()
}

fn check_conversation(database: Option<&Database>, name: &str) -> Result<(), UnknownName> {
    let names = || database.into_iter().flat_map(Database::conversations).map(|it| it.name());
    if names().any(|it| it == name) { Ok(()) } else { Err(UnknownName::new("conversation", name, names())) }
}

fn mistakes(error: dialogue::Error) -> ContentError {
    match error {
        dialogue::Error::Files(problems) => problems.into_iter().map(convert).collect::<Vec<_>>().into(),
        other => Problem::in_file("the dialogue", other.to_string()).into(),
    }
}

fn convert(dialogue::Problem { file, place, message, help, .. }: dialogue::Problem) -> Problem {
    let mut problem = Problem::in_file(file, message);
    (problem.place, problem.help) = (place, help);
    problem
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.primary().manifest().fmt(f)
    }
}
