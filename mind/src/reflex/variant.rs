//! The reflexes that content defines, and the sampling of their parameters.

use crate::definitions::SourceCursor;
use crate::protocol::{Params, Tactic, Weights};
use greenroom_world::{Name, Rng};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A reflex as content spells it. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct VariantDef {
    /// How often this reflex is chosen, relative to the others.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1_000_000)))]
    weight: f32,
    /// How much each tactic's current weight raises or lowers this variant's.
    bias: BTreeMap<Tactic, f32>,
    /// Up to 8 numbers for the animator.
    params: BTreeMap<Name, Jittered>,
    /// How long the animator takes to blend into the pose. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 60)))]
    pub blend_time: f32,
    /// How long the step back takes. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.001, max = 60)))]
    pub step_time: f32,
    /// How long the reflex controls the NPC. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.001, max = 60)))]
    pub duration: f32,
    /// The tag of a line that the NPC says.
    pub bark: Option<Name>,
}

impl Default for VariantDef {
    fn default() -> Self {
        Self {
            weight: 1.0,
            bias: BTreeMap::new(),
            params: BTreeMap::new(),
            blend_time: 0.1,
            step_time: 0.2,
            duration: 0.7,
            bark: None,
        }
    }
}

/// A parameter that is drawn from `base` plus or minus `jitter`, and then held between `min` and `max`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Jittered {
    /// The middle of the range that the number is drawn from.
    base: f32,
    /// How far the number strays from `base`, either way.
    #[serde(default)]
    jitter: f32,
    /// The least that the number can be.
    min: Option<f32>,
    /// The most that the number can be.
    max: Option<f32>,
}

/// A [`VariantDef`] that has been checked, with its name.
#[derive(Clone)]
pub(crate) struct Variant {
    pub name: Name,
    pub def: VariantDef,
    /// The parameters' names, which every reaction shares so that sampling needn't allocate.
    param_names: Arc<[Name]>,
}

impl VariantDef {
    pub fn resolve(&self, name: &Name, cursor: &SourceCursor) -> Variant {
        const LIMIT: f32 = 1e6;
        cursor.check_range("weight", self.weight, 0.0, LIMIT);
        cursor.check_range("blend_time", self.blend_time, 0.0, 60.0);
        cursor.check_range("step_time", self.step_time, 0.001, 60.0);
        cursor.check_range("duration", self.duration, 0.001, 60.0);
        cursor.key("bark").check_tag(self.bark.as_ref());
        for (tactic, &bias) in &self.bias {
            cursor.key("bias").check_range(tactic.key(), bias, -LIMIT, LIMIT);
        }
        if self.params.len() > Params::MAX {
            cursor.key("params").report(format!("a reflex can have at most {} parameters", Params::MAX));
        }
        for (name, param) in &self.params {
            let cursor = cursor.key("params").key(name);
            let min = param.min.unwrap_or(-LIMIT);
            cursor.check_range("base", param.base, -LIMIT, LIMIT);
            cursor.check_range("jitter", param.jitter, 0.0, LIMIT);
            cursor.check_range("min", min, -LIMIT, LIMIT);
            cursor.check_range("max", param.max.unwrap_or(LIMIT), min, LIMIT);
        }
        Variant { name: name.clone(), def: self.clone(), param_names: self.params.keys().cloned().collect() }
    }
}

impl Variant {
    /// The variant's chance relative to others, given how the NPC leans towards each tactic.
    pub(super) fn weight(&self, tactics: Weights) -> f32 {
        let shift: f32 = self.def.bias.iter().map(|(&tactic, bias)| bias * tactics.get(tactic)).sum();
        self.def.weight * (1.0 + shift)
    }

    pub(super) fn sample(&self, rng: &mut Rng) -> Params {
        let mut values = [0.0; Params::MAX];
        for (value, param) in values.iter_mut().zip(self.def.params.values()) {
            let jittered = param.base + rng.between(-param.jitter, param.jitter);
            *value = jittered.max(param.min.unwrap_or(f32::MIN)).min(param.max.unwrap_or(f32::MAX));
        }
        Params { names: self.param_names.clone(), values }
    }
}

/// All of an archetype's settings for reflexes.
pub(crate) struct ReflexSettings {
    pub variants: Vec<Variant>,
    /// The least time between two reflexes. Seconds.
    pub cooldown: f32,
}
