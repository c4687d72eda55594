//! The `greenroom` program. It exits with 0 when done, 1 on bad input or a failed check, 2 on bad usage and 130 after Ctrl-C.
//!
//! Each subcommand has a module of its name, but for `zone`, which is a kind of `run`. The other modules are what several subcommands share.

mod check;
mod demo;
mod dialogue;
mod interrupt;
mod llm;
mod messages;
mod narration;
mod nav;
mod new;
mod outputs;
mod replay;
mod report;
mod run;
mod scene;
mod schema;
mod serving;
mod stage_options;
mod svg;
mod trace;

use clap::{Parser, Subcommand};
use std::io::{self, Write};
use std::process::ExitCode;
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

/// Believable NPCs for games: run a scenario, replay it, and read why things happened.
#[derive(Parser)]
#[command(name = "greenroom", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play the town or another game in a browser, and see why its people do what they do
    Demo(Box<demo::Args>),
    /// Run a scenario without graphics, and tell what happened
    Run(Box<run::Args>),
    /// Run one of a scenario's zones, whose NPCs walk on into the others' processes
    Zone(Box<run::ZoneArgs>),
    /// Play a recording back, and check that it ends in the same state
    Replay(replay::Args),
    /// Write a small scenario to start from
    New(new::Args),
    /// Find every mistake in content and its scenario
    Check(check::Args),
    /// Print a JSON Schema of content files, for editors
    Schema(schema::Args),
    /// Bake a level, describe it, and find paths on it
    #[command(subcommand)]
    Nav(Box<nav::Command>),
    /// Play, compile and translate conversations
    #[command(subcommand)]
    Dialogue(dialogue::Command),
    /// Diagnose a language model, or have it write lines to review
    #[command(subcommand)]
    Llm(llm::Command),
    /// Read a trace file
    #[command(subcommand)]
    Trace(trace::Command),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::WARN.into()).from_env_lossy();
    // The program itself tells of a refused reload, of misfits and of a recording that isn't exact.
    let quiet = ["greenroom_agents::watch=error", "greenroom_agents::stage::builder=error"];
    let filter = quiet.into_iter().flat_map(str::parse).fold(filter, EnvFilter::add_directive);
    tracing_subscriber::fmt().with_env_filter(filter).with_writer(io::stderr).without_time().init();

    let out = &mut UntilClosed(Some(io::stdout().lock()));
    let outcome = match cli.command {
        Command::Demo(args) => demo::demo(&args, out),
        Command::Run(args) => run::run(&args, None, out),
        Command::Zone(args) => run::run(&args.run, Some(&args.zone), out),
        Command::Replay(args) => replay::replay(&args, out),
        Command::New(args) => new::new(&args, out),
        Command::Check(args) => check::check(&args, out),
        Command::Schema(args) => schema::schema(&args, out),
        Command::Nav(command) => nav::nav(&command, out),
        Command::Dialogue(command) => dialogue::dialogue(&command, out),
        Command::Llm(command) => llm::llm(&command, out),
        Command::Trace(command) => trace::trace(&command, out),
    };
    match outcome {
        Ok(()) if interrupt::is_interrupted() => interrupt::EXIT_CODE.into(),
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = write!(io::stderr(), "{}", messages::describe_error(&error));
            ExitCode::FAILURE
        }
    }
}

/// A writer that discards its output once the reader has left, as `head` does, so that the run still writes its files.
struct UntilClosed<W>(Option<W>);

impl<W: Write> Write for UntilClosed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.as_mut().map(|inner| inner.write(bytes)) {
            Some(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => self.0 = None,
            Some(written) => return written,
            None => {}
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.as_mut().map_or(Ok(()), Write::flush)
    }
}
