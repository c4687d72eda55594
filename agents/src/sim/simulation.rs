//! The parts of a simulation, and the step that drives them.

use super::border::BorderTraffic;
use super::budget::{DetailLevels, ThinkBudget};
use super::commands::StepInput;
use super::desync::DesyncDetector;
use super::fact_changes::FactChanges;
use super::mail::{AwayNpcs, MailRouter};
use super::notices::NoticeSender;
use super::sampler::Sampler;
use super::shared::SharedState;
use super::text_requests::TextRequester;
use super::world_state::WorldState;
use crate::api::{Budget, Frame, FramePool, Result};
use crate::clock::Timestamp;
use crate::content::Content;
use crate::conversation::TalkRunner;
use crate::records::{RecordedThreat, Settings};
use crate::scheduler::{Lane, NpcScheduler, Systems};
use crate::trace::phase_span;
use greenroom_mind::internal::{Heartbeat, Planner};
use greenroom_mind::trace::Record;
use greenroom_mind::{Event, Motion};
use greenroom_world::internal::WorldInternals;
use greenroom_world::{EntityId, Level, Name, Snapshot, World};
use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

/// A longer `dt` is split into sub-steps, so that perception keeps its rate. Seconds.
const MAX_STEP: f32 = 0.05;
/// Time past this in one `dt` is dropped, so that a hitch can't cause a longer one. Seconds.
const MAX_DT: f32 = 1.0;
/// A closing stage stops so many lanes at a time, so that the events and records of a million NPCs are never all held at once.
const LANES_STOPPED_AT_ONCE: usize = 256;

/// The part of a stage that only the thread running a frame touches.
pub(crate) struct Simulation {
    pub shared: Arc<SharedState>,
    pub content: Content,
    pub world: WorldState,
    pub mail: MailRouter,
    pub away: AwayNpcs,
    pub border: BorderTraffic,
    /// Searches for long paths, within a budget for each frame.
    pub planner: Planner,
    pub budget: ThinkBudget,
    pub detail: DetailLevels,

    pub npcs: NpcScheduler,
    pub systems: Systems,
    pub talks: TalkRunner,

    pub pending: PendingOutput,
    pub notices: NoticeSender,
    pub text_requests: TextRequester,
    pub sampler: Sampler,

    /// Hashes what each actor does, while a recording is made or replayed.
    pub desync: Option<DesyncDetector>,
    /// In a replay, the threats that are still to come, in order of frame.
    pub recorded_threats: VecDeque<RecordedThreat>,

    systems_heartbeat: Arc<Heartbeat>,
    pub(super) talks_heartbeat: Arc<Heartbeat>,
    frames: FramePool,
    /// How long the actors' turns have taken in this step.
    turns_time: Duration,
}

/// What has come about between two frames, and goes out with the next.
#[derive(Default)]
pub(crate) struct PendingOutput {
    /// What the game is asked for again after a load or a restore.
    pub reminders: Vec<Event>,
    /// The NPCs that a load or a change to the terrain has moved.
    pub displaced: Vec<Motion>,
    /// The NPCs that have become active in this frame, and have yet to be given their places.
    pub activated: Vec<EntityId>,
    /// The events since the last frame, as when an NPC was taken out.
    pub events: Vec<Event>,
    pub facts: FactChanges,
    /// The trace's records that haven't been published yet.
    pub records: Vec<Record>,
}

impl Simulation {
    /// A simulation with no entities. It starts `threads - 1` worker threads.
    pub fn new(level: Level, content: Content, settings: Settings, budget: Budget, threads: usize) -> Result<Self> {
        let mut world = World::default();
        content.behaviour().prepare_world(&mut world);
        world.set_hours(content.behaviour().starting_hour());
        let shared = Arc::new(SharedState::new(level, content.clone(), settings, &world));
        Ok(Self {
            world: WorldState::new(shared.snapshot.load().terrain().clone(), world),
            mail: MailRouter::default(),
            away: AwayNpcs::default(),
            border: BorderTraffic::default(),
            planner: Planner::default(),
            budget: ThinkBudget::new(budget),
            detail: DetailLevels::default(),
            npcs: NpcScheduler::new(shared.lanes.clone(), shared.hangs.clone(), threads)?,
            systems: Systems::new(shared.snapshot.load_full(), content.behaviour(), settings.seed),
            talks: TalkRunner::default(),
            pending: PendingOutput::default(),
            notices: NoticeSender::new(shared.tracer.clone()),
            text_requests: TextRequester::new(shared.clone()),
            sampler: Sampler::default(),
            desync: None,
            recorded_threats: VecDeque::new(),
            systems_heartbeat: shared.hangs.watch(Name::literal("a selector or the director"), true),
            talks_heartbeat: shared.hangs.watch(Name::literal("a conversation"), true),
            frames: FramePool::new(),
            turns_time: Duration::ZERO,
            content,
            shared,
        })
    }

