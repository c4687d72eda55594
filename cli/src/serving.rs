//! What `demo`, `run --inspect` and `trace view` share in showing the inspector.

use anyhow::Result;
use greenroom_agents::{Rewinder, Stage, internal::RemoteControl};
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
    /// The ids of these options, for a command that takes them only together with another.
    pub const ARGS: [&str; 3] = ["port", "listen", "no_open"];

    pub fn builder(&self) -> InspectorBuilder {
        let builder = Inspector::builder().port(self.port.unwrap_or(0));
        match self.listen {
            Some(address) => builder.listen_on(address),
            None => builder,
        }
    }

    /// Prints the page's address, and opens it in a browser unless the user has said not to.
    pub fn announce(&self, inspector: &Inspector, out: &mut impl Write) -> Result<()> {
        writeln!(out, "{}", inspector.url())?;
        out.flush()?;
        if !self.no_open {
            inspector.open_browser();
        }
        crate::messages::note("the page is at that address until Ctrl-C".to_owned())
    }
}

/// Keeps a game that has a fixed step to the inspector's clock, which can pause, step, change speed and rewind. `T` is the game's state.
pub struct FramePacer<T> {
    remote: RemoteControl,
    rewinder: Option<Rewinder<T>>,
    /// The simulated time that is due and has yet to be stepped. Seconds.
    due_time: f32,
    last: Instant,
}

impl<T: Clone> FramePacer<T> {
    pub fn new(stage: &Stage, npcs: usize, can_rewind: bool) -> Result<Self> {
        /// With more NPCs than this, a checkpoint is a hitch that can be felt.
        const MAX_REWOUND_NPCS: usize = 20_000;
        if can_rewind && npcs > MAX_REWOUND_NPCS {
            crate::messages::note(format!("rewinding is off with more than {MAX_REWOUND_NPCS} NPCs"))?;
        }
        let rewinder = (can_rewind && npcs <= MAX_REWOUND_NPCS).then(Rewinder::new);
        Ok(Self { remote: RemoteControl::new(stage), rewinder, due_time: 0.0, last: Instant::now() })
    }

    pub fn pause(&mut self) {
        self.remote.change_clock(|clock| clock.paused = true);
    }

    /// Returns when the next frame is due, or at Ctrl-C. If the stage and `game` have gone back meanwhile, it returns to what time.
    pub fn wait(
        &mut self,
        stage: &mut Stage,
        game: &mut T,
        while_paused: impl Fn(&Stage, &T) -> Result<()>,
    ) -> Result<Option<f64>> {
        /// The most time that can pile up, so that a machine that can't keep up runs slow and doesn't race to catch up
        /// later. Seconds.
        const MAX_DUE_TIME: f32 = 0.25;
        let mut rewound_to = None;
        loop {
            if let Some(rewinder) = &mut self.rewinder
                && rewinder.update(stage, game)?
            {
                rewound_to = Some(stage.snapshot().time());
            }
            let elapsed = std::mem::replace(&mut self.last, Instant::now()).elapsed();
            let due = self.remote.pace(elapsed.as_secs_f32());
            self.due_time = due.map_or(0.0, |due| (self.due_time + due).min(MAX_DUE_TIME));
            if self.due_time >= DT || crate::interrupt::is_interrupted() {
                self.due_time -= DT;
                return Ok(rewound_to);
            }
            if due.is_none() {
                greenroom_agents::internal::serve_inspector(stage)?;
                while_paused(stage, game)?;
            }
            thread::sleep(Duration::from_millis(if due.is_some() { 2 } else { 10 }));
        }
    }
}
