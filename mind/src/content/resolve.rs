//! From files to a [`Behaviour`].

use super::archetype::ArchetypeDef;
use super::behaviour::{FactionDef, Parts};
use super::source::{Source, Step};
use super::{Behaviour, ContentError, Problem, Site};
use crate::{Persona, Registry, reflex::VariantDef, senses::StimulusKind, tactics::PlaybookDef};
use greenroom_world::{Factions, Name, UnknownName, Value, glam::Vec3};
use serde::Deserialize;
use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Document {
    archetypes: BTreeMap<Name, ArchetypeDef>,
    factions: BTreeMap<Name, FactionDef>,
    facts: BTreeMap<Name, FactDefault>,
    personas: BTreeMap<Name, Persona>,
    reflexes: BTreeMap<Name, VariantDef>,
    stimuli: BTreeMap<Name, StimulusKind>,
    tactics: BTreeMap<Name, PlaybookDef>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a fact's default must be a number, true or false, a name, or [x, y, z]")]
enum FactDefault {
    Flag(bool),
    Number(f32),
    Name(Name),
    Position(Vec3),
}

/// One section's definitions from every file, each with the file that it came from.
struct Section<'a, T> {
    key: &'static str,
    entries: BTreeMap<&'a Name, (&'a T, &'a Source)>,
}

struct Resolver<'a> {
    /// The standard content comes first.
    files: Vec<(Document, &'a Source)>,
    problems: RefCell<Vec<Problem>>,
}

pub(super) fn resolve(sources: &[Source], registry: &Registry) -> Result<Behaviour, ContentError> {
    let standard = Source { name: "the standard content".to_owned(), text: include_str!("standard.toml").to_owned() };
    let mut resolver = Resolver { files: Vec::new(), problems: RefCell::default() };
    for source in [&standard].into_iter().chain(sources) {
        match toml::from_str(&source.text) {
            Ok(document) => resolver.files.push((document, source)),
            Err(error) => resolver.problems.get_mut().push(syntax_problem(source, &error)),
        }
    }
    // With a file unread, each name that it defines would be reported as unknown too.
    let all_read = resolver.problems.get_mut().is_empty();
    let behaviour = all_read.then(|| resolver.behaviour(registry));
    let mut problems = resolver.problems.into_inner();
    problems.sort();
    problems.dedup();
    behaviour.filter(|_| problems.is_empty()).ok_or(ContentError { problems })
}

/// Turns serde's "unknown field `a`, expected one of `b`, `c`" into a suggestion.
fn syntax_problem(source: &Source, error: &toml::de::Error) -> Problem {
    let (offset, message) = (error.span().map(|span| span.start), error.message());
    let mut quoted = message.split('`').skip(1).step_by(2);
    match (message.split_once(", expected"), quoted.next()) {
        (Some((mistake, _)), Some(name)) if mistake.starts_with("unknown ") => {
            source.problem(offset, mistake.to_owned(), Some(UnknownName::new("key", name, quoted).help))
        }
        _ => source.problem(offset, message.to_owned(), None),
    }
}

impl Resolver<'_> {
    fn behaviour(&self, registry: &Registry) -> Behaviour {
        let factions = self.section("factions", |document| &document.factions);
        let facts = self.section("facts", |document| &document.facts);
        let personas = self.section("personas", |document| &document.personas);
        let stimuli = self.section("stimuli", |document| &document.stimuli);

        // The sections that others refer to come first, so that the rest can be checked against them.
        let mut parts = Parts {
            registry: registry.clone(),
            factions: factions.collect(Clone::clone),
            personas: personas.collect(|persona| Arc::new(persona.clone())),
            stimuli: stimuli.collect(|kind| *kind),
            archetypes: BTreeMap::new(),
        };
        parts.registry.facts.extend(facts.collect(FactDefault::value));
        let known = &Behaviour::from_parts(parts.clone());

        self.each(known, &factions, |_, faction, site| {
            faction.check(site);
            (parts.factions.len() > Factions::MAX).then(|| site.report(format!("over {} factions", Factions::MAX)))
        });
        self.each(known, &facts, |name, default, site| {
            let declared = registry.facts.get(name).map(Value::kind).filter(|kind| *kind != default.value().kind());
            declared.inspect(|kind| site.report(format!("the game declares `{name}` as {kind}")));
            (!default.value().is_finite()).then(|| site.report("a fact can't be NaN or infinite"))
        });
        self.each(known, &stimuli, |_, kind, site| {
            kind.threat_above.map(|threshold| site.check_range("threat_above", threshold, 0.0, 1e6))
        });
        self.each(known, &personas, |_, persona, site| {
            check_persona(persona, site);
            Some(())
        });
        let variants = self.section("reflexes", |document| &document.reflexes);
        let variants = self.each(known, &variants, |name, variant, site| Some(variant.resolve(name, site)));
        let playbooks = self.section("tactics", |document| &document.tactics);
        let playbooks = self.each(known, &playbooks, |_, playbook, site| Some(playbook.resolve(site)));
        let archetypes = self.section("archetypes", |document| &document.archetypes);
        parts.archetypes = self.each(known, &archetypes, |name, archetype, site| {
            archetype.resolve(name, site, &variants, &playbooks).map(Arc::new)
        });
        Behaviour::from_parts(parts)
    }

    /// A file may replace a standard definition, but not another file's.
    fn section<T>(&self, key: &'static str, of: fn(&Document) -> &BTreeMap<Name, T>) -> Section<'_, T> {
        let mut entries = BTreeMap::new();
        for &(ref document, source) in &self.files {
            for (name, definition) in of(document) {
                if let Some((_, first)) = entries.insert(name, (definition, source))
                    && !std::ptr::eq(first, self.files[0].1)
                {
                    let offset = source.offset_of(&path(key, name));
                    let message = format!("`{key}.{name}` is already defined in {}", first.name);
                    self.problems.borrow_mut().push(source.problem(offset, message, None));
                }
            }
        }
        Section { key, entries }
    }

    fn each<T, R>(
        &self,
        known: &Behaviour,
        section: &Section<T>,
        resolve: impl Fn(&Name, &T, &Site) -> Option<R>,
    ) -> BTreeMap<Name, R> {
        let resolved = section.entries.iter().filter_map(|(&name, &(definition, source))| {
            let site = Site { known, problems: &self.problems, source, path: path(section.key, name) };
            Some((name.clone(), resolve(name, definition, &site)?))
        });
        resolved.collect()
    }
}

impl<T> Section<'_, T> {
    fn collect<R>(&self, convert: impl Fn(&T) -> R) -> BTreeMap<Name, R> {
        self.entries.iter().map(|(&name, (definition, _))| (name.clone(), convert(definition))).collect()
    }
}

impl FactDefault {
    fn value(&self) -> Value {
        match self {
            Self::Flag(flag) => (*flag).into(),
            Self::Number(number) => (*number).into(),
            Self::Name(name) => name.clone().into(),
            Self::Position(position) => (*position).into(),
        }
    }
}

fn path(section: &str, name: &str) -> Vec<Step> {
    vec![Step::Key(section.to_owned()), Step::Key(name.to_owned())]
}

fn check_persona(persona: &Persona, site: &Site) {
    for (tag, lines) in &persona.barks {
        if lines.is_empty() || lines.iter().any(|line| line.trim().is_empty()) {
            site.key("barks").key(tag).report("a tag needs at least one line, and no line may be blank");
        }
    }
    for tag in persona.situations.keys() {
        site.key("situations").key(tag).known(crate::registry::look_up(&persona.barks, "bark tag", tag));
    }
}
