//! The end of a frame: results merge in id order.

use super::Engine;
use crate::budget::{Limit, nanos};
use crate::{Frame, backlog::tidy, lanes::LANE_SIZE};
use greenroom_mind::{Memo, Outbox};
use greenroom_world::Snapshot;
use std::{mem, sync::Arc};

/// How often buffers give back what a burst, such as a town's first frame, has made them take. Frames.
const TIDY_EVERY: u64 = 128;

impl Engine {
    /// Without a `snapshot` the stage is closing, and conversations get no turn.
    pub(super) fn commit(&mut self, frame: &mut Frame, snapshot: Option<&Arc<Snapshot>>, allowed: Option<u32>) {
        let (first_event, mut messages, mut dead_letters, mut thought) = (frame.events.len(), 0, 0, 0);
        frame.events.append(&mut self.events);
        let is_tidying = self.world.frame().is_multiple_of(TIDY_EVERY);
        let clock = matches!(self.budget.limit, Limit::Millis(_)).then_some(nanos as fn() -> u64);
        let mut merge = |out: &mut Outbox, mail: &mut Vec<Memo>, replies: &mut Vec<_>| {
            self.witness.iter_mut().for_each(|witness| witness.see(out));
            out.apply(&mut self.world);
            frame.motions.append(&mut out.motions);
            frame.events.append(&mut out.events);
            self.in_flight.extend(out.letters.drain(..));
            mail.append(&mut out.memos);
            replies.append(&mut out.replies);
            out.path_requests.drain(..).for_each(|request| self.planner.request(request));
            self.records.append(&mut out.records);
            if is_tidying {
                tidy(&mut out.events, LANE_SIZE / 4);
                tidy(&mut out.letters, LANE_SIZE / 16);
                tidy(&mut out.path_requests, LANE_SIZE / 16);
            }
            messages += mem::take(&mut out.messages);
            dead_letters += mem::take(&mut out.dead_letters);
            thought += mem::take(&mut out.thoughts);
            self.thinking_nanos += mem::take(&mut out.thinking_nanos);
            out.clock = clock;
            frame.stats.deferred += mem::take(&mut out.deferrals);
        };
        for door in self.shared.lanes.load().iter() {
            door.with(|lane| lane.collect(|out| merge(out, &mut self.offices.mail, &mut self.talks.replies)));
        }
        self.offices.collect(|out, mail| merge(out, mail, &mut self.talks.replies));
        snapshot.inspect(|snapshot| {
            self.beacons[1].enter(None);
            self.talks.run(snapshot, &self.content, self.shared.settings.seed, &self.shared.journal);
            self.beacons[1].leave();
        });
        merge(&mut self.talks.out, &mut self.offices.mail, &mut self.talks.replies);
        self.witness.iter_mut().for_each(|witness| witness.end_frame(&self.world));
        snapshot.inspect(|snapshot| self.reply(snapshot, &mut frame.events, first_event));
        self.account(&mut frame.stats, thought, allowed);
        let (canned, generated) = self.reword(&mut frame.events[first_event..]);
        self.shared.journal.count(|totals| {
            totals.messages += messages;
            totals.dead_letters += dead_letters;
            totals.canned_barks += canned;
            totals.generated_barks += generated;
        });
        self.publish_trace();
        if is_tidying {
            tidy(&mut frame.events, 4 * LANE_SIZE);
            self.in_flight.tidy(4 * LANE_SIZE);
        }
    }

    pub(super) fn publish_trace(&mut self) {
        let journal = &self.shared.journal;
        if journal.is_filming() {
            journal.shoot(self.camera.film(&self.shared, &self.records, self.last_stats));
        }
        journal.publish(&mut self.records);
    }
}
