//! What the program attaches to its saves and recordings.

use anyhow::{Context, Result};
use greenroom_agents::Save;
use greenroom_mind::Sources;
use greenroom_scenarios::{Expectations, Script};
use greenroom_world::Level;
use serde::{Deserialize, Serialize, Serializer};
use std::path::Path;

/// Everything about a run that the stage doesn't hold itself. It is attached to saves and recordings so that they need
/// no other file, and so its serde form must not change.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    /// A built-in scenario's name, or the path of a file or folder.
    #[serde(serialize_with = "without_folders")]
    pub scenario: String,
    pub npcs: usize,
    pub seed: u64,
    pub level: Level,
    pub script: Script,
    /// The content in force, for a scenario that is written as content.
    #[serde(default)]
    pub sources: Option<Sources>,
    /// How many frames the scenario runs by default, if it says.
    #[serde(default)]
    pub frames: Option<u64>,
    #[serde(default)]
    pub description: String,
    /// What must and must not happen. That counts from the scenario's start, so a run that is loaded has none.
    #[serde(skip)]
    pub expectations: Expectations,
}

/// Stores a scenario's path without its folders, because saves and recordings are passed on to others. The `./` that is
/// left tells a folder from a built-in scenario of the same name.
fn without_folders<S: Serializer>(scenario: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let name = Path::new(scenario).file_name().unwrap_or_default().to_string_lossy();
    if name == scenario {
        serializer.serialize_str(scenario)
    } else {
        serializer.collect_str(&format_args!("./{name}"))
    }
}

impl Scene {
    pub fn attached_to(save: &Save, file: &Path) -> Result<Self> {
        save.attachment().with_context(|| format!("{}: it was not made by `greenroom run`", file.display()))
    }
}

/// Returns whether two sets of files hold the same bytes, whatever the files are called.
pub fn has_same_text(one: &Sources, other: &Sources) -> bool {
    one.files().map(|(_, bytes)| bytes).eq(other.files().map(|(_, bytes)| bytes))
}
