//! The commands that write files.

use crate::{check::counted, outputs::Kind, setup::note};
use anyhow::Result;
use greenroom_dialogue::{Files, Manifest, Script};
use greenroom_world::text::printable;
use std::{io::Write, path::Path, time::SystemTime};

pub fn compile(source: &Path, output: &Path, out: &mut impl Write) -> Result<()> {
    let files = Files::read(source)?;
    let (script, manifest) = (open(source, &files)?, Manifest::from_files(files.iter())?);
    let database = manifest.database(&manifest.primary().name)?;
    super::warn(&database.check()?)?;
    note_untagged(&script)?;
    let export = manifest.export(output, &humantime::format_rfc3339_millis(SystemTime::now()).to_string())?;
    for (name, _) in export.iter() {
        (if name.ends_with(".gsb") { Kind::Snapshot } else { Kind::Manifest }).check_replaces(Path::new(name))?;
    }
    export.write()?;
    let (conversations, nodes) = (database.conversations().len(), database.nodes().len());
    let locales: Vec<&str> = manifest.locales().iter().map(|locale| locale.name.as_str()).collect();
    let made = format!("{} of {nodes} nodes", counted(conversations, "conversation", "conversations"));
    tell(out, &format!("wrote {}: {made}, in {}", output.display(), locales.join(", ")))
}

pub fn tag(source: &Path, out: &mut impl Write) -> Result<()> {
    let script = open(source, &Files::read(source)?)?;
    let tagged = script.tagged();
    tagged.write()?;
    tell(
        out,
        &format!(
            "tagged {} in {}",
            counted(script.untagged(), "line", "lines"),
            counted(tagged.iter().count(), "file", "files")
        ),
    )
}

pub fn translate(source: &Path, locale: &str, out: &mut impl Write) -> Result<()> {
    // A lone file's sheet lies beside it, and must be read before it is written.
    let folder =
        if source.is_file() { source.parent().filter(|it| it != &"").unwrap_or(Path::new(".")) } else { source };
    let script = open(folder, &Files::read(folder)?)?;
    let sheet = script.sheet(locale, folder)?;
    sheet.write()?;
    note_untagged(&script)?;
    sheet.iter().try_for_each(|(name, _)| tell(out, &format!("wrote {name}")))
}

fn open(source: &Path, files: &Files) -> Result<Script> {
    if !files.iter().any(|(name, _)| name.to_lowercase().ends_with(".talk")) {
        anyhow::bail!("{}: there is no .talk file here", printable(&source.display().to_string()));
    }
    Ok(Script::new(files)?)
}

fn note_untagged(script: &Script) -> Result<()> {
    if script.untagged() == 0 {
        return Ok(());
    }
    let lines = counted(script.untagged(), "line has", "lines have");
    note(format!(
        "{lines} no #id yet, so rewording one loses its translations. `greenroom dialogue tag` writes them in"
    ))
}

fn tell(out: &mut impl Write, text: &str) -> Result<()> {
    Ok(writeln!(out, "{}", printable(text))?)
}
