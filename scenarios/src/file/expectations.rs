//! The `must` and `must_not` lists of a scenario, as content spells them.

use super::location::Location;
use super::names::{EntityNames, without_at_sign};
use crate::expectations::{Expectation, Expected};
use crate::time::{DT, frames};
use greenroom_agents::Content;
use greenroom_agents::internal::check_record_pattern;
use greenroom_agents::trace::Filter;
use greenroom_mind::Behaviour;
use greenroom_mind::internal::{activity_names, parse_condition};
use greenroom_world::{Name, UnknownName};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Something that must, or must not, happen. It has one of `does`, `notices`, `says`, `holds` and `record`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct ExpectationDef {
    /// The NPC or the group that it is about. By default that is any NPC.
    npc: Option<Name>,
    /// The action, tree, utility action, goal, step, state, tactic or purpose that the NPC begins.
    does: Option<Name>,
    /// The entity that the NPC grows suspicious of.
    notices: Option<Name>,
    /// A bark's tag, or some words of a line.
    says: Option<Name>,
    /// A condition that holds for the NPC at the end of a frame.
    holds: Option<Name>,
    /// A trace record: its kind as `t`, and any of its keys.
    record: Option<BTreeMap<Name, Value>>,
    /// What happens before this time doesn't count. Seconds.
    #[schemars(range(min = 0))]
    from: Option<f32>,
    /// What happens after this time doesn't count. Seconds, and the end of the run by default.
    #[schemars(range(min = 0))]
    by: Option<f32>,
    /// How many of the NPCs it takes. By default that is the whole group for `must`, and one for `must_not`.
    #[schemars(range(min = 1))]
    at_least: Option<usize>,
}

/// What expectations are checked against.
pub(super) struct ExpectationChecker<'a> {
    pub content: &'a Behaviour,
    pub names: &'a EntityNames,
    /// Whether each of the named entities is an NPC.
    pub is_npc: Vec<bool>,
    /// How many frames the scenario runs for.
    pub frames: u64,
}

