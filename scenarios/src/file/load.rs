//! Loads content files into a checked scenario that is ready to put on a stage.

use super::changes::ChangePlanner;
use super::check::{Checker, MAX_SECONDS};
use super::expectations::ExpectationChecker;
use super::format::{Entry, FactDefs, ScenarioDef};
use super::location::Location;
use super::names::EntityNames;
use super::outline::Outline;
use crate::expectations::Expectations;
use crate::game::{Change, GameSettings};
use crate::placement::SNAP_DISTANCE;
use crate::yard::yard;
use greenroom_agents::Content;
use greenroom_mind::internal::load_with_scenario;
use greenroom_mind::{Behaviour, ContentError, Registry, Sources};
use greenroom_world::{Level, Terrain};

/// The most entities that all of a scenario's lists may hold together.
const MAX_ENTITIES: usize = 100_000;

/// Returns the registry that scenarios are checked against: the standard names, and stand-ins for those that content
/// declares.
pub fn registry() -> Registry {
    let mut registry = Registry::standard();
    registry.allow_stand_ins();
    registry
}

/// Settings that the user gives in place of the scenario's own.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// The level to play on. Places that are off its navmesh move to the nearest that is on it.
    pub level: Option<Level>,
    /// The total number of NPCs. Groups grow or shrink to make it so, and if there is no group the last NPC is copied.
    pub npcs: Option<usize>,
}

/// Content that has passed every check, with its scenario if it has one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The content to build the stage with.
    pub content: Content,
    /// The scenario, if the content has a `[scenario]` table.
    pub scenario: Option<Scenario>,
    /// What the files define.
    pub outline: Outline,
}

/// A `[scenario]` table that has been checked, and its level.
#[derive(Debug)]
pub struct Scenario {
    pub(super) content: Behaviour,
    pub(super) entries: Vec<Entry>,
    pub(super) names: EntityNames,
    pub(super) facts: FactDefs,
    pub(super) settings: GameSettings,
    description: String,
    frames: Option<u64>,
    /// The level with what is there from the start.
    pub(super) terrain: Terrain,
    /// The changes in order, from those that set the level up.
    pub(super) changes: Vec<Change>,
    expectations: Expectations,
}

impl Loaded {
    /// Checks content and any scenario in it, whose level is read or baked.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn new(sources: &Sources, overrides: &Overrides) -> Result<Self, ContentError> {
        let outline = Outline::of(sources);
        let mut scenario = None;
        let (behaviour, _) = load_with_scenario(sources, &registry(), |def, content, report| {
            scenario = Scenario::resolve(def, content, &outline, overrides, &Location::root(report));
        })?;
        Ok(Self { content: behaviour.try_into()?, scenario, outline })
    }
}

impl Scenario {
    /// How many frames a scenario runs for if it doesn't say.
    pub const DEFAULT_FRAMES: u64 = 900;

    /// What the scenario shows, in its author's words.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// How many frames the scenario takes to play out, if its file says.
    pub fn frames(&self) -> Option<u64> {
        self.frames
    }

    /// What must and must not happen, with nothing judged yet.
    pub fn expectations(&self) -> Expectations {
        self.expectations.clone()
    }

    /// The level to build the stage on.
    pub fn level(&self) -> &Level {
        self.terrain.level()
    }

    /// How many NPCs the scenario has, controllers included.
    pub fn npcs(&self) -> usize {
        self.count("npcs")
    }

    /// How many smart objects and props the scenario has.
    pub fn objects(&self) -> usize {
        self.count("objects")
    }

    /// How many players the scenario has.
    pub fn players(&self) -> usize {
        self.count("players")
    }

    /// How many entries stand off the navmesh, as they may on a level that isn't the scenario's own.
    pub fn misplaced(&self) -> usize {
        let places = self.entries.iter().filter(|it| !it.is_controller(&self.content)).filter_map(|entry| entry.at);
        places.filter(|&at| !self.level().navmesh().contains(at, SNAP_DISTANCE)).count()
    }

    fn count(&self, list: &str) -> usize {
        self.entries.iter().filter(|entry| entry.list == list).map(Entry::size).sum()
    }

