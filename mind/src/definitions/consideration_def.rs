//! A consideration as content spells it. The `eval` layer turns it into one that can be scored.

use serde::Deserialize;

/// A consideration as content spells it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ConsiderationDef {
    /// What the consideration reads: an input, a fact or a blackboard entry, such as `hunger` or `distance(home)`. A
    /// condition gives 1 or 0.
    pub input: String,
    /// The inputs that map to the curve's two ends. They are 0 and 1 by default.
    pub range: Option<[f32; 2]>,
    /// The curve that shapes the input. It is `linear` by default.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Curve>"))]
    pub curve: Option<toml::Value>,
    /// Whether to turn the curve upside down.
    #[serde(default)]
    pub invert: bool,
    /// The results at the curve's bottom and top. They are 0 and 1 by default.
    pub output: Option<[f32; 2]>,
    /// The share in a weighted mean, 1 by default. Only a query's scorers and a purpose's criteria have one, because
    /// they are averaged and not multiplied.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.001, max = 1_000_000)))]
    pub weight: Option<f32>,
}
