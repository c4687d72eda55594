//! The guard against a loop with no menu in it.

use crate::{Error, NodeRef, Result};

const KEPT: usize = 64;
/// How many nodes of a cycle an error quotes.
const QUOTED: usize = 8;

/// The nodes that were entered since the last menu.
#[derive(Clone, Debug)]
pub(super) struct Trail {
    pub steps: u32,
    /// A ring, in which step `n` is at `n % KEPT`. Ids, so that it outlasts a reload.
    last: [Option<crate::NodeId>; KEPT],
}

impl Trail {
    pub fn new(steps: u32) -> Self {
        Self { steps, last: [None; KEPT] }
    }

    /// A conversation's own size is on top of the limit, so that one with no cycle is never stopped.
    pub fn enter(&mut self, node: NodeRef, limit: u32, database: &crate::Database) -> Result<()> {
        if self.steps < limit || ((self.steps - limit) as usize) < node.conversation().nodes().len() {
            self.last[self.steps as usize % KEPT] = Some(node.id());
            self.steps = self.steps.saturating_add(1);
            return Ok(());
        }
        let before = (0..self.steps).rev().take(KEPT - 1).map_while(|step| self.last[step as usize % KEPT]);
        let mut cycle: Vec<_> = [node.id()].into_iter().chain(before.take_while(|id| *id != node.id())).collect();
        cycle.reverse();
        let mut names: Vec<String> =
            cycle.iter().take(QUOTED).filter_map(|&id| Some(database.node(id)?.describe())).collect();
        names.push(if cycle.len() > QUOTED { "..." } else { "and round again" }.to_owned());
        Err(Error::StepLimit {
            conversation: node.conversation().name().to_owned(),
            cycle,
            described: names.join(" -> "),
        })
    }
}
