//! `greenroom check`, which finds every mistake in content, its scenario and its dialogue.

use crate::messages::{counted, note_misfits, note_stand_ins, printable_path, warn_of_dialogue, warn_of_level};
use anyhow::{Result, bail};
use greenroom_dialogue::{Database, Manifest};
use greenroom_mind::Sources;
use greenroom_scenarios::{Loaded, Overrides};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A TOML or JSON file, or a folder of them. Or dialogue alone: .talk files, or a GameScript export
    path: PathBuf,
}

/// Each section's key, and what one and several of its definitions are called.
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
        warn_of_dialogue(&database.warnings())?;
        return Ok(writeln!(out, "{} is sound: {}", printable_path(path), check_dialogue(&database)?)?);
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
            warn_of_level(scenario.level(), path)?;
            note_misfits(&greenroom_agents::internal::archetype_misfits(
                content.behaviour(),
                &scenario.level().clone().into(),
            ))?;
            let npcs = counted(scenario.npcs(), "NPC", "NPCs");
            let objects = counted(scenario.objects(), "object", "objects");
            format!("a scenario with {npcs}, {objects} and {}", counted(scenario.players(), "player", "players"))
        }
        None => "no scenario".to_owned(),
    };
    Ok(writeln!(out, "{} is sound: {}; {scenario}", printable_path(path), found.join(", "))?)
}

/// Returns whether `path` is dialogue with no content round it, whose conditions and actions therefore can't be
/// checked.
fn is_dialogue(path: &Path) -> bool {
    let has = |file: &Path, ending: &str| file.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let is_part = |file: &Path| has(file, "talk") || file.ends_with("manifest.json");
    let files: Vec<PathBuf> = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    is_part(path) || (files.iter().any(|file| is_part(file)) && !files.iter().any(|file| has(file, "toml")))
}

/// Checks the dialogue, and returns a summary of it if it has no fault.
fn check_dialogue(database: &Database) -> Result<String> {
    let findings = database.check()?;
    warn_of_dialogue(&findings)?;
    if !findings.is_empty() {
        bail!("the dialogue loads, but has {}", counted(findings.len(), "fault", "faults"));
    }
    let locales = counted(database.manifest().locales().len(), "locale", "locales");
    Ok(format!("{} in {locales}", counted(database.conversations().len(), "conversation", "conversations")))
}
