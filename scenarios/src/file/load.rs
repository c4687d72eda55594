//! From content files to a scenario that is ready to cast.

use super::check::{Checker, SNAP};
use super::format::{Entry, FactDefs, Rules, ScenarioDef};
use super::roster::{Roster, resize};
use super::{Outline, spot::Spot, step::MAX_SECONDS};
use crate::yard;
use greenroom_agents::Content;
use greenroom_mind::{Behaviour, ContentError, Registry, Sources};
use greenroom_world::Level;

/// In all of a scenario's lists together.
const MAX_ENTITIES: usize = 100_000;

/// What scenarios are checked against: the standard names, and stand-ins for those that content declares.
pub fn registry() -> Registry {
    let mut registry = Registry::standard();
    registry.allow_stand_ins();
    registry
}

/// What the user wants otherwise than the scenario says.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// Another level. Places that are off its navmesh move to the nearest that is on it.
    pub level: Option<Level>,
    /// How many NPCs in all. Groups grow or shrink to make it so, and without any the last NPC is copied.
    pub npcs: Option<usize>,
}

/// Sound content, with its scenario if it has one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// For the stage.
    pub content: Content,
    /// From the `[scenario]` table.
    pub scenario: Option<Scenario>,
    /// What the files define.
    pub outline: Outline,
}

/// A `[scenario]` table that has been checked, and its level.
#[derive(Debug)]
pub struct Scenario {
    pub(super) content: Behaviour,
    pub(super) entries: Vec<Entry>,
    pub(super) roster: Roster,
    pub(super) facts: FactDefs,
    pub(super) rules: Rules,
    description: String,
    frames: Option<u64>,
    level: Level,
}

impl Loaded {
    /// Checks content and any scenario in it, whose level is read or baked.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn new(sources: &Sources, overrides: &Overrides) -> Result<Self, ContentError> {
        let (outline, mut scenario) = (Outline::of(sources), None);
        let (behaviour, _) = Behaviour::with_scenario(sources, &registry(), |def, content, report| {
            scenario = Scenario::resolve(def, content, &outline, overrides, &Spot::root(report));
        })?;
        Ok(Self { content: behaviour.try_into()?, scenario, outline })
    }
}

impl Scenario {
    /// What it shows, in its author's words.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// How many frames it takes to play out, if it says.
    pub fn frames(&self) -> Option<u64> {
        self.frames
    }

    /// The level to build the stage on.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// How many NPCs it has, controllers included.
    pub fn npcs(&self) -> usize {
        self.count("npcs")
    }

    /// How many smart objects and props it has.
    pub fn objects(&self) -> usize {
        self.count("objects")
    }

    /// How many players it has.
    pub fn players(&self) -> usize {
        self.count("players")
    }

    /// How many entries stand off the navmesh, as they may on a level that isn't the scenario's own.
    pub fn misplaced(&self) -> usize {
        let places = self.entries.iter().filter(|it| !it.is_controller(&self.content)).filter_map(|entry| entry.at);
        places.filter(|&at| !self.level.navmesh().contains(at, SNAP)).count()
    }

    fn count(&self, list: &str) -> usize {
        self.entries.iter().filter(|entry| entry.origin.0 == list).map(Entry::size).sum()
    }

    fn resolve(
        def: &ScenarioDef,
        content: &Behaviour,
        outline: &Outline,
        overrides: &Overrides,
        root: &Spot,
    ) -> Option<Self> {
        root.range("frames", def.frames, 1, 1_000_000_000);
        root.at("game").range("damage", Some(def.game.damage), 0.0, 1e6);
        root.at("game").range("action_seconds", Some(def.game.action_seconds), 0.0, MAX_SECONDS);
        let mut entries = def.entries();
        limit(&mut entries, root);
        if let Some(wanted) = overrides.npcs {
            root.at("npcs").ok(resize(&mut entries, wanted, content));
            limit(&mut entries, root);
        }
        let level = overrides.level.clone().or_else(|| match &def.level {
            Some(level) => level.build(&outline.folder, &root.at("level")),
            None => {
                root.ok(yard(def.entries().iter().map(Entry::size).fold(0, usize::saturating_add).min(MAX_ENTITIES)))
            }
        });
        let roster = Roster::new(&entries, root);
        let mesh = level.as_ref().filter(|_| overrides.level.is_none()).map(Level::navmesh);
        let checker = Checker { content, roster: &roster, mesh, values: 0.into() };
        checker.facts(&def.facts, 1, &root.at("facts"));
        entries.iter().for_each(|entry| checker.entry(entry, &root.at(entry.origin.0).at(entry.origin.1)));
        Some(Self {
            content: content.clone(),
            entries,
            roster,
            facts: def.facts.clone(),
            rules: def.game,
            description: def.description.clone(),
            frames: def.frames,
            level: level?,
        })
    }
}

/// A count that is refused is also cut down, so that the rest can still be checked.
fn limit(entries: &mut [Entry], root: &Spot) {
    let mut total = 0_usize;
    for entry in entries {
        if entry.count.is_some_and(|count| total.saturating_add(count) > MAX_ENTITIES) {
            let spot = root.at(entry.origin.0).at(entry.origin.1).at("count");
            spot.report(format!("with {} of these, the scenario has over {MAX_ENTITIES} entities", entry.size()));
            entry.count = Some(1);
        }
        total += entry.size();
    }
}
