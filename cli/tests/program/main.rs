//! The `greenroom` program, run as a user runs it.

mod expectations;
mod outputs;
mod runs;
mod saves;
mod shell;
mod traces;
mod zones;
