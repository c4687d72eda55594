//! Every definition, for the inspector's browser.

use super::Behaviour;
use crate::portrait::{Curve, Exhibit};
use greenroom_world::Name;
use std::collections::BTreeMap;
use toml::{Table, Value};

impl Behaviour {
    /// By section and name. One that a later file replaces is left out.
    #[doc(hidden)]
    pub fn exhibits(&self) -> Vec<Exhibit> {
        let mut all = BTreeMap::new();
        for file in self.0.files.iter() {
            for (section, table) in file.parse().unwrap_or_default() {
                let entries = match table {
                    Value::Table(entries) if !super::resolve::SINGLES.contains(&&*section) => entries,
                    whole => Table::from_iter([(section.clone(), whole)]),
                };
                for (name, definition) in entries {
                    let (section, name) = (Name::from(&*section), Name::from(name));
                    let tags = vec![(Name::literal("file"), file.name.short().into())];
                    let (text, curves) = (spell(&definition), self.curves(&section, &name));
                    all.insert((section.clone(), name.clone()), Exhibit { section, name, text, tags, curves });
                }
            }
        }
        all.into_values().collect()
    }

    fn curves(&self, section: &str, name: &Name) -> Vec<Curve> {
        match section {
            "action_sets" => self.action_set(name).map(|set| set.curves(name)).unwrap_or_default(),
            "purposes" => {
                let criteria = self.purposes().get(name).into_iter().flat_map(|purpose| &purpose.criteria);
                criteria.map(|criterion| Curve::of(name.clone(), &criterion.consideration)).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// As TOML, with a line for each key and for each table in a list.
fn spell(definition: &Value) -> String {
    let line = |(key, value): (&String, &Value)| match value.as_array() {
        Some(items) if items.iter().any(Value::is_table) => {
            format!("{key} = [\n{}]", items.iter().map(|item| format!("    {item},\n")).collect::<String>())
        }
        _ => format!("{key} = {value}"),
    };
    match definition {
        Value::Table(table) => table.iter().map(line).collect::<Vec<_>>().join("\n"),
        Value::Array(items) if items.iter().any(Value::is_table) => {
            items.iter().map(spell).collect::<Vec<_>>().join("\n\n")
        }
        other => other.to_string(),
    }
}
