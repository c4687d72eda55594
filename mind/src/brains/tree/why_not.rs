//! Says what keeps each of a tree's leaves from running.

use super::flat::{NodeKind, Tree};
use crate::protocol::Status;
use crate::protocol::trace::{Blocker, BlockerKind, Interruption};
use crate::task::Inquiry;

/// A tree and one NPC's place in it. The cells are empty if the tree isn't running.
pub(super) struct TreeInquiry<'a> {
    pub tree: &'a Tree,
    pub cells: &'a [u64],
}

impl TreeInquiry<'_> {
    /// Goes into the node at `index`, and all that is under it.
    pub fn explain(&self, index: usize, is_running: bool, inquiry: &mut Inquiry) {
        let tree = self.tree;
        let node = &tree.nodes[index];
        if node.is_pure {
            return;
        }
        for name in tree.names_at(index) {
            inquiry.name(name);
        }
        match node.kind {
            NodeKind::Leaf(leaf) => {
                return inquiry.plan(&tree.leaves[usize::from(leaf)], is_running.then_some(node.slots[0].into()));
            }
            NodeKind::Wait(_) => return inquiry.leaf(tree.caption(index), is_running),
            NodeKind::Cooldown { .. } if !is_running => inquiry.add(self.cooldown_blocker(index, inquiry)),
            _ => {}
        }
        for (number, child) in tree.children(index).enumerate() {
            let is_child_running = is_running && tree.is_child_running(self.cells, index, number, child);
            inquiry.branch(|inquiry| {
                if !is_child_running && !tree.nodes[child].is_pure {
                    self.explain_turn(index, child, is_running, inquiry);
                }
                self.explain(child, is_child_running, inquiry);
            });
        }
    }

    /// Says why a node doesn't come to one of its children.
    fn explain_turn(&self, index: usize, child: usize, is_running: bool, inquiry: &mut Inquiry) {
        let tree = self.tree;
        let node = &tree.nodes[index];
        let current = self.cells.get(usize::from(node.cell)).filter(|_| is_running).map(|cell| *cell as usize);
        let current = current.filter(|current| tree.is_inside(*current, index));
        let earlier = tree.children(index).take_while(|other| *other < child);
        match (node.kind, current) {
            (NodeKind::Sequence { .. }, Some(current)) if current > child => {
                let text = format!("its sequence is past it, at `{}`", tree.label(current));
                inquiry.block_as_last_resort(BlockerKind::Order, text);
            }
            (NodeKind::Sequence { .. }, _) => {
                let steps: Vec<usize> =
                    earlier.filter(|other| current.is_none_or(|current| *other >= current)).collect();
                for &step in steps.iter().filter(|step| Some(**step) != current) {
                    // Only the first step that does something would run in the world as it is now.
                    let is_next =
                        steps.iter().take_while(|other| **other < step).all(|other| tree.nodes[*other].is_pure);
                    if is_next || tree.nodes[step].is_pure {
                        self.add_failure(step, inquiry);
                    }
                }
                // A running step whose way is cut off walks as far as it can before it fails, and one that has failed may again.
                if let Some(NodeKind::Leaf(leaf)) = current.map(|current| tree.nodes[current].kind) {
                    let blocker = inquiry.action_blocker(&tree.leaves[usize::from(leaf)]);
                    let of_step =
                        |it: Blocker| Blocker::new(it.kind, format!("the step before it is stopped: {}", it.text));
                    inquiry.add(
                        blocker.filter(|it| matches!(it.kind, BlockerKind::Path | BlockerKind::Failure)).map(of_step),
                    );
                }
                inquiry.add(self.timeout_blocker(index, child));
                if let Some(&step) = steps.iter().find(|step| tree.first_doing(**step).is_some()) {
                    let state = if Some(step) == current { ", which is running" } else { "" };
                    inquiry.block(BlockerKind::Order, format!("it comes after `{}`{state}", tree.label(step)));
                    inquiry.add(self.interruption_blocker(index, inquiry));
                }
            }
            (NodeKind::Selector { reactive }, Some(current)) if current > child => {
                let label = tree.label(current);
                let is_uninterruptible = |node: usize| matches!(tree.nodes[node].kind, NodeKind::Uninterruptible);
                let text = if reactive && (current..tree.nodes[current].end.into()).any(is_uninterruptible) {
                    format!("`{label}` is running, and has `interruptible = false`")
                } else if reactive {
                    format!("`{label}` runs until the NPC next looks about")
                } else {
                    format!("its selector isn't reactive, and so doesn't try it again while `{label}` runs")
                };
                inquiry.block_as_last_resort(BlockerKind::Order, text);
            }
            (NodeKind::Selector { .. }, Some(current)) => {
                inquiry.block(
                    BlockerKind::Order,
                    format!("`{}` comes first in its selector, and is running", tree.label(current)),
                );
            }
            (NodeKind::Selector { .. }, None) => {
                let situation = inquiry.situation();
                let mut earlier = earlier;
                if let Some(first) = earlier.find(|other| tree.predict(*other, &situation) != Status::Failed) {
                    let is_optional = matches!(tree.nodes[first].kind, NodeKind::Optional);
                    let state = if is_optional { "is `optional`, so that it never fails" } else { "can run" };
                    inquiry.block(
                        BlockerKind::Order,
                        format!("`{}` comes first in its selector, and {state}", tree.label(first)),
                    );
                }
            }
            (NodeKind::Random, _) => match tree.chance(index, child).unwrap_or(0.0) {
                0.0 => inquiry.block(BlockerKind::Score, "its `weight` is 0"),
                chance => {
                    let text = format!("it wasn't drawn, at a chance of {:.0}%", chance * 100.0);
                    inquiry.block_as_last_resort(BlockerKind::Order, text);
                }
            },
            (NodeKind::Parallel { fail: 1, .. }, _) if !is_running => {
                for other in earlier {
                    self.add_failure(other, inquiry);
                }
            }
            _ => {}
        }
    }

    /// Adds what would make a node fail if it were entered now, if anything would.
    fn add_failure(&self, index: usize, inquiry: &mut Inquiry) {
        let tree = self.tree;
        let situation = inquiry.situation();
        let fails = |node: usize| tree.predict(node, &situation) == Status::Failed;
        match tree.nodes[index].kind {
            NodeKind::Condition(condition) => _ = inquiry.require(&tree.conditions[usize::from(condition)]),
            NodeKind::Leaf(leaf) => {
                let blocker = inquiry.action_blocker(&tree.leaves[usize::from(leaf)]);
                let of_step = |it: Blocker| {
                    Blocker::new(it.kind, format!("`{}` before it fails: {}", tree.label(index), it.text))
                };
                inquiry.add(blocker.map(of_step));
            }
            NodeKind::Invert if fails(index) => {
                let conditions = (index..tree.nodes[index].end.into()).filter_map(|node| tree.condition_at(node));
                let conditions: Vec<String> = conditions.map(|condition| condition.describe(&situation)).collect();
                inquiry.block(BlockerKind::Condition, format!("`invert` fails, as {}", conditions.join("; ")));
            }
            NodeKind::Selector { .. } if fails(index) => {
                for child in tree.children(index) {
                    self.add_failure(child, inquiry);
                }
            }
            NodeKind::Loop { retry: true, .. }
            | NodeKind::Invert
            | NodeKind::Selector { .. }
            | NodeKind::Optional
            | NodeKind::Random => {}
            _ => {
                inquiry.add(self.cooldown_blocker(index, inquiry));
                for child in tree.children(index) {
                    self.add_failure(child, inquiry);
                    if !tree.nodes[child].is_pure {
                        break;
                    }
                }
            }
        }
    }

    /// The branch that has last broken into a sequence, and so has made it start again.
    fn interruption_blocker(&self, sequence: usize, inquiry: &Inquiry) -> Option<Blocker> {
        let tree = self.tree;
        let Interruption { branch, label, by, time } =
            inquiry.situation().turn.me.notes.as_ref()?.interruption.as_ref()?;
        let is_own = *branch == sequence || (*branch < sequence && tree.is_inside(sequence, *branch));
        (is_own && tree.label(*branch) == *label)
            .then(|| Blocker::new(BlockerKind::Order, format!("`{by}` broke into its sequence at {time:.1} s")))
    }

    /// The time-out round a sequence, if the waits before one of its steps are longer than that.
    fn timeout_blocker(&self, sequence: usize, step: usize) -> Option<Blocker> {
        let tree = self.tree;
        let least_wait = |node: usize| if let NodeKind::Wait([least, _]) = tree.nodes[node].kind { least } else { 0.0 };
        let waited: f32 = tree.children(sequence).take_while(|other| *other < step).map(least_wait).sum();
        (0..sequence).filter(|outer| tree.is_inside(sequence, *outer)).find_map(|outer| match tree.nodes[outer].kind {
            NodeKind::Timeout(limit) if limit < waited => Some(Blocker::new(
                BlockerKind::Failure,
                format!("the waits before it take {waited} s, and its `timeout` is {limit} s"),
            )),
            _ => None,
        })
    }

    fn cooldown_blocker(&self, index: usize, inquiry: &Inquiry) -> Option<Blocker> {
        let (NodeKind::Cooldown { key, .. } | NodeKind::CooldownReady(key)) = self.tree.nodes[index].kind else {
            return None;
        };
        inquiry.situation().cooldown_blocker(key, None, "it is cooling down")
    }
}
