//! The content as the inspector shows it, with names in place of ids, so that it can be read with no stage.
//!
//! These structs are written to trace files, so a field that is added needs a default.

use greenroom_world::Name;
use serde::{Deserialize, Serialize};

/// One definition in the content.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ContentEntry {
    /// The section that the definition is in, such as `archetypes`.
    pub section: Name,
    /// The definition's name in that section.
    pub name: Name,
    /// The definition, written as TOML.
    pub text: String,
    /// Labels to filter by, each as a category and a value.
    pub tags: Vec<(Name, Name)>,
    /// The response curves of the definition's considerations.
    pub curves: Vec<CurvePlot>,
}

/// A consideration's response across its range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurvePlot {
    /// What the consideration belongs to: `set/action`, or a purpose's address.
    pub of: Name,
    /// What the consideration reads.
    pub input: Name,
    /// The inputs at the plot's two ends.
    pub range: [f32; 2],
    /// The response at even steps across the range.
    pub values: Vec<f32>,
}
