//! Wording what the program tells its user. Notes, warnings and errors go to standard error.

use anyhow::Result;
use greenroom_agents::Misfit;
use greenroom_dialogue::Problem;
use greenroom_mind::ContentError;
use greenroom_scenarios::Outline;
use greenroom_world::Level;
use greenroom_world::internal::text::printable;
use std::io::{self, Write};
use std::path::Path;

/// Tells the user of something that isn't an error.
pub fn note(text: String) -> Result<()> {
    Ok(writeln!(io::stderr(), "note: {}", printable(&text))?)
}

pub fn note_misfits(misfits: &[Misfit]) -> Result<()> {
    for misfit in misfits {
        note(misfit.what.clone())?;
    }
    Ok(())
}

/// Tells of the names that content declares but that only a game has the code for.
pub fn note_stand_ins(outline: &Outline) -> Result<()> {
    if outline.stand_ins.is_empty() {
        return Ok(());
    }
    note(format!(
        "only the game has the code for `{}`. In its place, an action succeeds, an input is 0 and a fetcher finds nothing",
        outline.stand_ins.join("`, `")
    ))
}

/// Reads a level with the default options, and shows its warnings.
pub fn load_level(file: &Path) -> Result<Level> {
    let level = Level::load(file)?;
    warn_of_level(&level, file)?;
    Ok(level)
}

/// Shows the warnings that came of reading or baking a level from `file`.
pub fn warn_of_level(level: &Level, file: &Path) -> Result<()> {
    for warning in level.warnings() {
        writeln!(io::stderr(), "warning: {}", printable(&format!("{}: {warning}", file.display())))?;
    }
    Ok(())
}

pub fn warn_of_dialogue(problems: &[Problem]) -> Result<()> {
    for problem in problems {
        writeln!(io::stderr(), "warning: {problem}")?;
    }
    Ok(())
}

/// Formats an error for the terminal. Each mistake in content or dialogue is shown as an error of its own.
pub fn describe_error(error: &anyhow::Error) -> String {
    if let Some(greenroom_dialogue::Error::Files(problems)) = error.downcast_ref() {
        return problems.iter().map(|problem| format!("error: {problem}\n")).collect();
    }
    let content = match error.downcast_ref() {
        Some(greenroom_agents::Error::Content(content)) => Some(content),
        _ => error.downcast_ref::<ContentError>(),
    };
    match content {
        Some(content) => content.problems.iter().map(|problem| format!("error: {problem}\n")).collect(),
        None => format!("error: {error:#}").lines().map(|line| printable(line) + "\n").collect(),
    }
}

/// Puts a number before the singular or the plural of a noun.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Tells that a trace file lacks its last record.
pub fn note_cut_off(file: &Path) -> Result<()> {
    note(format!("{} has no summary record: it was cut off, or is still being written", file.display()))
}

/// Returns a path in a form that is safe to print in a terminal.
pub fn printable_path(path: &Path) -> String {
    printable(&path.display().to_string())
}
