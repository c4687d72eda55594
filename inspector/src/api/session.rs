//! The state behind one inspector: the archive of the past, and the live stage if there is one.

use crate::archive::Archive;
use crate::game_link::GameLink;
use crate::trace_file::TraceFile;
use greenroom_agents::internal::{RemoteControl, SampleBatch, SampleFocus, TimeControl};
use greenroom_world::Terrain;
use std::sync::Arc;

/// A time that is this much short of a frame's counts as that frame's, because the page and the stage round differently. Seconds.
const TIME_TOLERANCE: f64 = 1e-4;

/// All that the page can ask about.
pub(crate) struct Session {
    pub(super) archive: Archive,
    live: Option<Live>,
    /// The level's name, or the trace file's.
    pub(super) title: String,
    /// The terrain that was last carved to show the past, kept because its obstacles seldom change.
    pub(super) terrain: Option<Terrain>,
}

/// The connection to a running stage.
struct Live {
    remote: RemoteControl,
    batches: flume::Receiver<Arc<SampleBatch>>,
    game: Option<GameLink>,
}

impl Session {
    pub fn live(remote: RemoteControl, game: Option<GameLink>) -> Self {
        let title = remote.stage.snapshot().level().name().to_owned();
        let batches = remote.subscribe();
        Self { archive: Archive::default(), live: Some(Live { remote, batches, game }), title, terrain: None }
    }

    pub fn of_file(TraceFile { archive, path }: TraceFile) -> Self {
        let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { archive, live: None, title, terrain: None }
    }

    /// Returns the live stage's controls, or `None` for a trace file.
    pub fn remote(&self) -> Option<&RemoteControl> {
        self.live.as_ref().map(|live| &live.remote)
    }

    /// Takes in what a live stage has sent. Returns whether there may be more.
    pub fn catch_up(&mut self) -> bool {
        let Some(Live { batches, .. }) = &self.live else { return true };
        for batch in batches.drain() {
            self.archive.push(batch);
        }
        !batches.is_disconnected()
    }

    /// Returns the time that a request means, within what is kept. A request with no time means the latest.
    pub(super) fn time(&self, at: Option<f64>) -> f64 {
        let end = self.remote().map_or(self.archive.end.time, |remote| remote.stage.snapshot().time());
        at.map_or(end, |at| (at + TIME_TOLERANCE).max(self.archive.start()).min(end))
    }

    pub(super) fn game(&self) -> Option<&GameLink> {
        self.live.as_ref()?.game.as_ref()
    }
}

/// When the inspector stops, the stage goes back to its own clock and its default sampling, and no breakpoint pauses it.
impl Drop for Live {
    fn drop(&mut self) {
        self.remote.change_clock(|clock| *clock = TimeControl::default());
        self.remote.look_at(SampleFocus::default());
        self.remote.clear_breakpoints();
    }
}
