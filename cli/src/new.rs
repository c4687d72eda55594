//! `greenroom new`

use anyhow::{Context, Result, bail};
use greenroom_mind::Sources;
use greenroom_scenarios::{BUILT_IN, SCHEMA, STARTER};
use greenroom_world::text::printable;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write into. It is made if need be
    dir: PathBuf,
}

pub fn new(Args { dir }: &Args, out: &mut impl Write) -> Result<()> {
    let shown = |path: &Path| printable(&path.display().to_string());
    let files =
        [("scenario.toml", STARTER), ("greenroom.schema.json", SCHEMA)].map(|(name, text)| (dir.join(name), text));
    if let Some((taken, _)) = files.iter().find(|(file, _)| file.symlink_metadata().is_ok()) {
        bail!("{}: it already exists, so nothing was written", shown(taken));
    }
    fs::create_dir_all(dir).with_context(|| format!("{}: the folder can't be made", shown(dir)))?;
    for (file, text) in &files {
        let written = File::create_new(file).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("{}: can't be written", shown(file)))?;
        writeln!(out, "wrote {}", shown(file))?;
    }
    // The folder's name would run something else if it is a built-in's, or if other TOML and JSON files lie there.
    let is_alone = Sources::read(dir).is_ok_and(|sources| sources.iter().count() == 1);
    let is_built_in = BUILT_IN.iter().any(|name| dir.as_os_str() == *name);
    let mut path = shown(if is_alone && !is_built_in { dir } else { &files[0].0 });
    if path.contains(|c: char| !c.is_alphanumeric() && !"/\\:._-".contains(c)) {
        path = format!("\"{path}\"");
    }
    writeln!(out, "\nNext:\n  greenroom run {path}\n  greenroom run {path} --watch\n  greenroom check {path}")?;
    Ok(())
}
