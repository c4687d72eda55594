//! The names that content can refer to before their definitions have been loaded.

use super::behaviour::NamedDefinition;
use crate::base::{EntryKind, StandardEntry};
use greenroom_world::{Name, UnknownName, Value};
use std::collections::{BTreeMap, BTreeSet};

/// The prefix with which content reads a fact from the data of the occurrence behind a purpose.
pub(crate) const OCCURRENCE: &str = "occurrence.";

/// The facts and the blackboard entries that the game and the content have declared.
#[derive(Clone, Default)]
pub(crate) struct ValueNames {
    /// Each fact's default value, which also fixes its kind.
    pub facts: BTreeMap<Name, Value>,
    /// The kind of each blackboard entry, apart from the standard ones.
    pub keys: BTreeMap<Name, EntryKind>,
    /// The kinds of stimulus, and the kinds of occurrence that are deeds.
    pub stimuli: BTreeSet<Name>,
    pub deeds: BTreeSet<Name>,
}

/// A name that is worked out from the rest of it.
#[derive(Clone, Copy)]
pub(crate) enum Prefixed<'a> {
    /// `noise.KIND`, which is where the last noise of a kind came from.
    Noise(&'a str),
    /// `deed.KIND`, which is where the latest known deed of a kind was done.
    Deed(&'a str),
    /// `truth.NAME`, which is an entity as it is and not as it is believed to be.
    Truth(&'a str),
    /// `OWNER.FACT`, which is a fact of the world, of the pair or of another entity.
    Fact { owner: &'a str, fact: &'a str },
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
        let prefixed = || match self.prefixed(name)? {
            Prefixed::Noise(kind) => self.stimuli.contains(kind).then_some(EntryKind::POSITION),
            Prefixed::Deed(kind) => self.deeds.contains(kind).then_some(EntryKind::POSITION),
            Prefixed::Fact { owner, fact } => {
                let has_facts = ["world", "pair"].contains(&owner) || self.kind_of(owner) == Some(EntryKind::ENTITY);
                self.facts.get(fact).filter(|_| has_facts).map(EntryKind::of)
            }
            Prefixed::Truth(name) if name.contains('.') => None,
            Prefixed::Truth(name) => self.kind_of(name).filter(|kind| *kind == EntryKind::ENTITY),
        };
        self.keys.get(name).copied().or_else(fact).or_else(prefixed)
    }

    /// Takes a name's prefix apart from the rest. A fact or an entry of the game's own with a prefix's name comes first.
    #[inline]
    pub fn prefixed<'a>(&self, name: &'a str) -> Option<Prefixed<'a>> {
        let (prefix, rest) = name.split_once('.')?;
        let is_own = || self.facts.contains_key(prefix) || self.keys.contains_key(prefix);
        match prefix {
            "noise" if !is_own() => Some(Prefixed::Noise(rest)),
            "deed" if !is_own() => Some(Prefixed::Deed(rest)),
            "truth" if !is_own() => Some(Prefixed::Truth(rest)),
            "occurrence" => None,
            _ => self.facts.contains_key(rest).then_some(Prefixed::Fact { owner: prefix, fact: rest }),
        }
    }

    /// Checks the kind in a name such as `noise.gunshot`. Any other name passes.
    pub fn check_prefixed(&self, name: &str) -> Result<(), UnknownName> {
        match self.prefixed(name) {
            Some(Prefixed::Noise(kind)) if !self.stimuli.contains(kind) => {
                Err(UnknownName::new("stimulus", kind, &self.stimuli))
            }
            Some(Prefixed::Deed(kind)) => self.check_deed(kind),
            _ => Ok(()),
        }
    }

    pub fn check_deed(&self, kind: &str) -> Result<(), UnknownName> {
        if self.deeds.contains(kind) {
            return Ok(());
        }
        let mut unknown = UnknownName::new("deed", kind, &self.deeds);
        if self.deeds.is_empty() {
            unknown.help = format!("an occurrence is a deed when it has a table `[occurrences.{kind}.deed]`");
        }
        Err(unknown)
    }
}

/// Says that some persona has lines with a tag.
pub(crate) struct BarkTag {
    /// The canned lines of every persona, in every locale.
    pub lines: Vec<Name>,
}

impl NamedDefinition for BarkTag {
    const NOUN: &str = "bark tag";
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

/// Says that there is a planner of some name. Nodes and smart objects refer to planners before those are loaded.
pub(crate) struct PlannerName;

impl NamedDefinition for PlannerName {
    const NOUN: &str = "planner";
}

/// Says that there is a scene of some name. Actions refer to scenes before those are loaded.
pub(crate) struct SceneName {
    /// The actors that it has roles for.
    pub roles: Vec<Name>,
}

impl NamedDefinition for SceneName {
    const NOUN: &str = "scene";
}
