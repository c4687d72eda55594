use super::{Replay, Stage};
use crate::{Budget, Content, Error, Handle, Misfit, Recording, Result, Save};
use crate::{
    engine::{Engine, Loaded},
    intake::Intake,
    reactions::Stopwatch,
    records::Settings,
    shared::Shared,
    trace::Journal,
    watchdog::Watchdog,
};
use arc_swap::ArcSwap;
use greenroom_world::{Level, Snapshot, World};
use parking_lot::Mutex;
use std::{sync::Arc, thread, time::Duration};

const MAX_THREADS: usize = 256;

/// The settings of a [`Stage`]. Each has a working default.
#[derive(Clone, Debug)]
#[must_use]
pub struct StageBuilder {
    level: Level,
    content: Content,
    threads: usize,
    settings: Settings,
    budget: Budget,
    watchdog: Option<Duration>,
}

impl StageBuilder {
    pub(super) fn new(level: Level, content: Content) -> Self {
        // Waking a worker on every core can stall the game's own threads.
        let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 8));
        Self {
            level,
            content,
            threads,
            settings: Settings::default(),
            budget: Budget::default(),
            watchdog: Some(Duration::from_secs(5)),
        }
    }

    /// Where all chance comes from. 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { settings: Settings { seed, ..self.settings }, ..self }
    }

    /// How many threads run a frame, the caller's included: 1 to 256. It never changes a result.
    /// By default half the cores, and at most 8.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// How much deciding a frame may hold. 2,000 [units](Budget::units) by default, which gives the same game on every machine.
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
    pub fn watchdog(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { watchdog: limit.into(), ..self }
    }

    /// An empty stage. An archetype that is too large for the level's navmesh is logged, and is in [`Stage::misfits`].
    ///
    /// # Errors
    /// When a setting is out of range, or a thread can't be started.
    pub fn build(self) -> Result<Stage> {
        let mut stage = self.empty()?;
        stage.misfits = Misfit::of_archetypes(stage.content().behaviour(), stage.snapshot().terrain());
        for misfit in &stage.misfits {
            tracing::warn!("{misfit}");
        }
        Ok(stage)
    }

    fn empty(self) -> Result<Stage> {
        let Self { level, content, threads, budget, watchdog, settings: settings @ Settings { aim_range, .. } } = self;
        budget.check()?;
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(Error::Invalid(format!("`threads` is {threads}, and must be from 1 to {MAX_THREADS}")));
        }
        if !(aim_range > 0.0 && aim_range <= 10_000.0) {
            return Err(Error::Invalid(format!("`aim_range` is {aim_range}, and must be above 0 and at most 10000")));
        }
        let mut world = World::default();
        content.behaviour().furnish(&mut world);
        world.set_hours(content.behaviour().starting_hour());
        let snapshot = Arc::new(Snapshot::new(level.clone(), &world));
        let journal = Arc::new(Journal::new(snapshot.clone()));
        let birthplace = level.fingerprint() ^ settings.seed;
        let shared = Arc::new(Shared {
            level,
            settings,
            snapshot: ArcSwap::new(snapshot),
            lanes: ArcSwap::default(),
            intake: Mutex::new(Intake::new(content, birthplace)),
            voices: Mutex::default(),
            controls: Default::default(),
            kennel: Default::default(),
            measured_units: u32::MAX.into(),
            stopwatch: Arc::new(Stopwatch::new(journal.clone())),
            journal,
        });

        let watchdog = Watchdog::start(Arc::downgrade(&shared), watchdog)?;
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime =
            runtime.worker_threads(1).thread_name("greenroom-plugins").enable_all().build().map_err(Error::Thread)?;
        match Engine::new(shared.clone(), world, budget, threads, runtime.handle().clone()) {
            Ok(engine) => Ok(Stage {
                handle: Handle::for_game(shared),
                engine: Arc::new(Mutex::new(engine)),
                driver: None,
                in_flight: false,
                misfits: Vec::new(),
                _watchdog: watchdog,
                runtime: Some(runtime),
            }),
            Err(error) => {
                runtime.shutdown_background();
                Err(error)
            }
        }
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

    /// The flag says whether the level is the one that the save was made on.
    fn open(self, Save(save): &Save) -> Result<(Stage, bool)> {
        let mut stage = Self { settings: save.stage.settings, budget: save.stage.budget, ..self }.empty()?;
        let Loaded { mut misfits, is_same_level } = stage.engine.lock().load(save)?;
        misfits.extend(Misfit::of_archetypes(stage.content().behaviour(), stage.snapshot().terrain()));
        if let Some(first) = misfits.first() {
            tracing::warn!("{} things in the save no longer fit. The first: {first}", misfits.len());
        }
        stage.misfits = misfits;
        Ok((stage, is_same_level))
    }
}
