//! Draws a running tree as the inspector's rows: the running branch, and each node beside it with its conditions.
//!
//! Nodes keep no status, which would cost every tick. It follows from where the tree is: the children before a
//! sequence's running one have succeeded, and those before a selector's have failed.

use super::flat::{NodeKind, Tree};
use crate::protocol::NodeStatus;
use crate::task::BrainView;
use greenroom_world::Name;

/// What content called a node, where its kind doesn't say.
#[derive(Clone, Default)]
pub(super) struct Caption {
    /// The named trees that begin at the node, outermost first.
    pub trees: Name,
    pub text: Option<Name>,
}

/// A tree and one NPC's place in it.
pub(super) struct Outline<'a> {
    pub tree: &'a Tree,
    pub cells: &'a [u64],
}

impl Outline<'_> {
    /// Adds the row of the node at `index`, and the rows of all its children if it is running, or else only of its conditions.
    pub fn draw(&self, index: usize, depth: u16, status: NodeStatus, view: &mut BrainView) {
        let node = &self.tree.nodes[index];
        let caption = &self.tree.captions[index];
        let status = match node.kind {
            NodeKind::Condition(condition) => {
                let holds = self.tree.conditions[usize::from(condition)].holds(&view.situation());
                if holds { NodeStatus::True } else { NodeStatus::False }
            }
            _ => status,
        };
        view.named_row(depth, caption.trees.clone(), self.tree.caption(index), status);

        for (number, child) in self.tree.children(index).enumerate() {
            if status == NodeStatus::Running {
                self.draw(child, depth + 1, self.tree.child_status(self.cells, index, number, child), view);
            } else if matches!(self.tree.nodes[child].kind, NodeKind::Condition(_)) {
                self.draw(child, depth + 1, NodeStatus::Idle, view);
            }
        }
        if let (NodeKind::Leaf(_), NodeStatus::Running) = (node.kind, status) {
            view.child_details(depth + 1, node.slots[0].into());
        }
    }
}

impl Tree {
    pub(super) fn caption(&self, index: usize) -> Name {
        self.captions[index].text.clone().unwrap_or_else(|| default_caption(self.nodes[index].kind))
    }

    /// The named trees that begin at a node, outermost first.
    pub(super) fn names_at(&self, index: usize) -> impl Iterator<Item = &str> {
        self.captions[index].trees.split(" › ").filter(|name| !name.is_empty())
    }

    /// The first leaf or wait that is at a node or under it, apart from one that only holds a claim.
    pub(super) fn first_doing(&self, index: usize) -> Option<usize> {
        (index..self.nodes[index].end.into()).find(|&node| match self.nodes[node].kind {
            NodeKind::Leaf(_) => self.captions[node].text.is_some(),
            kind => matches!(kind, NodeKind::Wait(_)),
        })
    }

    /// What to call a node in a sentence: the first named tree on the way to its first leaf, or else that leaf.
    pub(super) fn label(&self, index: usize) -> Name {
        let leaf = self.first_doing(index).unwrap_or(index);
        let mut way = (index..=leaf).filter(|&node| node == leaf || self.is_inside(leaf, node));
        way.find_map(|node| self.names_at(node).next()).map_or_else(|| self.caption(leaf), Name::from)
    }

    pub(super) fn is_child_running(&self, cells: &[u64], index: usize, number: usize, child: usize) -> bool {
        self.child_status(cells, index, number, child) == NodeStatus::Running
    }

    /// The status of a child of the running node at `index`. `number` is its place among its siblings, and `child` its index in the
    /// tree.
    fn child_status(&self, cells: &[u64], index: usize, number: usize, child: usize) -> NodeStatus {
        let node = &self.nodes[index];
        let cell = cells.get(usize::from(node.cell)).copied().unwrap_or(0);
        match node.kind {
            NodeKind::Sequence { .. } if (child as u64) < cell => NodeStatus::Succeeded,
            NodeKind::Selector { .. } if (child as u64) < cell => NodeStatus::Failed,
            NodeKind::Sequence { .. } | NodeKind::Selector { .. } | NodeKind::Random if child as u64 != cell => {
                NodeStatus::Idle
            }
            NodeKind::Parallel { .. } if cell & (1 << number) != 0 => NodeStatus::Succeeded,
            NodeKind::Parallel { .. } if cell & (1 << (32 + number)) != 0 => NodeStatus::Failed,
            NodeKind::Loop { .. } if cell & 1 == 0 => NodeStatus::Idle,
            _ => NodeStatus::Running,
        }
    }
}

/// The caption of a node that has none of its own. The only such leaf is the one that a `claim` adds.
fn default_caption(kind: NodeKind) -> Name {
    let fixed = match kind {
        NodeKind::Sequence { reactive: false } => "sequence",
        NodeKind::Sequence { reactive: true } => "reactive sequence",
        NodeKind::Selector { reactive: false } => "selector",
        NodeKind::Selector { reactive: true } => "reactive selector",
        NodeKind::Parallel { .. } => "parallel",
        NodeKind::Random => "random",
        NodeKind::Invert => "invert",
        NodeKind::Optional => "optional",
        NodeKind::Loop { times: 0, retry: false } => "repeat forever",
        NodeKind::Loop { times: 0, retry: true } => "retry forever",
        NodeKind::Loop { times, retry } => return format!("{} {times}", if retry { "retry" } else { "repeat" }).into(),
        NodeKind::Cooldown { seconds, .. } => return format!("cooldown {seconds} s").into(),
        NodeKind::CooldownReady(_) => "has cooled down",
        NodeKind::Timeout(seconds) => return format!("timeout {seconds} s").into(),
        NodeKind::Uninterruptible => "not interruptible",
        NodeKind::Wait([least, most]) if least == most => return format!("wait {least} s").into(),
        NodeKind::Wait([least, most]) => return format!("wait {least} to {most} s").into(),
        NodeKind::Condition(_) => "condition",
        NodeKind::Leaf(_) => "hold a slot",
    };
    Name::literal(fixed)
}
