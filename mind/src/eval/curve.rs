//! The response curves that shape a consideration's input.

use super::functions::CurveFn;
use crate::definitions::SourceCursor;
use greenroom_world::{Name, UnknownName};
use serde::Deserialize;

type Formula = fn(f32) -> f32;

/// The standard curves, by name.
pub(crate) const FORMULAS: [(&str, Formula); 8] = [
    ("linear", |x| x),
    ("square", |x| x * x),
    ("step", |x| f32::from(u8::from(x >= 0.5))),
    ("leaky", |x| 0.25 + 0.75 * x),
    ("exponential", |x| normalised(|x| libm::expf(4.0 * x), x)),
    ("logistic", |x| normalised(|x| 1.0 / (1.0 + libm::expf(5.0 - 10.0 * x)), x)),
    ("triangle", |x| 1.0 - (2.0 * x - 1.0).abs()),
    ("bell", |x| normalised(|x| libm::expf(-4.5 * (1.0 - x) * (1.0 - x)), 1.0 - (2.0 * x - 1.0).abs())),
];

/// The value at `x` of a rising function that is stretched to go from 0 to 1.
fn normalised(function: Formula, x: f32) -> f32 {
    (function(x) - function(0.0)) / (function(1.0) - function(0.0))
}

/// Shapes a number from 0 to 1 into another.
#[derive(Clone)]
pub(crate) enum Curve {
    Formula(Formula),
    Tuned(Tuned),
    Custom(CurveFn),
}

/// A curve with a parameter: `{ power = 3 }`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tuned {
    /// The result is always this.
    Constant(#[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))] f32),
    /// The result is 1 from here up, and otherwise 0.
    AtLeast(#[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))] f32),
    /// The result is 1 below this, and otherwise 0.
    LessThan(#[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))] f32),
    /// The result is 1 only here.
    Equal(#[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))] f32),
    /// The result is 0 only here.
    NotEqual(#[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))] f32),
    /// The curve is a line from this up to 1.
    Leaky(#[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))] f32),
    /// The result is the input to this power.
    Power(#[cfg_attr(feature = "schema", schemars(range(min = 0)))] f32),
    /// The curve joins these [x, y] points, from left to right.
    Points(#[cfg_attr(feature = "schema", schemars(length(min = 2)))] Vec<[f32; 2]>),
}

impl Curve {
    pub const LINEAR: Self = Self::Formula(FORMULAS[0].1);

    /// Reads a curve's name or its table of one parameter. A registered curve hides a standard one of the same name.
    pub fn resolve(definition: &toml::Value, cursor: &SourceCursor) -> Option<Self> {
        let custom = &cursor.content.functions().curves;
        let is_in_unit_range = |x: &f32| (0.0..=1.0).contains(x);
        if let Some(name) = definition.as_str() {
            let standard =
                FORMULAS.iter().find(|(known, _)| *known == name).map(|(_, formula)| Self::Formula(*formula));
            let names = FORMULAS.iter().map(|(name, _)| *name).chain(custom.keys().map(Name::as_str));
            let curve = custom.get(name).cloned().map(Self::Custom).or(standard);
            return cursor.or_report(curve.ok_or_else(|| UnknownName::new("curve", name, names)));
        }
        let tuned = cursor.parse(definition)?;
        match &tuned {
            Tuned::Power(power) if !(*power > 0.0 && power.is_finite()) => cursor.refuse("a power must be above 0"),
            Tuned::Points(points)
                if points.len() < 2
                    || !points.is_sorted_by(|a, b| a[0] < b[0])
                    || !points.iter().flatten().all(is_in_unit_range) =>
            {
                cursor.refuse("a curve needs two or more points, from 0 to 1 on both axes and from left to right")
            }
            Tuned::Constant(x)
            | Tuned::AtLeast(x)
            | Tuned::LessThan(x)
            | Tuned::Equal(x)
            | Tuned::NotEqual(x)
            | Tuned::Leaky(x)
                if !is_in_unit_range(x) =>
            {
                cursor.refuse(format!("{x} must be from 0 to 1: a curve sees its input as a share of `range`"))
            }
            _ => Some(Self::Tuned(tuned)),
        }
    }

    /// The curve's value at `x`, held between 0 and 1. A result of NaN stays NaN.
    pub fn at(&self, x: f32) -> f32 {
        const TOLERANCE: f32 = 1e-6;
        let step = |is_up: bool| f32::from(u8::from(is_up));
        let y = match *self {
            Self::Formula(formula) => formula(x),
            Self::Custom(ref shape) => shape(x),
            Self::Tuned(Tuned::Constant(level)) => level,
            Self::Tuned(Tuned::AtLeast(edge)) => step(x >= edge - TOLERANCE),
            Self::Tuned(Tuned::LessThan(edge)) => step(x < edge - TOLERANCE),
            Self::Tuned(Tuned::Equal(edge)) => step((x - edge).abs() <= TOLERANCE),
            Self::Tuned(Tuned::NotEqual(edge)) => step((x - edge).abs() > TOLERANCE),
            Self::Tuned(Tuned::Leaky(floor)) => floor + (1.0 - floor) * x,
            Self::Tuned(Tuned::Power(power)) => libm::powf(x, power),
            Self::Tuned(Tuned::Points(ref points)) => {
                let after = points.partition_point(|point| point[0] < x).clamp(1, points.len() - 1);
                let [left, from] = points[after - 1];
                let [right, to] = points[after];
                from + (to - from) * ((x - left) / (right - left)).clamp(0.0, 1.0)
            }
        };
        y.clamp(0.0, 1.0)
    }
}
