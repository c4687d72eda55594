//! The child tasks of a running brain.

use super::running::Task;
use crate::base::PayloadError;
use crate::records::SlotRecord;
use greenroom_world::internal::clone_in_place;
use smallvec::SmallVec;

/// A brain's slots, each of which holds one task at a time.
#[derive(Default)]
pub(crate) struct Children(pub(super) SmallVec<[ChildSlot; 1]>);

clone_in_place!(Children { 0 });

#[derive(Default)]
pub(super) struct ChildSlot {
    /// The number that the brain gave to the plan which last ran here.
    pub number: u16,
    pub task: Option<Task>,
}

clone_in_place!(ChildSlot { number, task });

impl Children {
    /// Replaces the slots with `count` empty ones.
    pub fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.reserve_exact(count);
        self.0.resize_with(count, ChildSlot::default);
    }

    pub fn task(&self, slot: usize) -> Option<&Task> {
        self.0.get(slot)?.task.as_ref()
    }

    #[inline]
    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.0.iter().filter_map(|slot| slot.task.as_ref())
    }

    pub fn tasks_mut(&mut self) -> impl Iterator<Item = &mut Task> {
        self.0.iter_mut().filter_map(|slot| slot.task.as_mut())
    }

    /// Empties the slots, and gives the tasks that were in them.
    pub fn take_tasks(&mut self) -> impl Iterator<Item = Task> {
        self.0.iter_mut().filter_map(|slot| slot.task.take())
    }

    pub fn record(&self) -> Result<Vec<SlotRecord>, PayloadError> {
        self.0.iter().map(|slot| Ok((slot.number, slot.task.as_ref().map(Task::record).transpose()?))).collect()
    }
}
