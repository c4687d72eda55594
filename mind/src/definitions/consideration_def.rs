//! A consideration as content spells it. The `eval` layer turns it into one that can be scored.

use serde::Deserialize;

/// A consideration as content spells it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ConsiderationDef {
    /// What the consideration reads.
    pub input: String,
    /// The inputs that map to the curve's two ends.
    pub range: Option<[f32; 2]>,
    pub curve: Option<toml::Value>,
    /// Whether to turn the curve upside down.
    #[serde(default)]
    pub invert: bool,
    /// The results at the curve's bottom and top.
    pub output: Option<[f32; 2]>,
    /// The share in a weighted mean. Only a query's scorers and a purpose's criteria have one, because they are
    /// averaged and not multiplied.
    pub weight: Option<f32>,
}
