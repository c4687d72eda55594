//! `greenroom check`

use crate::setup::{note_misfits, note_stand_ins, show_warnings};
use anyhow::{Result, bail};
use greenroom_agents::Misfit;
use greenroom_dialogue::{Database, Manifest};
use greenroom_mind::Sources;
use greenroom_scenarios::{Loaded, Overrides};
use greenroom_world::text::printable;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A TOML or JSON file, or a folder of them. Or dialogue alone: .talk files, or a GameScript export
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
    if is_dialogue(path) {
        let manifest = Manifest::load(path)?;
        let database = manifest.database(&manifest.primary().name)?;
        crate::dialogue::warn(&database.warnings())?;
        return Ok(writeln!(
            out,
            "{} is sound: {}",
            printable(&path.display().to_string()),
            check_dialogue(&database)?
        )?);
    }
    let sources = Sources::read(path)?;
    let Loaded { content, scenario, outline, .. } = Loaded::new(&sources, &Overrides::default())?;
    note_stand_ins(&outline)?;
    let mut found = vec![counted(sources.files().count(), "file", "files")];
    let defined = |(section, one, many)| outline.sections.get(section).map(|&count| counted(count, one, many));
    found.extend(NOUNS.into_iter().filter_map(defined));
    found.extend(content.dialogue().map(check_dialogue).transpose()?);
    let scenario = match scenario {
        Some(scenario) => {
            show_warnings(scenario.level().clone(), path)?;
            note_misfits(&Misfit::of_archetypes(content.behaviour(), &scenario.level().clone().into()))?;
            let (npcs, objects) =
                (counted(scenario.npcs(), "NPC", "NPCs"), counted(scenario.objects(), "object", "objects"));
            format!("a scenario with {npcs}, {objects} and {}", counted(scenario.players(), "player", "players"))
        }
        None => "no scenario".to_owned(),
    };
    Ok(writeln!(out, "{} is sound: {}; {scenario}", printable(&path.display().to_string()), found.join(", "))?)
}

/// Dialogue with no content round it, whose conditions and actions therefore can't be checked.
fn is_dialogue(path: &Path) -> bool {
    let has = |file: &Path, ending: &str| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let is_part = |file: &Path| has(file, "talk") || file.ends_with("manifest.json");
    let files: Vec<PathBuf> = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    is_part(path) || (files.iter().any(|file| is_part(file)) && !files.iter().any(|file| has(file, "toml")))
}

/// Sums it up, if it has no fault.
fn check_dialogue(database: &Database) -> Result<String> {
    let findings = database.check()?;
    crate::dialogue::warn(&findings)?;
    if !findings.is_empty() {
        bail!("the dialogue loads, but has {}", counted(findings.len(), "fault", "faults"));
    }
    let locales = counted(database.manifest().locales().len(), "locale", "locales");
    Ok(format!("{} in {locales}", counted(database.conversations().len(), "conversation", "conversations")))
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
