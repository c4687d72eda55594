//! `greenroom dialogue`, whose commands play, compile and translate conversations.

mod folder;
mod play;
mod tools;

use anyhow::Result;
use folder::dialogue_folder;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a conversation in the terminal
    Play(play::Args),
    /// Compile .talk sources to a GameScript export: a manifest, and a snapshot for each locale
    Compile {
        /// A folder of .talk and .csv files
        #[arg(value_name = "SRC")]
        source: PathBuf,
        /// The folder to write to
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
    /// Print a snapshot as JSON
    Dump {
        /// A .gsb file
        file: PathBuf,
    },
    /// Write each line's id into the sources, so that it keeps it when it is reworded
    Tag {
        /// A folder of .talk files
        #[arg(value_name = "SRC")]
        source: PathBuf,
    },
    /// Write a locale's CSV file for a translator, or bring it up to date
    Translate {
        /// A folder of .talk and .csv files
        #[arg(value_name = "SRC")]
        source: PathBuf,
        /// The locale, which a source declares
        #[arg(long, value_name = "NAME")]
        locale: String,
    },
}

pub fn dialogue(command: &Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Play(args) => play::play(args, &mut io::stdin().lock(), out),
        Command::Compile { source, output } => tools::compile(&dialogue_folder(source), output, out),
        Command::Dump { file } => Ok(writeln!(out, "{}", greenroom_dialogue::dump(file)?)?),
        Command::Tag { source } => tools::tag(&dialogue_folder(source), out),
        Command::Translate { source, locale } => tools::translate(&dialogue_folder(source), locale, out),
    }
}
