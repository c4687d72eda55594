//! Detail levels: how often an NPC thinks and moves, by how far it is from anyone who could see it.

use serde::Deserialize;

/// An NPC drops to a coarser level only this far past the border, so that one on the border doesn't flicker.
const HYSTERESIS: f32 = 1.1;

/// The content's `[detail]` section. `docs/budget.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DetailDef {
    /// The levels, from the nearest to the farthest.
    pub levels: Vec<DetailLevel>,
}

/// How often the NPCs in one band of distance think and move.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DetailLevel {
    /// The distance from a player or a focus up to which this level applies. Metres. The last level has no limit.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub within: Option<f32>,
    /// Seconds between two decisions. With 0 the NPC may decide in every frame.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 60)))]
    pub think_every: f32,
    /// Seconds between two steps. With 0 the NPC moves in every frame.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub move_every: f32,
    /// Whether calm NPCs at this level are dormant: they perceive nothing, and run their content on timers. Only the last level
    /// can be.
    pub dormant: bool,
}

impl Default for DetailDef {
    fn default() -> Self {
        let level = |within, think_every, move_every| DetailLevel { within, think_every, move_every, dormant: false };
        let levels = vec![
            level(Some(50.0), 0.0, 0.0),
            level(Some(100.0), 0.2, 0.0),
            level(Some(300.0), 0.5, 0.2),
            DetailLevel { dormant: true, ..level(None, 1.0, 1.0) },
        ];
        Self { levels }
    }
}

impl DetailDef {
    /// The level with this number, or the farthest one if there aren't that many.
    #[inline]
    pub fn level(&self, number: u8) -> DetailLevel {
        self.levels[usize::from(number).min(self.levels.len() - 1)]
    }

    /// The distances inside which a dormant body becomes active, and beyond which an active one becomes dormant. Metres.
    pub fn dormant_range(&self) -> Option<[f32; 2]> {
        let [.., before, last] = self.levels[..] else { return None };
        before.within.filter(|_| last.dormant).map(|within| [within, within * HYSTERESIS])
    }

    /// The number of the level for an NPC that is at level `current`, and is now `distance` metres away.
    pub fn level_at(&self, distance: f32, current: u8) -> u8 {
        let mut number = 0;
        for level in &self.levels {
            let margin = if number == current { HYSTERESIS } else { 1.0 };
            let is_beyond = level.within.is_some_and(|within| distance > within * margin);
            if !is_beyond {
                break;
            }
            number += 1;
        }
        number
    }
}
