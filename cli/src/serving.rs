//! What `demo`, `run --inspect` and `trace view` share in showing the inspector.

use anyhow::Result;
use greenroom_agents::{Stage, film::Remote};
use greenroom_inspector::{Inspector, InspectorBuilder};
use greenroom_scenarios::DT;
use std::time::{Duration, Instant};
use std::{io::Write, net::IpAddr, thread};

#[derive(clap::Args)]
pub struct Serving {
    /// The inspector's port [default: 0, which is any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address that it listens on, such as 0.0.0.0 on a network that you trust [default: 127.0.0.1]
    #[arg(long, value_name = "IP")]
    listen: Option<IpAddr>,
    /// Only print the page's address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Serving {
    pub const ARGS: [&str; 3] = ["port", "listen", "no_open"];

    pub fn builder(&self) -> InspectorBuilder {
        self.listen.into_iter().fold(Inspector::builder().port(self.port.unwrap_or(0)), InspectorBuilder::listen_on)
    }

    pub fn announce(&self, inspector: &Inspector, out: &mut impl Write) -> Result<()> {
        writeln!(out, "{}", inspector.url())?;
        out.flush()?;
        if !self.no_open {
            inspector.open_browser();
        }
        crate::setup::note("the page is at that address until Ctrl-C".to_owned())
    }
}

/// Keeps a game with a fixed step to the inspector's clock.
pub struct Metronome {
    remote: Remote,
    /// Simulated time that is due. Seconds.
    owed: f32,
    last: Instant,
}

impl Metronome {
    pub fn new(stage: &Stage) -> Self {
        Self { remote: Remote::new(stage), owed: 0.0, last: Instant::now() }
    }

    /// Returns when the next frame is due, or at Ctrl-C.
    pub fn wait(&mut self, stage: &mut Stage) -> Result<()> {
        /// A machine that can't keep up runs slow, and doesn't race to catch up later. Seconds.
        const MOST_OWED: f32 = 0.25;
        loop {
            let elapsed = std::mem::replace(&mut self.last, Instant::now()).elapsed();
            let due = self.remote.pace(elapsed.as_secs_f32());
            self.owed = due.map_or(0.0, |due| (self.owed + due).min(MOST_OWED));
            if self.owed >= DT || crate::interrupt::is_interrupted() {
                self.owed -= DT;
                return Ok(());
            }
            if due.is_none() {
                stage.idle()?;
            }
            thread::sleep(Duration::from_millis(if due.is_some() { 2 } else { 10 }));
        }
    }
}
