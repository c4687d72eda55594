//! A `plan` node as content spells it.

use crate::definitions::{PlannerName, SourceCursor};
use crate::task::BrainDef;
use greenroom_world::Name;
use toml::Value;

/// Pursues the best goal of some planners, and ends when its plan does.
pub(crate) struct PlannerBrain {
    /// The names of the planners whose goals and steps it has.
    pub planners: Vec<Name>,
    /// The factor by which a rival must beat the goal that is being pursued.
    pub(super) commitment: f32,
    /// The time between two checks of the goals and the plan. Seconds.
    pub(super) every: f32,
    /// Whether it also has the steps that smart objects offer.
    pub(super) objects: bool,
    /// The most states that one search may reach.
    pub(super) max_states: usize,
}

impl PlannerBrain {
    pub fn load(def: &mut BrainDef) -> Option<Self> {
        let commitment = def.value("commitment").unwrap_or(1.25);
        let every = def.value("every").unwrap_or(1.0);
        let max_states = def.value("max_states").unwrap_or(10_000);
        let objects = def.value("objects").unwrap_or(true);
        def.cursor.check_range("commitment", commitment, 1.0, 1000.0);
        def.cursor.check_range("every", every, 0.0, 3600.0);
        def.cursor.check_range("max_states", max_states, 1, 1_000_000);
        let read_planner = |planner: &Value, cursor: &SourceCursor| {
            let name = cursor.parse::<Name>(planner)?;
            cursor.or_report(cursor.content.find::<PlannerName>(&name))?;
            Some(name)
        };
        let planners = def.take("plan")?;
        Some(Self {
            planners: def.cursor.key("plan").each(&planners, read_planner),
            commitment,
            every,
            objects,
            max_states,
        })
    }
}
