//! The thread that talks to the NATS server, so that no frame does.
//!
//! Each zone has a stream of its own, its *log*, to which only it writes: its saves, and its batches for each neighbour. A neighbour reads
//! its batches from there. Updates go by plain NATS, and aren't stored.

mod connect;
mod link;
mod log;
mod notice;
mod reader;
mod subjects;
mod takeover;
mod updates;
mod writer;

pub(crate) use link::{Link, LinkSettings};
pub(crate) use notice::Notice;
pub(crate) use takeover::Stored;
pub(crate) use updates::Heard;
pub(crate) use writer::{SaveJob, Write};
