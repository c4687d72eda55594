//! The stage, as a game holds it.

mod builder;
mod driver;
mod persist;
mod replay;

pub use builder::StageBuilder;
pub use replay::Replay;

use crate::engine::Engine;
use crate::trace::Trace;
use crate::{Budget, Content, Error, Event, Frame, FrameStats, Handle, Misfit, Plugin, Reactions, Result};
use crate::{TalkView, intake::Batch, watchdog::Watchdog};
use driver::Driver;
use greenroom_mind::{DirectorView, Purpose, View, trace::Summary};
use greenroom_world::{EntityId, Level};
use parking_lot::{Mutex, MutexGuard};
use std::sync::atomic::Ordering::Relaxed;
use std::{fmt, ops::Deref, sync::Arc};

/// A level with NPCs on it. Each NPC is an actor, and [`step`](Self::step) gives each its turn.
///
/// It derefs to a [`Handle`], which has the methods that send commands. It needs no async runtime,
/// and also works inside one. Dropping it stops every NPC's action and never waits for a plug-in.
pub struct Stage {
    handle: Handle,
    engine: Arc<Mutex<Engine>>,
    /// Started by the first `begin`.
    driver: Option<Driver>,
    in_flight: bool,
    misfits: Vec<Misfit>,
    _watchdog: Watchdog,
    /// Never the host's runtime, which `step` may be blocking. `None` once closed.
    runtime: Option<tokio::runtime::Runtime>,
}

impl Stage {
    /// Starts setting up a stage.
    pub fn builder(level: Level, content: Content) -> StageBuilder {
        StageBuilder::new(level, content)
    }

