//! Compiles a set of tactics from content.

use crate::brains::tree::TreeCompiler;
use crate::definitions::{ConsiderationDef, SourceCursor};
use crate::eval::Consideration;
use crate::protocol::Tactic;
use crate::query::CompiledQuery;
use crate::task::Plan;
use crate::threat_response::{TacticDef, TacticSetDef};
use greenroom_world::Name;

pub(super) const MAX_OWN: usize = 16;

/// A set of tactics, compiled and ready to run.
#[derive(Clone, Default)]
pub(crate) struct TacticSet {
    pub def: TacticSetDef,
    /// The plan for each tactic that the set defines, indexed by [`Tactic`].
    plans: [Option<TacticPlan>; 4],
    /// The content's own tactics, in the order of their names.
    pub own: Vec<(Name, TacticPlan)>,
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
        if self.own.len() > MAX_OWN {
            cursor.key("own").report(format!("a set has at most {MAX_OWN} tactics of its own"));
        }
        let standard = [&self.comply, &self.flee, &self.peek, &self.seek_cover];
        let plans =
            std::array::from_fn(|index| Some(standard[index].as_ref()?.resolve(&cursor.key(Tactic::ALL[index].key()))));
        let own =
            self.own.iter().take(MAX_OWN).map(|(name, def)| (name.clone(), def.resolve(&cursor.key("own").key(name))));
        TacticSet { def: self.clone(), plans, own: own.collect() }
    }
}

impl TacticDef {
    fn resolve(&self, cursor: &SourceCursor) -> TacticPlan {
        let weight = self.weight.unwrap_or(1.0);
        cursor.check_range("weight", weight, 0.0, 1.0);
        cursor.key("bark").check_tag(self.bark.as_ref());
        let considerations = ConsiderationDef::resolve_all(&self.considerations, &cursor.key("considerations"), 1.0);
        TacticPlan {
            plan: TreeCompiler::plan(&self.node, &cursor.key("do")),
            weight,
            bark: self.bark.clone(),
            considerations,
        }
    }
}

impl TacticSet {
    /// The standard tactics, and then the set's own.
    pub fn all(&self) -> impl Iterator<Item = Tactic> {
        Tactic::ALL.into_iter().chain((0..self.own.len() as u8).map(Tactic::Own))
    }

    /// A tactic's name as content spells it.
    pub fn name(&self, tactic: Tactic) -> &str {
        match tactic {
            Tactic::Own(number) => self.own.get(usize::from(number)).map_or(tactic.key(), |(name, _)| name),
            _ => tactic.key(),
        }
    }

    /// The plan for a tactic, if the set defines one.
    pub fn plan(&self, tactic: Tactic) -> Option<&TacticPlan> {
        match tactic {
            Tactic::Own(number) => self.own.get(usize::from(number)).map(|(_, plan)| plan),
            _ => self.plans[tactic.index()?].as_ref(),
        }
    }
}
