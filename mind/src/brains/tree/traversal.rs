//! One tick of a tree.
//!
//! A node learns from its parent whether it is resumed or entered afresh, and writes its cell only when it
//! stays running. So a reactive selector can try its earlier children without harm to the one that runs.

use super::flat::{NodeKind, Tree};
use super::transition::{TreeNotes, note_interruption};
use crate::base::{TIME_EPSILON, TraceId};
use crate::protocol::{Outcome, Status};
use crate::state::Scope;
use crate::task::BrainContext;
use greenroom_world::FactKey;

/// The state of one walk down a tree.
pub(super) struct Traversal<'a, 'b, 'c> {
    tree: &'a Tree,
    /// The NPC's state for each running node. See [`FlatNode::cell`](super::flat::FlatNode::cell).
    cells: &'a mut [u64],
    /// `None` while the trace is off.
    notes: Option<&'a mut TreeNotes>,
    npc: &'a mut BrainContext<'b, 'c>,
    scope: Scope,
    now: f64,
    /// The earliest time at which a running node needs another tick.
    wake_at: f64,
    /// The running node that has to stop before anything else may run.
    incumbent: Option<usize>,
    /// Whether something further down forbade interruption in the last tick.
    was_uninterruptible: bool,
    /// Whether a node forbids interruption until the next tick.
    is_uninterruptible: bool,
    /// How the running leaf has ended, if it has had its tick before the walk.
    leaf_status: Option<Status>,
    /// The slot of an unwatched leaf that is left running.
    shortcut: Option<u16>,
}

impl<'a, 'b, 'c> Traversal<'a, 'b, 'c> {
    /// Ticks the tree from its root, and then tells `npc` when to wake it and whether it may be interrupted.
    /// It also returns the slot that the next tick can go straight to, if there is one.
    #[inline(never)]
    pub fn tick(
        tree: &'a Tree,
        cells: &'a mut [u64],
        mut notes: Option<&'a mut TreeNotes>,
        npc: &'a mut BrainContext<'b, 'c>,
        leaf_status: Option<Status>,
    ) -> (Status, Option<u16>) {
        let resume = !npc.is_first_tick();
        if let Some(notes) = &mut notes {
            notes.begin_walk(tree);
        }
        let mut traversal = Self {
            tree,
            cells,
            notes,
            scope: npc.scope(),
            now: npc.time(),
            wake_at: f64::INFINITY,
            incumbent: None,
            was_uninterruptible: !npc.was_interruptible(),
            is_uninterruptible: false,
            leaf_status,
            shortcut: None,
            npc,
        };
        let status = traversal.run(0, resume);
        traversal.npc.sleep_until(traversal.wake_at);
        if traversal.is_uninterruptible {
            traversal.npc.forbid_interruption();
        }
        (status, traversal.shortcut)
    }

    /// Ticks the node at `index`. `resume` says that it was left running in the last tick.
    #[inline]
    fn run(&mut self, index: usize, resume: bool) -> Status {
        match self.tree.nodes[index].kind {
            NodeKind::Condition(condition) => self.check(index, condition),
            NodeKind::Leaf(leaf) => self.leaf(index, leaf, resume),
            _ => self.branch(index, resume),
        }
    }

    /// Ticks a node that is neither a condition nor a leaf. It is apart from `run` so that those two can be inlined.
    fn branch(&mut self, index: usize, resume: bool) -> Status {
        if let Some(notes) = &mut self.notes {
            notes.descend(self.tree, index, !resume);
        }
        match self.tree.nodes[index].kind {
            NodeKind::Sequence { reactive } => self.run_in_order(index, resume, reactive, Status::Succeeded),
            NodeKind::Selector { reactive } => self.run_in_order(index, resume, reactive, Status::Failed),
            NodeKind::Parallel { succeed, fail } => self.parallel(index, resume, [succeed, fail]),
            NodeKind::Random => self.random(index, resume),
            NodeKind::Invert => match self.run(index + 1, resume) {
                Status::Running => Status::Running,
                ended => (ended == Status::Failed).into(),
            },
            NodeKind::Optional => match self.run(index + 1, resume) {
                Status::Running => Status::Running,
                _ => Status::Succeeded,
            },
            NodeKind::Loop { times, retry } => self.repeat(index, resume, times, (!retry).into()),
            NodeKind::Cooldown { seconds, key } => {
                if !resume && !self.is_cooldown_ready(index, key) {
                    return Status::Failed;
                }
                let task_before = self.npc.last_task();
                let status = self.run(index + 1, resume);
                // The count starts when the child ends, unless it failed without starting anything.
                match (status, resume) {
                    (Status::Running, true) => {}
                    (Status::Failed, false) if self.npc.last_task() == task_before => {}
                    (Status::Running, false) => self.npc.start_cooldown(key, None, f32::INFINITY),
                    _ => self.npc.start_cooldown(key, None, seconds),
                }
                status
            }
            NodeKind::CooldownReady(key) => self.is_cooldown_ready(index, key).into(),
            NodeKind::Timeout(seconds) => self.timeout(index, resume, seconds),
            NodeKind::Uninterruptible => {
                let was_uninterruptible = std::mem::take(&mut self.was_uninterruptible);
                let status = self.run(index + 1, resume);
                self.was_uninterruptible = was_uninterruptible;
                self.is_uninterruptible |= status == Status::Running;
                status
            }
            NodeKind::Wait(seconds) => self.wait(index, resume, seconds),
            NodeKind::Condition(_) | NodeKind::Leaf(_) => self.run(index, resume),
        }
    }

