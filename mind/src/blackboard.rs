//! An NPC's private working memory.
//!
//! Unlike a fact, an entry can be read back at once, and nobody else can see it. The standard entries
//! aren't stored: they are worked out when they are read, so they are always current and cost nothing meanwhile.

use crate::base::Entry;
use greenroom_world::internal::clone_in_place;
use greenroom_world::{Name, Snapshot, Value};

/// The entries that an NPC has stored, sorted by name.
#[derive(Debug, Default)]
pub(crate) struct Blackboard(Vec<(Name, Entry)>);

clone_in_place!(Blackboard { 0 });

impl FromIterator<(Name, Entry)> for Blackboard {
    fn from_iter<I: IntoIterator<Item = (Name, Entry)>>(entries: I) -> Self {
        let mut blackboard = Self::default();
        for (name, entry) in entries {
            blackboard.set(&name, Some(entry));
        }
        blackboard
    }
}

impl Blackboard {
    /// The entry with this name. An entry that holds a despawned entity counts as missing.
    pub fn get(&self, name: &str, world: &Snapshot) -> Option<&Entry> {
        let (_, entry) = self.0.iter().find(|(key, _)| *key == name)?;
        let is_despawned = matches!(entry, Entry::Value(Value::Entity(Some(id))) if world.body(*id).is_none());
        if is_despawned { None } else { Some(entry) }
    }

    /// Stores an entry, or removes it when given `None`.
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
