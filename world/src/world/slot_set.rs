//! A set of the world's slots, with one bit for each.

#[derive(Clone, Debug, Default)]
pub(crate) struct SlotSet(Vec<u64>);

impl SlotSet {
    #[inline]
    pub fn set(&mut self, slot: usize, is_member: bool) {
        if slot / 64 >= self.0.len() {
            self.0.resize(slot / 64 + 1, 0);
        }
        let word = &mut self.0[slot / 64];
        *word = *word & !(1 << (slot % 64)) | u64::from(is_member) << (slot % 64);
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (word, more) in self.0.iter_mut().zip(&other.0) {
            *word |= more;
        }
    }

    /// The slots in rising order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.among(u64::MAX)
    }

    /// The slots whose number, modulo 64, has its bit set in `pattern`.
    #[inline]
    pub fn among(&self, pattern: u64) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate().filter(|(_, word)| **word != 0);
        words.flat_map(move |(at, word)| {
            let mut left = word & pattern;
            std::iter::from_fn(move || {
                let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
                left &= left - 1;
                Some(at * 64 + bit)
            })
        })
    }
}
