//! What a mind does with each kind of message.

use super::mind::{ActiveMind, Mind};
use crate::base::{Payload, TraceId};
use crate::deeds::forget_deeds;
use crate::perception::StimulusKind;
use crate::protocol::trace::Detail;
use crate::protocol::{
    ActivePurpose, Address, Control, DialogueReply, Letter, Mail, NpcMessage, Outbox, Outcome, Stimulus, TalkEnding,
};
use crate::state::{Assignment, Progress, Scope};
use crate::task::Context;
use greenroom_world::{EntityId, Snapshot, Wakefulness};

impl Mind {
    /// Reads one letter. A letter that the NPC can't take in becomes a dead letter.
    pub fn receive(&mut self, letter: &Letter, world: &Snapshot, out: &mut Outbox) {
        self.recover(world, out);
        if let Some(mut mind) = self.activate(world, out) {
            if mind.state.locomotion.is_dormant() {
                mind.receive_dormant(|mind| mind.receive(letter));
            } else {
                mind.receive(letter);
            }
        }
    }
}

impl ActiveMind<'_> {
    fn receive(&mut self, letter: &Letter) {
        if self.state.faults.parked {
            self.refuse_while_parked(letter);
            return;
        }
        if let NpcMessage::Mail(mail) = &letter.message
            && self.turn.content.check_mail(mail).is_err()
        {
            self.turn.refuse(letter, "its kind is not registered, or its data doesn't fit");
            return;
        }
        self.turn.out.messages += 1;
        let cause = self.turn.trace(letter.cause, letter.from, |names| Detail::Message {
            from: letter.from_name.clone(),
            to: names.me(),
            kind: letter.message.kind(),
            data: letter.message.describe(|id| names.of(id)),
        });
        self.read_message(letter, cause);
    }

    /// Makes a dead letter of it, and tells a sender that would otherwise wait for ever that the work has failed.
    fn refuse_while_parked(&mut self, letter: &Letter) {
        let turn = &mut self.turn;
        match (&letter.message, letter.from) {
            (&NpcMessage::Assign { serial, tree: Some(_), .. }, Some(from)) => {
                turn.send(from.into(), NpcMessage::Report { serial, succeeded: false }, letter.cause);
            }
            (NpcMessage::StartPurpose(purpose), _) => purpose.report(turn, Outcome::Panicked),
            (&NpcMessage::Talk { serial, .. }, _) => {
                turn.out.replies.push((serial, DialogueReply::Left(TalkEnding::Failed, None)))
            }
            _ => {}
        }
        turn.refuse(letter, "the NPC is parked");
    }

    /// `cause` is the trace's record of the letter's arrival.
    fn read_message(&mut self, letter: &Letter, cause: TraceId) {
        let Self { turn, state, arbiter, .. } = self;
        match &letter.message {
            NpcMessage::Mail(mail) => self.read_mail(mail, letter, cause),
            &NpcMessage::Assign { serial, ref tree, target } => {
                if let Some((from, tree)) = letter.from.zip(tree.clone()) {
                    let assignment = Assignment { from, serial, tree, target, cause: Some(cause), has_crossed: false };
                    arbiter.assign(turn, state, Some(assignment));
                } else if state
                    .task_state
                    .assignment
                    .as_ref()
                    .is_some_and(|talk| Some(talk.from) == letter.from && talk.serial == serial)
                {
                    // The sender has taken the assignment back, and so needs no report.
                    state.task_state.assignment = None;
                    arbiter.assign(turn, state, None);
                }
            }
            &NpcMessage::Report { serial, succeeded } => {
                if let Some((_, reports)) = state.task_state.reports.iter_mut().find(|(task, _)| *task == serial)
                    && let Some(pawn) = letter.from
                {
                    reports.push((pawn, succeeded));
                    state.task_state.must_wake = true;
                }
            }
            NpcMessage::StartPurpose(purpose) => {
                arbiter.start_purpose(turn, state, Box::new(ActivePurpose { cause, ..*purpose.clone() }))
            }
            NpcMessage::RenewPurpose(renewed) => {
                if let Some(purpose) = &mut state.task_state.purpose
                    && purpose.id == renewed.id
                {
                    purpose.roles = renewed.roles.clone();
                }
            }
            &NpcMessage::EndPurpose(id) => {
                if state.task_state.purpose.as_ref().is_some_and(|purpose| purpose.id == id) {
                    arbiter.set_purpose(state, None);
                }
            }
            NpcMessage::Talk { serial, request } => self.follow_prompt(*serial, request, cause),
            NpcMessage::MakeRoom { is_urgent } => {
                let is_free = *is_urgent || state.task_state.claims.last_held(turn).is_none();
                if is_free && turn.wakefulness() == Wakefulness::Awake {
                    state.locomotion.make_room(turn);
                }
            }
            NpcMessage::Sighting(sighting) => {
                state.perception.hear_sighting(turn, &state.settings.perception, sighting, letter, cause)
            }
            NpcMessage::Deed(deed) => self.witness(deed, cause),
            NpcMessage::Gossip(told) => self.hear_gossip(told, letter, cause),
            NpcMessage::Path(reply) => state.locomotion.receive_path(turn, reply),
        }
    }

    fn read_mail(&mut self, mail: &Mail, letter: &Letter, cause: TraceId) {
        let Self { turn, state, arbiter, .. } = self;
        match mail {
            &Mail::Warning { threat, position } => self.hear_warning(letter, threat, position, cause),
            &Mail::Aim(threat) => self.take_in_aim(threat, cause),
            Mail::Stimulus(stimulus) => self.sense(stimulus, letter.to, cause),
            Mail::Order { action, interruptible } => {
                turn.wake(Some(cause));
                state.locomotion.stop_waiting(turn, "it has a new order");
                arbiter.order(turn, state, action, *interruptible, cause);
            }
            Mail::CancelOrder => {
                if arbiter.has_order() {
                    state.locomotion.stop_waiting(turn, "its order is cancelled");
                }
                arbiter.cancel_order(turn, state);
            }
            Mail::Finish { ticket, succeeded } => state.task_state.finish_ticket(*ticket, *succeeded),
            Mail::Note { key, entry } => state.blackboard.set(key, entry.clone()),
            &Mail::Nudge(tactic) => state.threat_response.nudge(turn, &state.settings.response, tactic),
            Mail::PathOptions(options) => {
                state.locomotion.stop_waiting(turn, "it has new path options");
                state.locomotion.set_options(*options);
            }
            Mail::LinkFinished => state.locomotion.finish_link(),
            Mail::LinkRefused => state.locomotion.refuse_link(turn),
            Mail::Forget => {
                state.perception.forget_all();
                forget_deeds(turn);
            }
            Mail::Custom(payload) => self.run_handler(letter.from, payload, cause),
        }
    }

    fn sense(&mut self, stimulus: &Stimulus, to: Address, cause: TraceId) {
        let Self { turn, archetype, state, .. } = self;
        let Ok(&kind) = turn.content.find::<StimulusKind>(&stimulus.kind) else { return };
        let Some(sensation) = state.perception.sense(turn, &state.settings.perception, stimulus, kind, to, cause)
        else {
            return;
        };
        if kind.harms {
            state.threat_response.hurt(turn.now());
        }
        if let Some(danger) = sensation.danger.filter(|_| archetype.avoids_danger) {
            state.locomotion.avoid(danger, turn.now());
        }
        if let Some(threat_event) = sensation.threat {
            self.take_in_threat(threat_event, self.arbiter.is_interruptible());
        }
    }

    /// Runs the game's handler for one of its own messages.
    fn run_handler(&mut self, from: Option<EntityId>, message: &Payload, cause: TraceId) {
        let Self { turn, state, .. } = self;
        let Ok(handler) = turn.content.actions().handler(message.kind()) else { return };
        let progress = &mut Progress::new(0, Scope::new(Control::Brain, Some(cause)), state.task_state.now(turn));
        let move_before = (state.task_state.mover, state.locomotion.travel);
        (handler.handle)(&mut Context { turn: turn.reborrow(), state, progress }, from, message);
        // An action that sleeps until its move ends has to notice that the handler has taken the move over.
        state.task_state.must_wake |= (state.task_state.mover, state.locomotion.travel) != move_before;
    }
}
