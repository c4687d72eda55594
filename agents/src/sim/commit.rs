//! The end of a frame: the outboxes are merged in order of id, which is why the thread count can't change a result.

use super::border::BorderTraffic;
use super::desync::DesyncDetector;
use super::simulation::Simulation;
use crate::api::Frame;
use crate::buffers::{EntityQueue, shrink_after_burst};
use crate::scheduler::LANE_SIZE;
use crate::trace::phase_span;
use greenroom_mind::internal::{ChangedFact, DialogueReply, Letter, Outbox, Planner, SystemMessage};
use greenroom_mind::trace::Record;
use greenroom_world::{Snapshot, World};
use std::mem;
use std::sync::Arc;

/// How often buffers free the memory that a burst, such as a town's first frame, made them take. Frames.
const SHRINK_EVERY: u64 = 128;

/// Empties outboxes into the world and the frame.
struct OutboxMerger<'a> {
    world: &'a mut World,
    frame: &'a mut Frame,
    letters: &'a mut EntityQueue<Letter>,
    border: &'a mut BorderTraffic,
    planner: &'a mut Planner,
    records: &'a mut Vec<Record>,
    changed_facts: &'a mut Vec<ChangedFact>,
    desync: Option<&'a mut DesyncDetector>,
    /// The clock with which minds are to time their thinking in the next frame, if they are.
    clock: Option<fn() -> u64>,
    is_shrinking: bool,
    counts: Counts,
}

/// The sums of the outboxes' counters.
#[derive(Default)]
struct Counts {
    messages: u64,
    dead_letters: u64,
    thoughts: u32,
    thinking_nanos: u64,
}

impl Simulation {
    /// Merges what the actors did into `frame`. Conversations run last, when it is known whose NPC has broken off.
    ///
    /// Without a `snapshot` the stage is closing, and conversations get no turn.
    pub(super) fn commit(&mut self, frame: &mut Frame, snapshot: Option<&Arc<Snapshot>>, allowed: Option<u32>) {
        let _span = phase_span!("commit");
        let first_event = frame.events.len();
        frame.events.append(&mut self.pending.events);
        let is_shrinking = self.world.current.frame().is_multiple_of(SHRINK_EVERY);
        let shared = &*self.shared;
        let mut merger = OutboxMerger {
            world: &mut self.world.current,
            frame,
            letters: &mut self.mail.in_flight,
            border: &mut self.border,
            planner: &mut self.planner,
            records: &mut self.pending.records,
            changed_facts: &mut self.pending.facts.waiting,
            desync: self.desync.as_mut(),
            clock: self.budget.thinking_clock(),
            is_shrinking,
            counts: Counts::default(),
        };
        self.npcs.collect(|out| {
            merger.merge(out, &mut self.systems.mail, &mut self.talks.replies);
            self.pending.activated.append(&mut out.activated);
        });
        self.systems.collect(|out, mail| merger.merge(out, mail, &mut self.talks.replies));
        if let Some(snapshot) = snapshot {
            let _span = phase_span!("conversations");
            self.talks_heartbeat.enter(None);
            self.talks.run(snapshot, &self.content, shared.settings.seed, &shared.tracer);
            self.talks_heartbeat.leave();
        }
        merger.merge(&mut self.talks.out, &mut self.systems.mail, &mut self.talks.replies);
        let counts = merger.counts;
        if let Some(desync) = &mut self.desync {
            desync.end_frame(&self.world.current);
        }

        if let Some(snapshot) = snapshot {
            self.text_requests.request_replies(
                mem::take(&mut self.talks.heard),
                snapshot,
                self.content.behaviour(),
                &self.notices,
            );
            self.text_requests.add_replies(&mut frame.events, first_event, snapshot.time());
        }
        self.budget.end_frame(&mut frame.stats, counts.thoughts, counts.thinking_nanos, allowed, &shared.tracer);
        self.text_requests.reword_barks(
            &mut frame.events[first_event..],
            &mut self.pending.records,
            self.content.behaviour(),
        );
        shared.tracer.count(|totals| {
            totals.messages += counts.messages;
            totals.dead_letters += counts.dead_letters;
        });
        self.trace_changed_facts();
        self.publish_trace();
        if is_shrinking {
            shrink_after_burst(&mut frame.events, 4 * LANE_SIZE);
            self.mail.in_flight.shrink_after_burst(4 * LANE_SIZE);
        }
    }

    /// Sends the pending records to the trace's sinks, with this frame's samples if any sink wants those.
    pub(super) fn publish_trace(&mut self) {
        let tracer = &self.shared.tracer;
        if tracer.is_sampling() {
            let world = self.shared.snapshot.load();
            let focus = *tracer.focus.lock();
            let stats = *self.shared.budget.last_stats.lock();
            tracer.add_samples(self.sampler.sample(
                &world,
                self.content.behaviour(),
                &self.shared.lanes,
                focus,
                &self.pending.records,
                stats,
            ));
        }
        tracer.publish(&mut self.pending.records);
    }
}

impl OutboxMerger<'_> {
    /// Messages for the systems go to `system_mail`, and answers for conversations to `replies`.
    fn merge(
        &mut self,
        out: &mut Outbox,
        system_mail: &mut Vec<SystemMessage>,
        replies: &mut Vec<(u64, DialogueReply)>,
    ) {
        if let Some(desync) = &mut self.desync {
            desync.hash_outbox(out);
        }
        self.border.note_outbox(out, self.world);
        out.apply(self.world);
        self.frame.motions.append(&mut out.motions);
        self.frame.events.append(&mut out.events);
        self.letters.extend(out.letters.drain(..));
        system_mail.append(&mut out.system_messages);
        replies.append(&mut out.replies);
        for request in out.path_requests.drain(..) {
            self.planner.request(request);
        }
        self.records.append(&mut out.records);
        self.changed_facts.append(&mut out.changed_facts);
        if self.is_shrinking {
            shrink_after_burst(&mut out.events, LANE_SIZE / 4);
            shrink_after_burst(&mut out.letters, LANE_SIZE / 16);
            shrink_after_burst(&mut out.path_requests, LANE_SIZE / 16);
        }
        self.counts.messages += mem::take(&mut out.messages);
        self.counts.dead_letters += mem::take(&mut out.dead_letters);
        self.counts.thoughts += mem::take(&mut out.thoughts);
        self.counts.thinking_nanos += mem::take(&mut out.thinking_nanos);
        self.frame.stats.deferred += mem::take(&mut out.deferrals);
        out.clock = self.clock;
    }
}
