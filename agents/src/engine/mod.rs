//! One frame: publish, turns, commit.

mod allot;
mod apply;
mod arrive;
mod checkpoint;
mod commit;
mod depart;
mod load;
mod publish;
mod record;
mod refit;
mod save;
mod speech;
mod state;

pub use checkpoint::Checkpoint;
pub(crate) use load::Loaded;

use crate::budget::{Budget, FrameStats, Governor, Queue, Watchers};
use crate::lanes::{Crew, Post};
use crate::records::{AwayRecord, Landed};
use crate::{Content, film::Camera, frame::FramePool, offices::Offices, stored::Witness, talks::Talks};
use crate::{Event, Frame, Result, backlog::Backlog, intake::Batch, plugin::Plugins, shared::Shared};
use greenroom_mind::{Beacon, Letter, Motion, Planner, trace::Record};
use greenroom_world::{EntityId, Layout, Name, Snapshot, Terrain, World};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::{sync::Arc, time::Instant};

/// A longer `dt` is split, so that senses keep their rate. Seconds.
const MAX_STEP: f32 = 0.05;
/// Time past this in one `dt` is dropped, so that a hitch can't cause a longer one. Seconds.
const MAX_DT: f32 = 1.0;

/// The part of a stage that only the thread running a frame touches.
pub(crate) struct Engine {
    pub plugins: Plugins,
    pub offices: Offices,
    pub talks: Talks,
    pub budget: Budget,
    pub last_stats: FrameStats,
    governor: Governor,
    /// How long the thoughts of this step have taken on all threads, if the budget is a time.
    thinking_nanos: u64,
    threads: usize,
    queue: Queue,
    watchers: Watchers,
    is_overrun: bool,
    /// The personas that are near a player, and the frame in which that was looked into.
    near: (Option<u64>, BTreeSet<Name>),
    /// A recording's threats that are still to come, in order of frame.
    script: VecDeque<Landed>,
    shared: Arc<Shared>,
    content: Content,
    /// What the game is asked for again after a load or a restore.
    reminders: Vec<Event>,
    /// The NPCs that a load has moved.
    displaced: Vec<Motion>,
    /// What has happened since the last frame.
    events: Vec<Event>,
    /// Checkpoints share them until they change.
    away: Arc<BTreeMap<EntityId, AwayRecord>>,
    /// A copy of the last snapshot, from when an NPC is taken out until the next frame. The NPC's actions stop in it.
    departure_view: Option<Arc<Snapshot>>,
    /// The world after the last commit.
    world: World,
    terrain: Terrain,
    /// The terrain's layout with this frame's changes, if there are any.
    new_layout: Option<Layout>,
    planner: Planner,
    /// The snapshot before last, whose memory the next one reuses.
    spare: Arc<Snapshot>,
    /// Sent in the last frame, in order of sender.
    in_flight: Backlog<Letter>,
    /// The planner's, in this frame.
    paths_found: Vec<Letter>,
    /// For each lane.
    posts: Vec<Post>,
    records: Vec<Record>,
    camera: Camera,
    /// While recording.
    tape: Option<record::Tape>,
    /// While recording or replaying.
    pub witness: Option<Witness>,
    /// For the selectors and the director, and for conversations.
    beacons: [Arc<Beacon>; 2],
    crew: Crew,
    frames: FramePool,
    copies: checkpoint::CopyPool,
    runtime: tokio::runtime::Handle,
}

impl Engine {
    pub fn new(
        shared: Arc<Shared>,
        world: World,
        budget: Budget,
        threads: usize,
        runtime: tokio::runtime::Handle,
    ) -> Result<Self> {
        let content = shared.intake.lock().content.clone();
        Ok(Self {
            offices: Offices::new(shared.snapshot.load_full(), content.behaviour(), shared.settings.seed),
            talks: Talks::default(),
            witness: None,
            beacons: ["a selector or the director", "a conversation"]
                .map(|it| shared.kennel.watch(Name::literal(it), true)),
            budget,
            last_stats: FrameStats::default(),
            governor: Governor::default(),
            thinking_nanos: 0,
            threads,
            queue: Queue::default(),
            watchers: Watchers::default(),
            is_overrun: false,
            near: Default::default(),
            content,
            reminders: Vec::new(),
            displaced: Vec::new(),
            events: Vec::new(),
            away: Arc::default(),
            departure_view: None,
            plugins: Plugins::new(shared.clone(), runtime.clone()),
            script: VecDeque::new(),
            terrain: shared.level.clone().into(),
            new_layout: None,
            planner: Planner::default(),
            spare: Arc::new(Snapshot::new(shared.level.clone(), &world)),
            shared,
            world,
            in_flight: Backlog::default(),
            paths_found: Vec::new(),
            posts: Vec::new(),
            records: Vec::new(),
            camera: Camera::default(),
            tape: None,
            crew: Crew::new(threads - 1)?,
            frames: FramePool::new(),
            copies: checkpoint::CopyPool::new(),
            runtime,
        })
    }

    /// With no batch the inspector has paused the stage, and the frame is empty.
    pub fn step(&mut self, batch: Option<Batch>) -> Frame {
        let (mut frame, started) = (self.frames.take(), Instant::now());
        let Some(Batch { dt, measured_units, mut commands, locale, since }) = batch else {
            (frame.number, frame.time) = (self.world.frame(), self.world.time());
            self.publish_trace();
            return frame;
        };
        frame.dt = dt.min(MAX_DT);
        let steps = (frame.dt / MAX_STEP).ceil().max(1.0);
        self.shared.journal.check_listeners();
        frame.events.append(&mut self.reminders);
        let has_displaced = !self.displaced.is_empty();
        frame.motions.append(&mut self.displaced);
        commands.drain().for_each(|command| _ = self.apply(command));
        locale.into_iter().for_each(|locale| self.set_locale(locale));
        self.departure_view = None;
        let allowed = self.allowance(measured_units);
        for _ in 0..steps as usize {
            let snapshot = self.publish(frame.dt / steps, allowed);
            let offices = || {
                self.beacons[0].enter(None);
                self.offices.run(&snapshot, &self.shared.journal);
                self.beacons[0].leave();
            };
            self.crew.run(self.shared.lanes.load_full(), snapshot.clone(), since, offices);
            self.commit(&mut frame, Some(&snapshot), allowed);
        }
        if steps > 1.0 || has_displaced {
            frame.merge_motions();
        }
        (frame.number, frame.time) = (self.world.frame(), self.world.time());
        self.time_step(&mut frame.stats, started.elapsed(), steps as u32);
        self.shared.controls.note(frame.stats);
        self.notify(frame.events());
        frame
    }

    /// Stops every NPC, and traces what that caused.
    pub fn shut_down(&mut self) {
        for door in self.shared.lanes.load().iter() {
            door.with(|lane| lane.stop_all());
        }
        self.commit(&mut Frame::default(), None, None);
    }
}
