//! `greenroom llm`, whose commands diagnose a language model or have it write lines.

mod barks;
mod doctor;
mod model;

pub use model::Model;

use anyhow::Result;
use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find out whether a model can be reached and is fast enough, and what to do if not
    Doctor(Model),
    /// Have a model write lines for a scenario's personas, as a content file to review and ship
    Barks(barks::Args),
}

pub fn llm(command: &Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Doctor(model) => doctor::doctor(model, out),
        Command::Barks(args) => barks::barks(args, out),
    }
}
