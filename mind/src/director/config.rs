//! `[director]`, as content spells it. `docs/director.md` gives units and ranges.

use super::{Difficulty, Phase};
use crate::{content::Site, score::Condition};
use greenroom_world::Name;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DirectorDef {
    pub pacing: Pacing,
    pub intensity: [f32; 2],
    pub memory: f32,
    pub timed: Timed,
    pub measured: Measured,
    pub base: Difficulty,
    pub spawns: Spawns,
    pub raises: BTreeMap<Phase, Name>,
    enemies: Vec<EnemyDef>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pacing {
    Timed,
    Measured,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Timed {
    pub build_up: f32,
    pub peak: f32,
    pub relax: f32,
    pub transition: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Measured {
    pub threshold: f32,
    pub sustain: [f32; 2],
    pub relax: [f32; 2],
    pub damage: f32,
    pub kill: f32,
    pub kill_range: f32,
    pub calm_after: f32,
    pub decay: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spawns {
    pub distance: [f32; 2],
    pub sight_range: f32,
    pub fov: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct EnemyDef {
    archetype: Name,
    weight: Option<f32>,
    #[serde(default)]
    special: bool,
    #[serde(rename = "if")]
    conditions: Option<toml::Value>,
}

impl Default for DirectorDef {
    fn default() -> Self {
        let (timed, measured, base, spawns, raises, enemies) = Default::default();
        Self {
            pacing: Pacing::Timed,
            intensity: [0.3, 0.7],
            memory: 30.0,
            timed,
            measured,
            base,
            spawns,
            raises,
            enemies,
        }
    }
}

impl Default for Timed {
    fn default() -> Self {
        Self { build_up: 60.0, peak: 20.0, relax: 30.0, transition: 2.0 }
    }
}

impl Default for Measured {
    fn default() -> Self {
        Self {
            threshold: 0.8,
            sustain: [3.0, 5.0],
            relax: [30.0, 45.0],
            damage: 2.0,
            kill: 0.1,
            kill_range: 15.0,
            calm_after: 3.0,
            decay: 0.1,
        }
    }
}

impl Default for Spawns {
    fn default() -> Self {
        Self { distance: [15.0, 40.0], sight_range: 100.0, fov: 360.0 }
    }
}

/// The director's content, with every name resolved.
#[derive(Clone)]
pub(crate) struct Direction {
    pub def: DirectorDef,
    pub enemies: Vec<Enemy>,
}

#[derive(Clone)]
pub(crate) struct Enemy {
    pub archetype: Name,
    pub faction: Name,
    pub weight: f32,
    pub special: bool,
    pub conditions: Vec<Condition>,
}

impl Direction {
    pub fn resolve(value: &toml::Value, site: &Site) -> Self {
        let def: DirectorDef = site.parse(value).unwrap_or_default();
        let DirectorDef { timed, measured, base, spawns, .. } = &def;
        site.check_span("intensity", def.intensity, 1.0);
        site.check_range("memory", def.memory, 1.0, 1e6);
        let positive = [
            ("timed", "build_up", timed.build_up),
            ("timed", "peak", timed.peak),
            ("timed", "relax", timed.relax),
            ("measured", "kill_range", measured.kill_range),
            ("measured", "decay", measured.decay),
        ];
        positive.into_iter().for_each(|(table, key, value)| site.key(table).check_range(key, value, 0.001, 1e6));
        let amounts = [
            ("timed", "transition", timed.transition),
            ("measured", "damage", measured.damage),
            ("measured", "kill", measured.kill),
            ("measured", "calm_after", measured.calm_after),
            ("base", "spawn_rate", base.spawn_rate),
            ("base", "health", base.health),
            ("base", "damage", base.damage),
            ("base", "accuracy", base.accuracy),
            ("base", "resources", base.resources),
            ("spawns", "sight_range", spawns.sight_range),
        ];
        amounts.into_iter().for_each(|(table, key, value)| site.key(table).check_range(key, value, 0.0, 1e6));
        site.key("measured").check_range("threshold", measured.threshold, 0.001, 1.0);
        site.key("measured").check_span("sustain", measured.sustain, 1e6);
        site.key("measured").check_span("relax", measured.relax, 1e6);
        site.key("base").check_range("special_chance", base.special_chance, 0.0, 1.0);
        site.key("base").check_range("max_enemies", base.max_enemies, 0, 100_000);
        site.key("spawns").check_span("distance", spawns.distance, 1e4);
        site.key("spawns").check_range("fov", spawns.fov, 0.0, 360.0);
        for (phase, kind) in &def.raises {
            site.key("raises").key(phase.name()).known(site.known.occurrence(kind));
        }
        let enemies = def.enemies.iter().enumerate().filter_map(|(at, it)| it.resolve(&site.key("enemies").index(at)));
        Self { enemies: enemies.collect(), def }
    }
}

impl EnemyDef {
    fn resolve(&self, site: &Site) -> Option<Enemy> {
        let (archetype, weight) = (self.archetype.clone(), self.weight.unwrap_or(1.0));
        site.check_range("weight", weight, 0.0, 1e6);
        let conditions = site.key("if").public_conditions(self.conditions.as_ref());
        let kind = site.key("archetype").known(site.known.blueprint(&archetype))?;
        let faction = kind.faction.clone().filter(|_| kind.has_body).or_else(|| {
            site.key("archetype")
                .refuse(format!("`{archetype}` needs a body and a faction, which the director counts its enemies by"))
        })?;
        Some(Enemy { archetype, faction, weight, special: self.special, conditions })
    }
}