    /// Ticks a sequence or a selector: runs the children in turn for as long as they end with `continue_on`.
    fn run_in_order(&mut self, index: usize, resume: bool, reactive: bool, continue_on: Status) -> Status {
        let tree = self.tree;
        let end = usize::from(tree.nodes[index].end);
        let mut running = resume.then(|| self.cell(index) as usize).filter(|child| (index + 1..end).contains(child));
        let mut child = running.filter(|_| !reactive || self.is_protected(index)).unwrap_or(index + 1);
        while child < end {
            let node = &tree.nodes[child];
            let status = match running {
                Some(current) if current == child => {
                    running = None;
                    self.run(child, true)
                }
                // A sequence doesn't do again what it has done. It only checks what must still hold.
                Some(_) if continue_on == Status::Succeeded && !node.is_pure => continue_on,
                Some(current) => {
                    self.incumbent = Some(current);
                    let status = self.run(child, false);
                    if status != continue_on {
                        self.stop_incumbent();
                    }
                    running = self.incumbent.take();
                    status
                }
                None => self.run(child, false),
            };
            if status == Status::Running {
                self.keep_running(
                    index,
                    child as u64,
                    if reactive && child > index + 1 { self.npc.next_look() } else { f64::INFINITY },
                );
            }
            if status != continue_on {
                return status;
            }
            child = node.end.into();
        }
        continue_on
    }

    fn parallel(&mut self, index: usize, resume: bool, [succeed, fail]: [u8; 2]) -> Status {
        let tree = self.tree;
        let wake_at_before = self.wake_at;
        let uninterruptible_before = self.is_uninterruptible;
        // The cell has a bit for each child that has succeeded, and in its upper half one for each that has failed.
        let mut ended = if resume { self.cell(index) } else { 0 };
        let mut is_running = false;
        let mut status = Status::Running;
        for (number, child) in tree.children(index).enumerate() {
            if ended & (1 << number | 1 << (32 + number)) == 0 {
                match self.run(child, resume) {
                    Status::Running => is_running = true,
                    Status::Succeeded => ended |= 1 << number,
                    Status::Failed => ended |= 1 << (32 + number),
                }
            }
            let has_succeeded = (ended as u32).count_ones() >= succeed.into();
            let has_failed = (ended >> 32).count_ones() >= fail.into();
            if has_succeeded || has_failed {
                status = has_succeeded.into();
                break;
            }
        }
        if status == Status::Running && is_running {
            return self.keep_running(index, ended, f64::INFINITY);
        }
        // With nothing of its own running, its slots may still hold the incumbent's tasks.
        if resume || is_running {
            self.abort(index, Outcome::Cancelled);
        }
        self.wake_at = wake_at_before;
        self.is_uninterruptible = uninterruptible_before;
        (status == Status::Succeeded).into()
    }

    fn random(&mut self, index: usize, resume: bool) -> Status {
        let weights = self.tree.children(index).map(|child| (child, self.tree.nodes[child].weight));
        let child = if resume {
            self.tree.children(index).find(|&child| child as u64 == self.cell(index))
        } else {
            self.npc.rng().weighted(weights)
        };
        let Some(child) = child else { return Status::Failed };
        match self.run(child, resume) {
            Status::Running => self.keep_running(index, child as u64, f64::INFINITY),
            ended => ended,
        }
    }

    /// Runs the child again each time that it ends with `repeat_on`, up to `times` in all, or for ever if that is 0.
    fn repeat(&mut self, index: usize, resume: bool, times: u32, repeat_on: Status) -> Status {
        // The cell's lowest bit says whether the child is running, and the others count its finished runs.
        let cell = if resume { self.cell(index) } else { 0 };
        let mut done = cell >> 1;
        let mut is_child_running = cell & 1 == 1;
        loop {
            let status = self.run(index + 1, is_child_running);
            if status == Status::Running {
                return self.keep_running(index, done << 1 | 1, f64::INFINITY);
            }
            done += u64::from(times > 0);
            // A child that can't even start isn't worth stopping the incumbent to wait for.
            let is_futile = status == Status::Failed && self.incumbent.is_some();
            if status != repeat_on || is_futile || (times > 0 && done >= times.into()) {
                return status;
            }
            // A child that ends as soon as it starts gets one go in each frame, so that no tick is endless.
            // One that forbade interruption leaves a frame's gap, in which conditions and other branches can interrupt.
            if !std::mem::take(&mut is_child_running) || self.was_uninterruptible {
                self.stop_incumbent();
                return self.keep_running(index, done << 1, self.now);
            }
        }
    }

