//! What a mind does with mail and threats.

use super::{Mind, State};
use crate::action::{Assignment, Controller, Progress, Scope};
use crate::reflex::Fright;
use crate::trace::{Detail, TraceId};
use crate::turn::Turn;
use crate::{
    Context, Control, Duty, Letter, Mail, Memory, MemoryKind, Outbox, Outcome, Reply, TalkEnding, Threat, ThreatSource,
    purpose::Brief,
};
use greenroom_world::{Attitude, Name, Snapshot};
use serde_json::json;

impl Mind {
    /// Reads one letter. One that it can't take in becomes a dead letter.
    pub fn receive(&mut self, letter: &Letter, world: &Snapshot, out: &mut Outbox) {
        self.recover(world, out);
        self.with_turn(world, out, |turn, state, controller| {
            if state.faults.parked {
                if let (&Mail::Assign { serial, tree: Some(_), .. }, Some(from)) = (&letter.mail, letter.from) {
                    turn.send(from.into(), Mail::Report { serial, succeeded: false }, letter.cause);
                }
                if let Mail::Serve(duty) = &letter.mail {
                    duty.report(turn, Outcome::Panicked);
                }
                if let Mail::Talk { serial, .. } = letter.mail {
                    turn.out.replies.push((serial, Reply::Left(TalkEnding::Failed, None)));
                }
                return turn.refuse(letter, "the NPC is parked");
            }
            if turn.rules.check_mail(&letter.mail).is_err() {
                return turn.refuse(letter, "its kind is not registered, or its data doesn't fit");
            }
            turn.out.messages += 1;
            let id = turn.note(letter.cause, letter.from, |names| Detail::Message {
                from: letter.from_name.clone(),
                to: names.me(),
                kind: letter.mail.kind(),
                data: letter.mail.describe(|id| names.of(id)),
            });
            read(turn, state, controller, letter, id);
        });
    }

    /// Feels an aim, and reacts at once if it is new. Call it in each frame that the aim is held.
    ///
    /// It may come at any time between turns. It changes only the mind's own state, and puts only
    /// a reaction and records in the outbox. All else waits for the next tick.
    pub fn threaten(&mut self, threat: Threat, world: &Snapshot, out: &mut Outbox) {
        self.with_turn(world, out, |turn, state, controller| {
            let (from, kind) = (Letter::GAME, Name::literal("aim"));
            if state.faults.parked {
                turn.out.dead_letters += 1;
                let reason = Name::literal("the NPC is parked");
                turn.note(None, Some(threat.by), |names| Detail::DeadLetter { from, to: names.me(), kind, reason });
                return;
            }
            turn.out.messages += 1;
            let cause = turn.note(None, Some(threat.by), |names| Detail::Message {
                from,
                to: names.me(),
                kind,
                data: json!({ "by": names.of(threat.by) }),
            });
            if !state.tactics.aim.is_held(turn) {
                state.tactics.expect_mercy();
            }
            if let Some(is_new) = state.tactics.aim.feel(turn, state.reflexes.is_ready(turn)) {
                let (by, position) = (Some(threat.by), threat.position);
                let fright = Fright { by, position, source: ThreatSource::Raycast, cause: Some(cause) };
                state.frighten(turn, fright, is_new && controller.is_interruptible());
            }
        });
    }
}

fn read(turn: &mut Turn, state: &mut State, controller: &mut Controller, letter: &Letter, id: TraceId) {
    match &letter.mail {
        &Mail::Warning { threat, position } => {
            let sender = letter.from.and_then(|sender| turn.world.body(sender));
            let attitude = sender.map(|sender| turn.world.factions().attitude(turn.body.faction, sender.faction));
            if attitude != Some(Attitude::Hostile) && threat != Some(turn.me.id) {
                state.senses.memories.add(turn, Memory::new(MemoryKind::Told, threat, position, Some(id)));
                let fright = Fright { by: threat, position, source: ThreatSource::Stimulus, cause: Some(id) };
                state.tactics.raise(turn, &fright, false);
            }
        }
        Mail::Stimulus(stimulus) => {
            let Ok(kind) = turn.rules.stimulus(&stimulus.kind) else { return };
            let Some(fright) = state.senses.sense(turn, stimulus, kind, letter.to, id) else { return };
            if kind.harms {
                state.tactics.hurt(turn.now());
            }
            if let Some(fright) = fright {
                state.frighten(turn, fright, controller.is_interruptible());
            }
        }
        Mail::Order { action, interruptible } => controller.order(turn, state, action, *interruptible, id),
        Mail::CancelOrder => controller.cancel_order(turn, state),
        Mail::Finish { ticket, succeeded } => state.agenda.finish_ticket(*ticket, *succeeded),
        Mail::Note { key, entry } => state.board.set(key, entry.clone()),
        &Mail::Assign { serial, ref tree, target } => match letter.from.zip(tree.clone()) {
            Some((from, tree)) => {
                controller.assign(turn, state, Some(Assignment { from, serial, tree, target, cause: Some(id) }))
            }
            None if state
                .agenda
                .assignment
                .take_if(|it| (Some(it.from), it.serial) == (letter.from, serial))
                .is_some() =>
            {
                controller.assign(turn, state, None);
            }
            None => {}
        },
        &Mail::Report { serial, succeeded } => {
            let inbox = state.agenda.reports.iter_mut().find(|(task, _)| *task == serial).zip(letter.from);
            if let Some(((_, reports), pawn)) = inbox {
                reports.push((pawn, succeeded));
                state.agenda.stirred = true;
            }
        }
        Mail::Serve(Duty(brief)) => {
            controller.serve(state, Some(Duty(Box::new(Brief { cause: id, ..*brief.clone() }))))
        }
        Mail::Renew(Duty(brief)) => {
            let duty = state.agenda.duty.as_mut().filter(|duty| duty.0.id == brief.id);
            duty.into_iter().for_each(|duty| duty.0.roles = brief.roles.clone());
        }
        &Mail::Dismiss(purpose) => {
            if state.agenda.duty.as_ref().is_some_and(|duty| duty.0.id == purpose) {
                controller.serve(state, None);
            }
        }
        Mail::Talk { serial, prompt } => state.prompt(controller, *serial, prompt, id),
        &Mail::Nudge(tactic) => state.tactics.nudge(turn, tactic),
        Mail::Path(reply) => state.legs.receive_path(turn, reply),
        Mail::PathOptions(options) => state.legs.set_options(*options),
        Mail::LinkFinished => state.legs.finish_link(),
        Mail::Forget => state.senses.forget_all(),
        Mail::Custom(payload) => {
            let Ok(handler) = turn.rules.registry().handler(payload.kind()) else { return };
            let progress = &mut Progress::new(0, Scope::new(Control::Brain, Some(id)), state.agenda.now(turn));
            let travel = (state.agenda.mover, state.legs.travel);
            (handler.handle)(&mut Context { turn: turn.reborrow(), state, progress }, letter.from, payload);
            state.agenda.stirred |= (state.agenda.mover, state.legs.travel) != travel;
        }
    }
}
