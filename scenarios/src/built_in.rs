//! The files that ship inside the program.

use greenroom_mind::Sources;

/// The name of each built-in scenario, whether it is written in Rust or as content.
pub const BUILT_IN: [&str; 11] =
    ["standoff", "crowd", "doorway", "guard", "village", "ambush", "manor", "firefight", "town", "horde", "colony"];

/// A small scenario for a designer to start from, as TOML.
pub const STARTER: &str = include_str!("../content/starter.toml");

/// Returns the files of a built-in scenario that is written as content. [`Town`](crate::Town), [`Horde`](crate::Horde),
/// [`Colony`](crate::Colony) and [`Script::cast`](crate::Script::cast) set up the other scenarios.
pub fn built_in(name: &str) -> Option<Sources> {
    let text = match name {
        "guard" => include_str!("../content/guard.toml"),
        "village" => include_str!("../content/village.toml"),
        "ambush" => include_str!("../content/ambush.toml"),
        "manor" => include_str!("../content/manor.toml"),
        "firefight" => include_str!("../content/firefight.toml"),
        _ => return None,
    };
    Some(Sources::default().text(&format!("the built-in {name}.toml"), text))
}
