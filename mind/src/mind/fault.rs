//! Getting over a panic in the game's code.

use super::{Mind, State};
use crate::{Control, Event, Outbox, Outcome, TalkEnding, trace::Detail, turn::Turn};
use greenroom_world::Snapshot;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// An NPC with this many faults within `WINDOW` frames is parked.
const STRIKES: u32 = 3;
const WINDOW: u64 = 300;

#[derive(Clone, Debug, Default)]
pub(super) struct Faults {
    pub pending: Option<String>,
    pub strikes: u32,
    pub first_strike: u64,
    pub parked: bool,
}

impl Faults {
    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }
}

impl State {
    pub fn fault(&mut self, message: String) {
        self.faults.pending.get_or_insert(message);
    }
}

impl Mind {
    /// Tells the mind that a call into it panicked. It starts afresh in [`recover`](Self::recover).
    #[doc(hidden)]
    pub fn fault(&mut self, message: String) {
        self.state.fault(message);
    }

    /// After a fault, stops the running action, tells the game and forgets all but who and where
    /// the NPC is. Call it only in the NPC's turn. Ticks and letters call it themselves.
    #[doc(hidden)]
    #[inline]
    pub fn recover(&mut self, world: &Snapshot, out: &mut Outbox) {
        if self.state.is_suspended || self.state.faults.is_pending() {
            self.start_afresh(world, out);
        }
    }

    #[cold]
    fn start_afresh(&mut self, world: &Snapshot, out: &mut Outbox) {
        if std::mem::take(&mut self.state.is_suspended) {
            self.with_turn(world, out, |turn, state, controller| state.settle_back(turn, controller));
        }
        let Some(message) = self.state.faults.pending.take() else { return };
        self.with_turn(world, out, |turn, state, controller| {
            let faults = &mut state.faults;
            if faults.strikes == 0 || world.frame().saturating_sub(faults.first_strike) > WINDOW {
                (faults.strikes, faults.first_strike) = (0, world.frame());
            }
            faults.strikes = faults.strikes.saturating_add(1);
            faults.parked = faults.strikes >= STRIKES;
            report(turn, message, faults.parked);
            contain(turn, |turn| controller.end(turn, state, Outcome::Panicked));
            state.reflexes.announce(turn);
            state.reflexes.pose = None;
            contain(turn, |turn| controller.assign(turn, state, None));
            state.agenda.report(Control::Purpose, turn, Outcome::Panicked);
            state.leave_talk(turn, controller, TalkEnding::Failed);
            state.board = Default::default();
            state.senses.forget_all();
            state.tactics.forget_all();
            state.legs.halt();
            state.legs.advance(turn, None);
        });
    }
}

/// Runs clean-up that may itself panic, and only reports it if it does.
pub(super) fn contain(turn: &mut Turn, clean_up: impl FnOnce(&mut Turn)) {
    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| clean_up(turn))) {
        report_panic(turn, &*panic);
    }
}

pub(super) fn report_panic(turn: &mut Turn, panic: &(dyn Any + Send)) {
    report(turn, panic_message(panic), false);
}

fn report(turn: &mut Turn, message: String, parked: bool) {
    turn.note(None, None, |names| Detail::Fault { actor: names.me(), message: message.clone() });
    turn.emit(Event::Fault { npc: turn.me.id, message, parked });
}

/// The text of a caught panic.
pub fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<&str>().copied().or_else(|| panic.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("a panic with no message").to_owned()
}
