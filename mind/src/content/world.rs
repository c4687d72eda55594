//! Gives a world what the content says of it: the facts' defaults, the factions and the game clock.

use super::clock::ClockDef;
use crate::definitions::{Behaviour, FactionDef};
use greenroom_world::{FactKey, Facts, World};

impl Behaviour {
    /// Gives a world the facts' defaults, and any factions that it doesn't have yet.
    pub fn prepare_world(&self, world: &mut World) {
        let defaults = self.values().facts.iter().map(|(name, value)| (FactKey::new(name), value.clone()));
        world.set_defaults(Facts::from(defaults.collect::<Vec<_>>()));
        let factions = self.all::<FactionDef>().iter();
        let new: Vec<_> = factions.filter(|(name, _)| world.factions().find(name).is_none()).collect();
        for (name, faction) in new {
            faction.set_attitudes(name, &FactionDef::default(), world);
        }
    }

    /// The hour at which the first day begins.
    pub fn starting_hour(&self) -> f64 {
        self.clock().start.into()
    }

    /// How many hours of the game clock pass in `seconds`.
    pub fn hours_in(&self, seconds: f32) -> f64 {
        let day = f64::from(self.clock().day_seconds);
        if day > 0.0 { f64::from(seconds) * 24.0 / day } else { 0.0 }
    }

    fn clock(&self) -> &ClockDef {
        self.table().expect("the loader adds the clock, or its defaults")
    }
}

/// Like [`Behaviour::prepare_world`], for a world that has run on `old` content. Only the attitudes that the two disagree on
/// change, so those that the game has set in play stay.
pub fn update_world(content: &Behaviour, old: &Behaviour, world: &mut World) {
    content.prepare_world(world);
    for (name, faction) in content.all::<FactionDef>() {
        faction.set_attitudes(name, old.find(name).unwrap_or(&FactionDef::default()), world);
    }
}
