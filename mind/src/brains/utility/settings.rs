//! A utility node as content spells it.

use crate::definitions::{ActionSetName, SourceCursor};
use crate::eval::Situation;
use crate::task::BrainDef;
use greenroom_world::Name;
use toml::Value;

/// Runs the best action of some sets, looks for a better one now and then, and ends when its action does.
pub(crate) struct UtilityBrain {
    /// The names of the action sets that it chooses from.
    pub sets: Vec<Name>,
    /// The factor by which a rival must beat the running action.
    pub(super) commitment: f32,
    /// The time between two rounds of scoring. Seconds.
    pub(super) every: f32,
    /// Whether it also scores the actions that smart objects offer.
    objects: bool,
}

impl UtilityBrain {
    /// Reads a utility node, and reports its mistakes.
    pub fn load(def: &mut BrainDef) -> Option<Self> {
        let mut number = |key: &str, default: f32, low: f32, high: f32| {
            let value = def.value(key).unwrap_or(default);
            def.cursor.check_range(key, value, low, high);
            value
        };
        let commitment = number("commitment", 1.25, 1.0, 1000.0);
        let every = number("every", 0.25, 0.0, 3600.0);
        let objects = def.value("objects").unwrap_or(true);
        let read_set = |set: &Value, cursor: &SourceCursor| {
            let name = cursor.parse::<Name>(set)?;
            cursor.or_report(cursor.content.find::<ActionSetName>(&name))?;
            Some(name)
        };
        let sets = def.take("utility")?;
        Some(Self { sets: def.cursor.key("utility").each(&sets, read_set), commitment, every, objects })
    }

    /// Whether to score what smart objects offer. It never does inside an offered action, or that action could choose itself
    /// without end.
    pub(super) fn accepts_offers(&self, situation: &Situation) -> bool {
        self.objects && situation.object.is_none()
    }
}
