//! One tick of a tree.
//!
//! A node learns from its parent whether it is resumed or entered afresh, and writes its cell only when it
//! stays running. So a reactive selector can try its earlier children without harm to the one that runs.

use super::run::Branch;
use super::template::{Kind, Tree};
use crate::action::{Scope, Task};
use crate::turn::SLACK;
use crate::{Context, Outcome, Situation, Status, utility};
use greenroom_world::FactKey;

pub(super) struct Pass<'a, 'b> {
    tree: &'a Tree,
    branch: &'a mut Branch,
    npc: &'a mut Context<'b>,
    scope: Scope,
    now: f64,
    wake_at: f64,
    /// The running node that has to stop before anything else may run.
    incumbent: Option<usize>,
    /// Something further down forbade interruption in the last tick.
    held: bool,
    shielded: bool,
}

impl<'a, 'b> Pass<'a, 'b> {
    #[inline]
    pub fn through(tree: &'a Tree, branch: &'a mut Branch, npc: &'a mut Context<'b>) -> Status {
        let (scope, now, held, resume) =
            (npc.progress.scope, npc.now(), npc.progress.shielded, npc.progress.has_ticked);
        let mut pass =
            Self { tree, branch, npc, scope, now, wake_at: f64::INFINITY, incumbent: None, held, shielded: false };
        let status = pass.run(0, resume);
        (pass.npc.progress.wake_at, pass.npc.progress.shielded) = (pass.wake_at, pass.shielded);
        status
    }

    #[inline]
    fn run(&mut self, at: usize, resume: bool) -> Status {
        match self.tree.nodes[at].kind {
            Kind::Condition(condition) => self.check(condition),
            Kind::Leaf(leaf) => self.leaf(at, leaf, resume),
            _ => self.branch(at, resume),
        }
    }

    fn branch(&mut self, at: usize, resume: bool) -> Status {
        match self.tree.nodes[at].kind {
            Kind::Sequence { reactive } => self.series(at, resume, reactive, Status::Succeeded),
            Kind::Selector { reactive } => self.series(at, resume, reactive, Status::Failed),
            Kind::Parallel { succeed, fail } => self.parallel(at, resume, [succeed, fail]),
            Kind::Random => self.random(at, resume),
            Kind::Invert => match self.run(at + 1, resume) {
                Status::Running => Status::Running,
                ended => (ended == Status::Failed).into(),
            },
            Kind::Optional => match self.run(at + 1, resume) {
                Status::Running => Status::Running,
                _ => Status::Succeeded,
            },
            Kind::Loop { times, retry } => self.repeat(at, resume, times, (!retry).into()),
            Kind::Cooldown { seconds, key } => {
                if !resume && !self.has_cooled(key) {
                    return Status::Failed;
                }
                let (started, status) = (self.npc.state.agenda.serial, self.run(at + 1, resume));
                // The count starts when the child ends, unless it failed without starting anything.
                match (status, resume) {
                    (Status::Running, true) => {}
                    (Status::Failed, false) if self.npc.state.agenda.serial == started => {}
                    (Status::Running, false) => self.npc.state.agenda.cool(&self.npc.turn, key, None, f32::INFINITY),
                    _ => self.npc.state.agenda.cool(&self.npc.turn, key, None, seconds),
                }
                status
            }
            Kind::Cooled(key) => self.has_cooled(key).into(),
            Kind::Timeout(seconds) => self.timeout(at, resume, seconds),
            Kind::Shield => {
                let held = std::mem::take(&mut self.held);
                let status = self.run(at + 1, resume);
                (self.held, self.shielded) = (held, self.shielded || status == Status::Running);
                status
            }
            Kind::Wait(seconds) => self.wait(at, resume, seconds),
            Kind::Condition(_) | Kind::Leaf(_) => self.run(at, resume),
        }
    }

