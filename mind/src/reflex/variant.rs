use super::Params;
use crate::{Tactic, Weights, content::Site};
use greenroom_world::{Name, Rng};
use serde::Deserialize;
use std::{collections::BTreeMap, sync::Arc};

/// A reflex as content spells it. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct VariantDef {
    weight: f32,
    bias: BTreeMap<Tactic, f32>,
    params: BTreeMap<Name, Jittered>,
    pub blend_time: f32,
    pub step_time: f32,
    pub duration: f32,
    pub bark: Option<Name>,
}

impl Default for VariantDef {
    fn default() -> Self {
        let (bias, params) = Default::default();
        Self { weight: 1.0, bias, params, blend_time: 0.1, step_time: 0.2, duration: 0.7, bark: None }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Jittered {
    base: f32,
    #[serde(default)]
    jitter: f32,
    min: Option<f32>,
    max: Option<f32>,
}

#[derive(Clone)]
pub(crate) struct Variant {
    pub name: Name,
    pub def: VariantDef,
    param_names: Arc<[Name]>,
}

impl VariantDef {
    pub fn resolve(&self, name: &Name, site: &Site) -> Variant {
        const HUGE: f32 = 1e6;
        site.check_range("weight", self.weight, 0.0, HUGE);
        site.check_range("blend_time", self.blend_time, 0.0, 60.0);
        site.check_range("step_time", self.step_time, 0.001, 60.0);
        site.check_range("duration", self.duration, 0.001, 60.0);
        site.key("bark").check_tag(self.bark.as_ref());
        for (tactic, &bias) in &self.bias {
            site.key("bias").check_range(tactic.key(), bias, -HUGE, HUGE);
        }
        if self.params.len() > Params::MAX {
            site.key("params").report(format!("a reflex can have at most {} parameters", Params::MAX));
        }
        for (name, param) in &self.params {
            let (site, min) = (site.key("params").key(name), param.min.unwrap_or(-HUGE));
            site.check_range("base", param.base, -HUGE, HUGE);
            site.check_range("jitter", param.jitter, 0.0, HUGE);
            site.check_range("min", min, -HUGE, HUGE);
            site.check_range("max", param.max.unwrap_or(HUGE), min, HUGE);
        }
        Variant { name: name.clone(), def: self.clone(), param_names: self.params.keys().cloned().collect() }
    }
}

impl Variant {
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
