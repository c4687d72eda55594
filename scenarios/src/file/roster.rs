//! How many there are of each entry, and what they are called.

use super::format::Entry;
use super::spot::Spot;
use greenroom_mind::Behaviour;
use greenroom_world::{EntityId, Name, UnknownName, Value};
use std::collections::{BTreeMap, BTreeSet};

/// The trace's names for the stage's own actors.
const RESERVED: [&str; 4] = ["game", "director", "llm", "planner"];

/// Entities are numbered in the order in which they are put on the stage.
#[derive(Debug, Default)]
pub(super) struct Roster {
    pub names: Vec<Name>,
    /// Whom each name stands for: one entity, or all that are named after it.
    groups: BTreeMap<Name, Vec<usize>>,
}

impl Roster {
    pub fn new(entries: &[Entry], root: &Spot) -> Self {
        let mut given = BTreeSet::new();
        for entry in entries {
            let (spot, stem) = (root.at(entry.origin.0).at(entry.origin.1).at("name"), entry.stem());
            if stem.trim().is_empty() || stem.contains(char::is_control) {
                spot.report("a name can't be blank or hold control characters");
            } else if entry.name.is_some() && RESERVED.contains(&&*stem) {
                spot.report(format!("the name `{stem}` is reserved"));
            } else if entry.name.is_some() && !given.insert(stem.clone()) {
                spot.report(format!("the name `{stem}` is used twice"));
            }
        }
        let (mut roster, mut serials) = (Self::default(), BTreeMap::<Name, usize>::new());
        for entry in entries {
            let (stem, first) = (entry.stem(), roster.names.len());
            if entry.name.is_some() && entry.count.is_none() {
                roster.names.push(stem.clone());
            } else {
                let serial = serials.entry(stem.clone()).or_default();
                let numbered = std::iter::repeat_with(|| {
                    *serial += 1;
                    Name::from(format!("{stem}-{serial}"))
                });
                roster.names.extend(numbered.filter(|name| !given.contains(name)).take(entry.size()));
            }
            // A name that was given isn't shared with those who only happen to be of that archetype.
            if entry.name.is_some() || !given.contains(&stem) {
                roster.groups.entry(stem).or_default().extend(first..roster.names.len());
            }
        }
        for (number, name) in roster.names.iter().enumerate() {
            roster.groups.entry(name.clone()).or_insert_with(|| vec![number]);
        }
        roster
    }

    /// The number of the one entity that a name stands for.
    pub fn one(&self, name: &str) -> Result<usize, String> {
        match self.group(name)? {
            &[only] => Ok(only),
            all => Err(format!("`{name}` stands for {} entities, and one is needed here", all.len())),
        }
    }

    /// A value with each `"@name"` replaced. In a list, or for a fact that `is_list`, a group gives all its members.
    pub fn resolve(&self, value: &Value, is_list: bool, id: &impl Fn(usize) -> EntityId) -> Result<Value, String> {
        match (value, mention(value)) {
            (_, Some(name)) if is_list => Ok(Value::List(self.group(name)?.iter().map(|&it| id(it).into()).collect())),
            (_, Some(name)) => Ok(id(self.one(name)?).into()),
            (Value::List(items), _) => {
                let mut list = Vec::new();
                for item in items {
                    match self.resolve(item, true, id)? {
                        Value::List(members) if mention(item).is_some() => list.extend(members),
                        other => list.push(other),
                    }
                }
                Ok(Value::List(list))
            }
            _ => Ok(value.clone()),
        }
    }

    /// How many values [`resolve`](Self::resolve) would make.
    pub fn weight(&self, value: &Value) -> usize {
        match value {
            Value::List(items) => items.iter().map(|item| self.weight(item)).fold(1, usize::saturating_add),
            _ => mention(value).and_then(|name| self.groups.get(name)).map_or(1, |group| group.len().max(1)),
        }
    }

    fn group(&self, name: &str) -> Result<&[usize], String> {
        let group = self.groups.get(name).map(Vec::as_slice);
        group.ok_or_else(|| UnknownName::new("entity", name, self.groups.keys()).to_string())
    }
}

fn mention(value: &Value) -> Option<&str> {
    if let Value::Name(name) = value { name.strip_prefix('@') } else { None }
}

/// Changes the counts so that there are `wanted` NPCs in all.
pub(super) fn resize(entries: &mut Vec<Entry>, wanted: usize, content: &Behaviour) -> Result<(), String> {
    let is_group = |entry: &Entry| entry.is_npc() && entry.count.is_some();
    let single = entries.iter().filter(|entry| entry.is_npc() && !is_group(entry)).count();
    let mut left = wanted
        .checked_sub(single)
        .ok_or_else(|| format!("{wanted} NPCs are too few: the scenario has {single} that are in no group"))?;
    if left > 0 && !entries.iter().any(is_group) {
        let model = entries.iter().rfind(|entry| entry.is_npc() && !entry.is_controller(content));
        let model = model.ok_or("the scenario has no NPC with a body to make more of")?.clone();
        entries.push(Entry { name: None, at: None, radius: None, facing: None, count: Some(1), ..model });
    }
    let mut shares: u64 = entries.iter().filter(|it| is_group(it)).map(|it| it.size().max(1) as u64).sum();
    for entry in entries.iter_mut().filter(|it| is_group(it)) {
        let share = entry.size().max(1) as u64;
        let count = (left as u64 * share).div_ceil(shares) as usize;
        // The group keeps its density.
        let growth = (count as f32 / share as f32).sqrt().max(1.0);
        (entry.count, entry.radius) = (Some(count), entry.radius.map(|radius| radius * growth));
        (left, shares) = (left - count, shares - share);
    }
    Ok(())
}