    /// Runs the children in turn for as long as they end with `onward`.
    fn series(&mut self, at: usize, resume: bool, reactive: bool, onward: Status) -> Status {
        let (tree, end) = (self.tree, usize::from(self.tree.nodes[at].end));
        let mut running = resume.then(|| self.cell(at) as usize).filter(|child| (at + 1..end).contains(child));
        let mut child = running.filter(|_| !reactive || self.is_held(at)).unwrap_or(at + 1);
        while child < end {
            let node = &tree.nodes[child];
            let status = match running {
                Some(current) if current == child => {
                    running = None;
                    self.run(child, true)
                }
                // A sequence doesn't do again what it has done. It only checks what must still hold.
                Some(_) if onward == Status::Succeeded && !node.is_pure => onward,
                Some(current) => {
                    self.incumbent = Some(current);
                    let status = self.run(child, false);
                    if status != onward {
                        self.take_over();
                    }
                    running = self.incumbent.take();
                    status
                }
                None => self.run(child, false),
            };
            if status == Status::Running {
                self.keep(
                    at,
                    child as u64,
                    if reactive && child > at + 1 { self.npc.next_check() } else { f64::INFINITY },
                );
            }
            if status != onward {
                return status;
            }
            child = node.end.into();
        }
        onward
    }

    fn parallel(&mut self, at: usize, resume: bool, [succeed, fail]: [u8; 2]) -> Status {
        let (tree, before) = (self.tree, (self.wake_at, self.shielded));
        // A bit for each child that has succeeded, and in the upper half one for each that has failed.
        let (mut ended, mut is_running) = (if resume { self.cell(at) } else { 0 }, false);
        let mut status = Status::Running;
        for (number, child) in tree.children(at).enumerate() {
            if ended & (1 << number | 1 << (32 + number)) == 0 {
                match self.run(child, resume) {
                    Status::Running => is_running = true,
                    Status::Succeeded => ended |= 1 << number,
                    Status::Failed => ended |= 1 << (32 + number),
                }
            }
            if (ended as u32).count_ones() >= succeed.into() || (ended >> 32).count_ones() >= fail.into() {
                status = ((ended as u32).count_ones() >= succeed.into()).into();
                break;
            }
        }
        if status == Status::Running && is_running {
            return self.keep(at, ended, f64::INFINITY);
        }
        // With nothing of its own running, its slots may still hold the incumbent's tasks.
        if resume || is_running {
            self.abort(at, Outcome::Cancelled);
        }
        (self.wake_at, self.shielded) = before;
        (status == Status::Succeeded).into()
    }

    fn random(&mut self, at: usize, resume: bool) -> Status {
        let weights = self.tree.children(at).map(|child| (child, self.tree.nodes[child].weight));
        let child = if resume {
            self.tree.children(at).find(|&child| child as u64 == self.cell(at))
        } else {
            self.npc.state.rng.weighted(weights)
        };
        match child.map(|child| (child, self.run(child, resume))) {
            Some((child, Status::Running)) => self.keep(at, child as u64, f64::INFINITY),
            ended => ended.map_or(Status::Failed, |(_, status)| status),
        }
    }

    fn repeat(&mut self, at: usize, resume: bool, times: u32, again: Status) -> Status {
        let cell = if resume { self.cell(at) } else { 0 };
        let (mut done, mut is_under_way) = (cell >> 1, cell & 1 == 1);
        loop {
            let status = self.run(at + 1, is_under_way);
            if status == Status::Running {
                return self.keep(at, done << 1 | 1, f64::INFINITY);
            }
            done += u64::from(times > 0);
            // What can't even start isn't worth stopping the incumbent to wait for.
            let is_futile = status == Status::Failed && self.incumbent.is_some();
            if status != again || is_futile || (times > 0 && done >= times.into()) {
                return status;
            }
            // A child that ends as soon as it starts gets one go in each frame, so that no tick is endless.
            // One that forbade interruption leaves a frame's gap, in which guards and rivals get their say.
            if !std::mem::take(&mut is_under_way) || self.held {
                self.take_over();
                return self.keep(at, done << 1, self.now);
            }
        }
    }

