//! Running frames, looking into a stage, and closing it.

use super::background_runtime::BackgroundRuntime;
use super::controls::TimeControl;
use super::frame_thread::FrameThread;
use super::handle::Handle;
use super::watchdog::Watchdog;
use crate::api::{Error, Frame, Misfit, Result, TalkView};
use crate::persist::{Checkpointer, Recorder, free_unreferenced_ids};
use crate::scheduler::{Reactions, can_run_actors_here};
use crate::sim::{Simulation, StepInput};
use crate::trace::Trace;
use greenroom_mind::internal::view_of_corpse;
use greenroom_mind::trace::Summary;
use greenroom_mind::{DirectorView, Event, Purpose, View};
use greenroom_world::{EntityId, Level, glam::Vec3};
use parking_lot::{Mutex, MutexGuard};
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::{fmt, mem};

/// Whether threads can be started. In a browser they can't.
pub(super) const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// A level with NPCs on it. Each NPC is an actor, and [`step`](Self::step) gives each its turn.
///
/// It derefs to a [`Handle`], which has the methods that send commands. It needs no async runtime,
/// and also works inside one. Dropping it stops every NPC's action and never waits for a plug-in.
pub struct Stage {
    handle: Handle,
    pub(crate) sim: Arc<Mutex<Simulation>>,
    pub(super) recorder: Mutex<Recorder>,
    pub(super) checkpoints: Checkpointer,
    pub(super) misfits: Vec<Misfit>,
    /// Whether a frame has been begun and not yet finished.
    in_flight: bool,
    /// The frame that `begin` has run itself, where there are no threads.
    ended_frame: Option<Frame>,
    is_closed: bool,
    /// The first `begin` starts this thread.
    frame_thread: Option<FrameThread>,
    /// The first plug-in starts this runtime.
    runtime: Option<BackgroundRuntime>,
    watchdog: Watchdog,
}

impl Stage {
    pub(super) fn new(sim: Simulation, watchdog: Watchdog) -> Self {
        Self {
            handle: Handle::for_game(sim.shared.clone()),
            sim: Arc::new(Mutex::new(sim)),
            recorder: Mutex::default(),
            checkpoints: Checkpointer::new(),
            misfits: Vec::new(),
            in_flight: false,
            ended_frame: None,
            is_closed: false,
            frame_thread: None,
            runtime: None,
            watchdog,
        }
    }

    /// A sender of commands for other threads.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// The level that the stage was built on.
    pub fn level(&self) -> &Level {
        &self.shared.level
    }

    /// Runs a frame of `dt` seconds, with this thread among those that work.
    ///
    /// A `dt` over 0.05 s is split into sub-steps, and what is over 1 s is dropped. An inspector can scale it. While
    /// one has the stage paused, frames are empty and have a `dt` of 0.
    ///
    /// # Errors
    /// When `dt` is negative or NaN, or a frame is in flight.
    pub fn step(&mut self, dt: f32) -> Result<Frame> {
        free_unreferenced_ids(&mut *self.idle_sim()?);
        self.run(dt)
    }

    /// Runs a frame without looking for ids to free, which a replay takes from its recording instead.
    pub(super) fn run(&mut self, dt: f32) -> Result<Frame> {
        let input = self.take_step_input(dt)?;
        let frame = self.sim.lock().step(input);
        Ok(self.deliver(frame))
    }

    /// Starts a frame on another thread and returns at once, so that it overlaps the game's rendering.
    /// Commands sent from now on belong to the next frame. A browser has no other thread, so there the frame runs during this call.
    ///
    /// # Errors
    /// As [`step`](Self::step), and when the thread can't be started.
    pub fn begin(&mut self, dt: f32) -> Result<()> {
        if HAS_THREADS && self.frame_thread.is_none() {
            self.watchdog.start(&self.handle.shared)?;
            self.frame_thread = Some(FrameThread::start(self.sim.clone())?);
        }
        free_unreferenced_ids(&mut *self.idle_sim()?);
        let input = self.take_step_input(dt)?;
        match &self.frame_thread {
            Some(frame_thread) => frame_thread.begin(input)?,
            None => self.ended_frame = Some(self.sim.lock().step(input)),
        }
        self.in_flight = true;
        Ok(())
    }

