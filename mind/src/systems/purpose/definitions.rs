//! All of the content's purposes, linked to their parents, children and siblings, and the `[selectors]` settings.

use super::definition::PurposeDefinition;
use crate::definitions::{Behaviour, SourceCursor};
use crate::protocol::ActivePurpose;
use greenroom_world::{Name, UnknownName};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The `[selectors]` table. `docs/purposes.md` gives ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SelectorsDef {
    /// The names of the layers of purposes, from the top down.
    #[cfg_attr(feature = "schema", schemars(length(min = 3, max = 8)))]
    pub layers: Vec<Name>,
    /// How many units of each kind of work the selectors may do in a frame.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1_000_000)))]
    pub per_frame: u32,
    /// A rival must beat the running purpose's score times this.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1000)))]
    pub commitment: f32,
    /// How many times in a row an occurrence may lead to another.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1000)))]
    pub max_chain: u32,
}

/// The part that a layer plays, whatever it is called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tier {
    Event,
    Goal,
    Objective,
    Behaviour,
}

impl Default for SelectorsDef {
    fn default() -> Self {
        let layers = ["event", "goal", "objective", "behaviour"].map(Name::literal).into();
        Self { layers, per_frame: 500, commitment: 1.1, max_chain: 8 }
    }
}

impl SelectorsDef {
    /// Reports mistakes in the settings. Unusable layers give the defaults, so that the purposes can still be checked.
    pub fn checked(self, cursor: &SourceCursor) -> Self {
        cursor.check_range("per_frame", self.per_frame, 1, 1_000_000);
        cursor.check_range("commitment", self.commitment, 1.0, 1000.0);
        cursor.check_range("max_chain", self.max_chain, 0, 1000);
        let is_distinct = self.layers.iter().enumerate().all(|(at, name)| !self.layers[..at].contains(name));
        if (3..=8).contains(&self.layers.len()) && is_distinct {
            return self;
        }
        cursor.key("layers").report("`layers` needs 3 to 8 different names");
        Self::default()
    }

