//! `greenroom schema`, which prints the JSON Schema of content files or writes it to a file.

use crate::messages::note;
use crate::outputs::{Kind, Outputs};
use anyhow::{Context, Result};
use greenroom_world::internal::{envelope, text::printable};
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Write to this file, and not to standard output. Name it *.schema.json, so that it isn't read as content
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn schema(Args { output }: &Args, out: &mut impl Write) -> Result<()> {
    let schema = greenroom_scenarios::schema();
    let Some(file) = output else { return Ok(out.write_all(schema.as_bytes())?) };
    Outputs::default().writing(Kind::Schema, [file])?;
    if !file.to_string_lossy().to_lowercase().ends_with(".schema.json") {
        note("in a content folder, name it *.schema.json, or it is read as content".to_owned())?;
    }
    envelope::write(file, schema.as_bytes())
        .with_context(|| format!("{}: can't be written", printable(&file.display().to_string())))
}
