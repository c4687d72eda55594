//! `greenroom trace`, whose commands read a trace file.

mod perfetto;
mod summary;

use crate::messages::note_cut_off;
use crate::outputs::{self, Outputs};
use crate::serving::Serving;
use anyhow::{Context, Result};
use greenroom_inspector::{TraceFile, internal};
use greenroom_world::internal::envelope::{Kind, RECORDING};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count a trace's records, and work out its reflex latency
    Summary {
        /// A file from `--trace` or `Trace::write_to`
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Tell what an NPC was doing in a frame, and what had led to that
    Why {
        /// A trace, or a recording from `run --record`. Give one for each zone to follow causes across borders
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// The NPC's name
        #[arg(long, value_name = "NAME")]
        npc: String,
        /// [default: the last]
        #[arg(long, value_name = "N")]
        frame: Option<u64>,
    },
    /// Tell what kept an NPC from doing something in a frame
    WhyNot {
        /// A recording from `run --record`. A trace will do for the NPCs that it has samples of
        file: PathBuf,
        /// An action, a branch, a goal, a line or a target. Without one, all that the NPC could do is listed
        what: Vec<String>,
        /// The NPC's name
        #[arg(long, value_name = "NAME")]
        npc: String,
        /// [default: the last]
        #[arg(long, value_name = "N")]
        frame: Option<u64>,
    },
    /// Open a trace in the inspector
    View {
        /// A trace, or a recording from `run --record`
        file: PathBuf,
        #[command(flatten)]
        serving: Serving,
    },
    /// Write a trace as a file for Perfetto, with an arrow for each message
    Export {
        /// A file from `--trace` or `Trace::write_to`
        file: PathBuf,
        /// The JSON file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

pub fn trace(command: &Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Summary { file, json } => summary::summary(file, *json, out),
        Command::Why { files, npc, frame } => {
            let traces = files.iter().map(|file| open(file)).collect::<Result<Vec<_>>>()?;
            let explanation = match &traces[..] {
                [trace] => trace.why(npc, frame.unwrap_or(trace.last_frame()))?,
                traces => TraceFile::why_across(traces, npc, *frame)?,
            };
            Ok(write!(out, "{explanation}")?)
        }
        Command::WhyNot { file, what, npc, frame } => {
            let trace = open(file)?;
            Ok(writeln!(out, "{}", trace.why_not(npc, frame.unwrap_or(trace.last_frame()), &what.join(" "))?)?)
        }
        Command::View { file, serving } => {
            let inspector = serving.builder().view(open(file)?)?;
            serving.announce(&inspector, out)?;
            inspector.wait();
            Ok(())
        }
        Command::Export { file, output } => {
            Outputs::default().reading([file]).writing(outputs::Kind::Perfetto, [output])?;
            perfetto::export(file, output, out)
        }
    }
}

/// Opens a trace. A recording is first played into a temporary trace, and is played again to look into an NPC.
fn open(file: &Path) -> Result<TraceFile> {
    if Kind::of_file(file) != Some(RECORDING) {
        let trace = TraceFile::open(file)?;
        if !trace.is_complete() {
            note_cut_off(file)?;
        }
        return Ok(trace);
    }
    // The trace stays open when its name is removed, so Ctrl-C leaves nothing behind.
    let folder = tempfile::tempdir().context("a temporary folder can't be made")?;
    let trace = folder.path().join(file.file_name().unwrap_or_default());
    crate::replay::trace_of(file, &trace)?;
    Ok(internal::with_source_path(TraceFile::open(trace)?.with_replay(crate::replay::untraced(file)?), file))
}