    fn timeout(&mut self, index: usize, resume: bool, seconds: f32) -> Status {
        let deadline = if resume { f64::from_bits(self.cell(index)) } else { self.now + f64::from(seconds) };
        if resume && self.now + TIME_EPSILON >= deadline {
            self.abort(index, Outcome::TimedOut);
            return self.ended(index, Status::Failed);
        }
        let outer = self.scope.deadline;
        self.scope.deadline = outer.min(deadline);
        let status = self.run(index + 1, resume);
        self.scope.deadline = outer;
        if status == Status::Running { self.keep_running(index, deadline.to_bits(), deadline) } else { status }
    }

    fn wait(&mut self, index: usize, resume: bool, [least, most]: [f32; 2]) -> Status {
        let until = match resume {
            true => f64::from_bits(self.cell(index)),
            false if least == most => self.now + f64::from(least),
            false => self.now + f64::from(self.npc.rng().between(least, most)),
        };
        if self.now + TIME_EPSILON >= until {
            return self.ended(index, Status::Succeeded);
        }
        if !resume {
            self.trace_transition(index);
        }
        self.stop_incumbent();
        self.keep_running(index, until.to_bits(), until)
    }

    #[inline]
    fn check(&mut self, index: usize, condition: u16) -> Status {
        let holds = self.tree.conditions[usize::from(condition)].holds(&self.npc.situation_in(&self.scope));
        self.tested(index, holds).into()
    }

    /// Notes the result of a test for the trace, and passes it on.
    #[inline]
    fn tested(&mut self, index: usize, has_passed: bool) -> bool {
        if let Some(notes) = &mut self.notes {
            notes.note_test(index, has_passed);
        }
        has_passed
    }

    /// Notes how a node has ended for the trace, and passes that on.
    #[inline]
    fn ended(&mut self, index: usize, status: Status) -> Status {
        if let Some(notes) = &mut self.notes {
            notes.note_end(index, status, self.npc);
        }
        status
    }

    /// Returns the id of the record which says why the tree goes on to a node. It gets one whether or not the trace is on.
    #[inline]
    fn trace_transition(&mut self, index: usize) -> TraceId {
        match &mut self.notes {
            Some(notes) => {
                if let Some(incumbent) = self.incumbent {
                    note_interruption(self.tree, incumbent, index, self.npc);
                }
                notes.trace_transition(self.tree, index, &self.scope, self.npc)
            }
            None => self.npc.turn.me.next_id(),
        }
    }

    /// Ticks a leaf's task, and first starts it if the leaf is entered afresh. A plan that can't start fails and interrupts
    /// nothing.
    fn leaf(&mut self, index: usize, leaf: u16, resume: bool) -> Status {
        let node = &self.tree.nodes[index];
        let slot = usize::from(node.slots[0]);
        if !resume {
            let plan = &self.tree.leaves[usize::from(leaf)];
            let situation = self.npc.situation_in(&self.scope);
            let can_start = plan.can_start(&situation) && (self.incumbent.is_none() || plan.has_work(&situation));
            if !self.tested(index, can_start) {
                return Status::Failed;
            }
            let cause = Some(self.trace_transition(index));
            self.stop_incumbent();
            self.npc.start_plan(slot, leaf.into(), plan, Scope { cause, ..self.scope });
        }
        let status = self.leaf_status.take().unwrap_or_else(|| self.npc.tick_child(slot));
        if status != Status::Running {
            return self.ended(index, status);
        }
        if node.is_unwatched {
            self.shortcut = Some(node.slots[0]);
        }
        status
    }

    /// Whether what forbade interruption can be under this node, and not only under a parallel sibling.
    #[inline]
    fn is_protected(&self, index: usize) -> bool {
        let node = &self.tree.nodes[index];
        self.was_uninterruptible
            && (self.tree.nodes[index..node.end.into()]
                .iter()
                .any(|inner| matches!(inner.kind, NodeKind::Uninterruptible))
                || node.slot_range().any(|slot| !self.npc.is_child_interruptible(slot)))
    }

    fn is_cooldown_ready(&mut self, index: usize, key: FactKey) -> bool {
        self.tested(index, self.now + TIME_EPSILON >= self.npc.cooldown_end(key, None))
    }

    #[inline]
    fn cell(&self, index: usize) -> u64 {
        self.cells[usize::from(self.tree.nodes[index].cell)]
    }

    /// Leaves a node running, to be ticked again no later than `wake_at`.
    #[inline]
    fn keep_running(&mut self, index: usize, cell: u64, wake_at: f64) -> Status {
        self.cells[usize::from(self.tree.nodes[index].cell)] = cell;
        self.wake_at = self.wake_at.min(wake_at);
        Status::Running
    }

    /// Stops the node that was running, if there is one, because another is about to take its place.
    #[inline]
    fn stop_incumbent(&mut self) {
        if let Some(incumbent) = self.incumbent.take() {
            self.abort(incumbent, Outcome::Cancelled);
        }
    }

    /// Stops all that runs under a node.
    fn abort(&mut self, index: usize, outcome: Outcome) {
        self.tree.start_open_cooldowns(index, self.npc);
        self.npc.stop_children(self.tree.nodes[index].slot_range(), outcome);
    }
}
