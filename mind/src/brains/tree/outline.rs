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
        let text = caption.text.clone().unwrap_or_else(|| default_caption(node.kind));
        view.named_row(depth, caption.trees.clone(), text, status);

        for (number, child) in self.tree.children(index).enumerate() {
            if status == NodeStatus::Running {
                self.draw(child, depth + 1, self.child_status(index, number, child), view);
            } else if matches!(self.tree.nodes[child].kind, NodeKind::Condition(_)) {
                self.draw(child, depth + 1, NodeStatus::Idle, view);
            }
        }
        if let (NodeKind::Leaf(_), NodeStatus::Running) = (node.kind, status) {
            view.child_details(depth + 1, node.slots[0].into());
        }
    }

    /// The status of a child of the running node at `index`. `number` is its place among its siblings, and `child` its index in the
    /// tree.
    fn child_status(&self, index: usize, number: usize, child: usize) -> NodeStatus {
        let node = &self.tree.nodes[index];
        let cell = self.cells.get(usize::from(node.cell)).copied().unwrap_or(0);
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
