//! The frame's side of the lanes: it fills their inboxes, picks those that have work, and has the threads run them.

use super::inbox::{LaneChange, LaneInbox};
use super::lane::Lane;
use super::lane_lock::Lanes;
use super::slots::{LANE_SIZE, slot_bit};
use super::worker_pool::WorkerPool;
use crate::api::Result;
use crate::clock::Timestamp;
use crate::scheduler::hang_detector::HangDetector;
use greenroom_mind::Behaviour;
use greenroom_mind::internal::{Due, Mind, Outbox};
use greenroom_world::{EntityId, Snapshot};
use std::mem;
use std::ops::Range;
use std::sync::Arc;

/// The time of a lane that has to run in the next frame.
const AT_ONCE: f64 = f64::NEG_INFINITY;

pub(crate) struct NpcScheduler {
    lanes: Arc<Lanes>,
    hangs: Arc<HangDetector>,
    /// The inbox that is being filled for each lane.
    inboxes: Vec<LaneInbox>,
    /// The time from which each lane has to run. No frame reads a lane of dormant NPCs before that.
    wake_at: Vec<f64>,
    /// The lanes that run in this frame, in order.
    picked: Arc<Vec<usize>>,
    /// Whether a recording is being made, so that a new lane must log its threats.
    pub logs_threats: bool,
    workers: WorkerPool,
    threads: usize,
}

impl NpcScheduler {
    /// `threads` counts the calling thread too.
    pub fn new(lanes: Arc<Lanes>, hangs: Arc<HangDetector>, threads: usize) -> Result<Self> {
        Ok(Self {
            lanes,
            hangs,
            inboxes: Vec::new(),
            wake_at: Vec::new(),
            picked: Arc::default(),
            logs_threats: false,
            workers: WorkerPool::new(threads - 1)?,
            threads,
        })
    }

    /// How many NPCs the lanes have room for.
    pub fn capacity(&self) -> usize {
        self.inboxes.len() * LANE_SIZE
    }

    pub fn lane_count(&self) -> usize {
        self.inboxes.len()
    }

    /// How many threads a frame can keep busy.
    pub fn parallelism(&self) -> usize {
        self.threads.min(self.picked.len().max(1))
    }

    /// The inbox of an entity's lane, if that lane exists. The lane then runs in the next frame.
    pub fn inbox_of(&mut self, id: EntityId) -> Option<&mut LaneInbox> {
        *self.wake_at.get_mut(id.index() / LANE_SIZE)? = AT_ONCE;
        self.inboxes.get_mut(id.index() / LANE_SIZE)
    }

    /// Has a mind start when its lane next runs.
    pub fn start(&mut self, mind: Mind) {
        let lane = mind.id().index() / LANE_SIZE;
        if lane >= self.inboxes.len() {
            self.inboxes.resize_with(lane + 1, LaneInbox::default);
            self.wake_at.resize(lane + 1, AT_ONCE);
        }
        self.wake_at[lane] = AT_ONCE;
        self.inboxes[lane].changes.push(LaneChange::Start(Box::new(mind)));
    }

    /// Has an NPC stop when its lane next runs, in the last snapshot that holds its body.
    pub fn stop(&mut self, npc: EntityId) {
        if let Some(lock) = self.lanes.lane_of(npc) {
            lock.with(|lane| lane.keeps_world = true);
        }
        if let Some(inbox) = self.inbox_of(npc) {
            inbox.changes.push(LaneChange::Stop(npc));
        }
    }

    pub fn reload(&mut self, behaviour: &Behaviour) {
        for inbox in &mut self.inboxes {
            inbox.changes.push(LaneChange::Reload(behaviour.clone()));
        }
        self.wake_all_lanes();
    }

    /// Gives an NPC a tick in the next frame, in which it sees whether it is to be dormant.
    pub fn rouse(&mut self, npc: EntityId) {
        if let Some(inbox) = self.inbox_of(npc) {
            inbox.roused |= slot_bit(npc);
        }
    }

