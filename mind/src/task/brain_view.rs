//! Shows running tasks as the rows of a tree in the inspector.

use super::children::Children;
use crate::eval::Situation;
use crate::protocol::trace::Candidate;
use crate::protocol::{NodeStatus, PlanStepInfo, Row, Turn};
use crate::state::{NpcState, Progress};
use greenroom_world::Name;
use std::fmt;

/// The rows and the scores that an NPC's tasks have added so far.
pub(crate) struct TaskOutline<'a> {
    pub turn: &'a Turn<'a>,
    pub state: &'a NpcState,
    pub rows: Vec<Row>,
    pub scores: Vec<Candidate>,
    pub plan: Vec<PlanStepInfo>,
}

impl TaskOutline<'_> {
    /// Adds a row for something that is running.
    pub fn running(&mut self, depth: u16, text: Name) {
        self.rows.push(Row(depth, Name::default(), text, NodeStatus::Running));
    }
}

/// Where a [`Brain`](super::Brain) describes itself for the inspector. A row's `depth` counts from 0, directly under the brain's own row.
pub struct BrainView<'a, 'b> {
    pub(crate) outline: &'b mut TaskOutline<'a>,
    pub(super) children: &'b Children,
    pub(super) progress: &'b Progress,
    /// The depth of the brain's first rows in the whole outline.
    pub(super) depth: u16,
}

impl<'a> BrainView<'a, '_> {
    /// Adds a row.
    pub fn row(&mut self, depth: u16, text: impl Into<Name>, status: NodeStatus) {
        self.named_row(depth, Name::default(), text.into(), status);
    }

    /// Adds a row that has a `name` before its text, as the root of a named tree has.
    pub fn named_row(&mut self, depth: u16, name: Name, text: Name, status: NodeStatus) {
        self.outline.rows.push(Row(self.depth.saturating_add(depth), name, text, status));
    }

    /// Adds the rows of the child that runs in a slot, if there is one.
    pub fn child(&mut self, depth: u16, slot: usize) {
        if let Some(task) = self.children.task(slot) {
            task.outline(self.depth.saturating_add(depth), self.outline);
        }
    }

    /// Like [`child`](Self::child), without the child's own row, for a brain that has added that row itself.
    pub fn child_details(&mut self, depth: u16, slot: usize) {
        if let Some(task) = self.children.task(slot) {
            task.outline_within(self.depth.saturating_add(depth), self.outline);
        }
    }

    /// The number of the plan that is running in a slot.
    pub fn running_child(&self, slot: usize) -> Option<usize> {
        self.children.task(slot).map(|_| self.children.0[slot].number.into())
    }

    /// Whether the brain has had its first tick.
    pub fn has_ticked(&self) -> bool {
        self.progress.has_ticked
    }

    /// The NPC as the brain's conditions see it now.
    pub fn situation(&self) -> Situation<'a> {
        Situation::new(self.outline.turn, self.outline.state, Some(&self.progress.scope))
    }
}

impl fmt::Debug for BrainView<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BrainView").field("rows", &self.outline.rows).finish_non_exhaustive()
    }
}
