//! Finds out whether a node deals with enemies, from the words in it and in the trees and action sets that it leads to.

use greenroom_world::Name;
use std::collections::{BTreeMap, BTreeSet};
use toml::Value;

/// A brain with one of these words does something about an enemy.
pub(super) const ENEMY_IN_BRAIN: [&str; 7] =
    ["enemy", "enemy_visible", "enemies", "time_since_seen", "alert_level", "combat", "attack"];
/// A behaviour does so with one of those, or one of these.
pub(super) const ENEMY_IN_BEHAVIOUR: [&str; 5] = ["threat", "flee", "take_cover", "comply", "peek"];

/// Each section's definitions, with the number of the file that each is in.
pub(super) type Sections = BTreeMap<&'static str, BTreeMap<Name, (Value, usize)>>;

/// Every word in the strings of a node, and of all that it leads to.
pub(super) fn words_in<'a>(node: Option<&'a Value>, sections: &'a Sections) -> BTreeSet<&'a str> {
    let mut words = BTreeSet::new();
    let mut followed = BTreeSet::new();
    let mut waiting = Vec::from_iter(node);
    while let Some(value) = waiting.pop() {
        match value {
            Value::Array(items) => waiting.extend(items),
            Value::Table(table) => waiting
                .extend(table.iter().filter(|(key, _)| !matches!(key.as_str(), "name" | "tag")).map(|(_, it)| it)),
            Value::String(text) if followed.insert(text) => {
                words.extend(text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
                let named = ["trees", "action_sets", "planners"]
                    .into_iter()
                    .filter_map(|section| sections.get(section)?.get(text.as_str()));
                waiting.extend(named.map(|(definition, _)| definition));
            }
            _ => {}
        }
    }
    words
}
