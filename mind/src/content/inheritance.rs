//! What archetypes inherit through `extends`.

use greenroom_world::Name;
use std::collections::{BTreeMap, BTreeSet};
use toml::Value;

/// How many of a cycle's archetypes a message names.
const MAX_NAMED: usize = 8;

/// An archetype, and the one that it extends.
pub(super) struct Inheritance<'a> {
    pub name: &'a Name,
    pub parent: Option<&'a Name>,
    /// If the archetype is its own ancestor, the cycle as text. It then inherits nothing.
    pub cycle: Option<String>,
}

/// Every archetype, each after its parent.
pub(super) fn parents_first(all: &BTreeMap<Name, (Value, usize)>) -> Vec<Inheritance<'_>> {
    let parent_of = |name: &Name| Some(all.get_key_value(all[name].0.get("extends")?.as_str()?)?.0);
    let mut ordered = Vec::new();
    let mut seen = BTreeSet::new();
    for name in all.keys() {
        let mut chain = Vec::new();
        let mut next = Some(name);
        while let Some(name) = next.filter(|name| seen.insert(*name)) {
            chain.push(name);
            next = parent_of(name);
        }
        let cycle = chain.split_off(chain.iter().position(|name| Some(*name) == next).unwrap_or(chain.len()));
        for (at, name) in cycle.iter().enumerate() {
            let mut names: Vec<&str> =
                (0..cycle.len().min(MAX_NAMED)).map(|step| cycle[(at + step) % cycle.len()].as_str()).collect();
            if cycle.len() > MAX_NAMED {
                names.push("...");
            }
            ordered.push(Inheritance { name, parent: None, cycle: Some(format!("{} -> {name}", names.join(" -> "))) });
        }
        ordered.extend(chain.into_iter().rev().map(|name| Inheritance { name, parent: parent_of(name), cycle: None }));
    }
    ordered
}

/// Gives `child` the keys of `parent` that it lacks. Tables are merged key by key, apart from a brain, which is one
/// thing.
pub(super) fn fill_in(child: &mut Value, parent: &Value) {
    let Some((child, parent)) = child.as_table_mut().zip(parent.as_table()) else { return };
    for (key, inherited) in parent {
        match child.get_mut(key) {
            Some(own) if key != "brain" => fill_in(own, inherited),
            Some(_) => {}
            None => _ = child.insert(key.clone(), inherited.clone()),
        }
    }
}
