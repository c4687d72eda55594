//! A faction as content spells it, and the attitudes that it gives to a world.

use super::behaviour::NamedDefinition;
use super::cursor::SourceCursor;
use greenroom_world::{Attitude, Name, World};
use serde::Deserialize;

/// One of the content's `[factions]`, which lists the factions that it is hostile or friendly to.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FactionDef {
    /// The factions that are this one's enemies.
    hostile: Vec<Name>,
    /// The factions that are this one's friends.
    friendly: Vec<Name>,
}

impl FactionDef {
    /// Reports each faction in the lists that doesn't exist. The cursor collects the mistakes, each with its line.
    pub fn check(&self, cursor: &SourceCursor) {
        for (key, others) in [("hostile", &self.hostile), ("friendly", &self.friendly)] {
            for (at, other) in others.iter().enumerate() {
                cursor.key(key).index(at).or_report(cursor.content.check_faction(other));
            }
        }
    }

    /// The attitude that the lists give towards `other`. If it is in both, hostility wins.
    fn attitude(&self, other: &Name) -> Option<Attitude> {
        if self.hostile.contains(other) {
            Some(Attitude::Hostile)
        } else if self.friendly.contains(other) {
            Some(Attitude::Friendly)
        } else {
            None
        }
    }

    /// Writes into the world the attitudes of the faction `name` that differ from its `old` definition. The others are
    /// left alone, so a reload keeps what the game has set. For a new faction, `old` is the default.
    pub fn set_attitudes(&self, name: &Name, old: &Self, world: &mut World) {
        let factions = world.factions_mut();
        let faction = factions.intern(name);
        for other in [self, old].into_iter().flat_map(|def| def.friendly.iter().chain(&def.hostile)) {
            if self.attitude(other) != old.attitude(other) {
                let towards = factions.intern(other);
                let unlisted = if other == name { Attitude::Friendly } else { Attitude::Neutral };
                factions.set_attitude(faction, towards, self.attitude(other).unwrap_or(unlisted));
            }
        }
    }
}

impl NamedDefinition for FactionDef {
    const NOUN: &str = "faction";
}
