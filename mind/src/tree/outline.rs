//! A running tree as rows: the running branch, and each node beside it with its conditions.
//!
//! Nodes keep no status, which would cost every tick. It follows from where the tree is: the children before a
//! sequence's running one have succeeded, and those before a selector's have failed.

use super::run::Branch;
use super::template::{Kind, Tree};
use crate::action::Scope;
use crate::portrait::{Row, Sketch, Standing};
use greenroom_world::Name;

/// What content called a node, where its kind doesn't say.
#[derive(Clone, Default)]
pub(super) struct Caption {
    /// The named trees that begin at it, outermost first.
    pub trees: Name,
    pub text: Option<Name>,
}

pub(super) struct Outline<'a> {
    pub tree: &'a Tree,
    pub branch: &'a Branch,
    pub scope: &'a Scope,
}

impl Outline<'_> {
    pub fn draw(&self, at: usize, depth: u16, standing: Standing, sketch: &mut Sketch) {
        let (node, caption) = (&self.tree.nodes[at], &self.tree.captions[at]);
        let standing = match node.kind {
            Kind::Condition(condition) => {
                let holds = self.tree.conditions[usize::from(condition)].holds(&sketch.situation(self.scope));
                if holds { Standing::True } else { Standing::False }
            }
            _ => standing,
        };
        let text = caption.text.clone().unwrap_or_else(|| words(node.kind));
        sketch.rows.push(Row(depth, caption.trees.clone(), text, standing));

        for (number, child) in self.tree.children(at).enumerate() {
            if standing == Standing::Running {
                self.draw(child, depth + 1, self.standing(at, number, child), sketch);
            } else if matches!(self.tree.nodes[child].kind, Kind::Condition(_)) {
                self.draw(child, depth + 1, Standing::Idle, sketch);
            }
        }
        if let (Kind::Leaf(_), Standing::Running) = (node.kind, standing) {
            self.branch.slots[node.slot_range()].iter().flat_map(|(_, task)| task).for_each(|task| {
                task.outline_within(depth + 1, sketch);
            });
        }
    }

    /// Of the child of a node that is running.
    fn standing(&self, at: usize, number: usize, child: usize) -> Standing {
        let node = &self.tree.nodes[at];
        let cell = self.branch.cells.get(usize::from(node.cell)).copied().unwrap_or(0);
        match node.kind {
            Kind::Sequence { .. } if (child as u64) < cell => Standing::Succeeded,
            Kind::Selector { .. } if (child as u64) < cell => Standing::Failed,
            Kind::Sequence { .. } | Kind::Selector { .. } | Kind::Random if child as u64 != cell => Standing::Idle,
            Kind::Parallel { .. } if cell & (1 << number) != 0 => Standing::Succeeded,
            Kind::Parallel { .. } if cell & (1 << (32 + number)) != 0 => Standing::Failed,
            Kind::Loop { .. } if cell & 1 == 0 => Standing::Idle,
            _ => Standing::Running,
        }
    }
}

fn words(kind: Kind) -> Name {
    let fixed = match kind {
        Kind::Sequence { reactive: false } => "sequence",
        Kind::Sequence { reactive: true } => "reactive sequence",
        Kind::Selector { reactive: false } => "selector",
        Kind::Selector { reactive: true } => "reactive selector",
        Kind::Parallel { .. } => "parallel",
        Kind::Random => "random",
        Kind::Invert => "invert",
        Kind::Optional => "optional",
        Kind::Loop { times: 0, retry: false } => "repeat forever",
        Kind::Loop { times: 0, retry: true } => "retry forever",
        Kind::Loop { times, retry } => return format!("{} {times}", if retry { "retry" } else { "repeat" }).into(),
        Kind::Cooldown { seconds, .. } => return format!("cooldown {seconds} s").into(),
        Kind::Cooled(_) => "has cooled down",
        Kind::Timeout(seconds) => return format!("timeout {seconds} s").into(),
        Kind::Shield => "not interruptible",
        Kind::Wait([least, most]) if least == most => return format!("wait {least} s").into(),
        Kind::Wait([least, most]) => return format!("wait {least} to {most} s").into(),
        Kind::Condition(_) => "condition",
        Kind::Leaf(_) => "hold a slot",
    };
    Name::literal(fixed)
}
