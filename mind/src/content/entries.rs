//! Lists every definition in the content, for the inspector's browser.

use super::resolve::SINGLES;
use crate::brains::utility::ActionSet;
use crate::definitions::Behaviour;
use crate::protocol::{ContentEntry, CurvePlot};
use greenroom_world::Name;
use std::collections::BTreeMap;
use toml::{Table, Value};

/// Writes a definition as TOML, with a line for each key and for each table in a list.
fn to_toml(definition: &Value) -> String {
    let line = |(key, value): (&String, &Value)| match value.as_array() {
        Some(items) if items.iter().any(Value::is_table) => {
            format!("{key} = [\n{}]", items.iter().map(|item| format!("    {item},\n")).collect::<String>())
        }
        _ => format!("{key} = {value}"),
    };
    match definition {
        Value::Table(table) => table.iter().map(line).collect::<Vec<_>>().join("\n"),
        Value::Array(items) if items.iter().any(Value::is_table) => {
            items.iter().map(to_toml).collect::<Vec<_>>().join("\n\n")
        }
        other => other.to_string(),
    }
}

/// Every definition, sorted by section and name. One that a later file replaces is left out.
pub fn content_entries(content: &Behaviour) -> Vec<ContentEntry> {
    let mut all = BTreeMap::new();
    for file in content.0.files.iter() {
        for (section, table) in file.parse().unwrap_or_default() {
            let entries = match table {
                Value::Table(entries) if !SINGLES.contains(&&*section) => entries,
                whole => Table::from_iter([(section.clone(), whole)]),
            };
            for (name, definition) in entries {
                let section = Name::from(&*section);
                let name = Name::from(name);
                let tags = vec![(Name::literal("file"), file.name.short().into())];
                let text = to_toml(&definition);
                let curves = curves(content, &section, &name);
                all.insert((section.clone(), name.clone()), ContentEntry { section, name, text, tags, curves });
            }
        }
    }
    all.into_values().collect()
}

fn curves(content: &Behaviour, section: &str, name: &Name) -> Vec<CurvePlot> {
    match section {
        "action_sets" => content.find::<ActionSet>(name).map(|set| set.curves(name)).unwrap_or_default(),
        "purposes" => {
            let criteria = content.purposes().get(name).into_iter().flat_map(|purpose| &purpose.criteria);
            criteria.map(|criterion| CurvePlot::of(name.clone(), &criterion.consideration)).collect()
        }
        _ => Vec::new(),
    }
}
