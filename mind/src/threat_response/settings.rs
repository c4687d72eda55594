//! The settings that govern an NPC's response to threats.

use crate::definitions::ConsiderationDef;
use greenroom_world::Name;
use serde::Deserialize;

/// A set of tactics as content spells it. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TacticSetDef {
    /// The least and the most time between two weighings of the tactics. Seconds.
    pub refresh: [f32; 2],
    pub calm_after: f32,
    pub cover_query: Name,
    pub hurt_fades: f32,
    /// How long an aim must have been lowered before the NPC counts itself as spared. Seconds.
    pub spared_after: f32,
    pub spared_step: f32,
    pub spared_fades: f32,
    pub nudge_step: f32,
    pub nudge_limit: f32,
    pub nudge_fades: f32,
    pub warn_radius: f32,
    pub warn_every: f32,
    pub comply: Option<TacticDef>,
    pub flee: Option<TacticDef>,
    pub peek: Option<TacticDef>,
    pub seek_cover: Option<TacticDef>,
}

impl Default for TacticSetDef {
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

/// One tactic as content spells it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TacticDef {
    #[serde(rename = "do")]
    pub node: toml::Value,
    pub weight: Option<f32>,
    pub bark: Option<Name>,
    #[serde(default)]
    pub considerations: Vec<ConsiderationDef>,
}

/// The settings that an archetype's set of tactics gives to its response to threats.
pub(crate) struct ResponseSettings {
    pub tactics: TacticSetDef,
    /// How far from the NPC the cover query looks. Metres.
    pub cover_reach: f32,
}
