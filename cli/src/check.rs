//! `greenroom check`

use crate::setup::{note_stand_ins, show_warnings};
use anyhow::Result;
use greenroom_mind::Sources;
use greenroom_scenarios::{Loaded, Overrides};
use greenroom_world::text::printable;
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A TOML or JSON file, or a folder of them
    path: PathBuf,
}

/// What one definition in each section is called, and several.
const NOUNS: [(&str, &str, &str); 12] = [
    ("archetypes", "archetype", "archetypes"),
    ("trees", "tree", "trees"),
    ("action_sets", "action set", "action sets"),
    ("objects", "kind of object", "kinds of object"),
    ("queries", "query", "queries"),
    ("facts", "fact", "facts"),
    ("blackboard", "blackboard entry", "blackboard entries"),
    ("factions", "faction", "factions"),
    ("personas", "persona", "personas"),
    ("reflexes", "reflex", "reflexes"),
    ("tactics", "set of tactics", "sets of tactics"),
    ("stimuli", "stimulus", "stimuli"),
];

pub fn check(Args { path }: &Args, out: &mut impl Write) -> Result<()> {
    let sources = Sources::read(path)?;
    let Loaded { scenario, outline, .. } = Loaded::new(&sources, &Overrides::default())?;
    note_stand_ins(&outline)?;
    let mut found = vec![counted(sources.iter().count(), "file", "files")];
    let defined = |(section, one, many)| outline.sections.get(section).map(|&count| counted(count, one, many));
    found.extend(NOUNS.into_iter().filter_map(defined));
    let scenario = match scenario {
        Some(scenario) => {
            show_warnings(scenario.level().clone(), path)?;
            let (npcs, objects) =
                (counted(scenario.npcs(), "NPC", "NPCs"), counted(scenario.objects(), "object", "objects"));
            format!("a scenario with {npcs}, {objects} and {}", counted(scenario.players(), "player", "players"))
        }
        None => "no scenario".to_owned(),
    };
    Ok(writeln!(out, "{} is sound: {}; {scenario}", printable(&path.display().to_string()), found.join(", "))?)
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