    /// Checks the table and builds its level, reporting each mistake under `root`. Returns `None` if there is no level
    /// to play on.
    fn resolve(
        def: &ScenarioDef,
        content: &Behaviour,
        outline: &Outline,
        overrides: &Overrides,
        root: &Location,
    ) -> Option<Self> {
        root.check_range("frames", def.frames, 1, 1_000_000_000);
        root.at("game").check_range("damage", Some(def.game.damage), 0.0, 1e6);
        root.at("game").check_range("action_seconds", Some(def.game.action_seconds), 0.0, MAX_SECONDS);
        let mut entries = def.entries();
        limit_entity_count(&mut entries, root);
        if let Some(wanted) = overrides.npcs {
            root.at("npcs").ok_or_report(set_npc_count(&mut entries, wanted, content));
            limit_entity_count(&mut entries, root);
        }
        let level = overrides.level.clone().or_else(|| match &def.level {
            Some(level) => level.build(&outline.folder, &root.at("level")),
            None => {
                let entities = def.entries().iter().map(Entry::size).fold(0, usize::saturating_add);
                root.ok_or_report(yard(entities.min(MAX_ENTITIES)))
            }
        });
        let names = EntityNames::new(&entries, root);
        let planned = level.map(|level| {
            let bare = Terrain::from(level);
            let mut planner = ChangePlanner::new(&bare, content, &names);
            planner.add(&def.set_up(), root);
            let terrain = bare.with_layout(planner.layout().clone());
            planner.add_all(&def.changes, &root.at("changes"));
            (terrain, planner.changes)
        });
        let terrain = planned.as_ref().map(|(terrain, _)| terrain);
        let mesh = terrain.filter(|_| overrides.level.is_none()).map(|terrain| terrain.navmesh_for(0.0));
        let is_fixed = def.changes.is_empty() && terrain.is_none_or(|terrain| terrain.links().next().is_none());
        let checker = Checker { content, names: &names, mesh, is_fixed, values: 0.into() };
        checker.check_facts(&def.facts, 1, &root.at("facts"));
        for entry in &entries {
            checker.check_entry(entry, &entry.location(root));
        }
        let frames = def.frames.unwrap_or(Self::DEFAULT_FRAMES);
        let is_npc = entries.iter().flat_map(|entry| std::iter::repeat_n(entry.is_npc(), entry.size())).collect();
        let checker = ExpectationChecker { content, names: &names, is_npc, frames };
        let mut expectations = checker.resolve_all(&def.must, true, &root.at("must"));
        expectations.extend(checker.resolve_all(&def.must_not, false, &root.at("must_not")));
        let (terrain, changes) = planned?;
        Some(Self {
            content: content.clone(),
            entries,
            names,
            facts: def.facts.clone(),
            settings: def.game,
            description: def.description.clone(),
            frames: def.frames,
            terrain,
            changes,
            expectations: Expectations::new(expectations, frames),
        })
    }
}

/// Reports each count that takes the scenario over [`MAX_ENTITIES`]. Such a count is also cut down, so that the rest
/// can still be checked.
fn limit_entity_count(entries: &mut [Entry], root: &Location) {
    let mut total = 0_usize;
    for entry in entries {
        if entry.count.is_some_and(|count| total.saturating_add(count) > MAX_ENTITIES) {
            let location = entry.location(root).at("count");
            location.report(format!("with {} of these, the scenario has over {MAX_ENTITIES} entities", entry.size()));
            entry.count = Some(1);
        }
        total += entry.size();
    }
}

/// Changes the groups' counts, in proportion, so that there are `wanted` NPCs in all.
fn set_npc_count(entries: &mut Vec<Entry>, wanted: usize, content: &Behaviour) -> Result<(), String> {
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
        // The radius grows with the group, so that the group keeps its density.
        let growth = (count as f32 / share as f32).sqrt().max(1.0);
        entry.count = Some(count);
        entry.radius = entry.radius.map(|radius| radius * growth);
        left -= count;
        shares -= share;
    }
    Ok(())
}
