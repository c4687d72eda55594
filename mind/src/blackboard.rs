//! An NPC's private working memory.
//!
//! Unlike a fact, an entry can be read back at once, and nobody else can see it. The standard entries
//! aren't stored: they are worked out when they are read, so they are always current and cost nothing meanwhile.

use crate::base::Entry;
use greenroom_world::internal::clone_in_place;
use greenroom_world::{Name, Snapshot, Value};
use thin_vec::ThinVec;

/// The entries that an NPC has stored.
#[derive(Debug, Default)]
pub(crate) struct Blackboard {
    /// They are sorted by name.
    entries: ThinVec<(Name, Entry)>,
    /// The names of the entries that hold someone of whom the NPC knows only what it has perceived.
    pub believed: ThinVec<Name>,
}

clone_in_place!(Blackboard { entries, believed });

impl Blackboard {
    pub fn restore(entries: impl IntoIterator<Item = (Name, Entry)>, believed: Vec<Name>) -> Self {
        let mut blackboard = Self::default();
        for (name, entry) in entries {
            blackboard.set(&name, Some(entry));
        }
        Self { believed: believed.into(), ..blackboard }
    }

    /// The entry with this name. An entry that holds a despawned entity counts as missing.
    pub fn get(&self, name: &str, world: &Snapshot) -> Option<&Entry> {
        let (_, entry) = self.entries.iter().find(|(key, _)| *key == name)?;
        let is_despawned = matches!(entry, Entry::Value(Value::Entity(Some(id))) if world.body(*id).is_none());
        if is_despawned { None } else { Some(entry) }
    }

    /// Stores an entry, or removes it when given `None`.
    pub fn set(&mut self, name: &Name, entry: Option<Entry>) {
        self.believed.retain(|other| other != name);
        match (self.entries.binary_search_by(|(key, _)| key.cmp(name)), entry) {
            (Ok(at), Some(entry)) => self.entries[at].1 = entry,
            (Err(at), Some(entry)) => self.entries.insert(at, (name.clone(), entry)),
            (Ok(at), None) => drop(self.entries.remove(at)),
            (Err(_), None) => {}
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Name, Entry)> {
        self.entries.iter()
    }
}
