//! A compiled tree, which is a flat array of nodes that all NPCs share.

use super::outline::Caption;
use crate::eval::{Condition, Situation};
use crate::protocol::Status;
use crate::task::{BrainContext, Plan};
use greenroom_world::FactKey;
use std::ops::Range;

/// A compiled tree. Its nodes are in depth-first order, so a node's first child follows it, and each child ends where the next
/// begins.
pub(crate) struct Tree {
    pub(super) nodes: Vec<FlatNode>,
    pub(super) conditions: Vec<Condition>,
    pub(super) leaves: Vec<Plan>,
    /// The caption of each node. They are kept apart from the nodes, because no tick reads them.
    pub(super) captions: Vec<Caption>,
    /// How many words of state an NPC needs.
    pub(super) cells: usize,
    /// How many actions can run at once.
    pub(super) slots: usize,
}

/// One node of a [`Tree`].
#[derive(Clone, Copy)]
pub(super) struct FlatNode {
    pub kind: NodeKind,
    /// The index of the node after this one's last descendant.
    pub end: u16,
    /// The index of the node's word of state. Branches that can't run together share their cells, and their slots too.
    pub cell: u16,
    /// The start and the end of the range of task slots that the leaves under this node use.
    pub slots: [u16; 2],
    /// Whether the node holds only conditions, so that checking it again does nothing to the NPC.
    pub is_pure: bool,
    /// Whether no node above it has anything to do while it runs, so that a tick can go straight to it.
    pub is_unwatched: bool,
    /// The node's relative chance of being drawn, when its parent is a random node.
    pub weight: f32,
}

/// What a node does. `docs/trees.md` describes each kind as content writes it.
#[derive(Clone, Copy)]
pub(super) enum NodeKind {
    Sequence {
        reactive: bool,
    },
    Selector {
        reactive: bool,
    },
    /// Ends when `succeed` children have succeeded, or `fail` children have failed.
    Parallel {
        succeed: u8,
        fail: u8,
    },
    Random,
    Invert,
    Optional,
    /// Runs its child again after each success, or with `retry` after each failure. 0 times is for ever.
    Loop {
        times: u32,
        retry: bool,
    },
    Cooldown {
        seconds: f32,
        key: FactKey,
    },
    /// Succeeds unless the cooldown with this key is running.
    CooldownReady(FactKey),
    /// Stops its child and fails after this many seconds.
    Timeout(f32),
    /// Forbids interruption while its child runs.
    Uninterruptible,
    /// Waits for a time that is drawn from this range. Seconds.
    Wait([f32; 2]),
    /// Tests the condition with this index in [`Tree::conditions`].
    Condition(u16),
    /// Runs the plan with this index in [`Tree::leaves`].
    Leaf(u16),
}

impl FlatNode {
    pub fn slot_range(&self) -> Range<usize> {
        self.slots[0].into()..self.slots[1].into()
    }
}

impl Tree {
    pub(super) fn new(
        nodes: Vec<FlatNode>,
        conditions: Vec<Condition>,
        leaves: Vec<Plan>,
        captions: Vec<Caption>,
    ) -> Self {
        let mut tree = Self { nodes, conditions, leaves, captions, cells: 0, slots: 0 };
        let [cells, slots] = tree.lay_out(0, [0, 0], true);
        Self { cells: cells.into(), slots: slots.into(), ..tree }
    }

    /// The indices of the children of the node at `index`.
    #[inline]
    pub(super) fn children(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let end = usize::from(self.nodes[index].end);
        let within = move |child: usize| (child < end).then_some(child);
        std::iter::successors(within(index + 1), move |&child| within(self.nodes[child].end.into()))
    }

    /// Whether a node is under another.
    pub(super) fn is_inside(&self, index: usize, outer: usize) -> bool {
        (outer + 1..self.nodes[outer].end.into()).contains(&index)
    }

    pub(super) fn condition_at(&self, index: usize) -> Option<&Condition> {
        let NodeKind::Condition(condition) = self.nodes[index].kind else { return None };
        Some(&self.conditions[usize::from(condition)])
    }

