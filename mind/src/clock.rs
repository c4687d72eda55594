//! The time of day, for schedules.

use crate::{Registry, Situation, content::Site};
use greenroom_world::Name;
use serde::Deserialize;
use std::collections::BTreeMap;

/// `[clock]`. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ClockDef {
    pub start: f32,
    pub day_seconds: f32,
    periods: BTreeMap<Name, [f32; 2]>,
}

impl Default for ClockDef {
    fn default() -> Self {
        Self { start: 8.0, day_seconds: 1440.0, periods: BTreeMap::new() }
    }
}

fn hour(situation: &Situation) -> f32 {
    situation.world().hours().rem_euclid(24.0) as f32
}

pub(crate) fn register_inputs(registry: &mut Registry) {
    registry.input("hour", hour).input("day", |situation| (situation.world().hours() / 24.0).floor() as f32);
}

impl ClockDef {
    /// Checks it, and makes a condition of each period.
    pub fn install(&self, registry: &mut Registry, site: &Site) {
        site.check_range("start", self.start, 0.0, 24.0);
        if self.day_seconds != 0.0 {
            site.check_range("day_seconds", self.day_seconds, 1.0, 1e9);
        }
        for (name, &[from, to]) in &self.periods {
            [from, to].into_iter().for_each(|end| site.key("periods").check_range(name, end, 0.0, 24.0));
            if from == to {
                site.key("periods").key(name).report(format!("`{name}` is empty: it runs from {from} to {to}"));
            }
            if registry.inputs.contains_key(name) || registry.kind_of(name).is_some() {
                site.key("periods")
                    .key(name)
                    .report(format!("`{name}` is already an input, a fact or a blackboard entry"));
            }
            site.key("periods").key(name).check_word(name);
            registry.condition(name, move |situation| match hour(situation) {
                hour if from < to => from <= hour && hour < to,
                hour => from <= hour || hour < to,
            });
        }
    }
}
