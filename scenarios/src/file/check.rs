//! Finds everything that can be wrong with a scenario's entries, so that putting them on the stage can't fail.

use super::format::{Entry, FactDefs, Role, StepDef};
use super::location::Location;
use super::names::{EntityNames, without_at_sign};
use crate::placement::{ANY_DISTANCE, SNAP_DISTANCE};
use greenroom_mind::{Behaviour, Mail, Occurrence, Stimulus};
use greenroom_world::{EntityId, NavMesh, NavPoint, Value, glam::Vec3};
use std::cell::Cell;

/// The longest time that a scenario may give anywhere. Seconds.
pub(super) const MAX_SECONDS: f32 = 1e6;
/// The most values that a scenario's facts may hold. Each fact is a command, and a stage queues about a million. The
/// facts of a group that lists its own members grow with the square of its size.
const MAX_VALUES: usize = 900_000;

/// What a scenario's entries are checked against.
pub(super) struct Checker<'a> {
    pub content: &'a Behaviour,
    pub names: &'a EntityNames,
    /// The navmesh that places must lie on. It is `None` when the level is at fault, or isn't the one that the places
    /// were written for.
    pub mesh: Option<&'a NavMesh>,
    /// Whether the ground never changes and has no links, so that a place which can't be walked to never can be.
    pub is_fixed: bool,
    /// How many values the facts that have been checked so far hold.
    pub values: Cell<usize>,
}

impl Checker<'_> {
    pub fn check_entry(&self, entry: &Entry, location: &Location) {
        location.check_range("radius", entry.radius, 0.0, 1e6);
        if entry.radius.is_some() && entry.at.is_none() {
            location.at("radius").report("`radius` needs `at`, the centre to scatter around");
        }
        if entry.facing.is_some_and(|facing| !facing.is_finite() || facing.with_y(0.0).try_normalize().is_none()) {
            location.at("facing").report("`facing` must be a finite direction along the ground, such as [1, 0, 0]");
        }
        if let Some(faction) = &entry.faction {
            location.at("faction").ok_or_report(self.content.check_faction(faction));
        }
        self.check_facts(&entry.facts, entry.size(), &location.at("facts"));

        // A single prop or controller needn't stand on the navmesh.
        let is_prop = matches!(entry.role, Role::Object { kind: None });
        let can_float =
            (is_prop || entry.is_controller(self.content)) && entry.count.is_none() && entry.radius.is_none();
        let at = entry.at.and_then(|at| location.at("at").check_point(at));
        let start = at.filter(|_| !can_float).and_then(|at| self.check_on_mesh(at, &location.at("at")));
        match &entry.role {
            Role::Npc { archetype: None } => location.report("an NPC needs an `archetype`"),
            Role::Npc { archetype: Some(name) } => {
                location.at("archetype").ok_or_report(self.content.check_archetype(name));
            }
            Role::Object { kind: None } | Role::Corpse => {}
            Role::Object { kind: Some(kind) } => {
                location.at("kind").ok_or_report(self.content.check_fact("smart_object", &kind.clone().into()));
            }
            Role::Player { script, .. } => {
                for (index, step) in script.iter().enumerate() {
                    step.check(start, self, &location.at("script").at(index));
                }
            }
        }
    }

    /// Checks the facts that each of `holders` entities is given.
    pub fn check_facts(&self, facts: &FactDefs, holders: usize, location: &Location) {
        for (name, def) in facts {
            let location = location.at(name);
            let before = self.values.get();
            self.values.set(before.saturating_add(self.names.value_count(&def.0).saturating_mul(holders.max(1))));
            if self.values.get() > MAX_VALUES {
                if before <= MAX_VALUES {
                    location.report(format!("with this, the scenario's facts come to over {MAX_VALUES} values"));
                }
                continue;
            }
            let Some(default) = location.ok_or_report(self.content.fact_default(name)) else { continue };
            match (default, &def.0) {
                (Value::Entity(_), Value::Name(word)) if !word.starts_with('@') => {
                    location.report(format!("the fact `{name}` is an entity, so write \"@{word}\""));
                }
                (_, value) => {
                    // Only the kind of value matters here, so any id will do.
                    let value = self.names.resolve(value, matches!(default, Value::List(_)), &|_| EntityId::new(0, 0));
                    if let Some(value) = location.ok_or_report(value) {
                        location.ok_or_report(self.content.check_fact(name, &value));
                    }
                }
            }
        }
    }

    /// Checks that a player who starts at `start` can walk to `goal`.
    fn check_goal(&self, start: Option<NavPoint>, goal: Vec3, location: &Location) {
        let place =
            location.check_point(goal).filter(|_| self.is_fixed).and_then(|goal| self.check_on_mesh(goal, location));
        if let (Some(mesh), Some(start), Some(place)) = (self.mesh, start, place)
            && !mesh.connects(start, place)
        {
            location.report(format!("there is no way to {goal} from where the player starts"));
        }
    }

    fn check_on_mesh(&self, point: Vec3, location: &Location) -> Option<NavPoint> {
        let mesh = self.mesh?;
        location.ok_or_report(mesh.nearest(point, SNAP_DISTANCE).ok_or_else(|| {
            let hint =
                mesh.nearest(point, ANY_DISTANCE).map(|it| format!(": the nearest place is {:.1}", it.position()));
            format!("{point} is more than {SNAP_DISTANCE} m from the navmesh{}", hint.unwrap_or_default())
        }))
    }
}

