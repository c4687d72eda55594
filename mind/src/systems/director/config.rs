//! `[director]`, as content spells it. `docs/director.md` gives units and ranges.

use crate::definitions::SourceCursor;
use crate::eval::Condition;
use crate::protocol::{Difficulty, OccurrenceDef, Phase};
use greenroom_world::Name;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The `[director]` table, which sets how the game is paced.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DirectorDef {
    /// Whether the phases go by the clock or by the players' stress.
    pub pacing: Pacing,
    /// The lowest and the highest intensity that the director plans.
    pub intensity: [f32; 2],
    /// The time in which a player's metrics fade to 37%. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub memory: f32,
    /// How long each phase takes under timed pacing.
    pub timed: Timed,
    /// How stress is measured, and the pacing that goes by it.
    pub measured: Measured,
    /// The values that the intensity scales.
    pub base: Difficulty,
    /// Where enemies may appear.
    pub spawns: Spawns,
    /// An occurrence to raise at the start of each phase.
    pub raises: BTreeMap<Phase, Name>,
    /// The enemies that the director may ask for.
    enemies: Vec<EnemyDef>,
}

/// What ends a phase: the clock, or the players' stress.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pacing {
    Timed,
    Measured,
}

/// The length of each phase under timed pacing. Seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Timed {
    /// How long the intensity rises. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub build_up: f32,
    /// How long the intensity holds. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub peak: f32,
    /// How long the intensity falls. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub relax: f32,
    /// The time between any two of the other phases. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub transition: f32,
}

/// The settings of measured pacing, in which the players' stress ends a phase.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Measured {
    /// The stress at which a peak begins.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub threshold: f32,
    /// The least and the most time that a peak lasts. Seconds.
    pub sustain: [f32; 2],
    /// The least and the most time that a rest lasts. Seconds.
    pub relax: [f32; 2],
    /// The stress that a whole health of damage adds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub damage: f32,
    /// The stress that a kill at no distance adds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub kill: f32,
    /// The distance at which a kill adds no stress. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub kill_range: f32,
    /// How long a player must be out of combat before stress falls. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub calm_after: f32,
    /// How much stress falls in a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub decay: f32,
}

/// Where enemies may appear, and what a player is taken to see.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spawns {
    /// The least and the most distance from the player. Metres.
    pub distance: [f32; 2],
    /// How far players see. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub sight_range: f32,
    /// How widely players see. Degrees.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 360)))]
    pub fov: f32,
}

/// An enemy that the director may ask for.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct EnemyDef {
    /// The enemy's archetype, which needs a body and a faction.
    archetype: Name,
    /// How often this enemy is chosen, relative to the others. It is 1 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    weight: Option<f32>,
    /// Whether this enemy comes only with the special chance.
    #[serde(default)]
    special: bool,
    /// The conditions that must all hold for the player that the enemy is meant for.
    #[serde(rename = "if")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Conditions>"))]
    conditions: Option<toml::Value>,
}

impl Default for DirectorDef {
    fn default() -> Self {
        Self {
            pacing: Pacing::Timed,
            intensity: [0.3, 0.7],
            memory: 30.0,
            timed: Timed::default(),
            measured: Measured::default(),
            base: Difficulty::default(),
            spawns: Spawns::default(),
            raises: BTreeMap::new(),
            enemies: Vec::new(),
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
pub(crate) struct DirectorSettings {
    pub def: DirectorDef,
    pub enemies: Vec<EnemyType>,
}

/// An enemy that the director can ask for.
#[derive(Clone)]
pub(crate) struct EnemyType {
    pub archetype: Name,
    pub faction: Name,
    pub weight: f32,
    pub special: bool,
    pub conditions: Vec<Condition>,
}

impl DirectorSettings {
    pub fn resolve(value: &toml::Value, cursor: &SourceCursor) -> Self {
        let def: DirectorDef = cursor.parse(value).unwrap_or_default();
        let DirectorDef { timed, measured, base, spawns, .. } = &def;
        cursor.check_span("intensity", def.intensity, 1.0);
        cursor.check_range("memory", def.memory, 1.0, 1e6);
        let positive = [
            ("timed", "build_up", timed.build_up),
            ("timed", "peak", timed.peak),
            ("timed", "relax", timed.relax),
            ("measured", "kill_range", measured.kill_range),
            ("measured", "decay", measured.decay),
        ];
        for (table, key, value) in positive {
            cursor.key(table).check_range(key, value, 0.001, 1e6);
        }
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
        for (table, key, value) in amounts {
            cursor.key(table).check_range(key, value, 0.0, 1e6);
        }
        cursor.key("measured").check_range("threshold", measured.threshold, 0.001, 1.0);
        cursor.key("measured").check_span("sustain", measured.sustain, 1e6);
        cursor.key("measured").check_span("relax", measured.relax, 1e6);
        cursor.key("base").check_range("special_chance", base.special_chance, 0.0, 1.0);
        cursor.key("base").check_range("max_enemies", base.max_enemies, 0, 100_000);
        cursor.key("spawns").check_span("distance", spawns.distance, 1e4);
        cursor.key("spawns").check_range("fov", spawns.fov, 0.0, 360.0);
        for (phase, kind) in &def.raises {
            cursor.key("raises").key(phase.name()).or_report(cursor.content.find::<OccurrenceDef>(kind));
        }
        let enemies =
            def.enemies.iter().enumerate().filter_map(|(at, enemy)| enemy.resolve(&cursor.key("enemies").index(at)));
        Self { enemies: enemies.collect(), def }
    }
}

impl EnemyDef {
    fn resolve(&self, cursor: &SourceCursor) -> Option<EnemyType> {
        let archetype = self.archetype.clone();
        let weight = self.weight.unwrap_or(1.0);
        cursor.check_range("weight", weight, 0.0, 1e6);
        let conditions = cursor.key("if").public_conditions(self.conditions.as_ref());
        let resolved = cursor.key("archetype").or_report(cursor.content.archetype(&archetype))?;
        let faction = resolved.faction.clone().filter(|_| resolved.has_body).or_else(|| {
            cursor
                .key("archetype")
                .refuse(format!("`{archetype}` needs a body and a faction, which the director counts its enemies by"))
        })?;
        Some(EnemyType { archetype, faction, weight, special: self.special, conditions })
    }
}
