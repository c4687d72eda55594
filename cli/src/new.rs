//! `greenroom new`, which writes a small scenario and its schema for a designer to start from.

use crate::messages::printable_path;
use anyhow::{Context, Result, bail};
use greenroom_mind::Sources;
use greenroom_scenarios::{BUILT_IN, STARTER, schema};
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write into. It is made if need be
    dir: PathBuf,
}

pub fn new(Args { dir }: &Args, out: &mut impl Write) -> Result<()> {
    let schema = schema();
    let files = [("scenario.toml", STARTER), ("greenroom.schema.json", schema.as_str())]
        .map(|(name, text)| (dir.join(name), text));
    if let Some((taken, _)) = files.iter().find(|(file, _)| file.symlink_metadata().is_ok()) {
        bail!("{}: it already exists, so nothing was written", printable_path(taken));
    }
    fs::create_dir_all(dir).with_context(|| format!("{}: the folder can't be made", printable_path(dir)))?;
    for (file, text) in &files {
        let written = File::create_new(file).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("{}: can't be written", printable_path(file)))?;
        writeln!(out, "wrote {}", printable_path(file))?;
    }
    // The hint names the file where the folder's name would run something else: when it is a built-in scenario's name,
    // or when other TOML and JSON files lie there.
    let is_alone = Sources::read(dir).is_ok_and(|sources| sources.iter().count() == 1);
    let is_built_in = BUILT_IN.iter().any(|name| dir.as_os_str() == *name);
    let mut path = printable_path(if is_alone && !is_built_in { dir } else { &files[0].0 });
    if path.contains(|c: char| !c.is_alphanumeric() && !"/\\:._-".contains(c)) {
        path = format!("\"{path}\"");
    }
    writeln!(out, "\nNext:\n  greenroom run {path}\n  greenroom run {path} --watch\n  greenroom check {path}")?;
    Ok(())
}
