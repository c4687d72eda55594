//! The steps of a player's script: as content spells them, and checked.

use super::cast::Cast;
use super::check::Checker;
use super::format::FactDefs;
use super::spot::Spot;
use greenroom_mind::{Mail, Stimulus};
use greenroom_world::{EntityId, Name, NavPoint, Subject, Value, glam::Vec3};
use serde::{Deserialize, Serialize};

/// Metres a second.
pub(super) const WALK: f32 = 1.5;
const RUN: f32 = 5.0;
pub(super) const MAX_SECONDS: f32 = 1e6;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a step, such as { wait = 2 }")]
pub(super) struct StepDef {
    time: Option<f32>,
    walk: Option<Vec3>,
    run: Option<Vec3>,
    wait: Option<f32>,
    wait_for: Option<Name>,
    emit: Option<Name>,
    aim: Option<Name>,
    talk: Option<Name>,
    set: Option<FactDefs>,
    choose: Option<Vec<usize>>,
    speed: Option<f32>,
    radius: Option<f32>,
    at: Option<Vec3>,
    seconds: Option<f32>,
    of: Option<Name>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    /// It doesn't start until this long after the script did. Seconds.
    pub time: f32,
    pub deed: Deed,
    /// What the account says that the player does, in place of the deed's own words.
    #[serde(default)]
    pub words: Option<String>,
}

impl Step {
    pub fn new(deed: Deed) -> Self {
        Self { time: 0.0, deed, words: None }
    }

    pub fn told(deed: Deed, words: &str) -> Self {
        Self { words: Some(words.to_owned()), ..Self::new(deed) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    Go { to: Vec3, speed: f32, runs: bool },
    Wait(f32),
    WaitFor { other: EntityId, radius: f32 },
    Emit { stimulus: Name, radius: f32, at: Option<Vec3> },
    Aim { target: EntityId, seconds: f32 },
    Strike { target: EntityId },
    Talk { npc: EntityId, choices: Vec<usize> },
    Set { subject: Subject, facts: Vec<(Name, Value)> },
}

impl StepDef {
    /// `start` is where the player stands at first, if the scenario says.
    pub fn check(&self, start: Option<NavPoint>, checker: &Checker, spot: &Spot) {
        spot.range("time", self.time, 0.0, MAX_SECONDS);
        spot.range("wait", self.wait, 0.0, MAX_SECONDS);
        spot.range("seconds", self.seconds, 0.0, MAX_SECONDS);
        spot.range("speed", self.speed, 0.01, 100.0);
        spot.range("radius", self.radius, 0.01, 10_000.0);
        self.check_keys(spot);
        for (key, goal) in [("walk", self.walk), ("run", self.run)] {
            goal.inspect(|&goal| checker.goal(start, goal, &spot.at(key)));
        }
        self.at.and_then(|at| spot.at("at").point(at));
        if let Some(kind) = &self.emit {
            spot.at("emit").ok(checker.content.check_mail(&Mail::Stimulus(Stimulus::new(kind))));
        }
        self.choose.iter().flatten().for_each(|&choice| spot.range("choose", Some(choice), 1, 1000));
        for (key, name) in [("aim", &self.aim), ("talk", &self.talk), ("wait_for", &self.wait_for)] {
            name.as_ref().and_then(|name| spot.at(key).ok(checker.roster.one(bare(name))));
        }
        self.of.as_ref().filter(|of| **of != "world").and_then(|of| spot.at("of").ok(checker.roster.one(bare(of))));
        self.set.iter().for_each(|facts| checker.facts(facts, 1, &spot.at("set")));
    }

    fn check_keys(&self, spot: &Spot) {
        let verbs = [
            ("walk", self.walk.is_some()),
            ("run", self.run.is_some()),
            ("wait", self.wait.is_some()),
            ("wait_for", self.wait_for.is_some()),
            ("emit", self.emit.is_some()),
            ("aim", self.aim.is_some()),
            ("talk", self.talk.is_some()),
            ("set", self.set.is_some()),
        ];
        let verbs: Vec<&str> = verbs.into_iter().filter_map(|(verb, is_given)| is_given.then_some(verb)).collect();
        if let [one, other, ..] = verbs[..] {
            spot.at(other).report(format!("a step can't both `{one}` and `{other}`: make it two steps"));
        }
        for (key, is_given, owners) in [
            ("speed", self.speed.is_some(), &["walk", "run"][..]),
            ("radius", self.radius.is_some(), &["emit", "wait_for"]),
            ("at", self.at.is_some(), &["emit"]),
            ("seconds", self.seconds.is_some(), &["aim"]),
            ("of", self.of.is_some(), &["set"]),
            ("choose", self.choose.is_some(), &["talk"]),
        ] {
            if is_given && !verbs.iter().any(|verb| owners.contains(verb)) {
                spot.at(key).report(format!("`{key}` goes only with `{}`", owners.join("` or `")));
            }
        }
    }

    /// For a step that has been checked, once everyone is on the stage.
    pub fn resolve(&self, player: EntityId, cast: &Cast) -> Result<Step, String> {
        let deed = if let Some(to) = self.walk.or(self.run) {
            let runs = self.run.is_some();
            Deed::Go { to, speed: self.speed.unwrap_or(if runs { RUN } else { WALK }), runs }
        } else if let Some(stimulus) = self.emit.clone() {
            Deed::Emit { stimulus, radius: self.radius.unwrap_or(20.0), at: self.at }
        } else if let Some(name) = &self.wait_for {
            Deed::WaitFor { other: cast.one(bare(name))?, radius: self.radius.unwrap_or(5.0) }
        } else if let Some(name) = &self.aim {
            Deed::Aim { target: cast.one(bare(name))?, seconds: self.seconds.unwrap_or(1.0) }
        } else if let Some(name) = &self.talk {
            Deed::Talk { npc: cast.one(bare(name))?, choices: self.choose.clone().unwrap_or_default() }
        } else if let Some(facts) = &self.set {
            let subject = match self.of.as_deref() {
                None => player.into(),
                Some("world") => Subject::World,
                Some(name) => cast.one(bare(name))?.into(),
            };
            Deed::Set { subject, facts: cast.facts(facts)? }
        } else {
            Deed::Wait(self.wait.unwrap_or(0.0))
        };
        Ok(Step { time: self.time.unwrap_or(0.0), ..Step::new(deed) })
    }
}

/// Only a fact's value needs the `@`, but it does no harm elsewhere.
fn bare(name: &str) -> &str {
    name.strip_prefix('@').unwrap_or(name)
}