    /// Has every lane run in the next frame, for when their minds have been changed from outside.
    pub fn wake_all_lanes(&mut self) {
        self.wake_at.fill(AT_ONCE);
    }

    /// Picks the lanes that have anything to do at `now`.
    pub fn pick_lanes(&mut self, now: f64) {
        if self.lanes.all.load().len() < self.inboxes.len() {
            self.lanes.grow(self.inboxes.len(), self.logs_threats, &self.hangs);
        }
        let picked = Arc::make_mut(&mut self.picked);
        picked.clear();
        picked.extend(self.wake_at.iter().enumerate().filter(|(_, time)| **time <= now).map(|(lane, _)| lane));
    }

    /// Visits each active NPC that its detail level lets think at `now`, and each that is about to start. `visit` also learns
    /// whether the NPC has mail.
    pub fn for_each_candidate(&self, now: f64, mut visit: impl FnMut(EntityId, Due, bool)) {
        let lanes = self.lanes.all.load();
        for &lane in self.picked.iter().filter(|&&lane| self.wake_at[lane] == AT_ONCE) {
            let inbox = &self.inboxes[lane];
            let addressees = inbox.addressees();
            let has_mail = |npc| addressees & slot_bit(npc) != 0;
            lanes[lane].peek(|lane| {
                for (npc, due) in lane.slots.rested(now) {
                    visit(npc, due, has_mail(npc));
                }
            });
            for mind in inbox.starting_minds().filter(|mind| !mind.due().is_dormant) {
                visit(mind.id(), mind.due(), has_mail(mind.id()));
            }
        }
    }

    /// Lets only these of the active NPCs think in the next frame.
    pub fn hold_back_all_but(&mut self, thinkers: impl Iterator<Item = EntityId>) {
        for &lane in self.picked.iter().filter(|&&lane| self.wake_at[lane] == AT_ONCE) {
            self.inboxes[lane].held_back = u64::MAX;
        }
        for npc in thinkers {
            self.inboxes[npc.index() / LANE_SIZE].held_back &= !slot_bit(npc);
        }
    }

    /// Gives each lane that has been picked the inbox that has been filled for it.
    pub fn hand_out_inboxes(&mut self) {
        let lanes = self.lanes.all.load();
        for &lane in self.picked.iter() {
            let inbox = &mut self.inboxes[lane];
            if !inbox.is_empty() {
                lanes[lane].with(|lane| mem::swap(&mut lane.inbox, inbox));
            }
        }
    }

    /// Gives the NPCs of those lanes their turns. This thread does `first` while the workers start on the lanes.
    pub fn run(&mut self, world: &Arc<Snapshot>, since: Timestamp, first: impl FnOnce()) {
        self.workers.run(self.lanes.all.load_full(), self.picked.clone(), world.clone(), since, first);
    }

    /// Lends out what the NPCs of those lanes have produced, in order of id, and notes when each lane next has to run.
    pub fn collect(&mut self, mut collect: impl FnMut(&mut Outbox)) {
        let lanes = self.lanes.all.load();
        for &lane in self.picked.iter() {
            self.wake_at[lane] = lanes[lane].with(|lane| {
                lane.collect(&mut collect);
                if lane.slots.active == 0 {
                    lane.collect(Outbox::free_buffers);
                }
                lane.wake_at()
            });
        }
    }

    /// Does some work on every lane at once, as when minds are loaded.
    pub fn for_all_lanes(&mut self, work: &mut dyn FnMut(&mut Lane)) {
        self.for_lanes(0..usize::MAX, work);
    }

    /// Does some work on the lanes with these numbers, and picks them for the next [`collect`](Self::collect).
    pub fn for_lanes(&mut self, numbers: Range<usize>, work: &mut dyn FnMut(&mut Lane)) {
        self.wake_all_lanes();
        self.pick_lanes(AT_ONCE);
        Arc::make_mut(&mut self.picked).retain(|lane| numbers.contains(lane));
        let lanes = self.lanes.all.load();
        for &lane in self.picked.iter() {
            lanes[lane].with(&mut *work);
        }
    }
}