    /// The frame that was begun, if it has ended. Never blocks.
    ///
    /// # Errors
    /// When no frame was begun, and for as long as the game's code [hangs](Error::Hung) in it.
    pub fn try_finish(&mut self) -> Result<Option<Frame>> {
        let frame = match self.ended_frame.take() {
            Some(frame) => Some(frame),
            None => self.busy_frame_thread()?.try_finish(&self.shared.hangs)?,
        };
        Ok(frame.map(|frame| self.deliver(frame)))
    }

    /// Waits for the frame that was begun.
    ///
    /// # Errors
    /// As [`try_finish`](Self::try_finish).
    pub fn finish(&mut self) -> Result<Frame> {
        let frame = match self.ended_frame.take() {
            Some(frame) => frame,
            None => self.busy_frame_thread()?.finish(&self.shared.hangs)?,
        };
        Ok(self.deliver(frame))
    }

    /// What an NPC is thinking. The view is empty before the NPC's first frame, and says only that it is dead once it
    /// is killed.
    ///
    /// # Errors
    /// When the id is stale or not an NPC's.
    pub fn view(&self, npc: EntityId) -> Result<View> {
        if !self.shared.commands.lock().entities.is_living_npc(npc)? {
            return Ok(view_of_corpse());
        }
        Ok(self.shared.lanes.view(npc))
    }

    /// Where an entity's feet are in the [snapshot](Handle::snapshot). For a dormant NPC on its way, that is worked out from
    /// its route, since its body is moved only every few seconds.
    ///
    /// # Errors
    /// When the id is stale, or its entity hasn't had a frame yet.
    pub fn position(&self, entity: EntityId) -> Result<Vec3> {
        let body = *self.snapshot().body(entity).ok_or(Error::Stale(entity))?;
        if !body.is_dormant {
            return Ok(body.position);
        }
        // One that has just become active has no route any more, and the snapshot is still behind.
        let since_moved = || Some(self.sim.try_lock()?.world.current.body(entity)?.position);
        Ok(self.shared.lanes.dormant_position(entity).or_else(since_moved).unwrap_or(body.position))
    }

    /// The purposes that are running, layer by layer from the top, and oldest first. It waits for a frame in flight.
    pub fn purposes(&self) -> Vec<Purpose> {
        self.sim.lock().systems.purposes()
    }

    /// The conversations that are under way, oldest first. It waits for a frame in flight.
    pub fn talks(&self) -> Vec<TalkView> {
        self.sim.lock().talks.open.views()
    }

    /// What the director is thinking, if the content has one. It waits for a frame in flight.
    pub fn director(&self) -> Option<DirectorView> {
        self.sim.lock().systems.director_view()
    }

    /// A new receiver of reflexes, which gets each at the moment when it is chosen.
    pub fn reactions(&self) -> Reactions {
        self.shared.lanes.timer.subscribe()
    }

    /// The trace, to subscribe to it, keep it or write it.
    pub fn trace(&self) -> Trace {
        let shared = self.shared.clone();
        let zone = shared.commands.lock().entities.zone.map(|zone| zone.number);
        Trace::new(shared.tracer.clone(), shared.settings.seed, zone, Arc::new(move || shared.content()))
    }

    /// Totals up to the end of the last frame.
    pub fn summary(&self) -> Summary {
        self.shared.tracer.summary()
    }

    /// Shuts down as dropping does, but returns the final totals and any error in writing a trace file.
    ///
    /// # Errors
    /// When a trace file couldn't be written in full, or the game's code [hangs](Error::Hung).
    pub fn close(mut self) -> Result<Summary> {
        self.shut_down()
    }

    /// The runtime for plug-ins, which the first call starts, along with the watchdog that names a plug-in which
    /// blocks.
    pub(crate) fn background_runtime(&mut self) -> Result<tokio::runtime::Handle> {
        if let Some(runtime) = &self.runtime {
            return Ok(runtime.handle.clone());
        }
        self.watchdog.start(&self.handle.shared)?;
        Ok(self.runtime.insert(BackgroundRuntime::start()?).handle.clone())
    }

