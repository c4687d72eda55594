//! The nodes that can come next.

use crate::database::Span;
use crate::{Database, LocalizationRef, NodeRef, Params};

/// The choices of a menu, or the candidates for an automatic pick.
#[derive(Clone, Copy, Debug)]
pub struct Choices<'a> {
    pub(super) database: &'a Database,
    pub(super) offers: &'a [Offer],
}

/// One of the [`Choices`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ChoiceRef<'a> {
    /// Its place among them, from 0.
    pub index: usize,
    /// The node that it leads to.
    pub node: NodeRef<'a>,
    /// That node's label, resolved. It is empty when there is none.
    pub label: &'a str,
}

/// A text as the player reads it, and what it takes to word it again in another locale.
#[derive(Clone, Debug, Default)]
pub(super) struct Words {
    pub params: Params,
    /// Words with nothing to fill in stay in the snapshot.
    plain: Option<Span>,
    filled: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Offer {
    /// A position in the database.
    pub node: usize,
    pub priority: i32,
    pub label: Words,
}

/// A list that keeps its items' buffers when it is cleared.
#[derive(Clone, Debug)]
pub(super) struct Offers {
    all: Vec<Offer>,
    used: usize,
}

impl<'a> Choices<'a> {
    /// How many there are.
    pub fn len(self) -> usize {
        self.offers.len()
    }

    /// Whether there is none, as when no menu is open.
    pub fn is_empty(self) -> bool {
        self.offers.is_empty()
    }

    /// One of them.
    pub fn get(self, index: usize) -> Option<ChoiceRef<'a>> {
        let offer = self.offers.get(index)?;
        Some(ChoiceRef {
            index,
            node: NodeRef::at(self.database, offer.node as i32)?,
            label: offer.label.get(self.database),
        })
    }

    /// Each of them, in order.
    pub fn iter(self) -> impl Iterator<Item = ChoiceRef<'a>> {
        (0..self.len()).filter_map(move |index| self.get(index))
    }
}

impl Words {
    /// Has `ask` give the parameters afresh, if there is a text at all.
    pub fn ask(
        &mut self,
        database: &Database,
        text: Option<LocalizationRef>,
        ask: impl FnOnce(LocalizationRef, &mut Params),
    ) {
        self.params.clear();
        if let Some(text) = text {
            ask(text, &mut self.params);
        }
        self.word(database, text);
    }

    pub fn word(&mut self, database: &Database, text: Option<LocalizationRef>) {
        self.filled.clear();
        self.plain = text.and_then(|text| database.span_of(text.word(&self.params, &mut self.filled)??));
    }

    pub fn get<'a>(&'a self, database: &'a Database) -> &'a str {
        self.plain.and_then(|span| database.text_at(span)).unwrap_or(&self.filled)
    }
}

impl Offers {
    /// With room for as many as a menu usually has.
    pub fn new() -> Self {
        Self { all: Vec::with_capacity(16), used: 0 }
    }
    pub fn take(&mut self) -> Self {
        self.clear();
        Self { all: std::mem::take(&mut self.all), used: 0 }
    }

    pub fn as_slice(&self) -> &[Offer] {
        &self.all[..self.used]
    }

    pub fn clear(&mut self) {
        self.used = 0;
    }

    /// Returns its label, which still has an old one's words.
    pub fn push(&mut self, node: NodeRef, priority: i32) -> &mut Words {
        if self.used == self.all.len() {
            self.all.push(Offer::default());
        }
        let offer = &mut self.all[self.used];
        (offer.node, offer.priority, self.used) = (node.index(), priority, self.used + 1);
        &mut offer.label
    }

    pub fn keep_highest(&mut self) {
        let (highest, count) = (self.as_slice().iter().map(|offer| offer.priority).max(), self.used);
        self.used = 0;
        for at in 0..count {
            if Some(self.all[at].priority) == highest {
                self.all.swap(self.used, at);
                self.used += 1;
            }
        }
    }
}
