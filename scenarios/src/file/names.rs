//! Names each of a scenario's entities, and resolves the names that facts and steps refer to.

use super::format::Entry;
use super::location::Location;
use greenroom_world::{EntityId, Name, UnknownName, Value};
use std::collections::{BTreeMap, BTreeSet};

/// The trace calls the stage's own actors by these names, so no entity may have them.
const RESERVED: [&str; 4] = ["game", "director", "llm", "planner"];

/// The names of a scenario's entities. An entity's index is its place in the order in which they are put on the stage.
#[derive(Debug, Default)]
pub(super) struct EntityNames {
    /// Each entity's own name.
    pub by_index: Vec<Name>,
    /// The indices that each name stands for: one entity, or all that are named after it.
    groups: BTreeMap<Name, Vec<usize>>,
}

impl EntityNames {
    /// Names every entity, and reports names that are blank, reserved or used twice.
    pub fn new(entries: &[Entry], root: &Location) -> Self {
        let mut given = BTreeSet::new();
        for entry in entries {
            let location = entry.location(root).at("name");
            let base_name = entry.base_name();
            if base_name.trim().is_empty() || base_name.contains(char::is_control) {
                location.report("a name can't be blank or hold control characters");
            } else if entry.name.is_some() && RESERVED.contains(&&*base_name) {
                location.report(format!("the name `{base_name}` is reserved"));
            } else if entry.name.is_some() && !given.insert(base_name.clone()) {
                location.report(format!("the name `{base_name}` is used twice"));
            }
        }
        let mut names = Self::default();
        let mut serials = BTreeMap::<Name, usize>::new();
        for entry in entries {
            let base_name = entry.base_name();
            let first = names.by_index.len();
            if entry.name.is_some() && entry.count.is_none() {
                names.by_index.push(base_name.clone());
            } else {
                let serial = serials.entry(base_name.clone()).or_default();
                let numbered = std::iter::repeat_with(|| {
                    *serial += 1;
                    Name::from(format!("{base_name}-{serial}"))
                });
                names.by_index.extend(numbered.filter(|name| !given.contains(name)).take(entry.size()));
            }
            // A name that the author gave stands only for that entry, and not for others whose archetype happens to be
            // called the same.
            if entry.name.is_some() || !given.contains(&base_name) {
                names.groups.entry(base_name).or_default().extend(first..names.by_index.len());
            }
        }
        for (index, name) in names.by_index.iter().enumerate() {
            names.groups.entry(name.clone()).or_insert_with(|| vec![index]);
        }
        names
    }

    /// Returns the index of the one entity that a name stands for.
    pub fn index_of(&self, name: &str) -> Result<usize, String> {
        match self.group(name)? {
            &[only] => Ok(only),
            all => Err(format!("`{name}` stands for {} entities, and one is needed here", all.len())),
        }
    }

    /// Returns `value` with each `"@name"` replaced by an id. In a list, or for a fact that `is_list`, a group gives
    /// all its members.
    pub fn resolve(&self, value: &Value, is_list: bool, id: &impl Fn(usize) -> EntityId) -> Result<Value, String> {
        match (value, referenced_name(value)) {
            (_, Some(name)) if is_list => Ok(Value::List(self.group(name)?.iter().map(|&it| id(it).into()).collect())),
            (_, Some(name)) => Ok(id(self.index_of(name)?).into()),
            (Value::List(items), _) => {
                let mut list = Vec::new();
                for item in items {
                    match self.resolve(item, true, id)? {
                        Value::List(members) if referenced_name(item).is_some() => list.extend(members),
                        other => list.push(other),
                    }
                }
                Ok(Value::List(list))
            }
            _ => Ok(value.clone()),
        }
    }

    /// Returns how many values [`resolve`](Self::resolve) would make, without making them.
    pub fn value_count(&self, value: &Value) -> usize {
        match value {
            Value::List(items) => items.iter().map(|item| self.value_count(item)).fold(1, usize::saturating_add),
            _ => referenced_name(value).and_then(|name| self.groups.get(name)).map_or(1, |group| group.len().max(1)),
        }
    }

    /// Returns the indices of all that a name stands for.
    pub fn group(&self, name: &str) -> Result<&[usize], String> {
        let group = self.groups.get(name).map(Vec::as_slice);
        group.ok_or_else(|| UnknownName::new("entity", name, self.groups.keys()).to_string())
    }
}

/// Returns the name in a value of the form `"@name"`.
fn referenced_name(value: &Value) -> Option<&str> {
    if let Value::Name(name) = value { name.strip_prefix('@') } else { None }
}

/// Strips the `@` from a name in a step. Only a fact's value needs one, but it does no harm elsewhere.
pub(super) fn without_at_sign(name: &str) -> &str {
    name.strip_prefix('@').unwrap_or(name)
}
