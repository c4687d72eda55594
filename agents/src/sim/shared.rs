//! The parts of a simulation that other threads can reach, even in the middle of a frame.

use super::budget::BudgetReadings;
use super::commands::CommandQueue;
use crate::content::Content;
use crate::generated_text::GeneratedText;
use crate::records::Settings;
use crate::scheduler::{HangDetector, Lanes};
use crate::trace::Tracer;
use arc_swap::ArcSwap;
use greenroom_world::{Level, Snapshot, World};
use parking_lot::Mutex;
use std::sync::Arc;

/// What handles and the frame both reach. Each part guards itself, and code below this layer is handed only the parts
/// that it needs.
pub(crate) struct SharedState {
    pub level: Level,
    pub settings: Settings,
    /// The world as NPCs see it in the latest frame.
    pub snapshot: Arc<ArcSwap<Snapshot>>,
    pub commands: Mutex<CommandQueue>,
    pub lanes: Arc<Lanes>,
    pub text: Mutex<GeneratedText>,
    pub tracer: Arc<Tracer>,
    pub hangs: Arc<HangDetector>,
    pub budget: BudgetReadings,
}

impl SharedState {
    pub(super) fn new(level: Level, content: Content, settings: Settings, world: &World) -> Self {
        let first_snapshot = Arc::new(Snapshot::new(level.clone(), world));
        let tracer = Arc::new(Tracer::new(first_snapshot.clone()));
        let commands = CommandQueue::new(content, first_snapshot.terrain(), level.fingerprint() ^ settings.seed);
        let snapshot = Arc::new(ArcSwap::new(first_snapshot));
        Self {
            commands: Mutex::new(commands),
            lanes: Arc::new(Lanes::new(snapshot.clone(), tracer.clone())),
            text: Mutex::default(),
            hangs: Arc::default(),
            budget: BudgetReadings::default(),
            level,
            settings,
            snapshot,
            tracer,
        }
    }

    /// The content that the next frame will run on.
    pub fn content(&self) -> Content {
        self.commands.lock().content.clone()
    }

    /// Makes a snapshot the latest, and returns the one that was.
    pub fn set_snapshot(&self, snapshot: Arc<Snapshot>) -> Arc<Snapshot> {
        self.tracer.set_snapshot(snapshot.clone());
        self.snapshot.swap(snapshot)
    }
}
