//! Reads a query from content, and scores a single point by it.

use super::cover::worth_as_cover;
use super::generator::Generator;
use crate::base::Reference;
use crate::definitions::{ConsiderationDef, NamedDefinition, SourceCursor};
use crate::eval::{Condition, Consideration, Situation};
use greenroom_world::glam::Vec3;
use serde::Deserialize;

/// A query as content spells it. `docs/utility.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct QueryDef {
    /// The patterns of points to try.
    generate: Generator,
    /// The centre of the patterns. It is `self` by default.
    around: Option<Reference>,
    /// With this, each point moves to right behind what hides it from that threat, and passes only if it is hidden there.
    cover_from: Option<Reference>,
    /// The conditions that a point must pass.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Conditions>"))]
    tests: Option<toml::Value>,
    /// The considerations whose weighted mean is a point's score.
    #[serde(default)]
    scorers: Vec<ConsiderationDef>,
    /// How far a point may be moved sideways to put it on the navmesh. Metres, 1 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 100)))]
    snap: Option<f32>,
    /// The most points that are tried in one tick, 32 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 100_000)))]
    per_frame: Option<u32>,
}

/// The default stands in for a query that couldn't be read, so that loading can go on to find other mistakes.
impl Default for QueryDef {
    fn default() -> Self {
        let generate = Generator::single();
        Self { generate, around: None, cover_from: None, tests: None, scorers: Vec::new(), snap: None, per_frame: None }
    }
}

/// A query that has been checked and is ready to run.
pub(crate) struct CompiledQuery {
    pub(super) generator: Generator,
    pub(super) around: Reference,
    pub(super) cover_from: Option<Reference>,
    pub(super) snap: f32,
    pub(super) per_frame: u32,
    tests: Vec<Condition>,
    /// The scorers, each with its weight. The weights add up to 1.
    scorers: Vec<(Consideration, f32)>,
}

impl QueryDef {
    pub fn read(query: &toml::Value, cursor: &SourceCursor) -> CompiledQuery {
        let before = cursor.problem_count();
        let mut def: Self = cursor.parse(query).unwrap_or_default();
        // A pattern that was reported as wrong shouldn't be reported as missing too.
        if cursor.problem_count() > before && def.generate.is_empty() {
            def.generate = Generator::single();
        }
        def.resolve(cursor)
    }

    fn resolve(self, cursor: &SourceCursor) -> CompiledQuery {
        let around = self.around.unwrap_or(Reference::named("self"));
        let snap = self.snap.unwrap_or(1.0);
        let per_frame = self.per_frame.unwrap_or(32);
        self.generate.check(&cursor.key("generate"));
        cursor.key("around").check_reference(&around);
        if let Some(threat) = &self.cover_from {
            cursor.key("cover_from").check_reference(threat);
        }
        cursor.check_range("snap", snap, 0.0, 100.0);
        cursor.check_range("per_frame", per_frame, 1, 100_000);
        let total: f32 = self.scorers.iter().map(|scorer| scorer.weight.unwrap_or(1.0)).sum();
        let scorers = self.scorers.iter().enumerate().filter_map(|(index, scorer)| {
            let cursor = cursor.key("scorers").index(index);
            let weight = scorer.weight.unwrap_or(1.0);
            cursor.check_range("weight", weight, 0.001, 1e6);
            Some((scorer.resolve(&cursor, 1.0)?, weight / total))
        });
        let tests = self.tests.map(|tests| cursor.key("tests").conditions(&tests)).unwrap_or_default();
        CompiledQuery {
            scorers: scorers.collect(),
            generator: self.generate,
            around,
            cover_from: self.cover_from,
            snap,
            per_frame,
            tests,
        }
    }
}

impl CompiledQuery {
    /// How far from the centre the query's points can lie. Metres.
    pub fn reach(&self) -> f32 {
        self.generator.reach()
    }

    /// A point's score, if it passes the tests.
    pub fn score_point(&self, situation: &Situation, point: Vec3) -> Option<f32> {
        let at_point = &situation.with_target(Some(point.into()));
        if !self.tests.iter().all(|test| test.holds(at_point)) {
            return None;
        }
        let worth = match &self.cover_from {
            Some(threat) => worth_as_cover(point, situation.spot_named(threat)?.eye, situation)?,
            None => 1.0,
        };
        if self.scorers.is_empty() {
            return Some(worth);
        }
        Some(worth * self.scorers.iter().map(|(scorer, weight)| scorer.value(at_point) * weight).sum::<f32>())
    }
}

impl NamedDefinition for CompiledQuery {
    const NOUN: &str = "query";
}
