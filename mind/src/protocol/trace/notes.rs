//! What an NPC keeps only in order to explain itself. It is kept while the trace is on, and no decision reads it, so it is no part
//! of a save or of the state hash.

use crate::base::TraceId;
use crate::protocol::{Control, Outcome};
use greenroom_world::Name;

/// How many actions' last failures are kept.
const MAX_FAILURES: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct TraceNotes {
    /// The start of the action that last moved the NPC, which is the cause of the move's records.
    pub mover: Option<TraceId>,
    /// Why that action's move has failed, if it has.
    pub blocked: Option<String>,
    /// The record with which the brain last took control.
    pub brain_start: Option<TraceId>,
    /// The record of the last action's end.
    pub last_end: Option<TraceId>,
    /// Whether that action failed.
    has_last_failed: bool,
    /// Whose task ended last, and how.
    pub last_task: Option<(Control, Outcome)>,
    /// The last time that one branch of a tree broke into another.
    pub interruption: Option<Interruption>,
    /// The latest failures, oldest first, with one for each action.
    failures: Vec<Failure>,
}

/// An action that has failed or run out of time.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub action: Name,
    /// Seconds.
    pub time: f64,
    pub reason: String,
}

/// A branch that was stopped for another.
#[derive(Clone, Debug)]
pub(crate) struct Interruption {
    /// The branch's node and its label, which together tell it from those of the NPC's other trees.
    pub branch: usize,
    pub label: Name,
    /// The node that broke in.
    pub by: Name,
    /// Seconds.
    pub time: f64,
}

impl TraceNotes {
    /// Notes that an action has ended, which puts any earlier failure of it out of date.
    pub fn note_end(&mut self, record: TraceId, action: &Name, failure: Option<Failure>) {
        self.last_end = Some(record);
        self.has_last_failed = failure.is_some();
        self.failures.retain(|old| old.action != *action);
        self.failures.extend(failure);
        if self.failures.len() > MAX_FAILURES {
            self.failures.remove(0);
        }
    }

    /// How the action that ended last has failed, if it has.
    pub fn last_failure(&self) -> Option<&Failure> {
        self.failures.last().filter(|_| self.has_last_failed)
    }

    /// How the last run of an action failed, if it did.
    pub fn failure_of(&self, action: &str) -> Option<&Failure> {
        self.failures.iter().find(|failure| failure.action == action)
    }
}
