//! Sets up a stage: empty, from a save, or to replay a recording.

use super::replay::Replay;
use super::stage::{HAS_THREADS, Stage};
use super::watchdog::Watchdog;
use crate::api::{Budget, Error, Result, archetype_misfits};
use crate::content::Content;
use crate::persist::{Loaded, Recording, Save, load_into};
use crate::records::Settings;
use crate::sim::Simulation;
use greenroom_world::Level;
use std::thread;
use std::time::Duration;

const MAX_THREADS: usize = 256;
const DEFAULT_WATCHDOG: Duration = Duration::from_secs(5);

/// The settings of a [`Stage`]. Each has a working default.
#[derive(Clone, Debug)]
#[must_use]
pub struct StageBuilder {
    level: Level,
    pub(super) content: Content,
    /// `None` until the game chooses a number.
    threads: Option<usize>,
    settings: Settings,
    budget: Budget,
    watchdog: Option<Duration>,
    /// Whether the game has chosen the watchdog's limit, or has left the default.
    is_watchdog_chosen: bool,
}

impl StageBuilder {
    pub(super) fn new(level: Level, content: Content) -> Self {
        Self {
            level,
            content,
            threads: None,
            settings: Settings::default(),
            budget: Budget::default(),
            watchdog: Some(DEFAULT_WATCHDOG),
            is_watchdog_chosen: false,
        }
    }

    /// The seed that all chance comes from. 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { settings: Settings { seed, ..self.settings }, ..self }
    }

    /// How many threads run a frame, the caller's included: 1 to 256. It never changes a result.
    /// By default half the cores, and at most 8. In a browser it is always 1.
    ///
    /// With `threads(1)` the stage starts no thread at all, until the game calls [`begin`](Stage::begin), adds a
    /// plug-in, writes a trace file, watches content or sets a [watchdog](Self::watchdog).
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// How much deciding a frame may hold. 2,000 [units](Budget::units) by default, which gives the same game on every
    /// machine.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// How far an aim reaches. Metres, above 0 and up to 10,000. 50 by default.
    pub fn aim_range(self, aim_range: f32) -> Self {
        Self { settings: Settings { aim_range, ..self.settings }, ..self }
    }

    /// How many polygons the search for long paths may enter in each frame, and at least 1. Requests
    /// past that wait their turn. 20,000 by default, which takes about 4 ms.
    pub fn path_budget(self, steps: u32) -> Self {
        Self { settings: Settings { path_budget: steps.max(1), ..self.settings }, ..self }
    }

    /// How long one call into the game's code may run before it is reported as a [`Hang`](crate::Hang). 5 seconds by
    /// default. With `None` there is no watchdog.
    ///
    /// The watchdog needs a thread. So after [`threads(1)`](Self::threads) the default one starts only with the first
    /// [`begin`](Stage::begin) or plug-in. A limit that is set here holds from the start.
    pub fn watchdog(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { watchdog: limit.into(), is_watchdog_chosen: true, ..self }
    }

    /// An empty stage. An archetype that is too large for the level's navmesh is logged, and is in [`Stage::misfits`].
    ///
    /// # Errors
    /// When a setting is out of range, or a thread can't be started.
    pub fn build(self) -> Result<Stage> {
        let mut stage = self.empty()?;
        stage.misfits = archetype_misfits(stage.content().behaviour(), stage.snapshot().terrain());
        for misfit in &stage.misfits {
            tracing::warn!("{misfit}");
        }
        Ok(stage)
    }

    fn empty(self) -> Result<Stage> {
        let Self { level, content, settings, budget, .. } = self;
        let threads = self.threads.unwrap_or_else(default_threads);
        let aim_range = settings.aim_range;
        budget.check()?;
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::Invalid(format!("`threads` is {threads}, and must be from 1 to {MAX_THREADS}")));
        }
        if !(aim_range > 0.0 && aim_range <= 10_000.0) {
            return Err(Error::Invalid(format!("`aim_range` is {aim_range}, and must be above 0 and at most 10000")));
        }
        let sim = Simulation::new(level, content, settings, budget, if HAS_THREADS { threads } else { 1 })?;
        let mut watchdog = Watchdog::new(self.watchdog);
        if HAS_THREADS && (self.is_watchdog_chosen || self.threads != Some(1)) {
            watchdog.start(&sim.shared)?;
        }
        Ok(Stage::new(sim, watchdog))
    }

    /// A stage that goes on from a save, with the save's ids and all its settings but `threads`. Plug-ins aren't saved.
    ///
    /// The content and the level may have changed. All that still fits goes on, and the rest is in [`Stage::misfits`].
    ///
    /// # Errors
    /// When the level has no ground near any of the save's NPCs, or the save is damaged.
    pub fn load(self, save: &Save) -> Result<Stage> {
        self.open(save).map(|(stage, _)| stage)
    }

    /// A stage that plays a recording back. One that isn't [exact](Recording::is_exact) only has its commands played.
    ///
    /// # Errors
    /// As [`load`](Self::load), and when an exact recording was made on another level.
    pub fn replay(self, recording: Recording) -> Result<Replay> {
        let (stage, is_same_level) = self.open(&recording.start)?;
        if !recording.is_exact() {
            tracing::warn!("the recording is from another simulation version, so it may play differently");
        } else if !is_same_level {
            return Err(Error::Save(format!("the recording was made on another level than {}", stage.level().name())));
        }
        Ok(Replay::new(stage, recording))
    }

    /// Loads a save. The flag says whether the level is the one that the save was made on.
    fn open(self, Save(save): &Save) -> Result<(Stage, bool)> {
        let mut stage = Self { settings: save.stage.settings, budget: save.stage.budget, ..self }.empty()?;
        let Loaded { mut misfits, is_same_level } = load_into(&mut stage.sim.lock(), save)?;
        misfits.extend(archetype_misfits(stage.content().behaviour(), stage.snapshot().terrain()));
        if let Some(first) = misfits.first() {
            tracing::warn!("{} things in the save no longer fit. The first: {first}", misfits.len());
        }
        stage.misfits = misfits;
        Ok((stage, is_same_level))
    }
}

impl Stage {
    /// Starts setting up a stage.
    pub fn builder(level: Level, content: Content) -> StageBuilder {
        StageBuilder::new(level, content)
    }
}

/// Half the cores, because waking a worker on every core can stall the game's own threads.
fn default_threads() -> usize {
    thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 8))
}