    /// Runs one step. With no input the inspector has paused the stage, and the frame is empty.
    pub fn step(&mut self, input: Option<StepInput>) -> Frame {
        let mut frame = self.frames.take();
        match input {
            Some(input) => self.simulate(input, &mut frame),
            None => self.publish_trace(),
        }
        frame.number = self.world.current.frame();
        frame.time = self.world.current.time();
        frame
    }

    fn simulate(&mut self, mut input: StepInput, frame: &mut Frame) {
        let _span = phase_span!("step", frame = self.world.current.frame() + 1);
        let started = Timestamp::now();
        self.shared.tracer.prune_sinks();
        frame.dt = input.dt.min(MAX_DT);
        frame.events.append(&mut self.pending.reminders);

        let commands_span = phase_span!("commands");
        let old_terrain = input.layout.map(|layout| self.set_layout(layout));
        for command in input.commands.drain() {
            self.apply(command);
        }
        if let Some(old_terrain) = old_terrain {
            self.displace_npcs(&old_terrain);
        }
        let has_displaced = !self.pending.displaced.is_empty();
        frame.motions.append(&mut self.pending.displaced);
        if let Some(locale) = input.locale {
            self.set_locale(locale);
        }
        self.world.departure_view = None;
        drop(commands_span);

        self.world.track_players(&self.shared.snapshot.load(), frame.dt);
        if let Some(skip) = self.world.current.skip() {
            self.skip_share(skip, frame, input.since);
            frame.stats.millis = started.elapsed().as_secs_f32() * 1e3;
        } else {
            let steps = (frame.dt / MAX_STEP).ceil().max(1.0);
            let allowed = self.budget.allowance(input.measured_units);
            for _ in 0..steps as usize {
                self.run_frame(frame.dt / steps, allowed, frame, input.since);
            }
            if steps > 1.0 || has_displaced {
                frame.merge_motions();
            }
            let threads = self.npcs.parallelism();
            self.budget.end_step(&mut frame.stats, started.elapsed(), steps as u32, threads, &self.shared.budget);
        }

        frame.stats.serial_millis =
            started.elapsed().saturating_sub(mem::take(&mut self.turns_time)).as_secs_f32() * 1e3;
        self.notices.send_events(frame.events());
        self.text_requests.request_lines_and_nudges(frame.events(), self.content.behaviour(), &self.notices);
    }

    /// Runs one frame, in which up to `allowed` active NPCs think, and adds what comes of it to the step's `frame`.
    pub(super) fn run_frame(&mut self, dt: f32, allowed: Option<u32>, frame: &mut Frame, since: Timestamp) {
        let snapshot = self.publish(dt, allowed);
        let turns_began = Timestamp::now();
        self.run_turns(&snapshot, since);
        self.turns_time += turns_began.elapsed();
        self.commit(frame, Some(&snapshot), allowed);
        self.place_activated(&snapshot, frame);
    }

    /// Gives every actor its turn. This thread runs the systems while the workers start on the NPCs.
    fn run_turns(&mut self, snapshot: &Arc<Snapshot>, since: Timestamp) {
        let _span = phase_span!("turns");
        self.npcs.run(snapshot, since, || {
            let _span = phase_span!("systems");
            self.systems_heartbeat.enter(None);
            self.systems.run(snapshot, &self.shared.tracer);
            self.systems_heartbeat.leave();
        });
    }

    /// Stops every NPC, and traces what that caused.
    pub fn shut_down(&mut self) {
        for first in (0..self.npcs.lane_count().max(1)).step_by(LANES_STOPPED_AT_ONCE) {
            self.npcs.for_lanes(first..first + LANES_STOPPED_AT_ONCE, &mut Lane::stop_all);
            self.commit(&mut Frame::default(), None, None);
            self.mail = MailRouter::default();
            self.systems.mail.clear();
        }
    }
}
