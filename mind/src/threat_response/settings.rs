//! The settings that govern an NPC's response to threats.

use crate::definitions::ConsiderationDef;
use greenroom_world::Name;
use serde::Deserialize;
use std::collections::BTreeMap;

/// A set of tactics as content spells it. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct TacticSetDef {
    /// The least and the most time between two weighings of the tactics. Seconds.
    pub refresh: [f32; 2],
    /// The NPC calms down after this long without a sign of the threat. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub calm_after: f32,
    /// The query that finds cover.
    pub cover_query: Name,
    /// How long `hurt` takes to fall to 0. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub hurt_fades: f32,
    /// How long an aim must have been lowered before the NPC counts itself as spared. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub spared_after: f32,
    /// How much being spared adds to `spared`.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub spared_step: f32,
    /// How long `spared` takes to fall to 0. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub spared_fades: f32,
    /// How much a nudge adds to a tactic's weight.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub nudge_step: f32,
    /// The most that nudges can add to a tactic's weight.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub nudge_limit: f32,
    /// How long the effect of nudges takes to fall to 0. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub nudge_fades: f32,
    /// How far the NPC's warnings reach. Metres. With 0 it never warns.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub warn_radius: f32,
    /// The time between two warnings. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub warn_every: f32,
    /// The tactic of standing still and facing the threat.
    pub comply: Option<TacticDef>,
    /// The tactic of running from the threat.
    pub flee: Option<TacticDef>,
    /// The tactic of coming out of cover to see the threat.
    pub peek: Option<TacticDef>,
    /// The tactic of hiding from the threat.
    pub seek_cover: Option<TacticDef>,
    /// Further tactics, each under a name of the content's own.
    pub own: BTreeMap<Name, TacticDef>,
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
            own: BTreeMap::new(),
        }
    }
}

/// One tactic as content spells it. A tactic that its set leaves out is never chosen.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct TacticDef {
    /// What the NPC does when it chooses this tactic.
    #[serde(rename = "do")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::base::schema::Node"))]
    pub node: toml::Value,
    /// The factor on the tactic's score, 1 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub weight: Option<f32>,
    /// The tag of a line that the NPC says.
    pub bark: Option<Name>,
    /// The considerations that are multiplied into the tactic's score.
    #[serde(default)]
    pub considerations: Vec<ConsiderationDef>,
}

/// The settings that an archetype's set of tactics gives to its response to threats.
pub(crate) struct ResponseSettings {
    pub tactics: TacticSetDef,
    /// How far from the NPC the cover query looks. Metres.
    pub cover_reach: f32,
}
