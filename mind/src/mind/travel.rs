//! A mind that leaves its stage, and comes back or arrives on another.

use super::{Mind, State, fault};
use crate::action::{Agenda, Controller};
use crate::records::MindRecord;
use crate::{Control, Outbox, Outcome, TalkEnding, reflex::Reflexes, tactics::Tactics, turn::Turn, voice::Voice};
use greenroom_world::{Snapshot, glam::Vec3};

#[doc(hidden)]
impl Mind {
    /// Stops its actions, for an NPC that is taken out. Its order, its tactic or its own tree stays where it was, to go
    /// on when it [comes back](Self::come_back). Work for a purpose, a conversation or another NPC ends.
    pub fn suspend(&mut self, world: &Snapshot, out: &mut Outbox) {
        if self.state.is_suspended {
            return;
        }
        self.with_turn(world, out, |turn, state, controller| {
            state.reflexes.announce(turn);
            if controller.serves_another() {
                fault::contain(turn, |turn| controller.end(turn, state, Outcome::Despawned));
            }
            controller.assign(turn, state, None);
            state.agenda.report(Control::Purpose, turn, Outcome::Despawned);
            // An action that goes on expects to find its move and its facing as it left them.
            let legs = state.legs.clone();
            controller.suspend(turn, state, fault::report_panic);
            state.legs = legs;
        });
        self.state.is_suspended = true;
    }

    /// Has [`stop`](Self::stop) end nothing, for a mind that is dropped while a record or a copy goes on in its place.
    pub fn abandon(&mut self) {
        self.state.is_suspended = true;
        self.controller.forget_order();
    }

    /// For a mind that is restored on the stage that it left, after being `away` for so many seconds. In its next turn
    /// its actions start again with the state that they had, and their time goes on from where it was.
    pub fn come_back(&mut self, away: f64) {
        self.state.is_suspended = true;
        self.state.reflexes.pose = None;
        self.state.agenda.come_back(away);
        self.state.legs.come_back();
    }

    /// For a new mind: takes on all that doesn't depend on the stage where `record` was made, whose time is behind this
    /// one's by `ahead` seconds. The ids in the record must be this stage's.
    pub fn inherit(&mut self, record: &MindRecord, ahead: f64, frame: u64) {
        // No turn has this sequence number, so the id is that of no other record.
        let arrival = crate::trace::TraceId::new(frame, Some(self.me.id), u32::MAX);
        let state = &mut self.state;
        state.senses.inherit(&record.perception, ahead, arrival);
        state.reflexes = Reflexes::new(record.reflexes.rng.clone());
        state.tactics = Tactics::inherit(&record.tactics, ahead);
        state.voice = Voice::new(record.speech.rng.clone());
        state.legs.set_options(record.locomotion.options.unwrap_or_default());
        state.agenda = Agenda::inherit(&record.activity, ahead);
        state.board = record.blackboard.iter().cloned().collect();
        state.rng = record.rng.clone();
    }

    /// Gives it the home that it had when it was last on this stage.
    pub fn set_home(&mut self, home: Vec3) {
        self.state.home = home;
    }
}

impl State {
    /// Whoever it was working for or talking to has had to do without it.
    pub(super) fn settle_back(&mut self, turn: &mut Turn, controller: &mut Controller) {
        controller.assign(turn, self, None);
        self.agenda.report(Control::Purpose, turn, Outcome::Cancelled);
        controller.serve(self, None);
        self.leave_talk(turn, controller, TalkEnding::Gone);
        controller.start_again(turn, self);
    }
}
