//! The promises that Greenroom makes, tested under abuse.

mod census;
mod chaos;
mod checkpoints;
mod crashes;
mod fixtures;
mod hamlet;
mod hangs;
mod inn;
mod levels;
mod limits;
mod loads;
mod mutation;
mod panics;
mod patches;
#[path = "../../fuzz/readers.rs"]
mod readers;
mod replays;
mod travel;
mod unbroken;
mod variants;
