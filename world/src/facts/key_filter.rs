//! A quick test for facts that nobody has.

use super::key::FactKey;

/// A Bloom filter with one bit for each key. It never denies a key that has been added.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KeyFilter([u64; 8]);

impl KeyFilter {
    pub fn add(&mut self, key: FactKey) {
        let (word, bit) = place_of(key);
        self.0[word] |= bit;
    }

    #[inline]
    pub fn may_have(&self, key: FactKey) -> bool {
        let (word, bit) = place_of(key);
        self.0[word] & bit != 0
    }
}

#[inline]
fn place_of(key: FactKey) -> (usize, u64) {
    ((key.bits() / 64 % 8) as usize, 1 << (key.bits() % 64))
}
