use super::generator::Generator;
use crate::score::{Condition, Consideration, ConsiderationDef};
use crate::{Reference, Situation, content::Site};
use greenroom_world::glam::Vec3;
use serde::Deserialize;

/// A query as content spells it. `docs/utility.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RecipeDef {
    generate: Generator,
    around: Option<Reference>,
    tests: Option<toml::Value>,
    #[serde(default)]
    scorers: Vec<ConsiderationDef>,
    snap: Option<f32>,
    per_frame: Option<u32>,
}

/// It stands in for a query that couldn't be read.
impl Default for RecipeDef {
    fn default() -> Self {
        let generate = Generator::single();
        Self { generate, around: None, tests: None, scorers: Vec::new(), snap: None, per_frame: None }
    }
}

pub(crate) struct Recipe {
    pub(super) generator: Generator,
    pub(super) around: Reference,
    pub(super) snap: f32,
    pub(super) per_frame: u32,
    tests: Vec<Condition>,
    /// With weights that add up to 1.
    scorers: Vec<(Consideration, f32)>,
}

impl RecipeDef {
    pub fn read(query: &toml::Value, site: &Site) -> Recipe {
        let before = site.problem_count();
        let mut def: Self = site.parse(query).unwrap_or_default();
        // A pattern that was refused isn't missing as well.
        if site.problem_count() > before && def.generate.is_empty() {
            def.generate = Generator::single();
        }
        def.resolve(site)
    }

    fn resolve(self, site: &Site) -> Recipe {
        let (around, snap, per_frame) =
            (self.around.unwrap_or(Reference::named("self")), self.snap.unwrap_or(1.0), self.per_frame.unwrap_or(32));
        self.generate.check(&site.key("generate"));
        site.key("around").check_reference(&around);
        site.check_range("snap", snap, 0.0, 100.0);
        site.check_range("per_frame", per_frame, 1, 100_000);
        let total: f32 = self.scorers.iter().map(|scorer| scorer.weight.unwrap_or(1.0)).sum();
        let scorers = self.scorers.iter().enumerate().filter_map(|(at, scorer)| {
            let (site, weight) = (site.key("scorers").index(at), scorer.weight.unwrap_or(1.0));
            site.check_range("weight", weight, 0.001, 1e6);
            Some((scorer.resolve(&site, 1.0)?, weight / total))
        });
        let tests = self.tests.map(|tests| site.key("tests").conditions(&tests)).unwrap_or_default();
        Recipe { scorers: scorers.collect(), generator: self.generate, around, snap, per_frame, tests }
    }
}

impl Recipe {
    /// How far from the centre its points lie. Metres.
    pub fn reach(&self) -> f32 {
        self.generator.reach()
    }

    /// A point's score, if it passes the tests.
    pub fn judge(&self, situation: &Situation, point: Vec3) -> Option<f32> {
        let situation = &situation.with_target(Some(point.into()));
        let score = || self.scorers.iter().map(|(scorer, weight)| scorer.value(situation) * weight).sum::<f32>();
        self.tests.iter().all(|test| test.holds(situation)).then(|| if self.scorers.is_empty() { 1.0 } else { score() })
    }
}
