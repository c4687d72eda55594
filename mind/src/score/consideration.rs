use super::{Situation, curve::Curve};
use crate::content::Site;
use crate::registry::Input;
use greenroom_world::{Name, Subject, Value};
use serde::Deserialize;
use std::sync::Arc;

/// A consideration as content spells it.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ConsiderationDef {
    input: Option<Name>,
    fact: Option<Name>,
    of: Owner,
    /// The inputs that map to the curve's two ends.
    range: [f32; 2],
    curve: Curve,
    /// The results at the curve's two ends.
    output: [f32; 2],
}

impl Default for ConsiderationDef {
    fn default() -> Self {
        Self { input: None, fact: None, of: Owner::Npc, range: [0.0, 1.0], curve: Curve::Linear, output: [0.0, 1.0] }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Owner {
    Npc,
    Target,
    Pair,
    World,
}

#[derive(Clone)]
pub(crate) struct Consideration {
    input: Input,
    range: [f32; 2],
    curve: Curve,
    output: [f32; 2],
}

impl ConsiderationDef {
    /// Resolves a list whose results may be at most `ceiling`.
    pub fn resolve_all(definitions: &[Self], site: &Site, ceiling: f32) -> Vec<Consideration> {
        definitions.iter().enumerate().filter_map(|(at, def)| def.resolve(&site.index(at), ceiling)).collect()
    }

    fn resolve(&self, site: &Site, ceiling: f32) -> Option<Consideration> {
        let &Self { range, curve, output, of, .. } = self;
        if !(range[1] - range[0]).is_normal() {
            site.key("range").report("a range needs two different, finite ends");
        }
        output.iter().for_each(|&end| site.check_range("output", end, 0.0, ceiling));
        let input: Input = match (&self.input, &self.fact) {
            (Some(name), None) => site.key("input").known(site.registry().find_input(name))?.clone(),
            (None, Some(name)) => {
                let key = site.key("fact").number_fact(name)?;
                Arc::new(move |situation: &Situation| {
                    let subject = match (of, situation.target()) {
                        (Owner::Npc, _) => situation.npc().into(),
                        (Owner::World, _) => Subject::World,
                        (Owner::Target, Some(target)) => target.into(),
                        (Owner::Pair, Some(target)) => (situation.npc(), target).into(),
                        (Owner::Target | Owner::Pair, None) => return f32::NAN,
                    };
                    situation.world().value(subject, key).and_then(Value::number).unwrap_or(f32::NAN)
                })
            }
            _ => {
                site.report("a consideration needs either `input` or `fact`");
                return None;
            }
        };
        Some(Consideration { input, range, curve, output })
    }
}

impl Consideration {
    /// An input with no value, or NaN, gives 0, which rules its candidate out.
    fn value(&self, situation: &Situation) -> f32 {
        let ([low, high], [from, to]) = (self.range, self.output);
        let share = ((self.input)(situation) - low) / (high - low);
        if share.is_nan() { 0.0 } else { from + (to - from) * self.curve.at(share.clamp(0.0, 1.0)) }
    }
}

pub(crate) fn product(considerations: &[Consideration], situation: &Situation) -> f32 {
    considerations.iter().map(|consideration| consideration.value(situation)).product()
}

pub(crate) fn score(considerations: &[Consideration], situation: &Situation) -> f32 {
    adjust(product(considerations, situation), considerations.len())
}

/// Gives back some of what a long list loses just by multiplying more numbers below 1.
fn adjust(product: f32, count: usize) -> f32 {
    product + product * (1.0 - product) * (1.0 - 1.0 / count.max(1) as f32)
}

#[cfg(test)]
mod tests {
    #[test]
    fn longer_lists_are_adjusted_more() {
        for (product, count, score) in [(0.9, 5, 0.972), (0.5, 5, 0.7), (0.9, 10, 0.981), (0.5, 1, 0.5), (1.0, 0, 1.0)]
        {
            assert!((super::adjust(product, count) - score).abs() < 1e-6);
        }
    }
}
