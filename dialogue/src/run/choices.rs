//! The nodes that can come next in a conversation, as choices for the player or as candidates for an automatic pick.

use super::resolved_text::ResolvedText;
use crate::database::{Database, NodeRef};

/// The choices of a menu, or the candidates for an automatic pick.
#[derive(Clone, Copy, Debug)]
pub struct Choices<'a> {
    pub(super) database: &'a Database,
    pub(super) candidates: &'a [Candidate],
}

/// One of the [`Choices`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ChoiceRef<'a> {
    /// The choice's index among them, from 0.
    pub index: usize,
    /// The node that the choice leads to.
    pub node: NodeRef<'a>,
    /// That node's label, resolved. It is empty when there is none.
    pub label: &'a str,
}

/// A node whose conditions hold, and that can therefore come next.
#[derive(Clone, Debug, Default)]
pub(super) struct Candidate {
    /// The node's index in the database.
    pub node: usize,
    pub priority: i32,
    pub label: ResolvedText,
}

/// A list that keeps its items' buffers when it is cleared, so that a running conversation doesn't allocate.
#[derive(Clone, Debug)]
pub(super) struct Candidates {
    /// Only the first `len` slots are in use.
    slots: Vec<Candidate>,
    len: usize,
}

impl<'a> Choices<'a> {
    /// How many choices there are.
    pub fn len(self) -> usize {
        self.candidates.len()
    }

    /// Whether there is no choice, as when no menu is open.
    pub fn is_empty(self) -> bool {
        self.candidates.is_empty()
    }

    /// Returns the choice at an index.
    pub fn get(self, index: usize) -> Option<ChoiceRef<'a>> {
        let candidate = self.candidates.get(index)?;
        Some(ChoiceRef {
            index,
            node: NodeRef::at(self.database, candidate.node as i32)?,
            label: candidate.label.as_str(self.database),
        })
    }

    /// Lists the choices in order.
    pub fn iter(self) -> impl Iterator<Item = ChoiceRef<'a>> {
        (0..self.len()).filter_map(move |index| self.get(index))
    }
}

impl Candidates {
    /// Makes a list with room for as many candidates as a menu usually has.
    pub fn new() -> Self {
        Self { slots: Vec::with_capacity(16), len: 0 }
    }

    /// Moves the buffers into a new empty list.
    pub fn take(&mut self) -> Self {
        self.clear();
        Self { slots: std::mem::take(&mut self.slots), len: 0 }
    }

    pub fn as_slice(&self) -> &[Candidate] {
        &self.slots[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds a candidate and returns its label, which the caller must resolve: it may still hold an earlier one's words.
    pub fn push(&mut self, node: NodeRef, priority: i32) -> &mut ResolvedText {
        if self.len == self.slots.len() {
            self.slots.push(Candidate::default());
        }
        let candidate = &mut self.slots[self.len];
        self.len += 1;
        candidate.node = node.index();
        candidate.priority = priority;
        &mut candidate.label
    }

    /// Drops every candidate whose priority isn't the highest, and keeps the order of the rest.
    pub fn keep_highest_priority(&mut self) {
        let highest = self.as_slice().iter().map(|candidate| candidate.priority).max();
        let mut kept = 0;
        for index in 0..self.len {
            if Some(self.slots[index].priority) == highest {
                self.slots.swap(kept, index);
                kept += 1;
            }
        }
        self.len = kept;
    }
}
