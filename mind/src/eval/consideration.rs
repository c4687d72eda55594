//! Considerations, which turn an input into a score through a curve, and the combining of their scores.

use super::curve::Curve;
use super::expression::Expression;
use super::situation::Situation;
use crate::definitions::{ConsiderationDef, SourceCursor};
use crate::protocol::CurvePlot;
use greenroom_world::Name;

/// An input that is scaled from `range` to between 0 and 1, shaped by a curve, and then scaled to `output`.
#[derive(Clone)]
pub(crate) struct Consideration {
    name: Name,
    input: Expression,
    range: [f32; 2],
    curve: Curve,
    output: [f32; 2],
}

impl ConsiderationDef {
    /// Resolves a list that is multiplied, and whose results may be at most `ceiling`.
    pub fn resolve_all(definitions: &[Self], cursor: &SourceCursor, ceiling: f32) -> Vec<Consideration> {
        let mut considerations = Vec::new();
        for (index, definition) in definitions.iter().enumerate() {
            let cursor = cursor.index(index);
            if definition.weight.is_some() {
                cursor.key("weight").report("these are multiplied, so use `output` and not `weight`");
            }
            considerations.extend(definition.resolve(&cursor, ceiling));
        }
        considerations
    }

    /// Compiles one consideration whose result may be at most `ceiling`, or reports why it can't be.
    pub fn resolve(&self, cursor: &SourceCursor, ceiling: f32) -> Option<Consideration> {
        let range = self.range.unwrap_or([0.0, 1.0]);
        let [bottom, top] = self.output.unwrap_or([0.0, 1.0]);
        if !(range[1] - range[0]).is_normal() {
            cursor.key("range").report("the range is empty: it needs two different, finite ends");
        }
        cursor.check_range("output", bottom, 0.0, ceiling);
        cursor.check_range("output", top, 0.0, ceiling);
        let input = Expression::parse(&self.input, &cursor.key("input"));
        let curve =
            self.curve.as_ref().map_or(Some(Curve::LINEAR), |curve| Curve::resolve(curve, &cursor.key("curve")));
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

    pub fn expression(&self) -> &Expression {
        &self.input
    }

    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    pub fn reads_blackboard(&self, cursor: &SourceCursor) -> bool {
        self.input.any_reading(|reading| reading.reads_blackboard(cursor))
    }

    pub fn is_private(&self, cursor: &SourceCursor) -> bool {
        self.input.any_reading(|reading| reading.is_private(cursor))
    }

    pub fn input(&self, situation: &Situation) -> f32 {
        self.input.number(situation)
    }

    /// The score for a value of the input. A missing value, which is NaN, scores 0 and so rules its candidate out.
    pub fn respond(&self, input: f32) -> f32 {
        let [low, high] = self.range;
        let [from, to] = self.output;
        let share = (input - low) / (high - low);
        let value = from + (to - from) * self.curve.at(share.clamp(0.0, 1.0));
        // Pruning relies on the score staying within `output`, which rounding alone wouldn't ensure.
        if share.is_nan() || value.is_nan() { 0.0 } else { value.min(from.max(to)).max(0.0) }
    }

    pub fn value(&self, situation: &Situation) -> f32 {
        self.respond(self.input(situation))
    }
}

pub(crate) fn product(considerations: &[Consideration], situation: &Situation) -> f32 {
    considerations.iter().map(|consideration| consideration.value(situation)).product()
}

/// The product of the considerations, [adjusted](adjust) for how many there are.
pub(crate) fn score(considerations: &[Consideration], situation: &Situation) -> f32 {
    adjust(product(considerations, situation), considerations.len())
}

/// Gives back some of what a long list loses just by multiplying more numbers below 1.
pub(crate) fn adjust(product: f32, count: usize) -> f32 {
    // In f32, rounding could make the result fall where the product rises, and pruning would no longer be exact.
    let product = f64::from(product);
    (product + product * (1.0 - product) * (1.0 - 1.0 / count.max(1) as f64)) as f32
}

/// How many straight pieces a curve is drawn with.
const PLOT_SEGMENTS: u8 = 24;

impl CurvePlot {
    /// Samples a consideration's curve for the inspector to draw.
    pub(crate) fn of(owner: Name, consideration: &Consideration) -> Self {
        let range @ [low, high] = consideration.range();
        let at =
            |segment: u8| consideration.respond(low + (high - low) * f32::from(segment) / f32::from(PLOT_SEGMENTS));
        // A curve may be the game's own code, and may panic.
        let values = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| (0..=PLOT_SEGMENTS).map(at).collect()));
        Self { of: owner, input: consideration.name().clone(), range, values: values.unwrap_or_default() }
    }
}
