//! Showing a value to a person. This is here and not with [`Value`], because it needs the world's names.

use super::World;
use crate::facts::Value;

impl Value {
    /// The value in words, for a console or a debug view. Numbers are rounded, an entity is shown by its name in
    /// `world`, and a long list only by its length.
    pub fn label(&self, world: &World) -> String {
        /// The longest list whose items are shown.
        const SHOWN: usize = 8;
        match self {
            Self::Number(number) if number.abs() < 0.01 || number.abs() > 1e3 => number.to_string(),
            Self::Number(number) => ((number * 1e3).round() / 1e3).to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Name(name) => name.to_string(),
            Self::Entity(id) => id.map_or("nobody".to_owned(), |id| world.name_or_id(id).to_string()),
            Self::Position(position) => ((*position * 100.0).round() / 100.0 + 0.0).to_string(),
            Self::List(items) if items.len() > SHOWN => format!("a list of {}", items.len()),
            Self::List(items) => {
                format!("[{}]", items.iter().map(|item| item.label(world)).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
