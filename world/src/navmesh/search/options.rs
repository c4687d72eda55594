//! The filter and the costs that a search uses.

use super::jam::Jam;
use crate::name::Name;
use crate::navmesh::area::Area;
use serde::{Deserialize, Serialize};

/// Where a path may go and what it prefers. By default all areas are allowed, a metre of
/// [water](Area::WATER) costs as much as 2 of ground, and one of [hazard](Area::HAZARD) 10,000.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct PathOptions {
    allowed: u16,
    costs: [f32; Area::COUNT],
    pub(super) near_shortest: bool,
}

impl Default for PathOptions {
    fn default() -> Self {
        let uniform = Self { allowed: u16::MAX, costs: [1.0; Area::COUNT], near_shortest: false };
        uniform.cost(Area::WATER, 2.0).cost(Area::HAZARD, 10_000.0)
    }
}

impl PathOptions {
    /// Allows only the areas whose [flags](Area::flag) are given.
    pub fn include(self, flags: u16) -> Self {
        Self { allowed: flags, ..self }
    }

    /// Forbids the areas whose [flags](Area::flag) are given. An agent that stands in such an area may still leave it.
    pub fn exclude(self, flags: u16) -> Self {
        Self { allowed: self.allowed & !flags, ..self }
    }

    /// Sets what a metre of an area costs. It is kept from 0.01 to a million, and NaN counts as 1.
    pub fn cost(mut self, area: Area, cost: f32) -> Self {
        self.costs[usize::from(area.number())] = cost;
        self
    }

    /// Accepts a path up to 2% longer than the shortest, which is quicker to find.
    pub fn near_shortest(self) -> Self {
        Self { near_shortest: true, ..self }
    }

    /// The flags of the areas that are allowed.
    pub fn allowed(&self) -> u16 {
        self.allowed
    }

    /// What a metre of the area with this number costs.
    pub(super) fn cost_of(&self, area: usize) -> f32 {
        if self.costs[area].is_nan() { 1.0 } else { self.costs[area].clamp(0.01, 1e6) }
    }

    /// The least cost among the allowed areas in `present`, and the flags of those that cost more.
    pub(super) fn cheapest(&self, present: u16) -> (f32, u16) {
        let areas = (0..Area::COUNT).filter(|area| present & self.allowed & 1 << area != 0);
        let least = areas.clone().map(|area| self.cost_of(area)).reduce(f32::min).unwrap_or(1.0);
        (least, areas.filter(|&area| self.cost_of(area) > least).fold(0, |flags, area| flags | 1 << area))
    }
}

/// What some links and doors cost in one search, besides their own cost: a wait in their queue, or being locked. It
/// also holds the jams on the ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkCosts {
    links: Vec<(Name, Option<f32>)>,
    jams: Vec<Jam>,
}

impl LinkCosts {
    /// Adds to what a link costs. Metres, 0 or more.
    pub fn add(&mut self, link: &Name, cost: f32) {
        let entry = self.entry(link);
        *entry = entry.map(|old| old + cost.max(0.0));
    }

    /// Keeps the path off a link.
    pub fn bar(&mut self, link: &Name) {
        *self.entry(link) = None;
    }

    /// Has the path go round a jam, if that costs less than going through.
    pub fn add_jam(&mut self, jam: Jam) {
        self.jams.push(jam);
    }

    /// The jams that have been added.
    pub fn jams(&self) -> &[Jam] {
        &self.jams
    }

    /// What is added to a link's cost. It is infinite for one that is barred.
    pub(super) fn of(&self, link: &Name) -> f32 {
        let found = self.links.binary_search_by(|(name, _)| name.cmp(link));
        found.map_or(0.0, |at| self.links[at].1.map_or(f32::INFINITY, |cost| cost.max(0.0)))
    }

    fn entry(&mut self, link: &Name) -> &mut Option<f32> {
        let at = self.links.binary_search_by(|(name, _)| name.cmp(link)).unwrap_or_else(|at| {
            self.links.insert(at, (link.clone(), Some(0.0)));
            at
        });
        &mut self.links[at].1
    }
}
