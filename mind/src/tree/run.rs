//! One NPC's place in a tree.

use super::template::Kind;
use super::{Tree, outline::Outline, pass::Pass};
use crate::action::{Progress, Task, stop_all};
use crate::portrait::{Sketch, Standing};
use crate::records::TreeRecord;
use crate::{Behaviour, Context, Outcome, PayloadError, Status, mind::State, turn::Turn};
use std::sync::Arc;

pub(crate) struct TreeRun {
    tree: Arc<Tree>,
    branch: Branch,
}

greenroom_world::clone_in_place!(TreeRun { tree, branch });

#[derive(Default)]
pub(super) struct Branch {
    /// A child's number, a count or a time, for each node that is running.
    pub cells: Vec<u64>,
    /// Each running leaf's number and task.
    pub slots: Vec<(u16, Option<Task>)>,
}

impl Tree {
    pub fn has_shape_of(&self, record: &TreeRecord) -> bool {
        (record.cells.len(), record.slots.len()) == (self.cells, self.slots)
    }
}

impl TreeRun {
    pub fn new(tree: &Arc<Tree>, spare: Option<Box<Self>>) -> Box<Self> {
        let mut run = spare.unwrap_or_else(|| Box::new(Self { tree: tree.clone(), branch: Branch::default() }));
        let Branch { cells, slots } = &mut run.branch;
        cells.clear();
        cells.reserve_exact(tree.cells);
        cells.resize(tree.cells, 0);
        slots.clear();
        slots.reserve_exact(tree.slots);
        slots.resize_with(tree.slots, || (0, None));
        run.tree = tree.clone();
        run
    }

    #[inline]
    pub fn tick(&mut self, npc: &mut Context) -> Status {
        Pass::through(&self.tree, &mut self.branch, npc)
    }

    pub fn stop(&mut self, turn: &mut Turn, state: &mut State, outcome: Outcome) {
        self.branch.abort(&self.tree, 0, turn, state, outcome);
    }

    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.branch.slots.iter().filter_map(|(_, task)| task.as_ref())
    }

    pub fn tasks_mut(&mut self) -> impl Iterator<Item = &mut Task> {
        self.branch.slots.iter_mut().filter_map(|(_, task)| task.as_mut())
    }

    pub fn outline(&self, progress: &Progress, depth: u16, sketch: &mut Sketch) {
        let standing = if progress.has_ticked { Standing::Running } else { Standing::Idle };
        Outline { tree: &self.tree, branch: &self.branch, scope: &progress.scope }.draw(0, depth, standing, sketch);
    }

    pub fn fits(&self, rules: &Behaviour) -> bool {
        self.branch.slots.iter().all(|(leaf, task)| {
            task.as_ref()
                .is_none_or(|task| self.tree.leaves.get(usize::from(*leaf)).is_some_and(|it| task.fits(it, rules)))
        })
    }

    pub fn record(&self) -> Result<TreeRecord, PayloadError> {
        let slots =
            self.branch.slots.iter().map(|(leaf, task)| Ok((*leaf, task.as_ref().map(Task::record).transpose()?)));
        Ok(TreeRecord { cells: self.branch.cells.clone(), slots: slots.collect::<Result<_, PayloadError>>()? })
    }

    pub fn restore(record: TreeRecord, tree: &Arc<Tree>, rules: &Behaviour, misfits: &mut Vec<String>) -> Box<Self> {
        let slots = record.slots.into_iter().map(|(leaf, task)| {
            (leaf, task.map(|task| Task::restore(task, tree.leaves.get(usize::from(leaf)), rules, misfits)))
        });
        Box::new(Self { tree: tree.clone(), branch: Branch { cells: record.cells, slots: slots.collect() } })
    }
}

impl Clone for Branch {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), slots: self.slots.clone() }
    }

    /// A tuple's own `clone_from` would allocate each task anew.
    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        self.slots.resize_with(source.slots.len(), || (0, None));
        for ((leaf, task), (source_leaf, source_task)) in self.slots.iter_mut().zip(&source.slots) {
            *leaf = *source_leaf;
            task.clone_from(source_task);
        }
    }
}

impl Branch {
    /// Stops all that runs under a node. It reads no cell, so it is right even after a panic in mid-pass.
    pub fn abort(&mut self, tree: &Tree, at: usize, turn: &mut Turn, state: &mut State, outcome: Outcome) {
        for node in &tree.nodes[at..tree.nodes[at].end.into()] {
            if let Kind::Cooldown { seconds, key } = node.kind
                && state.agenda.cools_until(key, None) == f64::INFINITY
            {
                state.agenda.cool(turn, key, None, seconds);
            }
        }
        let tasks = self.slots[tree.nodes[at].slot_range()].iter_mut().filter_map(|(_, task)| task.take());
        stop_all(tasks, turn, state, outcome);
    }
}