    pub fn tier(&self, layer: usize) -> Tier {
        match self.layers.len().saturating_sub(layer) {
            _ if layer == 0 => Tier::Event,
            0 | 1 => Tier::Behaviour,
            2 => Tier::Objective,
            _ => Tier::Goal,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct PurposeDefinitions {
    pub settings: SelectorsDef,
    all: BTreeMap<Name, PurposeDefinition>,
    /// The addresses of each purpose's children, by the parent's address.
    children: BTreeMap<Name, Vec<Name>>,
    /// The addresses of the events that each kind of occurrence can start.
    events: BTreeMap<Name, Vec<Name>>,
}

pub(crate) fn parent_of(address: &str) -> Option<&str> {
    address.rsplit_once('/').map(|(parent, _)| parent)
}

/// Whether `address` is that of one of `purposes`, or of something under one.
pub(crate) fn is_at_or_under(address: &str, purposes: &[Name]) -> bool {
    purposes
        .iter()
        .filter_map(|purpose| address.strip_prefix(purpose.as_str()))
        .any(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl PurposeDefinitions {
    /// Links purposes: indexes them, makes `allied` and `opposed` mutual, and has each inherit from its parent.
    pub fn new(settings: SelectorsDef, all: BTreeMap<Name, PurposeDefinition>) -> Self {
        let mut definitions = Self { settings, all: all.clone(), ..Self::default() };
        for (address, def) in &all {
            for kind in &def.on {
                definitions.events.entry(kind.clone()).or_default().push(address.clone());
            }
            if let Some(parent) = parent_of(address) {
                definitions.children.entry(parent.into()).or_default().push(address.clone());
            }
            for (other, theirs) in definitions.all.iter_mut() {
                if def.allied.contains(other) {
                    theirs.allied.push(address.clone());
                }
                if def.opposed.contains(other) {
                    theirs.opposed.push(address.clone());
                }
            }
        }
        // A parent's address sorts before its children's, so it has inherited by the time that they do.
        for address in all.keys() {
            definitions.inherit(address);
        }
        definitions
    }

    /// Reports what is wrong with a purpose's place among the others.
    pub fn check(&self, def: &PurposeDefinition, cursor: &SourceCursor) {
        let address = &def.address;
        let depth = address.split('/').count();
        if address.split('/').any(|part| part.trim().is_empty()) {
            cursor.report("no part of a purpose's address may be blank");
        } else if let Some(parent) = parent_of(address) {
            cursor
                .or_report(self.all.get(parent).ok_or_else(|| UnknownName::among("parent purpose", parent, &self.all)));
        }
        if let Some(layer) = self.settings.layers.get(depth).filter(|_| !self.children.contains_key(address)) {
            cursor.report(format!("`{address}` has no {layer}: add `[purposes.\"{address}/NAME\"]`"));
        }
        let event = address.split('/').next().and_then(|event| self.all.get(event)).filter(|_| def.awaits_news);
        if let Some(kind) = event.iter().flat_map(|event| &event.on).find(|kind| cursor.content.deed(kind).is_none()) {
            let help = format!("add `[occurrences.{kind}.deed]`, or use `neighbours`");
            cursor.key("candidates").report(format!("nobody is `informed` of `{kind}`, which is no deed: {help}"));
        }
        if def.after.contains(&def.address) {
            cursor.key("after").report(format!("`{address}` would have to wait for itself"));
        }
        if let Some(other) = def.allied.iter().find(|other| def.opposed.contains(other))
            && self.settings.tier(depth - 1) == Tier::Goal
        {
            cursor.report(format!("`{address}` is both allied and opposed to `{other}`"));
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &PurposeDefinition> {
        self.all.values()
    }

    pub fn get(&self, address: &str) -> Option<&PurposeDefinition> {
        self.all.get(address)
    }

    /// The addresses that can be chosen under a running purpose, or for an occurrence.
    pub fn children(&self, parent: &ActivePurpose) -> &[Name] {
        let found = if parent.address.is_empty() {
            self.events.get(&parent.roles.occurrence.kind)
        } else {
            self.children.get(&parent.address)
        };
        found.map_or(&[], Vec::as_slice)
    }

    /// Whether a condition or a time-out ends a purpose, or one of its ancestors.
    pub fn has_own_end(&self, address: &str) -> bool {
        let mut chain =
            std::iter::successors(Some(address), |child| parent_of(child)).filter_map(|address| self.get(address));
        chain.any(|def| def.has_condition_to_end() || def.ending.timeout.is_finite())
    }

    /// Whether any goal under an event is opposed to another, so that the sides which NPCs take must be remembered.
    pub fn has_opposed_goals(&self, event: &Name) -> bool {
        let under = self.all.range::<Name, _>(event..).take_while(|(address, _)| address.starts_with(event.as_str()));
        under.into_iter().any(|(_, def)| !def.opposed.is_empty())
    }

    /// Gives a purpose its parent's priority, allies and opponents, and extends its `after` by all that those goals
    /// wait for.
    fn inherit(&mut self, address: &Name) {
        let mut def = self.all[address].clone();
        if let Some(parent) = parent_of(address).and_then(|parent| self.all.get(parent)) {
            def.priority *= parent.priority;
            def.allied.extend_from_slice(&parent.allied);
            def.opposed.extend_from_slice(&parent.opposed);
        }
        let mut at = 0;
        while let Some(earlier) = def.after.get(at) {
            let further = self.all.get(earlier).map_or(&[][..], |goal| &goal.after);
            let new: Vec<Name> = further.iter().filter(|goal| !def.after.contains(goal)).cloned().collect();
            def.after.extend(new);
            at += 1;
        }
        self.all.insert(address.clone(), def);
    }
}

impl Behaviour {
    pub(crate) fn purposes(&self) -> &PurposeDefinitions {
        self.table().expect("the loader adds the selectors' settings before it reads any purpose")
    }

    /// Whether a purpose has this address.
    pub fn has_purpose(&self, address: &str) -> bool {
        self.purposes().get(address).is_some()
    }
}
