//! Compiles a set of tactics from content.

use crate::brains::tree::TreeCompiler;
use crate::definitions::{ConsiderationDef, SourceCursor};
use crate::eval::Consideration;
use crate::protocol::Tactic;
use crate::query::CompiledQuery;
use crate::task::Plan;
use crate::threat_response::TacticSetDef;
use greenroom_world::Name;

/// A set of tactics, compiled and ready to run.
#[derive(Clone, Default)]
pub(crate) struct TacticSet {
    pub def: TacticSetDef,
    /// The plan for each tactic that the set defines, indexed by [`Tactic`].
    plans: [Option<TacticPlan>; 4],
}

/// When one tactic appeals, and how it is carried out.
#[derive(Clone)]
pub(crate) struct TacticPlan {
    pub plan: Plan,
    pub weight: f32,
    pub bark: Option<Name>,
    pub considerations: Vec<Consideration>,
}

impl TacticSetDef {
    /// Reports settings that are out of range, and compiles each tactic's tree and considerations.
    pub fn resolve(&self, cursor: &SourceCursor) -> TacticSet {
        cursor.check_range("refresh", self.refresh[0], 0.0, 60.0);
        cursor.check_range("refresh", self.refresh[1], self.refresh[0], 60.0);
        for (key, seconds) in [
            ("calm_after", self.calm_after),
            ("hurt_fades", self.hurt_fades),
            ("spared_after", self.spared_after),
            ("spared_fades", self.spared_fades),
            ("nudge_fades", self.nudge_fades),
            ("warn_every", self.warn_every),
        ] {
            cursor.check_range(key, seconds, 0.01, 1e6);
        }
        cursor.check_range("spared_step", self.spared_step, 0.0, 1.0);
        cursor.check_range("nudge_step", self.nudge_step, 0.0, 1.0);
        cursor.check_range("nudge_limit", self.nudge_limit, 0.0, 1.0);
        cursor.key("cover_query").or_report(cursor.content.find::<CompiledQuery>(&self.cover_query));
        cursor.check_range("warn_radius", self.warn_radius, 0.0, 1000.0);
        let plans = Tactic::ALL.map(|tactic| {
            let def = [&self.comply, &self.flee, &self.peek, &self.seek_cover][tactic as usize].as_ref()?;
            let cursor = cursor.key(tactic.key());
            let weight = def.weight.unwrap_or(1.0);
            cursor.check_range("weight", weight, 0.0, 1.0);
            cursor.key("bark").check_tag(def.bark.as_ref());
            let considerations = ConsiderationDef::resolve_all(&def.considerations, &cursor.key("considerations"), 1.0);
            Some(TacticPlan {
                plan: TreeCompiler::plan(&def.node, &cursor.key("do")),
                weight,
                bark: def.bark.clone(),
                considerations,
            })
        });
        TacticSet { def: self.clone(), plans }
    }
}

impl TacticSet {
    /// The plan for a tactic, if the set defines one.
    pub fn plan(&self, tactic: Tactic) -> Option<&TacticPlan> {
        self.plans[tactic as usize].as_ref()
    }
}