    /// The chance, from 0 to 1, that a node draws one of its children. `None` if it is no random node.
    pub(super) fn chance(&self, index: usize, child: usize) -> Option<f32> {
        let total: f32 = self.children(index).map(|child| self.nodes[child].weight).sum();
        matches!(self.nodes[index].kind, NodeKind::Random)
            .then(|| self.nodes[child].weight / total.max(f32::MIN_POSITIVE))
    }

    /// Predicts how entering a node now would go, up to the first thing that would run. It changes nothing.
    pub fn predict(&self, index: usize, situation: &Situation) -> Status {
        let mut outcomes = self.children(index).map(|child| self.predict(child, situation));
        let mut first_other_than = |skipped| outcomes.find(|status| *status != skipped).unwrap_or(skipped);
        match self.nodes[index].kind {
            NodeKind::Condition(condition) => self.conditions[usize::from(condition)].holds(situation).into(),
            NodeKind::Leaf(leaf) if !self.leaves[usize::from(leaf)].can_start(situation) => Status::Failed,
            NodeKind::Cooldown { key, .. } | NodeKind::CooldownReady(key) if situation.is_on_cooldown(key, None) => {
                Status::Failed
            }
            NodeKind::Selector { .. } => first_other_than(Status::Failed),
            NodeKind::Leaf(_) | NodeKind::Wait(_) | NodeKind::Random | NodeKind::Parallel { fail: 2.., .. } => {
                Status::Running
            }
            kind => match (kind, first_other_than(Status::Succeeded)) {
                (_, Status::Running) => Status::Running,
                (NodeKind::Invert, ended) => (ended == Status::Failed).into(),
                (NodeKind::Optional, _) => Status::Succeeded,
                (_, ended) => ended,
            },
        }
    }

    /// Starts the count of each cooldown under a node that is being stopped. A cooldown has no end while its child runs.
    pub(super) fn start_open_cooldowns(&self, index: usize, npc: &mut BrainContext) {
        for node in &self.nodes[index..self.nodes[index].end.into()] {
            if let NodeKind::Cooldown { seconds, key } = node.kind
                && npc.cooldown_end(key, None) == f64::INFINITY
            {
                npc.start_cooldown(key, None, seconds);
            }
        }
    }

    /// Gives a subtree cells and slots from the first free ones on, and returns the first cell and slot that it leaves free.
    fn lay_out(&mut self, index: usize, [cell, slot]: [u16; 2], is_unwatched: bool) -> [u16; 2] {
        let kind = self.nodes[index].kind;
        let is_stateless = matches!(
            kind,
            NodeKind::Invert
                | NodeKind::Optional
                | NodeKind::Uninterruptible
                | NodeKind::Cooldown { .. }
                | NodeKind::CooldownReady(_)
                | NodeKind::Condition(_)
                | NodeKind::Leaf(_)
        );
        let first = [cell + u16::from(!is_stateless), slot + u16::from(matches!(kind, NodeKind::Leaf(_)))];
        let mut last = first;
        let mut is_pure = !matches!(
            kind,
            NodeKind::Leaf(_)
                | NodeKind::Wait(_)
                | NodeKind::Loop { .. }
                | NodeKind::Random
                | NodeKind::Cooldown { .. }
        );
        for child in self.children(index).collect::<Vec<_>>() {
            let watches = match kind {
                NodeKind::Sequence { reactive } | NodeKind::Selector { reactive } => reactive && child > index + 1,
                NodeKind::Parallel { .. } | NodeKind::Timeout(_) | NodeKind::Uninterruptible => true,
                _ => false,
            };
            // The children of a parallel node run together, so each needs its own. Other siblings share theirs.
            let end = self.lay_out(
                child,
                if matches!(kind, NodeKind::Parallel { .. }) { last } else { first },
                is_unwatched && !watches,
            );
            last = [last[0].max(end[0]), last[1].max(end[1])];
            is_pure &= self.nodes[child].is_pure;
        }
        self.nodes[index] = FlatNode { cell, slots: [slot, last[1]], is_pure, is_unwatched, ..self.nodes[index] };
        last
    }
}
