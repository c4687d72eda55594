//! One lane's frame: each NPC reads its mail and ticks, and threats are answered between two NPCs' turns.

use super::inbox::{LaneChange, LaneInbox};
use super::slot::Slot;
use super::slots::{LANE_SIZE, Slots};
use crate::clock::Timestamp;
use crate::records::RecordedThreat;
use crate::scheduler::actors::{LaneContext, NpcRequest, NpcResponse, enter_runtime};
use crate::scheduler::reactions::ReflexTimer;
use crate::trace::Tracer;
use arc_swap::ArcSwap;
use greenroom_mind::Threat;
use greenroom_mind::internal::{Letter, Outbox};
use greenroom_world::{EntityId, PathFinder, Snapshot};
use parking_lot::Mutex;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

/// How many letters one NPC reads in a frame.
const MAX_LETTERS: usize = 1024;
/// How many threats may wait for one lane.
const MAX_THREATS: usize = 4096;

/// A threat on its way to an NPC.
pub(crate) struct PendingThreat {
    pub npc: EntityId,
    pub threat: Threat,
    pub sent_at: Timestamp,
}

/// The threats that wait for whichever thread holds their lane. Any thread can add one without the lane's lock.
#[derive(Default)]
pub(super) struct ThreatQueue {
    threats: Mutex<Vec<PendingThreat>>,
    /// Lets the lane look for threats between turns without taking a lock.
    is_waiting: AtomicBool,
}

/// The actors of up to [`LANE_SIZE`] NPCs with neighbouring ids.
pub(crate) struct Lane {
    pub(super) inbox: LaneInbox,
    /// While a recording is made, the threats that have been answered since its last checkpoint.
    pub threat_log: Option<Vec<RecordedThreat>>,
    pub(super) slots: Slots,
    /// The slots below this index have had their turn in the current frame.
    cursor: usize,
    /// `None` while the context is installed on a thread.
    context: Option<Box<LaneContext>>,
    /// Whether the context holds a snapshot of the stage. A lane with no active NPC gives that up, because it doesn't run in
    /// every frame, and the snapshot's memory is used again two frames later.
    holds_world: bool,
    /// Whether the lane keeps its snapshot until it has run, for an NPC that is to stop in it.
    pub(super) keeps_world: bool,
    services: Arc<LaneServices>,
}

/// What all lanes share.
pub(super) struct LaneServices {
    pub snapshot: Arc<ArcSwap<Snapshot>>,
    /// A snapshot of nothing, which stands in where a lane holds none.
    pub blank: Arc<Snapshot>,
    pub tracer: Arc<Tracer>,
    pub timer: Arc<ReflexTimer>,
}

impl PendingThreat {
    /// A threat out of a recording, as if it had been sent just now.
    pub fn replayed(recorded: RecordedThreat) -> Self {
        Self { npc: recorded.npc, threat: recorded.threat, sent_at: Timestamp::now() }
    }
}

impl ThreatQueue {
    /// Returns whether there was room for the threat.
    pub fn push(&self, threat: PendingThreat) -> bool {
        let mut threats = self.threats.lock();
        let has_room = threats.len() < MAX_THREATS;
        if has_room {
            threats.push(threat);
        }
        drop(threats);
        self.is_waiting.store(true, SeqCst);
        has_room
    }

    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.is_waiting.load(SeqCst)
    }
}

impl Lane {
    pub(super) fn new(context: Box<LaneContext>, services: Arc<LaneServices>) -> Self {
        Self {
            inbox: LaneInbox::default(),
            threat_log: None,
            slots: Slots::default(),
            cursor: LANE_SIZE,
            context: Some(context),
            holds_world: false,
            keeps_world: false,
            services,
        }
    }

