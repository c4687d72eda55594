//! The promises, under abuse.

mod chaos;
mod crashes;
mod fixtures;
mod hamlet;
mod hangs;
mod limits;
mod mutation;
mod panics;
mod patches;
#[path = "../../fuzz/readers.rs"]
mod readers;
mod replays;
mod travel;
mod variants;
