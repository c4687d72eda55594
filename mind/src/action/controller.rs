//! Runs one action at a time for whoever is strongest, and sees that each gets its one `stop`.

use super::{Context, Control, DynAction, Outcome, Status, Timing};
use crate::mind::State;
use crate::trace::{Detail, TraceId};
use crate::{Behaviour, Event, Payload, PayloadError, Tactic, turn::Turn};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// The rest before an action that ended is started again, so that one which ends at once doesn't spin.
const REST: f64 = 0.2;

#[derive(Default)]
pub(crate) struct Controller {
    running: Option<(Tracker, Box<dyn DynAction>)>,
    resting: Option<(Master, f64)>,
    /// The claims to control have been weighed since an action last ended.
    settled: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedController {
    running: Option<(Tracker, Payload)>,
    resting: Option<(Master, f64)>,
    settled: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Tracker {
    action: Name,
    master: Master,
    timing: Timing,
    id: TraceId,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Master {
    Order { interruptible: bool },
    Tactic(Tactic),
    Brain,
}

impl Master {
    fn control(self) -> Control {
        match self {
            Self::Order { .. } => Control::Order,
            Self::Tactic(_) => Control::Tactics,
            Self::Brain => Control::Brain,
        }
    }
}

impl Controller {
    pub fn current(&self) -> Option<(Control, &Name)> {
        self.running.as_ref().map(|(tracker, _)| (tracker.master.control(), &tracker.action))
    }

    pub fn is_interruptible(&self) -> bool {
        self.master() != Some(Master::Order { interruptible: false })
    }

    pub fn order(&mut self, turn: &mut Turn, state: &mut State, action: &Payload, interruptible: bool, cause: TraceId) {
        // The order starts even if the old action's `stop` panics, so that the game hears how it ends.
        let ended = catch_unwind(AssertUnwindSafe(|| self.end(turn, state, Outcome::Cancelled)));
        self.begin(turn, state, Master::Order { interruptible }, action, Some(cause));
        if let Err(panic) = ended {
            resume_unwind(panic);
        }
    }

    pub fn cancel_order(&mut self, turn: &mut Turn, state: &mut State) {
        if let Some(Master::Order { .. }) = self.master() {
            self.end(turn, state, Outcome::Cancelled);
        }
    }

    /// Stops the action's clock for this frame.
    pub fn pause(&mut self, dt: f32) {
        if let Some((Tracker { timing, .. }, _)) = &mut self.running {
            for time in [&mut timing.started_at, &mut timing.ticked_at, &mut timing.wake_at] {
                *time += f64::from(dt);
            }
        }
    }

    pub fn wake(&mut self) {
        if let Some((tracker, _)) = &mut self.running {
            tracker.timing.wake_at = f64::NEG_INFINITY;
        }
    }

    pub fn wake_at(&self) -> f64 {
        match (&self.running, self.resting) {
            (Some((tracker, _)), _) => tracker.timing.wake_at,
            (None, _) if !self.settled => f64::NEG_INFINITY,
            (None, Some((_, until))) => until,
            (None, None) => f64::INFINITY,
        }
    }

    /// Hands control to the strongest claimant, and ticks its action.
    pub fn decide(&mut self, turn: &mut Turn, state: &mut State) {
        self.resting.take_if(|(_, until)| turn.is_past(*until));
        if !matches!(self.master(), Some(Master::Order { .. })) {
            let kind = turn.kind;
            let tactic = state.tactics.choice.and_then(|(tactic, cause)| {
                Some((Master::Tactic(tactic), &kind.tactics.play(tactic)?.action, Some(cause)))
            });
            let claim = tactic.or(kind.brain.as_ref().map(|action| (Master::Brain, action, None)));
            if claim.map(|(master, ..)| master) != self.master() {
                self.end(turn, state, Outcome::Cancelled);
                if let Some((master, action, cause)) = claim
                    && self.resting.is_none_or(|(resting, _)| resting != master)
                {
                    self.begin(turn, state, master, action, cause);
                }
            }
        }
        self.settled = true;
        self.tick(turn, state);
    }

    /// Stops the running action, if there is one.
    pub fn end(&mut self, turn: &mut Turn, state: &mut State, outcome: Outcome) {
        let Some((mut tracker, mut action)) = self.running.take() else { return };
        self.settled = false;
        // Caught apart, because an action dropped while its `stop` unwinds could abort the process.
        let stopped = catch_unwind(AssertUnwindSafe(|| action.stop(&mut tracker.context(turn, state), outcome)));
        let dropped = catch_unwind(AssertUnwindSafe(|| drop(action)));
        state.legs.halt();
        state.legs.face(None);
        let name = || tracker.action.clone();
        turn.note(Some(tracker.id), None, |names| Detail::ActionEnded { npc: names.me(), action: name(), outcome });
        turn.emit(Event::ActionEnded { npc: turn.me.id, action: name(), control: tracker.master.control(), outcome });
        if let Err(panic) = stopped.and(dropped) {
            resume_unwind(panic);
        }
    }

    pub fn save(&self) -> Result<SavedController, PayloadError> {
        let running =
            self.running.as_ref().map(|(tracker, action)| action.save().map(|saved| (tracker.clone(), saved)));
        Ok(SavedController { running: running.transpose()?, resting: self.resting, settled: self.settled })
    }

    pub fn restore(saved: SavedController, rules: &Behaviour) -> Result<Self, PayloadError> {
        let running =
            saved.running.map(|(tracker, saved)| rules.registry().make_action(&saved).map(|made| (tracker, made)));
        Ok(Self { running: running.transpose()?, resting: saved.resting, settled: saved.settled })
    }

    fn master(&self) -> Option<Master> {
        self.running.as_ref().map(|(tracker, _)| tracker.master)
    }

    fn begin(&mut self, turn: &mut Turn, state: &mut State, master: Master, call: &Payload, cause: Option<TraceId>) {
        // Content is checked at load, and an order on arrival.
        let Ok(action) = turn.rules.registry().make_action(call) else { return };
        let (name, control) = (|| call.kind().clone(), master.control());
        let id = turn.note(cause, None, |names| Detail::ActionStarted { npc: names.me(), action: name(), control });
        turn.emit(Event::ActionStarted { npc: turn.me.id, action: name(), control });
        // In its place first, so that it is stopped even if `start` panics.
        let tracker = Tracker { action: name(), master, timing: Timing::starting(turn.now()), id };
        let (tracker, action) = self.running.insert((tracker, action));
        action.start(&mut tracker.context(turn, state));
    }

    fn tick(&mut self, turn: &mut Turn, state: &mut State) {
        let Some((tracker, action)) = self.running.as_mut().filter(|(tracker, _)| turn.is_past(tracker.timing.wake_at))
        else {
            return;
        };
        let status = action.tick(&mut tracker.context(turn, state));
        tracker.timing.ticked_at = turn.now();
        let outcome = match status {
            Status::Running => return,
            Status::Succeeded => Outcome::Succeeded,
            Status::Failed => Outcome::Failed,
        };
        if let Master::Tactic(tactic) = tracker.master {
            state.tactics.finished(tactic, outcome == Outcome::Succeeded, turn.now());
        }
        self.resting = Some((tracker.master, turn.now() + REST));
        self.end(turn, state, outcome);
    }
}

impl Tracker {
    fn context<'a>(&'a mut self, turn: &'a mut Turn, state: &'a mut State) -> Context<'a> {
        Context { turn: turn.reborrow(), state, timing: &mut self.timing, cause: self.id }
    }
}
