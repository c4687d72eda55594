//! An NPC's private working memory, and the names by which content points at things.
//!
//! Unlike a fact, an entry can be read back at once, and nobody else can see it. The standard entries
//! aren't stored: they are worked out when they are read, so they are always current and cost nothing meanwhile.

mod key;
mod standard;
mod target;

pub use key::{Datum, Entry, Key, Storable};
pub(crate) use standard::Standard;
pub use standard::{AgentState, keys};
pub use target::{Reference, Target};

use greenroom_world::{Name, Snapshot, Value};

#[derive(Debug, Default)]
pub(crate) struct Blackboard(Vec<(Name, Entry)>);

greenroom_world::clone_in_place!(Blackboard { 0 });

impl FromIterator<(Name, Entry)> for Blackboard {
    fn from_iter<I: IntoIterator<Item = (Name, Entry)>>(entries: I) -> Self {
        let mut board = Self::default();
        entries.into_iter().for_each(|(name, entry)| board.set(&name, Some(entry)));
        board
    }
}

impl Blackboard {
    /// An entry for an entity that has since been despawned is as good as none.
    pub fn get(&self, name: &str, world: &Snapshot) -> Option<&Entry> {
        let (_, entry) = self.0.iter().find(|(key, _)| *key == name)?;
        (!matches!(entry, Entry::Value(Value::Entity(Some(id))) if world.body(*id).is_none())).then_some(entry)
    }

    pub fn set(&mut self, name: &Name, entry: Option<Entry>) {
        match (self.0.binary_search_by(|(key, _)| key.cmp(name)), entry) {
            (Ok(at), Some(entry)) => self.0[at].1 = entry,
            (Err(at), Some(entry)) => self.0.insert(at, (name.clone(), entry)),
            (Ok(at), None) => drop(self.0.remove(at)),
            (Err(_), None) => {}
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Name, Entry)> {
        self.0.iter()
    }
}
