//! What archetypes inherit through `extends`.

use greenroom_world::Name;
use std::collections::{BTreeMap, BTreeSet};
use toml::Value;

/// How many of a circle's archetypes a message names.
const NAMED: usize = 8;

pub(super) struct Heir<'a> {
    pub name: &'a Name,
    pub parent: Option<&'a Name>,
    /// If it is its own ancestor, the way round. It then inherits nothing.
    pub circle: Option<String>,
}

/// Every archetype, each after its parent.
pub(super) fn parents_first(all: &BTreeMap<Name, (Value, usize)>) -> Vec<Heir<'_>> {
    let parent_of = |name: &Name| Some(all.get_key_value(all[name].0.get("extends")?.as_str()?)?.0);
    let (mut heirs, mut seen) = (Vec::new(), BTreeSet::new());
    for name in all.keys() {
        let (mut line, mut next) = (Vec::new(), Some(name));
        while let Some(name) = next.filter(|name| seen.insert(*name)) {
            line.push(name);
            next = parent_of(name);
        }
        let circle = line.split_off(line.iter().position(|name| Some(*name) == next).unwrap_or(line.len()));
        for (at, name) in circle.iter().enumerate() {
            let mut way: Vec<&str> =
                (0..circle.len().min(NAMED)).map(|step| circle[(at + step) % circle.len()].as_str()).collect();
            way.extend((circle.len() > NAMED).then_some("..."));
            heirs.push(Heir { name, parent: None, circle: Some(format!("{} -> {name}", way.join(" -> "))) });
        }
        heirs.extend(line.into_iter().rev().map(|name| Heir { name, parent: parent_of(name), circle: None }));
    }
    heirs
}

/// Tables are merged key by key, apart from a brain, which is one thing.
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
