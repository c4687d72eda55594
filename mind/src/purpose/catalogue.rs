//! All of the content's purposes, and how they hang together.

use super::{Brief, Definition};
use crate::content::Site;
use greenroom_world::{Name, UnknownName};
use serde::Deserialize;
use std::collections::BTreeMap;

/// `[selectors]`. `docs/purposes.md` gives ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SelectorsDef {
    pub layers: Vec<Name>,
    pub per_frame: u32,
    pub commitment: f32,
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
    pub fn checked(self, site: &Site) -> Self {
        site.check_range("per_frame", self.per_frame, 1, 1_000_000);
        site.check_range("commitment", self.commitment, 1.0, 1000.0);
        site.check_range("max_chain", self.max_chain, 0, 1000);
        let is_distinct = self.layers.iter().enumerate().all(|(at, name)| !self.layers[..at].contains(name));
        if (3..=8).contains(&self.layers.len()) && is_distinct {
            return self;
        }
        site.key("layers").report("`layers` needs 3 to 8 different names");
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
pub(crate) struct Catalogue {
    pub settings: SelectorsDef,
    all: BTreeMap<Name, Definition>,
    /// By the parent's address.
    children: BTreeMap<Name, Vec<Name>>,
    /// By the kind of occurrence.
    events: BTreeMap<Name, Vec<Name>>,
}

pub(crate) fn parent_of(address: &str) -> Option<&str> {
    address.rsplit_once('/').map(|(parent, _)| parent)
}

/// Whether `address` is that of one of `purposes`, or of something under one.
pub(crate) fn is_among(address: &str, purposes: &[Name]) -> bool {
    purposes
        .iter()
        .any(|it| address.strip_prefix(it.as_str()).is_some_and(|rest| matches!(rest.chars().next(), None | Some('/'))))
}

impl Catalogue {
    pub fn new(settings: SelectorsDef, all: BTreeMap<Name, Definition>) -> Self {
        let mut catalogue = Self { settings, all: all.clone(), ..Self::default() };
        for (address, def) in &all {
            def.on.iter().for_each(|kind| catalogue.events.entry(kind.clone()).or_default().push(address.clone()));
            let parent = parent_of(address).map(|parent| catalogue.children.entry(parent.into()).or_default());
            parent.into_iter().for_each(|children| children.push(address.clone()));
            for (other, theirs) in catalogue.all.iter_mut() {
                theirs.allied.extend(def.allied.contains(other).then(|| address.clone()));
                theirs.opposed.extend(def.opposed.contains(other).then(|| address.clone()));
            }
        }
        // A parent's address sorts before its children's, so it has inherited by the time that they do.
        all.keys().for_each(|address| catalogue.inherit(address));
        catalogue
    }

    /// Reports what is wrong with a purpose's place among the others.
    pub fn check(&self, def: &Definition, site: &Site) {
        let (address, depth) = (&def.address, def.address.split('/').count());
        if address.split('/').any(|part| part.trim().is_empty()) {
            site.report("no part of a purpose's address may be blank");
        } else if let Some(parent) = parent_of(address) {
            site.known(self.all.get(parent).ok_or_else(|| UnknownName::among("parent purpose", parent, &self.all)));
        }
        if let Some(layer) = self.settings.layers.get(depth).filter(|_| !self.children.contains_key(address)) {
            site.report(format!("`{address}` has no {layer}: add `[purposes.\"{address}/NAME\"]`"));
        }
        if def.after.contains(&def.address) {
            site.key("after").report(format!("`{address}` would have to wait for itself"));
        }
        if let Some(other) = def.allied.iter().find(|other| def.opposed.contains(other))
            && self.settings.tier(depth - 1) == Tier::Goal
        {
            site.report(format!("`{address}` is both allied and opposed to `{other}`"));
        }
    }

    pub fn get(&self, address: &str) -> Option<&Definition> {
        self.all.get(address)
    }

    /// What can be chosen under a running purpose, or for an occurrence.
    pub fn children(&self, parent: &Brief) -> &[Name] {
        let found = match parent.address.is_empty() {
            true => self.events.get(&parent.roles.occurrence.kind),
            false => self.children.get(&parent.address),
        };
        found.map_or(&[], Vec::as_slice)
    }

    /// Whether a condition or a time-out ends it, or one of those above it.
    pub fn has_own_end(&self, address: &str) -> bool {
        let mut chain = std::iter::successors(Some(address), |it| parent_of(it)).filter_map(|it| self.get(it));
        chain.any(|def| def.has_condition_to_end() || def.timeout.is_finite())
    }

    pub fn has_sides(&self, event: &Name) -> bool {
        let under = self.all.range::<Name, _>(event..).take_while(|(address, _)| address.starts_with(event.as_str()));
        under.into_iter().any(|(_, def)| !def.opposed.is_empty())
    }

    fn inherit(&mut self, address: &Name) {
        let mut def = self.all[address].clone();
        if let Some(parent) = parent_of(address).and_then(|parent| self.all.get(parent)) {
            def.priority *= parent.priority;
            def.allied.extend_from_slice(&parent.allied);
            def.opposed.extend_from_slice(&parent.opposed);
        }
        let mut at = 0;
        while let Some(earlier) = def.after.get(at) {
            let further = self.all.get(earlier).map_or(&[][..], |it| &it.after);
            let new: Vec<Name> = further.iter().filter(|it| !def.after.contains(it)).cloned().collect();
            def.after.extend(new);
            at += 1;
        }
        self.all.insert(address.clone(), def);
    }
}
