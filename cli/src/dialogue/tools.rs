//! The `dialogue` commands that write files: `compile`, `tag` and `translate`.

use crate::messages::{counted, note, printable_path, warn_of_dialogue};
use crate::outputs::Kind;
use anyhow::{Context, Result};
use greenroom_dialogue::{Files, Manifest, Script};
use greenroom_world::internal::text::printable;
use std::io::{self, Write};
use std::{fs::File, path::Path, time::SystemTime};

pub fn compile(source: &Path, output: &Path, out: &mut impl Write) -> Result<()> {
    let files = Files::read(source)?;
    let script = parse_script(source, &files)?;
    let manifest = Manifest::from_files(files.iter())?;
    let database = manifest.database(&manifest.primary().name)?;
    warn_of_dialogue(&database.check()?)?;
    note_untagged(&script)?;
    let export = manifest.export(output, &humantime::format_rfc3339_millis(SystemTime::now()).to_string())?;
    for (name, _) in export.iter() {
        let kind = if name.ends_with(".gsb") { Kind::Snapshot } else { Kind::Manifest };
        kind.check_replaces(Path::new(name))?;
    }
    export.write()?;
    let conversations = database.conversations().len();
    let nodes = database.nodes().len();
    let locales: Vec<&str> = manifest.locales().iter().map(|locale| locale.name.as_str()).collect();
    let made = format!("{} of {nodes} nodes", counted(conversations, "conversation", "conversations"));
    print_line(out, &format!("wrote {}: {made}, in {}", output.display(), locales.join(", ")))
}

pub fn tag(source: &Path, out: &mut impl Write) -> Result<()> {
    let script = parse_script(source, &Files::read(source)?)?;
    let tagged = script.tagged();
    tagged.write()?;
    let lines = counted(script.untagged(), "line", "lines");
    let files = counted(tagged.iter().count(), "file", "files");
    print_line(out, &format!("tagged {lines} in {files}"))
}

pub fn translate(source: &Path, locale: &str, out: &mut impl Write) -> Result<()> {
    // A lone file's sheet lies beside it, and must be read before it is written.
    let folder =
        if source.is_file() { source.parent().filter(|it| it != &"").unwrap_or(Path::new(".")) } else { source };
    let files = Files::read(folder)?;
    let script = parse_script(folder, &files)?;
    let sheet = script.sheet(locale, folder)?;
    // If the code page was detected wrongly, only the old bytes can give the translator's words back.
    for (name, bytes) in files.iter() {
        let is_replaced = sheet.iter().any(|(written, _)| written == name);
        if is_replaced && let Some(encoding) = script.guessed_encoding(name) {
            let backup = write_backup(name, bytes)
                .with_context(|| format!("{name}: no copy of it can be kept, so it isn't rewritten as UTF-8"))?;
            note(format!(
                "{name} isn't Unicode. It is read as {encoding} and rewritten as UTF-8, so check its letters. \
                 The old file is kept as {backup}"
            ))?;
        }
    }
    sheet.write()?;
    note_untagged(&script)?;
    for (name, _) in sheet.iter() {
        print_line(out, &format!("wrote {name}"))?;
    }
    Ok(())
}

/// Writes `bytes` beside the file `name`, under a name that is new and isn't read as a sheet. Returns that name.
fn write_backup(name: &str, bytes: &[u8]) -> io::Result<String> {
    let mut backup = format!("{name}.bak");
    let mut number = 1;
    while Path::new(&backup).symlink_metadata().is_ok() {
        number += 1;
        backup = format!("{name}.{number}.bak");
    }
    let mut file = File::create_new(&backup)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(backup)
}

fn parse_script(source: &Path, files: &Files) -> Result<Script> {
    if !files.iter().any(|(name, _)| name.to_lowercase().ends_with(".talk")) {
        anyhow::bail!("{}: there is no .talk file here", printable_path(source));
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

fn print_line(out: &mut impl Write, text: &str) -> Result<()> {
    Ok(writeln!(out, "{}", printable(text))?)
}
