//! A mind that leaves its stage, and comes back or arrives on another.

use super::fault::report_panic;
use super::mind::{ActiveMind, Mind};
use crate::base::{LazyPart, TraceId};
use crate::blackboard::Blackboard;
use crate::protocol::{Control, Outbox, Outcome, TalkEnding};
use crate::records::MindRecord;
use crate::speech::Speech;
use crate::state::TaskState;
use crate::threat_response::ThreatResponse;
use greenroom_world::Snapshot;
use greenroom_world::glam::Vec3;

impl Mind {
    /// Stops its actions, for an NPC that is taken out. Its order, its tactic or its own tree stays where it was, to go
    /// on when it [comes back](Self::come_back). Work for a conversation ends, and so does that for a purpose or for
    /// another NPC unless this one only `changes_zone`.
    pub fn suspend(&mut self, changes_zone: bool, world: &Snapshot, out: &mut Outbox) {
        if self.state.is_suspended {
            return;
        }
        if let Some(mut mind) = self.activate(world, out) {
            mind.suspend(changes_zone);
        }
        self.state.is_suspended = true;
    }

    /// Has [`stop`](Self::stop) end nothing, for a mind that is dropped while a record or a copy goes on in its place.
    pub fn abandon(&mut self) {
        self.state.is_suspended = true;
        self.arbiter.forget_order();
    }

    /// Prepares a mind that is restored on the stage that it left, after being `away` for so many seconds. In its next turn
    /// its actions start again with the state that they had, and their time goes on from where it was.
    pub fn come_back(&mut self, away: f64) {
        self.state.is_suspended = true;
        self.state.reflexes.pose = None;
        self.state.task_state.come_back(away);
        self.state.locomotion.come_back();
    }

    /// Gives a new mind all of a `record` that doesn't depend on the stage where it was made. That stage's time is behind this
    /// one's by `ahead` seconds. The ids in the record must be this stage's.
    pub fn inherit(&mut self, record: &MindRecord, ahead: f64, frame: u64) {
        // No turn has this sequence number, so the id is that of no other trace record.
        let arrival = TraceId::new(frame, Some(self.me.id), u32::MAX);
        let state = &mut self.state;
        state.perception.inherit(&record.perception, ahead, arrival);
        state.reflexes = LazyPart::new(record.reflexes.rng.clone());
        state.threat_response = ThreatResponse::inherit(&record.tactics, ahead).into();
        state.speech = Speech::new(record.speech.rng.clone());
        state.locomotion.set_options(record.locomotion.options.unwrap_or_default());
        state.task_state = TaskState::inherit(&record.activity, ahead);
        state.blackboard = Blackboard::restore(record.blackboard.iter().cloned(), record.believed_entries.clone());
        state.rng = record.rng.clone();
        self.apply_archetype();
    }

    /// Gives it the home that it had when it was last on this stage.
    pub fn set_home(&mut self, home: Vec3) {
        self.state.home = home;
    }
}

impl ActiveMind<'_> {
    fn suspend(&mut self, changes_zone: bool) {
        self.state.reflexes.announce(&mut self.turn);
        let goes_on = changes_zone && matches!(self.arbiter.control(), Some(Control::Purpose | Control::Assignment));
        if self.arbiter.serves_another() && !goes_on {
            self.end_task_safely(Outcome::Despawned);
        }
        let Self { turn, state, arbiter, .. } = self;
        if !changes_zone {
            arbiter.assign(turn, state, None);
        }
        match &state.task_state.purpose {
            Some(purpose) if changes_zone => purpose.report(turn, Outcome::Despawned),
            _ => state.task_state.report(Control::Purpose, turn, Outcome::Despawned),
        }
        // An action that goes on expects to find its move and its facing as it left them.
        let locomotion = state.locomotion.clone();
        arbiter.suspend(turn, state, report_panic);
        state.locomotion = locomotion;
    }

    /// Starts the suspended actions again. Whoever the NPC was working for or talking to has had to do without it,
    /// unless it has only changed zones.
    pub(super) fn resume(&mut self) {
        if !self.state.task_state.assignment.as_ref().is_some_and(|assignment| assignment.has_crossed) {
            self.arbiter.assign(&mut self.turn, self.state, None);
        }
        if !self.state.task_state.purpose.as_ref().is_some_and(|purpose| purpose.is_detached()) {
            self.state.task_state.report(Control::Purpose, &mut self.turn, Outcome::Cancelled);
            self.arbiter.set_purpose(self.state, None);
        }
        self.leave_conversation(TalkEnding::Gone);
        self.arbiter.start_again(&mut self.turn, self.state);
    }
}