    /// A sender of commands for other threads.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.shared.level
    }

    /// Runs a frame of `dt` seconds, with this thread among those that work.
    ///
    /// A `dt` over 0.05 s is split into sub-steps, and what is over 1 s is dropped. An inspector can scale it. While one has the stage
    /// paused, frames are empty and have a `dt` of 0.
    ///
    /// # Errors
    /// When `dt` is negative or NaN, or a frame is in flight.
    pub fn step(&mut self, dt: f32) -> Result<Frame> {
        self.idle_engine()?.forget_unknown();
        self.run(dt)
    }

    fn run(&mut self, dt: f32) -> Result<Frame> {
        let batch = self.take_batch(dt)?;
        let frame = self.engine.lock().step(batch);
        Ok(self.deliver(frame))
    }

    /// Starts a frame on another thread and returns at once, so that it overlaps the game's rendering.
    /// Commands sent from now on belong to the next frame.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn begin(&mut self, dt: f32) -> Result<()> {
        if self.driver.is_none() {
            self.driver = Some(Driver::start(self.engine.clone())?);
        }
        self.idle_engine()?.forget_unknown();
        let batch = self.take_batch(dt)?;
        self.driver.as_ref().ok_or(Error::Closed)?.begin(batch)?;
        self.in_flight = true;
        Ok(())
    }

    /// The frame that was begun, if it has ended. Never blocks.
    ///
    /// # Errors
    /// When no frame was begun, and for as long as the game's code [hangs](Error::Hung) in it.
    pub fn try_finish(&mut self) -> Result<Option<Frame>> {
        match self.busy_driver()?.frames.try_recv() {
            Ok(frame) => Ok(Some(self.deliver(frame))),
            Err(flume::TryRecvError::Empty) => self.shared.check_for_hang().map(|()| None),
            Err(flume::TryRecvError::Disconnected) => Err(Error::Closed),
        }
    }

    /// Waits for the frame that was begun.
    ///
    /// # Errors
    /// As [`try_finish`](Self::try_finish).
    pub fn finish(&mut self) -> Result<Frame> {
        let frame = self.shared.unless_hung(&self.busy_driver()?.frames)?;
        Ok(self.deliver(frame))
    }

    /// What an NPC is thinking. Before its first frame, nothing. Once it is killed, only that it is dead.
    ///
    /// # Errors
    /// When the id is stale or not an NPC's.
    pub fn view(&self, npc: EntityId) -> Result<View> {
        if !self.shared.intake.lock().ledger.is_living_npc(npc)? {
            return Ok(View::dead());
        }
        Ok(self.shared.door(npc).and_then(|door| door.with(|lane| lane.view(npc))).unwrap_or_default())
    }

    /// The purposes that are running, layer by layer from the top, and oldest first. It waits for a frame in flight.
    pub fn purposes(&self) -> Vec<Purpose> {
        self.engine.lock().offices.purposes()
    }

    /// The conversations that are under way, oldest first. It waits for a frame in flight.
    pub fn talks(&self) -> Vec<TalkView> {
        self.engine.lock().talks.views()
    }

    /// What the director is thinking, if the content has one. It waits for a frame in flight.
    pub fn director(&self) -> Option<DirectorView> {
        self.engine.lock().offices.director()
    }

    /// A new receiver of reflexes, which gets each at the moment when it is chosen.
    pub fn reactions(&self) -> Reactions {
        self.shared.stopwatch.subscribe()
    }

    /// The trace, to subscribe to it, keep it or write it.
    pub fn trace(&self) -> Trace {
        Trace::new(self.shared.clone())
    }

    /// Totals up to the end of the last frame.
    pub fn summary(&self) -> Summary {
        self.shared.journal.summary()
    }

    /// Starts a plug-in, such as an LLM worker.
    ///
    /// # Errors
    /// When a frame is in flight.
    pub fn plug_in(&mut self, plugin: impl Plugin) -> Result<()> {
        self.idle_engine()?.plugins.add(plugin);
        Ok(())
    }

    /// Shuts down as dropping does, but returns the final totals and any error in writing a trace file.
    ///
    /// # Errors
    /// When a trace file couldn't be written in full, or the game's code [hangs](Error::Hung).
    pub fn close(mut self) -> Result<Summary> {
        self.shut_down()
    }

    /// Serves the inspector, for a game that runs no frame because that has it paused.
    #[doc(hidden)]
    pub fn idle(&mut self) -> Result<()> {
        let frame = self.idle_engine()?.step(None);
        drop(self.deliver(frame));
        Ok(())
    }

    pub(crate) fn budget_and_stats(&self) -> (Budget, FrameStats) {
        let engine = self.engine.lock();
        (engine.budget, engine.last_stats)
    }

    fn shut_down(&mut self) -> Result<Summary> {
        let runtime = self.runtime.take().ok_or(Error::Closed)?;
        self.shared.intake.lock().closed = true;
        // Actions are stopped on another thread, so that one which hangs can be left behind.
        let stopped = match self.driver.take().map_or_else(|| Driver::start(self.engine.clone()), Ok) {
            Ok(driver) => driver.close(|frames| self.shared.unless_hung(frames)),
            Err(_) => {
                self.engine.lock().shut_down();
                Ok(())
            }
        };
        // Dropping a runtime the plain way waits for its tasks, and panics inside async code.
        runtime.shutdown_background();
        self.shared.stopwatch.close();
        stopped.and(self.shared.journal.close())
    }

    /// `None` while the inspector has the stage paused.
    fn take_batch(&self, dt: f32) -> Result<Option<Batch>> {
        /// A game goes on sending commands in a pause. When this many wait, a frame of no length takes them in.
        const PAUSED_BACKLOG: usize = 1 << 16;
        if self.in_flight {
            return Err(Error::FrameInFlight);
        }
        if !(dt >= 0.0 && dt.is_finite()) {
            return Err(Error::Invalid(format!("dt is {dt}, and must be a number of seconds that is not negative")));
        }
        let (dt, mut intake) = (self.shared.controls.pace(dt), self.shared.intake.lock());
        let dt = dt.or((intake.waiting.len() > PAUSED_BACKLOG).then_some(0.0));
        Ok(dt.map(|dt| intake.take_batch(dt.min(f32::MAX), self.shared.measured_units.load(Relaxed))))
    }

    fn deliver(&mut self, frame: Frame) -> Frame {
        self.in_flight = false;
        for event in frame.events() {
            if let Event::Reflex(reaction) = event {
                self.shared.stopwatch.stop(reaction);
            }
        }
        self.shared.journal.publish(&mut Vec::new());
        self.shared.controls.run_errands(self);
        frame
    }

    fn busy_driver(&self) -> Result<&Driver> {
        self.driver.as_ref().filter(|_| self.in_flight).ok_or(Error::NoFrame)
    }

    fn idle_engine(&self) -> Result<MutexGuard<'_, Engine>> {
        if self.in_flight { Err(Error::FrameInFlight) } else { Ok(self.engine.lock()) }
    }
}

impl Deref for Stage {
    type Target = Handle;
    fn deref(&self) -> &Handle {
        &self.handle
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // A trace file's writer has already logged its own error.
        let _ = self.shut_down();
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("level", self.level())
            .field("frame", &self.snapshot().frame())
            .finish_non_exhaustive()
    }
}
