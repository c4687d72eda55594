//! Factions, and how each regards the others.

use crate::name::Name;
use serde::{Deserialize, Serialize};

/// A faction's place in [`Factions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FactionId(u16);

impl FactionId {
    /// No faction: neutral to all, and all are neutral to it.
    pub const NONE: Self = Self(u16::MAX);
}

/// How one faction regards another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Attitude {
    /// Raises no suspicion. The default within a faction.
    Friendly,
    /// Is noticed. The default between factions.
    Neutral,
    /// Is a threat on sight, and its warnings are ignored.
    Hostile,
}

/// The factions and their attitudes, which need not be mutual.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Factions {
    factions: Vec<Faction>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Faction {
    name: Name,
    /// The attitudes that have been set, and so override the defaults.
    exceptions: Vec<(FactionId, Attitude)>,
}

impl Factions {
    /// The most factions that a world can hold.
    pub const MAX: usize = 4096;

    /// Finds a faction, adding it if it is new. Past [`MAX`](Self::MAX), a new one is [`FactionId::NONE`].
    pub fn intern(&mut self, name: &Name) -> FactionId {
        if self.find(name).is_none() && self.factions.len() < Self::MAX {
            self.factions.push(Faction { name: name.clone(), exceptions: Vec::new() });
        }
        self.find(name).unwrap_or(FactionId::NONE)
    }

    /// Finds a faction by name.
    pub fn find(&self, name: &str) -> Option<FactionId> {
        self.factions.iter().position(|faction| faction.name == name).map(|at| FactionId(at as u16))
    }

    /// A faction's name.
    pub fn name(&self, id: FactionId) -> Option<&Name> {
        self.factions.get(usize::from(id.0)).map(|faction| &faction.name)
    }

    /// Each faction's name, with the attitudes that have been set for it.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &[(FactionId, Attitude)])> {
        self.factions.iter().map(|faction| (&faction.name, &*faction.exceptions))
    }

    /// How `of` regards `towards`.
    pub fn attitude(&self, of: FactionId, towards: FactionId) -> Attitude {
        let Some(faction) = self.factions.get(usize::from(of.0)) else { return Attitude::Neutral };
        match faction.exceptions.iter().find(|(other, _)| *other == towards) {
            Some(&(_, attitude)) => attitude,
            None if of == towards => Attitude::Friendly,
            None => Attitude::Neutral,
        }
    }

    /// Changes how `of` regards `towards`, in that direction only.
    pub fn set_attitude(&mut self, of: FactionId, towards: FactionId, attitude: Attitude) {
        if let Some(faction) = self.factions.get_mut(usize::from(of.0)) {
            faction.exceptions.retain(|(other, _)| *other != towards);
            faction.exceptions.push((towards, attitude));
        }
    }
}
