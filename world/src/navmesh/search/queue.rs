//! The open list of both searches.

use std::{cmp::Reverse, collections::BinaryHeap};

/// A priority queue of node numbers. Of equals, the newest comes first, which is the one that has got farthest.
#[derive(Debug, Default)]
pub(super) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `estimate` must not be negative, because only floats that aren't negative order as their bits do.
    #[inline]
    pub fn push(&mut self, estimate: f64, node: u32) {
        self.0.push(Reverse(u64::from((estimate as f32).to_bits()) << 32 | u64::from(!node)));
    }

    /// The estimate of the node that comes next.
    pub fn least(&self) -> Option<f64> {
        self.0.peek().map(|Reverse(key)| f32::from_bits((key >> 32) as u32).into())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.0.pop().map(|Reverse(key)| !(key as u32))
    }
}