    /// Installs the lane's context on this thread for the length of `work`.
    pub(super) fn with_context<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.install_context();
        if !mem::replace(&mut self.holds_world, true) {
            LaneContext::with(|context| context.world = self.services.snapshot.load_full());
        }
        let result = work(self);
        if self.slots.active == 0 && !self.keeps_world {
            self.holds_world = false;
            LaneContext::with(|context| context.world = self.services.blank.clone());
        }
        self.context = LaneContext::install(outer);
        result
    }

    /// Returns the context that was installed before.
    fn install_context(&mut self) -> Option<Box<LaneContext>> {
        let outer = LaneContext::install(self.context.take());
        LaneContext::with(|context| context.out.tracing = self.services.tracer.is_listening());
        outer
    }

    /// Gives every NPC its turn: its mail, and then its tick. Reactions are timed from `since`, and the thread lends
    /// its `paths` to the minds.
    pub(super) fn run(
        &mut self,
        world: &Arc<Snapshot>,
        since: Timestamp,
        threats: &ThreatQueue,
        paths: &mut Box<PathFinder>,
    ) {
        let _span = tracing::trace_span!(target: "greenroom::frame", "lane").entered();
        // NPCs that leave stop with the old snapshot, which is the last one that holds their bodies.
        self.apply_changes();
        self.keeps_world = false;
        LaneContext::with(|context| {
            context.world = world.clone();
            mem::swap(context.out.paths.get_mut(), paths);
        });
        self.cursor = 0;
        self.replay_threats(false);

        let addressees = self.inbox.addressees();
        let held_back = mem::take(&mut self.inbox.held_back);
        let roused = mem::take(&mut self.inbox.roused);
        let mut letters = mem::take(&mut self.inbox.letters);
        letters.sort_by_key(|(to, _)| to.index());
        let mut mail = letters.drain(..).peekable();
        self.slots.set_time(world.time());
        self.slots.prefetch(self.slots.ready);
        loop {
            self.answer_threats(threats);
            let still_to_come = u64::MAX.checked_shl(self.cursor as u32).unwrap_or(0);
            let waiting = (self.slots.ready | roused | addressees) & still_to_come;
            if waiting == 0 {
                break;
            }
            let at = waiting.trailing_zeros() as usize;
            // The next NPC's memory loads while this one has its turn.
            self.slots.prefetch(waiting & (waiting - 1));

            let mut count = 0;
            while let Some((to, letter)) = mail.next_if(|(to, _)| to.index() % LANE_SIZE == at) {
                count += 1;
                self.deliver(to, &letter, count <= MAX_LETTERS, world);
            }
            if (self.slots.ready | roused) & (1 << at) != 0 {
                let may_think = held_back & (1 << at) == 0;
                self.slots.at(at, |slot| slot.poll(Some(NpcRequest::Tick { may_think })));
            }
            self.flush_timed_output(since);
            self.cursor = at + 1;
        }
        self.cursor = LANE_SIZE;
        LaneContext::with(|context| mem::swap(context.out.paths.get_mut(), paths));
        drop(mail);
        letters.shrink_to(LANE_SIZE / 4);
        self.inbox.letters = letters;
        self.replay_threats(true);
    }

    fn deliver(&mut self, to: EntityId, letter: &Arc<Letter>, has_room: bool, world: &Snapshot) {
        let reason = match self.slots.with(to, |slot| has_room && slot.deliver(letter)) {
            Some(true) => return,
            Some(false) if !has_room => "the mailbox is full",
            _ => "no such NPC",
        };
        self.services.tracer.dead_letter_to_npc(world, letter, to, reason);
    }

    #[inline]
    pub(super) fn answer_threats(&mut self, queue: &ThreatQueue) {
        if queue.is_waiting() && queue.is_waiting.swap(false, SeqCst) {
            let threats = mem::take(&mut *queue.threats.lock());
            for threat in threats {
                self.answer(threat);
            }
        }
    }

    /// Has an NPC answer a threat at once, and sends its reaction to the game.
    pub fn answer(&mut self, PendingThreat { npc, threat, sent_at }: PendingThreat) {
        let frame = LaneContext::with(|context| {
            context.in_turn = false;
            context.world.frame()
        });
        let is_taken = self.slots.with(npc, |slot| slot.threaten(threat));
        if is_taken != Some(true) {
            let reason = if is_taken.is_some() { "the NPC is dormant in this frame" } else { "no such NPC" };
            LaneContext::with(|context| self.services.tracer.dead_threat(&context.world, npc, reason));
        } else if let Some(log) = &mut self.threat_log {
            log.push(RecordedThreat { npc, threat, frame, after_turn: npc.index() % LANE_SIZE < self.cursor });
        }
        LaneContext::with(|context| context.in_turn = true);
        self.flush_timed_output(sent_at);
    }

    /// Answers the recorded threats that came before their NPCs' turns, or those that came after.
    fn replay_threats(&mut self, after_turn: bool) {
        let mut threats = mem::take(&mut self.inbox.recorded_threats);
        for recorded in threats.extract_if(.., |recorded| recorded.after_turn == after_turn) {
            self.answer(PendingThreat::replayed(recorded));
        }
        self.inbox.recorded_threats = threats;
    }

    /// Starts, stops and reloads minds, as the inbox says.
    pub fn apply_changes(&mut self) {
        if self.inbox.changes.is_empty() {
            return;
        }
        let _runtime = enter_runtime();
        for change in mem::take(&mut self.inbox.changes) {
            match change {
                LaneChange::Start(mind) => self.slots.insert(Slot::start(*mind)),
                LaneChange::Reload(behaviour) => {
                    for at in 0..LANE_SIZE {
                        self.slots.at(at, |slot| slot.poll(Some(NpcRequest::Reload(behaviour.clone()))));
                    }
                }
                LaneChange::Stop(id) => {
                    if let Some(slot) = self.slots.remove(id) {
                        slot.stop();
                    }
                }
            }
        }
        self.flush_timed_output(Timestamp::now());
    }

    /// The time from which the lane has to run, if it gets no mail.
    pub(super) fn wake_at(&self) -> f64 {
        self.slots.wake_at()
    }

    pub fn stop_all(&mut self) {
        self.inbox.changes = self.slots.ids().map(LaneChange::Stop).collect();
        self.apply_changes();
    }

    pub(super) fn ask(&mut self, npc: EntityId, request: NpcRequest) -> Option<NpcResponse> {
        self.slots.with(npc, |slot| slot.ask(request))?
    }

    /// Lends out what the NPCs have produced. `collect` must leave the records empty.
    pub fn collect(&mut self, collect: impl FnOnce(&mut Outbox)) {
        LaneContext::with(|context| {
            collect(&mut context.out);
            context.stamped = 0;
        });
    }

    /// Does what depends on the wall clock and so can't wait for the commit: it stamps new records, and sends reactions
    /// on.
    pub(super) fn flush_timed_output(&self, since: Timestamp) {
        LaneContext::with(|context| {
            if context.stamped < context.out.records.len() {
                let ts = self.services.tracer.ts();
                for record in &mut context.out.records[context.stamped..] {
                    record.ts = ts;
                }
                context.stamped = context.out.records.len();
            }
            if !context.out.reactions.is_empty() {
                for reaction in context.out.reactions.drain(..) {
                    self.services.timer.announce(&reaction, since);
                }
            }
        });
    }
}
