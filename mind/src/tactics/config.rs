use super::Tactic;
use crate::score::{Consideration, ConsiderationDef};
use crate::{action::Plan, content::Site, tree::Compiler};
use greenroom_world::Name;
use serde::Deserialize;

/// A set of tactics as content spells it. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlaybookDef {
    pub refresh: [f32; 2],
    pub calm_after: f32,
    pub cover_query: Name,
    pub hurt_fades: f32,
    pub spared_after: f32,
    pub spared_step: f32,
    pub spared_fades: f32,
    pub nudge_step: f32,
    pub nudge_limit: f32,
    pub nudge_fades: f32,
    pub warn_radius: f32,
    pub warn_every: f32,
    comply: Option<PlayDef>,
    flee: Option<PlayDef>,
    peek: Option<PlayDef>,
    seek_cover: Option<PlayDef>,
}

impl Default for PlaybookDef {
    fn default() -> Self {
        Self {
            refresh: [0.1, 0.4],
            calm_after: 6.0,
            cover_query: Name::literal("cover"),
            hurt_fades: 20.0,
            spared_after: 1.5,
            spared_step: 0.35,
            spared_fades: 300.0,
            nudge_step: 0.1,
            nudge_limit: 0.3,
            nudge_fades: 600.0,
            warn_radius: 8.0,
            warn_every: 5.0,
            comply: None,
            flee: None,
            peek: None,
            seek_cover: None,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayDef {
    #[serde(rename = "do")]
    node: toml::Value,
    weight: Option<f32>,
    bark: Option<Name>,
    #[serde(default)]
    considerations: Vec<ConsiderationDef>,
}

#[derive(Clone, Default)]
pub(crate) struct Playbook {
    pub def: PlaybookDef,
    plays: [Option<Play>; 4],
}

/// When one tactic appeals, and how it is carried out.
#[derive(Clone)]
pub(crate) struct Play {
    pub plan: Plan,
    pub weight: f32,
    pub bark: Option<Name>,
    pub considerations: Vec<Consideration>,
}

impl PlaybookDef {
    pub fn resolve(&self, site: &Site) -> Playbook {
        site.check_range("refresh", self.refresh[0], 0.0, 60.0);
        site.check_range("refresh", self.refresh[1], self.refresh[0], 60.0);
        for (key, seconds) in [
            ("calm_after", self.calm_after),
            ("hurt_fades", self.hurt_fades),
            ("spared_after", self.spared_after),
            ("spared_fades", self.spared_fades),
            ("nudge_fades", self.nudge_fades),
            ("warn_every", self.warn_every),
        ] {
            site.check_range(key, seconds, 0.01, 1e6);
        }
        site.check_range("spared_step", self.spared_step, 0.0, 1.0);
        site.check_range("nudge_step", self.nudge_step, 0.0, 1.0);
        site.check_range("nudge_limit", self.nudge_limit, 0.0, 1.0);
        site.key("cover_query").known(site.known.query(&self.cover_query));
        site.check_range("warn_radius", self.warn_radius, 0.0, 1000.0);
        let plays = Tactic::ALL.map(|tactic| {
            let def = [&self.comply, &self.flee, &self.peek, &self.seek_cover][tactic as usize].as_ref()?;
            let (site, weight) = (site.key(tactic.key()), def.weight.unwrap_or(1.0));
            site.check_range("weight", weight, 0.0, 1.0);
            site.key("bark").check_tag(def.bark.as_ref());
            let considerations = ConsiderationDef::resolve_all(&def.considerations, &site.key("considerations"), 1.0);
            Some(Play {
                plan: Compiler::plan(&def.node, &site.key("do")),
                weight,
                bark: def.bark.clone(),
                considerations,
            })
        });
        Playbook { def: self.clone(), plays }
    }
}

impl Playbook {
    pub fn play(&self, tactic: Tactic) -> Option<&Play> {
        self.plays[tactic as usize].as_ref()
    }
}
