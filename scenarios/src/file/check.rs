//! Everything that can be wrong with a scenario's cast, so that putting it on the stage can't fail.

use super::format::{Entry, FactDefs, Role};
use super::{roster::Roster, spot::Spot};
use greenroom_mind::Behaviour;
use greenroom_world::{EntityId, MAX_COORDINATE, NavMesh, NavPoint, Value, glam::Vec3};
use std::cell::Cell;

/// A place counts as on the navmesh when it is this near, as it does for a stage. Metres.
pub(super) const SNAP: f32 = 2.0;
/// Farther than any two places in a level are apart. Metres.
pub(super) const ANY_DISTANCE: f32 = 4.0 * MAX_COORDINATE;
/// Each fact is a command, and a stage queues about a million. A group that lists itself grows with its square.
const MAX_VALUES: usize = 900_000;

pub(super) struct Checker<'a> {
    pub content: &'a Behaviour,
    pub roster: &'a Roster,
    /// `None` when the level is at fault, or isn't the one that the places were written for.
    pub mesh: Option<&'a NavMesh>,
    /// How many values the facts so far come to.
    pub values: Cell<usize>,
}

impl Checker<'_> {
    pub fn entry(&self, entry: &Entry, spot: &Spot) {
        spot.range("radius", entry.radius, 0.0, 1e6);
        if entry.radius.is_some() && entry.at.is_none() {
            spot.at("radius").report("`radius` needs `at`, the centre to scatter around");
        }
        if entry.facing.is_some_and(|facing| !facing.is_finite() || facing.with_y(0.0).try_normalize().is_none()) {
            spot.at("facing").report("`facing` must be a finite direction along the ground, such as [1, 0, 0]");
        }
        entry.faction.as_ref().and_then(|faction| spot.at("faction").ok(self.content.check_faction(faction)));
        self.facts(&entry.facts, entry.size(), &spot.at("facts"));

        let is_prop = matches!(entry.role, Role::Object { kind: None });
        let can_float =
            (is_prop || entry.is_controller(self.content)) && entry.count.is_none() && entry.radius.is_none();
        let at = entry.at.and_then(|at| spot.at("at").point(at));
        let start = at.filter(|_| !can_float).and_then(|at| self.on_mesh(at, &spot.at("at")));
        match &entry.role {
            Role::Npc { archetype: None } => spot.report("an NPC needs an `archetype`"),
            Role::Npc { archetype: Some(name) } => _ = spot.at("archetype").ok(self.content.check_archetype(name)),
            Role::Object { kind: None } => {}
            Role::Object { kind: Some(kind) } => {
                spot.at("kind").ok(self.content.check_fact("smart_object", &kind.clone().into()));
            }
            Role::Player { script, .. } => {
                script
                    .iter()
                    .enumerate()
                    .for_each(|(index, step)| step.check(start, self, &spot.at("script").at(index)));
            }
        }
    }

    /// Facts that each of `holders` entities is given.
    pub fn facts(&self, facts: &FactDefs, holders: usize, spot: &Spot) {
        for (name, def) in facts {
            let (spot, before) = (spot.at(name), self.values.get());
            self.values.set(before.saturating_add(self.roster.weight(&def.0).saturating_mul(holders.max(1))));
            if self.values.get() > MAX_VALUES {
                if before <= MAX_VALUES {
                    spot.report(format!("with this, the scenario's facts come to over {MAX_VALUES} values"));
                }
                continue;
            }
            let Some(default) = spot.ok(self.content.fact_default(name)) else { continue };
            match (default, &def.0) {
                (Value::Entity(_), Value::Name(word)) if !word.starts_with('@') => {
                    spot.report(format!("the fact `{name}` is an entity, so write \"@{word}\""));
                }
                (_, value) => {
                    // Only the kind of value matters here, so any id will do.
                    let value = self.roster.resolve(value, matches!(default, Value::List(_)), &|_| EntityId::new(0, 0));
                    spot.ok(value).and_then(|value| spot.ok(self.content.check_fact(name, &value)));
                }
            }
        }
    }

    /// A place that a player goes to.
    pub fn goal(&self, start: Option<NavPoint>, goal: Vec3, spot: &Spot) {
        let place = spot.point(goal).and_then(|goal| self.on_mesh(goal, spot));
        if self.mesh.zip(start.zip(place)).is_some_and(|(mesh, (start, place))| !mesh.connects(start, place)) {
            spot.report(format!("there is no way to {goal} from where the player starts"));
        }
    }

    fn on_mesh(&self, point: Vec3, spot: &Spot) -> Option<NavPoint> {
        let mesh = self.mesh?;
        spot.ok(mesh.nearest(point, SNAP).ok_or_else(|| {
            let hint =
                mesh.nearest(point, ANY_DISTANCE).map(|it| format!(": the nearest place is {:.1}", it.position()));
            format!("{point} is more than {SNAP} m from the navmesh{}", hint.unwrap_or_default())
        }))
    }
}
