//! A behaviour tree as a [`Brain`].

use super::flat::Tree;
use super::outline::Outline;
use super::transition::TreeNotes;
use super::traversal::Traversal;
use super::why_not::TreeInquiry;
use crate::base::PayloadError;
use crate::eval::Situation;
use crate::protocol::{NodeStatus, Outcome, Status};
use crate::records::{SlotRecord, TreeRecord, WorkRecord};
use crate::task::{Brain, BrainContext, BrainState, BrainView, Inquiry, Plan};
use greenroom_world::internal::clone_in_place;

/// One NPC's place in a tree.
#[derive(Default)]
pub(crate) struct TreeState {
    /// A child's number, a count or a time, for each node that is running.
    cells: Vec<u64>,
    /// The slot of the running leaf, if it is [unwatched](super::flat::FlatNode::is_unwatched). A walk from the root comes to the
    /// same, so this is never saved.
    shortcut: Option<u16>,
    /// `None` until the trace has been on. They aren't saved either.
    notes: Option<Box<TreeNotes>>,
}

clone_in_place!(TreeState { cells, shortcut, notes });

impl Brain for Tree {
    type State = TreeState;

    #[inline]
    fn tick(&self, state: &mut TreeState, npc: &mut BrainContext) -> Status {
        let leaf_status = state.shortcut.map(|slot| npc.tick_child(slot.into()));
        if leaf_status == Some(Status::Running) {
            npc.sleep_until(f64::INFINITY);
            return Status::Running;
        }
        let notes = npc.turn.out.tracing.then(|| &mut **state.notes.get_or_insert_default());
        let status;
        (status, state.shortcut) = Traversal::tick(self, &mut state.cells, notes, npc, leaf_status);
        status
    }

    fn plans(&self) -> &[Plan] {
        &self.leaves
    }

    fn slots(&self) -> usize {
        self.slots
    }

    fn start(&self, state: &mut TreeState) {
        state.cells.reserve_exact(self.cells);
        state.cells.resize(self.cells, 0);
    }

    fn stop(&self, _: &mut TreeState, npc: &mut BrainContext, _: Outcome) {
        self.start_open_cooldowns(0, npc);
    }

    fn can_start(&self, situation: &Situation) -> bool {
        self.predict(0, situation) != Status::Failed
    }

    fn accepts(&self, state: &TreeState) -> bool {
        state.cells.len() == self.cells
    }

    fn describe(&self, state: &TreeState, view: &mut BrainView) {
        let status = if view.has_ticked() { NodeStatus::Running } else { NodeStatus::Idle };
        Outline { tree: self, cells: &state.cells }.draw(0, 0, status, view);
    }

    fn explain(&self, state: Option<&TreeState>, inquiry: &mut Inquiry) {
        let cells = state.map_or(&[][..], |state| &state.cells);
        TreeInquiry { tree: self, cells }.explain(0, state.is_some(), inquiry);
    }
}

/// A tree has a record of its own in saves, which is smaller and quicker to write than JSON.
impl BrainState for TreeState {
    fn record(&self, slots: Vec<SlotRecord>) -> Result<WorkRecord, PayloadError> {
        Ok(WorkRecord::Tree(TreeRecord { cells: self.cells.clone(), slots }))
    }

    fn restore(record: &WorkRecord) -> Option<Self> {
        match record {
            WorkRecord::Tree(record) => Some(Self { cells: record.cells.clone(), shortcut: None, notes: None }),
            _ => None,
        }
    }
}
