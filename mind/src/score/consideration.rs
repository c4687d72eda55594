use super::{Condition, Situation, curve::Curve, reading::Reading};
use crate::content::Site;
use greenroom_world::Name;
use serde::Deserialize;

/// A consideration as content spells it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ConsiderationDef {
    input: String,
    /// The inputs that map to the curve's two ends.
    range: Option<[f32; 2]>,
    curve: Option<toml::Value>,
    #[serde(default)]
    invert: bool,
    /// The results at the curve's bottom and top.
    output: Option<[f32; 2]>,
    /// Only for a query's scorers and a purpose's criteria, which are averaged and not multiplied.
    pub weight: Option<f32>,
}

#[derive(Clone)]
pub(crate) struct Consideration {
    name: Name,
    input: Input,
    range: [f32; 2],
    curve: Curve,
    output: [f32; 2],
}

#[derive(Clone)]
enum Input {
    Reading(Reading),
    /// 1 when it holds, and otherwise 0.
    Test(Condition),
}

impl ConsiderationDef {
    /// Resolves a list that is multiplied, and whose results may be at most `ceiling`.
    pub fn resolve_all(definitions: &[Self], site: &Site, ceiling: f32) -> Vec<Consideration> {
        let resolve = |(at, definition): (usize, &Self)| {
            if definition.weight.is_some() {
                site.index(at).key("weight").report("these are multiplied, so use `output` and not `weight`");
            }
            definition.resolve(&site.index(at), ceiling)
        };
        definitions.iter().enumerate().filter_map(resolve).collect()
    }

    pub fn resolve(&self, site: &Site, ceiling: f32) -> Option<Consideration> {
        let [range, [bottom, top]] = [self.range, self.output].map(|ends| ends.unwrap_or([0.0, 1.0]));
        if !(range[1] - range[0]).is_normal() {
            site.key("range").report("the range is empty: it needs two different, finite ends");
        }
        [bottom, top].iter().for_each(|&end| site.check_range("output", end, 0.0, ceiling));
        let input = match self.input.contains(['=', '<', '>']) || self.input.trim().starts_with("not ") {
            true => Condition::parse(&self.input, &site.key("input")).map(Input::Test),
            false => Reading::parse(&self.input, &site.key("input")).map(Input::Reading),
        };
        let curve = self.curve.as_ref().map_or(Some(Curve::LINEAR), |curve| Curve::resolve(curve, &site.key("curve")));
        Some(Consideration {
            name: self.input.trim().into(),
            input: input?,
            range,
            curve: curve?,
            output: if self.invert { [top, bottom] } else { [bottom, top] },
        })
    }
}

impl Consideration {
    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    pub fn reads_blackboard(&self, site: &Site) -> bool {
        self.any_reading(|reading| reading.reads_blackboard(site))
    }

    pub fn is_private(&self, site: &Site) -> bool {
        self.any_reading(|reading| reading.is_private(site))
    }

    fn any_reading(&self, test: impl Fn(&Reading) -> bool) -> bool {
        match &self.input {
            Input::Reading(reading) => test(reading),
            Input::Test(condition) => condition.readings().any(test),
        }
    }

    pub fn input(&self, situation: &Situation) -> f32 {
        match &self.input {
            Input::Reading(reading) => reading.number(situation),
            Input::Test(condition) => u8::from(condition.holds(situation)).into(),
        }
    }

    /// An input with no value, or NaN, gives 0, which rules its candidate out.
    pub fn respond(&self, input: f32) -> f32 {
        let ([low, high], [from, to]) = (self.range, self.output);
        let share = (input - low) / (high - low);
        let value = from + (to - from) * self.curve.at(share.clamp(0.0, 1.0));
        // Pruning counts on rounding never taking it past either end.
        if share.is_nan() || value.is_nan() { 0.0 } else { value.min(from.max(to)).max(0.0) }
    }

    pub fn value(&self, situation: &Situation) -> f32 {
        self.respond(self.input(situation))
    }
}

pub(crate) fn product(considerations: &[Consideration], situation: &Situation) -> f32 {
    considerations.iter().map(|consideration| consideration.value(situation)).product()
}

pub(crate) fn score(considerations: &[Consideration], situation: &Situation) -> f32 {
    adjust(product(considerations, situation), considerations.len())
}

/// Gives back some of what a long list loses just by multiplying more numbers below 1.
pub(crate) fn adjust(product: f32, count: usize) -> f32 {
    // In f32, rounding could make it fall where the product rises, and pruning would no longer be exact.
    let product = f64::from(product);
    (product + product * (1.0 - product) * (1.0 - 1.0 / count.max(1) as f64)) as f32
}
