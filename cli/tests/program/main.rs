//! The `greenroom` program, run as a user runs it.

mod runs;
mod shell;
mod traces;