impl ExpectationChecker<'_> {
    /// Checks one of the two lists, and returns those of its entries that have no mistake.
    pub fn resolve_all(&self, defs: &[ExpectationDef], is_required: bool, location: &Location) -> Vec<Expectation> {
        defs.iter().enumerate().filter_map(|(index, def)| self.resolve(def, is_required, &location.at(index))).collect()
    }

    fn resolve(&self, def: &ExpectationDef, is_required: bool, location: &Location) -> Option<Expectation> {
        let end = (self.frames as f32 * DT * 100.0).round() / 100.0;
        location.check_range("by", def.by, 0.0, end);
        location.check_range("from", def.from, 0.0, def.by.unwrap_or(end));
        let expected = self.expected(def, location);
        let npcs = match &def.npc {
            Some(name) => Some(location.at("npc").ok_or_report(self.npcs(without_at_sign(name)))?),
            None => None,
        };
        if def.holds.is_some() && npcs.is_none() {
            location.at("holds").report("`holds` needs `npc`, for whom the condition is tested");
        }
        location.check_range("at_least", def.at_least, 1, npcs.as_ref().map_or(1_000_000, Vec::len));
        let by_default = npcs.as_ref().filter(|_| is_required).map_or(1, Vec::len);
        Some(Expectation {
            is_required,
            group: def.npc.as_deref().map(|name| without_at_sign(name).into()),
            needed: def.at_least.unwrap_or(by_default),
            npcs: npcs.map(|npcs| npcs.into_iter().collect()),
            expected: expected?,
            first_frame: def.from.map_or(0, frames),
            last_frame: def.by.map(|by| frames(by).clamp(1, self.frames.max(1))),
        })
    }

    fn npcs(&self, name: &str) -> Result<Vec<Name>, String> {
        let members = self.names.group(name)?;
        if members.is_empty() || members.iter().any(|&index| !self.is_npc[index]) {
            return Err(format!("`{name}` stands for no NPC"));
        }
        Ok(members.iter().map(|&index| self.names.by_index[index].clone()).collect())
    }

    fn expected(&self, def: &ExpectationDef, location: &Location) -> Option<Expected> {
        let (key, expected) = match (&def.does, &def.notices, &def.says, &def.holds, &def.record) {
            (Some(name), None, None, None, None) => ("does", self.does(name)),
            (None, Some(name), None, None, None) => {
                let index = self.names.index_of(without_at_sign(name));
                ("notices", index.map(|index| Expected::Notices(self.names.by_index[index].clone())))
            }
            (None, None, Some(words), None, None) if words.trim().is_empty() => {
                ("says", Err("`says` is blank".to_owned()))
            }
            (None, None, Some(words), None, None) => ("says", self.says(words)),
            (None, None, None, Some(text), None) => {
                let parsed = parse_condition(text, self.content).map_err(|problem| {
                    problem.help.iter().fold(problem.message.clone(), |message, help| format!("{message}: {help}"))
                });
                ("holds", parsed.map(|_| Expected::Holds(text.clone())))
            }
            (None, None, None, None, Some(keys)) => ("record", record(keys)),
            _ => {
                location.report("it needs exactly one of `does`, `notices`, `says`, `holds` and `record`");
                return None;
            }
        };
        location.at(key).ok_or_report(expected)
    }

    fn says(&self, words: &Name) -> Result<Expected, String> {
        let barks = || {
            self.content
                .personas()
                .flat_map(|(_, persona)| persona.translations.values().chain([&persona.barks]).flatten())
        };
        let is_in_a_bark = barks()
            .any(|(tag, lines)| tag.eq_ignore_ascii_case(words) || lines.iter().any(|line| self.may_have(line, words)));
        if is_in_a_bark || self.is_in_a_conversation(words) {
            return Ok(Expected::Says(words.clone()));
        }
        let tags: BTreeSet<&Name> = barks().map(|(tag, _)| tag).collect();
        Err(format!("no line has those words, and it is an {}", UnknownName::new("tag", words, tags)))
    }

    fn is_in_a_conversation(&self, words: &str) -> bool {
        // A mistake in the dialogue is reported when the content is put together.
        let Ok(content) = Content::try_from(self.content.clone()) else { return true };
        let Some(primary) = content.dialogue() else { return false };
        let mut databases = primary.manifest().locales().iter().filter_map(|it| primary.with_locale(&it.name).ok());
        databases.any(|database| {
            let texts = database.nodes().flat_map(|node| [node.speech(), node.label()]).flatten();
            texts.flat_map(|text| text.variants()).any(|variant| self.may_have(variant.text, words))
        })
    }

    /// Whether a line can have these words, once its placeholders have become numbers and the names of entities.
    fn may_have(&self, line: &str, words: &str) -> bool {
        let line = line.to_lowercase();
        let words = words.to_lowercase();
        let is_value = |word: &str| {
            word.contains(char::is_numeric) || self.names.by_index.iter().any(|name| name.to_lowercase().contains(word))
        };
        let mut each_word = words.split(|c: char| !c.is_alphanumeric());
        line.contains(&words) || (line.contains('{') && each_word.all(|word| line.contains(word) || is_value(word)))
    }

    fn does(&self, name: &Name) -> Result<Expected, String> {
        let known = activity_names(self.content);
        if known.contains(name) {
            return Ok(Expected::Does(name.clone()));
        }
        Err(UnknownName::new("thing to do", name, &known).to_string())
    }
}

fn record(keys: &BTreeMap<Name, Value>) -> Result<Expected, String> {
    let kind = keys.get("t").and_then(Value::as_str).ok_or("a record needs its kind, such as `t = \"door\"`")?;
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let keys = keys.iter().filter(|(key, _)| **key != "t");
    let keys: Vec<(Name, String)> = keys.map(|(key, value)| (key.clone(), text(value))).collect();
    check_record_pattern(kind, keys.iter().map(|(key, value)| (key.as_str(), value.as_str())))
        .map_err(|error| error.to_string())?;
    let filter = keys.iter().fold(Filter::all().kinds([kind]), |filter, (key, value)| filter.with(key.clone(), value));
    Ok(Expected::Record { kind: kind.into(), keys, filter })
}
