//! The frame's side of the lanes: it fills their inboxes, and has the threads run them.

use super::inbox::{LaneChange, LaneInbox};
use super::lane_lock::Lanes;
use super::slots::{LANE_SIZE, slot_bit};
use super::worker_pool::WorkerPool;
use crate::api::Result;
use crate::clock::Timestamp;
use crate::scheduler::hang_detector::HangDetector;
use greenroom_mind::internal::Due;
use greenroom_world::{EntityId, Snapshot};
use std::mem;
use std::sync::Arc;

pub(crate) struct NpcScheduler {
    lanes: Arc<Lanes>,
    hangs: Arc<HangDetector>,
    /// The inbox that is being filled for each lane.
    pub inboxes: Vec<LaneInbox>,
    /// Whether a recording is being made, so that a new lane must log its threats.
    pub logs_threats: bool,
    workers: WorkerPool,
    threads: usize,
}

impl NpcScheduler {
    /// `threads` counts the calling thread too.
    pub fn new(lanes: Arc<Lanes>, hangs: Arc<HangDetector>, threads: usize) -> Result<Self> {
        let workers = WorkerPool::new(threads - 1)?;
        Ok(Self { lanes, hangs, inboxes: Vec::new(), logs_threats: false, workers, threads })
    }

    /// How many NPCs the lanes have room for.
    pub fn capacity(&self) -> usize {
        self.inboxes.len() * LANE_SIZE
    }

    /// How many threads a frame can keep busy.
    pub fn parallelism(&self) -> usize {
        self.threads.min(self.inboxes.len().max(1))
    }

    /// The inbox of an entity's lane, if that lane exists.
    pub fn inbox_of(&mut self, id: EntityId) -> Option<&mut LaneInbox> {
        self.inboxes.get_mut(id.index() / LANE_SIZE)
    }

    /// Queues a change for an entity's lane, which is added if it doesn't exist yet.
    pub fn queue_change(&mut self, id: EntityId, change: LaneChange) {
        let lane = id.index() / LANE_SIZE;
        if lane >= self.inboxes.len() {
            self.lanes.grow(lane + 1, self.logs_threats, &self.hangs);
            self.inboxes.resize_with(lane + 1, LaneInbox::default);
        }
        self.inboxes[lane].changes.push(change);
    }

    /// Visits each NPC that its detail level lets think at `now`, and each that is about to start. `visit` also learns
    /// whether the NPC has mail.
    pub fn for_each_candidate(&self, now: f64, mut visit: impl FnMut(EntityId, Due, bool)) {
        for (lock, inbox) in self.lanes.all.load().iter().zip(&self.inboxes) {
            let addressees = inbox.addressees();
            let has_mail = |npc| addressees & slot_bit(npc) != 0;
            lock.peek(|lane| {
                for (npc, due) in lane.slots.rested(now) {
                    visit(npc, due, has_mail(npc));
                }
            });
            for mind in inbox.starting_minds() {
                visit(mind.id(), mind.due(), has_mail(mind.id()));
            }
        }
    }

    /// Lets only these NPCs think in the next frame.
    pub fn hold_back_all_but(&mut self, thinkers: impl Iterator<Item = EntityId>) {
        for inbox in &mut self.inboxes {
            inbox.held_back = u64::MAX;
        }
        for npc in thinkers {
            self.inboxes[npc.index() / LANE_SIZE].held_back &= !slot_bit(npc);
        }
    }

    /// Gives each lane the inbox that has been filled for it.
    pub fn hand_out_inboxes(&mut self) {
        for (lock, inbox) in self.lanes.all.load().iter().zip(&mut self.inboxes) {
            if !inbox.is_empty() {
                lock.with(|lane| mem::swap(&mut lane.inbox, inbox));
            }
        }
    }

    /// Gives every NPC its turn. This thread does `first` while the workers start on the lanes.
    pub fn run(&mut self, world: &Arc<Snapshot>, since: Timestamp, first: impl FnOnce()) {
        self.workers.run(self.lanes.all.load_full(), world.clone(), since, first);
    }
}