    fn shut_down(&mut self) -> Result<Summary> {
        if mem::replace(&mut self.is_closed, true) {
            return Err(Error::Closed);
        }
        self.shared.commands.lock().closed = true;
        let stopped = self.stop_npcs();
        self.runtime = None;
        self.shared.lanes.timer.close();
        let summary = self.shared.tracer.close();
        stopped.and(summary)
    }

    fn stop_npcs(&mut self) -> Result<()> {
        // With a watchdog, actions are stopped on another thread, so that one which hangs can be left behind.
        if self.frame_thread.is_none() && (self.watchdog.is_running() || !can_run_actors_here()) {
            self.frame_thread = FrameThread::start(self.sim.clone()).ok();
        }
        if let Some(frame_thread) = self.frame_thread.take() {
            return frame_thread.close(&self.shared.hangs);
        }
        // This may run while a panic unwinds, when a second one would abort the program.
        let _ = catch_unwind(AssertUnwindSafe(|| self.sim.lock().shut_down()));
        Ok(())
    }

    /// Takes the waiting commands for a step of `dt`. `None` while the inspector has the stage paused.
    fn take_step_input(&self, dt: f32) -> Result<Option<StepInput>> {
        /// A game goes on sending commands in a pause. When this many wait, a frame of no length takes them in.
        const PAUSED_BACKLOG: usize = 1 << 16;
        if self.in_flight {
            return Err(Error::FrameInFlight);
        }
        if !(dt >= 0.0 && dt.is_finite()) {
            return Err(Error::Invalid(format!("dt is {dt}, and must be a number of seconds that is not negative")));
        }
        let scaled = self.controls.lock().scale(dt);
        let mut queue = self.shared.commands.lock();
        let dt = match scaled {
            Some(dt) => dt.min(f32::MAX),
            None if queue.waiting.len() > PAUSED_BACKLOG => 0.0,
            None => return Ok(None),
        };
        Ok(Some(queue.take_step_input(dt, self.shared.budget.measured_units.load(Relaxed))))
    }

    /// Does what is due when a frame reaches the game: its reflexes' latencies end, and the inspector's tasks run.
    fn deliver(&mut self, frame: Frame) -> Frame {
        self.in_flight = false;
        for event in frame.events() {
            if let Event::Reflex(reaction) = event {
                self.shared.lanes.timer.stop(reaction);
            }
        }
        self.shared.tracer.publish(&mut Vec::new());
        let hit = self.shared.tracer.take_hit();
        let mut controls = self.controls.lock();
        if hit.is_some() {
            controls.time = TimeControl { paused: true, steps: 0, ..controls.time };
        }
        if hit.is_some() || frame.dt() > 0.0 {
            controls.hit = hit;
        }
        let has_lost_rewinder = controls.rewind.take_if(|rewind| rewind.rewinder.strong_count() == 0).is_some();
        let tasks = mem::take(&mut controls.tasks);
        drop(controls);
        if has_lost_rewinder {
            self.recorder.lock().stop_recent(&mut self.sim.lock());
        }
        for task in tasks {
            (task.run)(self);
        }
        frame
    }

    fn busy_frame_thread(&self) -> Result<&FrameThread> {
        self.frame_thread.as_ref().filter(|_| self.in_flight).ok_or(Error::NoFrame)
    }

    /// The simulation, unless a frame is in flight.
    pub(crate) fn idle_sim(&self) -> Result<MutexGuard<'_, Simulation>> {
        if self.in_flight { Err(Error::FrameInFlight) } else { Ok(self.sim.lock()) }
    }
}

/// Sends the inspector its samples and runs its console lines, for a game that runs no frame because the inspector has
/// it paused.
///
/// # Errors
/// When a frame is in flight.
pub fn serve_inspector(stage: &mut Stage) -> Result<()> {
    let frame = stage.idle_sim()?.step(None);
    drop(stage.deliver(frame));
    Ok(())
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
