//! The time of day, for schedules.

use super::registry::Registry;
use crate::definitions::SourceCursor;
use crate::eval::hour;
use greenroom_world::Name;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The `[clock]` table. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ClockDef {
    /// The hour at which day 0 begins.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 24)))]
    pub start: f32,
    /// How long a day takes. Seconds. With 0 the clock stands still.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub day_seconds: f32,
    /// Each period becomes a condition that holds from one hour to another.
    periods: BTreeMap<Name, [f32; 2]>,
}

impl Default for ClockDef {
    fn default() -> Self {
        Self { start: 8.0, day_seconds: 1440.0, periods: BTreeMap::new() }
    }
}

impl ClockDef {
    /// Checks the clock's settings, and registers a condition for each period.
    pub fn install(&self, registry: &mut Registry, cursor: &SourceCursor) {
        cursor.check_range("start", self.start, 0.0, 24.0);
        if self.day_seconds != 0.0 {
            cursor.check_range("day_seconds", self.day_seconds, 1.0, 1e9);
        }
        for (name, &[from, to]) in &self.periods {
            for end in [from, to] {
                cursor.key("periods").check_range(name, end, 0.0, 24.0);
            }
            if from == to {
                cursor.key("periods").key(name).report(format!("`{name}` is empty: it runs from {from} to {to}"));
            }
            if registry.functions.inputs.contains_key(name) || registry.values.kind_of(name).is_some() {
                cursor
                    .key("periods")
                    .key(name)
                    .report(format!("`{name}` is already an input, a fact or a blackboard entry"));
            }
            cursor.key("periods").key(name).check_word(name);
            registry.condition(name, move |situation| match hour(situation) {
                hour if from < to => from <= hour && hour < to,
                hour => from <= hour || hour < to,
            });
        }
    }
}
