//! The content's dialogue in every locale, with each condition, action and placeholder checked against the behaviour.

use super::script_host::{ScriptCode, ScriptHost};
use crate::api::{Error, Result};
use greenroom_dialogue::{self as dialogue, Bindings, Database, Format, Hook, Manifest, NodeKind, NodeRef, Program};
use greenroom_mind::internal::check_starting_facts;
use greenroom_mind::internal::{DialogueCondition, DialogueEffect, DialogueValue, Scene, talk_rules};
use greenroom_mind::{Behaviour, ContentError, Problem};
use greenroom_world::ValueKind;
use greenroom_world::{Name, UnknownName, Value};
use std::collections::BTreeSet;
use std::{fmt, sync::Arc};

/// The target of the warnings about dialogue, which games may have in their log filters.
const LOG_TARGET: &str = "greenroom_agents::talks::library";

/// The runnable dialogue. Cheap to clone.
#[derive(Clone)]
pub(crate) struct DialogueLibrary {
    /// One program for each locale, with the primary locale's first.
    programs: Arc<[Program<ScriptHost>]>,
    pub code: Arc<ScriptCode>,
}

/// Parses the code in each node, binds it for the runner, and gathers the mistakes.
struct Binder<'a> {
    behaviour: &'a Behaviour,
    bindings: Bindings<ScriptHost>,
    code: ScriptCode,
    /// The conditions that have been bound already.
    tests: BTreeSet<Name>,
    problems: Vec<Problem>,
}

impl DialogueLibrary {
    /// Loads the dialogue among the behaviour's sources. `None` when there is none.
    pub fn new(behaviour: &Behaviour) -> Result<Option<Self>, ContentError> {
        let sources = behaviour.sources();
        let load = |manifest: Manifest| {
            let primary = manifest.database(&manifest.primary().name)?;
            let others = manifest.locales().iter().filter(|it| it.id != primary.locale().id);
            [Ok(primary.clone())].into_iter().chain(others.map(|it| primary.with_locale(&it.name))).collect()
        };
        let databases: Vec<Database> = match sources.dialogue_files().next() {
            Some(_) => Manifest::from_files(sources.dialogue_files()).and_then(load).map_err(content_error)?,
            None => Vec::new(),
        };
        let mut binder = Binder {
            behaviour,
            bindings: Bindings::new(),
            code: ScriptCode::default(),
            tests: BTreeSet::new(),
            problems: Vec::new(),
        };
        binder.check_archetypes(databases.first());
        binder.problems.extend(Scene::check_all(behaviour, |name| actors_in(databases.first(), name)));
        for node in databases.first().into_iter().flat_map(Database::nodes) {
            binder.bind(node);
        }
        let Binder { bindings, mut code, mut problems, .. } = binder;
        for text in talk_rules::GENDER_SOURCES {
            if let Ok(probe) = DialogueValue::parse(text, behaviour) {
                code.probes.insert(text.to_owned(), probe);
            }
        }
        if !problems.is_empty() {
            problems.sort();
            problems.dedup();
            return Err(problems.into());
        }
        let warnings: BTreeSet<_> = databases.iter().flat_map(Database::warnings).collect();
        for warning in warnings {
            tracing::warn!(target: LOG_TARGET, "{warning}");
        }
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

    /// The program for a locale. If a reload has removed that locale, it is the primary locale's.
    pub fn program(&self, locale: Option<&str>) -> &Program<ScriptHost> {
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
                && let Some(test) = self.checked(node, &text, DialogueCondition::parse)
            {
                self.bindings.condition(hook, move |host, _| host.dialogue.holds(&test));
                self.tests.insert(text);
            }
        }
        for (hook, text) in hooks(node, node.has_action(), node.actions()) {
            if !self.code.effects.contains_key(&text)
                && let Some(effect) = self.checked(node, &text, DialogueEffect::parse)
            {
                self.code.effects.insert(text.clone(), effect);
                self.bindings.action(hook, move |host, _| host.queue.push_back(text.clone()));
            }
        }
        for value in [node.speech(), node.label()].into_iter().flatten().flat_map(|text| node.placeholders(text)) {
            let known = self.code.probes.get(&value.from).cloned();
            let Some(probe) = known.or_else(|| self.checked(node, &value.from, DialogueValue::parse)) else { continue };
            let fits = matches!(probe.kind(), ValueKind::Number | ValueKind::List)
                || (value.format == Format::Text && matches!(probe.kind(), ValueKind::Name | ValueKind::Entity));
            if !fits {
                let message = format!(
                    "`{}` is {}, which can't be written as `{{{}}}` is declared",
                    value.from,
                    probe.kind(),
                    value.name
                );
                self.problems.push(node.problem(Some(&value.from), &message));
            }
            self.code.probes.insert(value.from, probe);
        }
    }

    /// Parses one piece of a node's code, and reports a mistake at that node.
    fn checked<T>(
        &mut self,
        node: NodeRef,
        text: &str,
        parse: fn(&str, &Behaviour) -> Result<T, Problem>,
    ) -> Option<T> {
        let mistake = match parse(text, self.behaviour) {
            Ok(parsed) => return Some(parsed),
            Err(mistake) => mistake,
        };
        let mut problem = node.problem(Some(text), &mistake.message);
        problem.help = if text == unnamed_code(node).as_str() {
            Some(format!("register `{text}`, or give the node a `condition` or an `action` property in the editor"))
        } else {
            mistake.help
        };
        self.problems.push(problem);
        None
    }

    /// Checks that each conversation which an archetype names exists.
    fn check_archetypes(&mut self, database: Option<&Database>) {
        self.problems.extend(check_starting_facts(self.behaviour, "conversation", |value| match value {
            Value::Name(name) if !name.is_empty() => check_conversation(database, name),
            _ => Ok(()),
        }));
    }
}

/// A node's conditions or actions, each with its text. GameScript binds by id, so an export's node may have code with
/// no name.
fn hooks<'a>(node: NodeRef, is_flagged: bool, names: impl Iterator<Item = &'a str>) -> Vec<(Hook, Name)> {
    let named: Vec<_> = names.filter(|_| is_flagged).map(|name| (name.into(), name.into())).collect();
    if is_flagged && named.is_empty() { vec![(node.id().into(), unnamed_code(node))] } else { named }
}

/// The names of the actors who have lines in a conversation.
fn actors_in(database: Option<&Database>, name: &str) -> Result<Vec<String>, UnknownName> {
    check_conversation(database, name)?;
    let conversations = database.into_iter().flat_map(Database::conversations).filter(|it| it.name() == name);
    let actors: BTreeSet<&str> =
        conversations.flat_map(|it| it.nodes()).filter_map(|node| Some(node.actor()?.name())).collect();
    Ok(actors.into_iter().map(str::to_owned).collect())
}

fn unnamed_code(node: NodeRef) -> Name {
    format!("node_{}", node.id()).into()
}

fn check_conversation(database: Option<&Database>, name: &str) -> Result<(), UnknownName> {
    let names = || database.into_iter().flat_map(Database::conversations).map(|it| it.name());
    if names().any(|it| it == name) { Ok(()) } else { Err(UnknownName::new("conversation", name, names())) }
}

fn content_error(error: dialogue::Error) -> ContentError {
    match error {
        dialogue::Error::Files(problems) => problems.into(),
        other => Problem::in_file("the dialogue", other.to_string()).into(),
    }
}

impl fmt::Debug for DialogueLibrary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.primary().manifest().fmt(f)
    }
}
