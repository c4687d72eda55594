//! The names that content can refer to before their definitions have been loaded.

use super::behaviour::NamedDefinition;
use crate::base::{EntryKind, StandardEntry};
use greenroom_world::{Name, Value};
use std::collections::BTreeMap;

/// The prefix with which content reads a fact from the data of the occurrence behind a purpose.
pub(crate) const OCCURRENCE: &str = "occurrence.";

/// The facts and the blackboard entries that the game and the content have declared.
#[derive(Clone, Default)]
pub(crate) struct ValueNames {
    /// Each fact's default value, which also fixes its kind.
    pub facts: BTreeMap<Name, Value>,
    /// The kind of each blackboard entry, apart from the standard ones.
    pub keys: BTreeMap<Name, EntryKind>,
}

impl ValueNames {
    /// The names of all blackboard entries and facts.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let standard = StandardEntry::ALL.iter().map(|(name, _)| *name);
        standard.chain(self.keys.keys().chain(self.facts.keys()).map(Name::as_str))
    }

    /// The kind of the blackboard entry or the fact with this name.
    pub fn kind_of(&self, name: &str) -> Option<EntryKind> {
        if let Some(standard) = StandardEntry::find(name) {
            return Some(standard.kind());
        }
        let fact = || self.facts.get(name.strip_prefix(OCCURRENCE).unwrap_or(name)).map(EntryKind::of);
        self.keys.get(name).copied().or_else(fact)
    }
}

/// Says that there is an action set of some name. Sets and smart objects refer to sets before those are loaded.
pub(crate) struct ActionSetName;

impl NamedDefinition for ActionSetName {
    const NOUN: &str = "action set";
}

/// Says that there is a tree of some name. An action in a tree can refer to another tree before that is compiled.
pub(crate) struct TreeName;

impl NamedDefinition for TreeName {
    const NOUN: &str = "tree";
}