    fn timeout(&mut self, at: usize, resume: bool, seconds: f32) -> Status {
        let deadline = if resume { f64::from_bits(self.cell(at)) } else { self.now + f64::from(seconds) };
        if resume && self.now + SLACK >= deadline {
            self.abort(at, Outcome::TimedOut);
            return Status::Failed;
        }
        let outer = self.scope.deadline;
        self.scope.deadline = outer.min(deadline);
        let status = self.run(at + 1, resume);
        self.scope.deadline = outer;
        if status == Status::Running { self.keep(at, deadline.to_bits(), deadline) } else { status }
    }

    fn wait(&mut self, at: usize, resume: bool, [least, most]: [f32; 2]) -> Status {
        let until = match resume {
            true => f64::from_bits(self.cell(at)),
            false if least == most => self.now + f64::from(least),
            false => self.now + f64::from(self.npc.state.rng.between(least, most)),
        };
        if self.now + SLACK >= until {
            return Status::Succeeded;
        }
        self.take_over();
        self.keep(at, until.to_bits(), until)
    }

    #[inline]
    fn check(&mut self, condition: u16) -> Status {
        let condition = &self.tree.conditions[usize::from(condition)];
        let holds = condition.holds(&Situation::new(&self.npc.turn, self.npc.state, Some(&self.scope)));
        if holds && let Some(cause) = condition.cause(self.npc.state) {
            self.scope.cause = Some(cause);
        }
        holds.into()
    }

    fn leaf(&mut self, at: usize, leaf: u16, resume: bool) -> Status {
        let slot = usize::from(self.tree.nodes[at].slots[0]);
        if !resume {
            let plan = &self.tree.leaves[usize::from(leaf)];
            let situation = Situation::new(&self.npc.turn, self.npc.state, Some(&self.scope));
            if !plan.can_start(&situation) || (self.incumbent.is_some() && utility::has_no_choice(plan, &situation)) {
                return Status::Failed;
            }
            self.take_over();
            let (number, place) = &mut self.branch.slots[slot];
            *number = leaf;
            Task::start(place, plan, self.scope, &mut self.npc.turn, self.npc.state);
        }
        let (place, Context { turn, state, .. }) = (&mut self.branch.slots[slot].1, &mut *self.npc);
        let Some(task) = place else { return Status::Failed };
        let status = task.tick(turn, state);
        match status.outcome() {
            Some(outcome) => place.take().into_iter().for_each(|task| task.stop(turn, state, outcome)),
            None => {
                (self.wake_at, self.shielded) =
                    (self.wake_at.min(task.progress.wake_at), self.shielded || task.progress.shielded);
            }
        }
        status
    }

    /// Whether what forbade interruption can be under this node, and not only under a parallel sibling.
    #[inline]
    fn is_held(&self, at: usize) -> bool {
        let node = &self.tree.nodes[at];
        let is_shielded = |(_, task): &(u16, Option<Task>)| task.as_ref().is_some_and(|task| task.progress.shielded);
        self.held
            && (self.tree.nodes[at..node.end.into()].iter().any(|inner| matches!(inner.kind, Kind::Shield))
                || self.branch.slots[node.slot_range()].iter().any(is_shielded))
    }

    fn has_cooled(&self, key: FactKey) -> bool {
        self.now + SLACK >= self.npc.state.agenda.cools_until(key, None)
    }

    #[inline]
    fn cell(&self, at: usize) -> u64 {
        self.branch.cells[usize::from(self.tree.nodes[at].cell)]
    }

    /// Leaves a node running, to be ticked again no later than `wake_at`.
    #[inline]
    fn keep(&mut self, at: usize, cell: u64, wake_at: f64) -> Status {
        self.branch.cells[usize::from(self.tree.nodes[at].cell)] = cell;
        self.wake_at = self.wake_at.min(wake_at);
        Status::Running
    }

    #[inline]
    fn take_over(&mut self) {
        if let Some(incumbent) = self.incumbent.take() {
            self.abort(incumbent, Outcome::Cancelled);
        }
    }

    fn abort(&mut self, at: usize, outcome: Outcome) {
        self.branch.abort(self.tree, at, &mut self.npc.turn, self.npc.state, outcome);
    }
}
