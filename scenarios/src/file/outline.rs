//! A count of what some content files define, for `greenroom check` to report.

use greenroom_mind::Sources;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// What some content files define, apart from the standard content.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Outline {
    /// How many definitions each section has.
    pub sections: BTreeMap<String, usize>,
    /// The names under `[declare]` that stand for code, which only the game has.
    pub stand_ins: Vec<String>,
    /// The folder of the file that has the `[scenario]`.
    pub(super) folder: PathBuf,
}

impl Outline {
    /// Reads the files' top-level tables. It skips whatever is malformed, because the loader reports that.
    pub(super) fn of(sources: &Sources) -> Self {
        let mut outline = Self::default();
        for (name, text) in sources.iter() {
            let document = serde_json::from_str::<Table>(text).ok().or_else(|| toml::from_str(text).ok());
            for (section, value) in document.unwrap_or_default() {
                let Value::Table(table) = value else { continue };
                match &*section {
                    "scenario" => outline.folder = Path::new(name).parent().map(Path::to_owned).unwrap_or_default(),
                    "declare" => {
                        let lists = table.iter().filter(|(list, _)| *list != "game_actions");
                        let names = lists.filter_map(|(_, names)| names.as_array()).flatten();
                        outline.stand_ins.extend(names.filter_map(Value::as_str).map(str::to_owned));
                    }
                    _ => *outline.sections.entry(section).or_default() += table.len(),
                }
            }
        }
        outline
    }
}
