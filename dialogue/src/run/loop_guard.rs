//! Stopping a conversation that goes round for ever with no menu, and saying which nodes it goes through.

use crate::database::{Database, NodeRef};
use crate::error::{Error, Result};
use crate::ids::NodeId;

/// How many of the latest nodes are remembered.
const HISTORY: usize = 64;
/// How many nodes of a cycle an error quotes.
const MAX_QUOTED: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct LoopGuard {
    /// How many nodes were entered since the last menu.
    pub steps: u32,
    /// A ring buffer, in which the node of step `n` is at `n % HISTORY`. It holds ids, which outlast a reload.
    history: [Option<NodeId>; HISTORY],
}

impl LoopGuard {
    pub fn new(steps: u32) -> Self {
        Self { steps, history: [None; HISTORY] }
    }

    /// Counts a step into `node`, and fails if there have been too many. The number of nodes in the conversation is
    /// allowed on top of `limit`, so that a conversation with no cycle is never stopped.
    pub fn enter(&mut self, node: NodeRef, limit: u32, database: &Database) -> Result<()> {
        if self.steps >= limit && (self.steps - limit) as usize >= node.conversation().nodes().len() {
            return Err(self.step_limit_error(node, database));
        }
        self.history[self.steps as usize % HISTORY] = Some(node.id());
        self.steps = self.steps.saturating_add(1);
        Ok(())
    }

    /// Describes the cycle that ends at `node`: the nodes since it was last entered.
    fn step_limit_error(&self, node: NodeRef, database: &Database) -> Error {
        let latest_first =
            (0..self.steps).rev().take(HISTORY - 1).map_while(|step| self.history[step as usize % HISTORY]);
        let mut cycle = vec![node.id()];
        cycle.extend(latest_first.take_while(|id| *id != node.id()));
        cycle.reverse();

        let mut names: Vec<String> =
            cycle.iter().take(MAX_QUOTED).filter_map(|&id| database.node(id)).map(NodeRef::describe).collect();
        names.push(if cycle.len() > MAX_QUOTED { "..." } else { "and round again" }.to_owned());
        Error::StepLimit { conversation: node.conversation().name().to_owned(), cycle, described: names.join(" -> ") }
    }
}
