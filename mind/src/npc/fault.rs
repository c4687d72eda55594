//! How a mind gets over a panic in the game's code.

use super::mind::{ActiveMind, Mind};
use crate::base::{NEVER, panic_message};
use crate::blackboard::Blackboard;
use crate::protocol::trace::Detail;
use crate::protocol::{Control, Event, Outbox, Outcome, TalkEnding, Turn};
use greenroom_world::Snapshot;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// An NPC with this many faults within `WINDOW` frames is parked.
const STRIKES: u32 = 3;
const WINDOW: u64 = 300;

impl Mind {
    /// Tells the mind that a call into it panicked. It starts afresh in [`recover`](Self::recover).
    pub fn fault(&mut self, message: String) {
        self.state.fault(message);
    }

    /// Starts afresh after a fault, and starts the actions again of an NPC that has been away. Call this only in the NPC's
    /// turn. A tick and a letter call it themselves.
    #[inline]
    pub fn recover(&mut self, world: &Snapshot, out: &mut Outbox) {
        if self.state.is_suspended || self.state.faults.is_pending() {
            self.recover_now(world, out);
        }
    }

    #[cold]
    fn recover_now(&mut self, world: &Snapshot, out: &mut Outbox) {
        if std::mem::take(&mut self.state.is_suspended)
            && let Some(mut mind) = self.activate(world, out)
        {
            mind.resume();
        }
        if let Some(message) = self.state.faults.pending.take()
            && let Some(mut mind) = self.activate(world, out)
        {
            mind.start_afresh(message);
        }
    }
}

impl ActiveMind<'_> {
    /// Stops the running task, tells the game, and forgets all but who and where the NPC is.
    fn start_afresh(&mut self, message: String) {
        let frame = self.turn.world.frame();
        let faults = &mut self.state.faults;
        if faults.strikes == 0 || frame.saturating_sub(faults.first_strike) > WINDOW {
            faults.strikes = 0;
            faults.first_strike = frame;
        }
        faults.strikes = faults.strikes.saturating_add(1);
        faults.parked = faults.strikes >= STRIKES;
        report_fault(&mut self.turn, message, faults.parked);

        self.end_task_safely(Outcome::Panicked);
        self.state.reflexes.announce(&mut self.turn);
        self.state.reflexes.pose = None;
        self.arbiter.assign(&mut self.turn, self.state, None);
        self.state.task_state.report(Control::Purpose, &mut self.turn, Outcome::Panicked);
        self.leave_conversation(TalkEnding::Failed);
        self.state.blackboard = Blackboard::default();
        self.state.perception.forget_all();
        self.state.threat_response.forget_all();
        self.state.locomotion.halt();
        self.state.locomotion.call_off(&mut self.turn, "its mind starts afresh");
        match &mut self.state.locomotion.dormant {
            Some(dormant) => dormant.next_tick = NEVER,
            None => self.state.locomotion.advance(&mut self.turn, None),
        }
    }

    /// Stops the running task. A panic in an action's `stop` is only reported, because the clean-up has to go on.
    pub(super) fn end_task_safely(&mut self, outcome: Outcome) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.arbiter.end(&mut self.turn, self.state, outcome))) {
            report_panic(&mut self.turn, &*panic);
        }
    }
}

pub(super) fn report_panic(turn: &mut Turn, panic: &(dyn Any + Send)) {
    report_fault(turn, panic_message(panic), false);
}

fn report_fault(turn: &mut Turn, message: String, parked: bool) {
    turn.trace(None, None, |names| Detail::Fault { actor: names.me(), message: message.clone() });
    turn.emit(Event::Fault { npc: turn.me.id, message, parked });
}