impl StepDef {
    /// Reports each mistake in the step. `start` is where the player stands at first, if the scenario says.
    fn check(&self, start: Option<NavPoint>, checker: &Checker, location: &Location) {
        location.check_range("time", self.time, 0.0, MAX_SECONDS);
        location.check_range("wait", self.wait, 0.0, MAX_SECONDS);
        location.check_range("seconds", self.seconds, 0.0, MAX_SECONDS);
        location.check_range("speed", self.speed, 0.01, 100.0);
        location.check_range("radius", self.radius, 0.01, 10_000.0);
        self.check_keys(location);
        for (key, goal) in [("walk", self.walk), ("run", self.run)] {
            if let Some(goal) = goal {
                checker.check_goal(start, goal, &location.at(key));
            }
        }
        if let Some(at) = self.at {
            location.at("at").check_point(at);
        }
        if let Some(kind) = &self.emit {
            location.at("emit").ok_or_report(checker.content.check_mail(&Mail::Stimulus(Stimulus::new(kind))));
        }
        if let Some(kind) = &self.raise {
            location.at("raise").ok_or_report(checker.content.check_occurrence(&Occurrence::new(kind)));
        }
        for &choice in self.choose.iter().flatten() {
            location.check_range("choose", Some(choice), 1, 1000);
        }
        for (key, name) in
            [("aim", &self.aim), ("talk", &self.talk), ("wait_for", &self.wait_for), ("target", &self.target)]
        {
            if let Some(name) = name {
                location.at(key).ok_or_report(checker.names.index_of(without_at_sign(name)));
            }
        }
        if let Some(of) = &self.of
            && *of != "world"
        {
            location.at("of").ok_or_report(checker.names.index_of(without_at_sign(of)));
        }
        if let Some(facts) = &self.set {
            checker.check_facts(facts, 1, &location.at("set"));
        }
    }

    /// Checks that the step has at most one verb, and only the options that go with it.
    fn check_keys(&self, location: &Location) {
        let verbs = [
            ("walk", self.walk.is_some()),
            ("run", self.run.is_some()),
            ("wait", self.wait.is_some()),
            ("wait_for", self.wait_for.is_some()),
            ("emit", self.emit.is_some()),
            ("aim", self.aim.is_some()),
            ("talk", self.talk.is_some()),
            ("set", self.set.is_some()),
            ("raise", self.raise.is_some()),
            ("crouch", self.crouch.is_some()),
        ];
        let verbs: Vec<&str> = verbs.into_iter().filter_map(|(verb, is_given)| is_given.then_some(verb)).collect();
        if let [one, other, ..] = verbs[..] {
            location.at(other).report(format!("a step can't both `{one}` and `{other}`: make it two steps"));
        }
        for (key, is_given, allowed_verbs) in [
            ("speed", self.speed.is_some(), &["walk", "run"][..]),
            ("radius", self.radius.is_some(), &["emit", "wait_for"]),
            ("at", self.at.is_some(), &["emit"]),
            ("seconds", self.seconds.is_some(), &["aim"]),
            ("of", self.of.is_some(), &["set"]),
            ("target", self.target.is_some(), &["raise"]),
            ("choose", self.choose.is_some(), &["talk"]),
        ] {
            if is_given && !verbs.iter().any(|verb| allowed_verbs.contains(verb)) {
                location.at(key).report(format!("`{key}` goes only with `{}`", allowed_verbs.join("` or `")));
            }
        }
    }
}
