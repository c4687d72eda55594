//! Reaching a lane from any thread, and the way in for a threat, which never waits for a lane's lock.

use super::lane::{Lane, LaneServices, PendingThreat, ThreatQueue};
use super::slots::LANE_SIZE;
use crate::scheduler::actors::{LaneContext, NpcRequest, NpcResponse, SharedMind};
use crate::scheduler::hang_detector::HangDetector;
use crate::scheduler::reactions::ReflexTimer;
use crate::trace::Tracer;
use arc_swap::ArcSwap;
use greenroom_mind::View;
use greenroom_mind::internal::NpcDebugInfo;
use greenroom_world::{EntityId, Name, Snapshot, World, glam::Vec3};
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::fence;

/// A lane, and the threats that wait for whichever thread holds it.
pub(crate) struct LaneLock {
    lane: Mutex<Lane>,
    pub(super) threats: ThreatQueue,
}

/// All of a stage's lanes. A lane is added when the first NPC needs it, and is never removed.
pub(crate) struct Lanes {
    pub(super) all: ArcSwap<Vec<Arc<LaneLock>>>,
    services: Arc<LaneServices>,
    pub timer: Arc<ReflexTimer>,
}

impl Lanes {
    pub fn new(snapshot: Arc<ArcSwap<Snapshot>>, tracer: Arc<Tracer>) -> Self {
        let timer = Arc::new(ReflexTimer::new(tracer.clone()));
        let blank = Arc::new(Snapshot::new(snapshot.load().terrain().clone(), &World::default()));
        let services = Arc::new(LaneServices { snapshot, blank, tracer, timer: timer.clone() });
        Self { all: ArcSwap::default(), services, timer }
    }

    /// Sends a threat to its NPC. If the lane is idle this thread answers it, and otherwise the lane's thread does
    /// between two turns.
    pub fn threaten(&self, threat: PendingThreat) {
        let npc = threat.npc;
        let Some(lane) = self.lane_of(npc) else {
            return self.services.tracer.dead_threat(&self.services.snapshot.load(), npc, "no such NPC");
        };
        let has_room = lane.threats.push(threat);
        // A mind that aims through a handle can't run another mind. The frame's commit will answer its threat.
        if !LaneContext::is_unavailable() {
            lane.answer_threats_if_idle();
        }
        if !has_room {
            self.services.tracer.dead_threat(&self.services.snapshot.load(), npc, "too many threats are waiting");
        }
    }

    pub fn lane_of(&self, id: EntityId) -> Option<Arc<LaneLock>> {
        self.all.load().get(id.index() / LANE_SIZE).cloned()
    }

    /// Works on each lane in turn, in order of id.
    pub fn for_each(&self, work: &mut dyn FnMut(&mut Lane)) {
        for lane in self.all.load().iter() {
            lane.with(&mut *work);
        }
    }

    /// What an NPC is thinking. The view is empty if its actor hasn't started.
    pub fn view(&self, npc: EntityId) -> View {
        match self.ask(npc, NpcRequest::View) {
            Some(NpcResponse::View(view)) => *view,
            _ => View::default(),
        }
    }

    /// Where a dormant NPC is by now, if its body doesn't show that.
    pub fn dormant_position(&self, npc: EntityId) -> Option<Vec3> {
        match self.ask(npc, NpcRequest::Locate) {
            Some(NpcResponse::Position(position)) => Some(position),
            _ => None,
        }
    }

    /// An NPC's mind as it is now, if its actor has started.
    pub fn mind(&self, npc: EntityId) -> Option<SharedMind> {
        match self.ask(npc, NpcRequest::Share(None)) {
            Some(NpcResponse::Shared(mind)) => Some(mind),
            _ => None,
        }
    }

    pub fn debug_info(&self, npc: EntityId) -> Option<NpcDebugInfo> {
        match self.ask(npc, NpcRequest::DebugInfo) {
            Some(NpcResponse::DebugInfo(info)) => Some(*info),
            _ => None,
        }
    }

    /// Adds empty lanes until there are `count`.
    pub(super) fn grow(&self, count: usize, logs_threats: bool, hangs: &HangDetector) {
        let mut all = Vec::clone(&self.all.load());
        all.resize_with(count, || {
            let context = LaneContext::new(self.services.blank.clone(), hangs.watch(Name::default(), true));
            let mut lane = Lane::new(context, self.services.clone());
            lane.threat_log = logs_threats.then(Vec::new);
            Arc::new(LaneLock { lane: Mutex::new(lane), threats: ThreatQueue::default() })
        });
        self.all.store(Arc::new(all));
    }

    fn ask(&self, npc: EntityId, request: NpcRequest) -> Option<NpcResponse> {
        self.lane_of(npc)?.with(|lane| lane.ask(npc, request))
    }
}

impl LaneLock {
    /// Works on the lane with its context installed, and then answers the threats that came meanwhile.
    pub fn with<R>(&self, work: impl FnOnce(&mut Lane) -> R) -> R {
        let result = self.lane.lock().with_context(work);
        self.answer_threats_if_idle();
        result
    }

    /// Reads the lane, which is quicker because its context needn't be installed.
    pub(super) fn peek(&self, read: impl FnOnce(&Lane)) {
        read(&self.lane.lock());
        self.answer_threats_if_idle();
    }

    fn answer_threats_if_idle(&self) {
        loop {
            // One thread queues a threat and then tries the lock, while another unlocks and then looks for a threat.
            // The fence makes sure that at least one of them sees what the other did.
            fence(SeqCst);
            if !self.threats.is_waiting() {
                return;
            }
            let Some(mut lane) = self.lane.try_lock() else { return };
            lane.with_context(|lane| lane.answer_threats(&self.threats));
        }
    }
}
