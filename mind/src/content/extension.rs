//! Lets another crate check its own part of the content, and report mistakes at their places.

use super::registry::Registry;
use super::resolve::{ScenarioTable, resolve};
use crate::base::Literal;
use crate::definitions::{Behaviour, ContentError, MAX_PROBLEMS, PathStep, Source, SourceCursor, Sources};
use greenroom_diagnostics::Problem;
use greenroom_world::{FactKey, UnknownName, Value};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::cell::RefCell;

/// Reads the `[scenario]` table, which minds have no use for, and has `check` look it over. `check` is given the
/// content as far as it is sound, and a way to report a mistake at a path of keys and list indices. So the
/// scenario's mistakes come out in the same pass as the rest.
pub fn load_with_scenario<T: DeserializeOwned>(
    sources: &Sources,
    registry: &Registry,
    check: impl FnOnce(&T, &Behaviour, &dyn Fn(&[&str], String)),
) -> Result<(Behaviour, Option<T>), ContentError> {
    let (content, problems) = resolve(sources, registry);
    let Some(content) = content else { return Err(ContentError { problems }) };
    let problems: RefCell<Vec<Problem>> = problems.into();
    let is_whole = problems.borrow().len() < MAX_PROBLEMS;
    let scenario = content.table::<ScenarioTable>().filter(|_| is_whole).and_then(|ScenarioTable { file, table }| {
        let cursor = SourceCursor {
            content: &content,
            problems: &problems,
            source: content.file(*file),
            path: vec![PathStep::Key("scenario".into())],
        };
        let report = |path: &[&str], message| {
            let mut place = cursor.clone();
            for step in path {
                place.path = match step.parse() {
                    Ok(index) => place.index(index).path,
                    Err(_) => place.key(step).path,
                };
            }
            place.report(message);
        };
        let scenario = cursor.parse(table)?;
        check(&scenario, &content, &report);
        Some(scenario)
    });
    let mut problems = problems.into_inner();
    problems.sort();
    if problems.is_empty() { Ok((content, scenario)) } else { Err(ContentError { problems }) }
}

/// Has `check` look over what each archetype gives a fact, and returns its complaints, each where it was written.
pub fn check_starting_facts(
    content: &Behaviour,
    fact: &str,
    check: impl Fn(&Value) -> Result<(), UnknownName>,
) -> Vec<Problem> {
    let key = FactKey::new(fact);
    let problems = RefCell::default();
    for (name, archetype) in content.archetypes() {
        let Some(Err(unknown)) =
            archetype.facts.iter().rfind(|(other, _)| *other == key).map(|(_, value)| check(value))
        else {
            continue;
        };
        // An archetype that only inherits the value isn't blamed.
        let has_fact =
            |file: &toml::Table| Some(file.get("archetypes")?.get(name.as_str())?.get("facts")?.get(fact).is_some());
        let writes = |source: &&Source| source.parse().is_ok_and(|file| has_fact(&file) == Some(true));
        if let Some(source) = content.0.files.iter().rfind(writes) {
            let root = SourceCursor { content, problems: &problems, source, path: Vec::new() };
            root.key("archetypes").key(name).key("facts").key(fact).or_report::<()>(Err(unknown));
        }
    }
    problems.into_inner()
}

/// Reads a fact's value as content spells it.
pub fn deserialize_literal<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    Literal::deserialize(deserializer).map(|literal| literal.value())
}
