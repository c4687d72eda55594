use crate::content::Site;
use crate::score::{Consideration, ConsiderationDef};
use greenroom_world::{FactKey, Name};
use serde::Deserialize;

/// The most new targets that one look can test.
pub(super) const MAX_RAYS: usize = 8;

/// How an NPC sees. Angles are whole cone widths. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SightDef {
    pub range: f32,
    core_fov: f32,
    peripheral_fov: f32,
    pub suspect_time: f32,
    pub decay_rate: f32,
    pub rate: f32,
    pub attention: usize,
    pub rays: usize,
    threats: Vec<Name>,
    pub fears_hostiles: bool,
    scale: Vec<ConsiderationDef>,
}

impl Default for SightDef {
    fn default() -> Self {
        Self {
            range: 30.0,
            core_fov: 90.0,
            peripheral_fov: 140.0,
            suspect_time: 0.45,
            decay_rate: 0.8,
            rate: 12.0,
            attention: 6,
            rays: 3,
            threats: vec!["weapon_drawn".into(), "attacking".into()],
            fears_hostiles: true,
            scale: Vec::new(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Sight {
    pub def: SightDef,
    /// The cosines of the two cones' half angles.
    pub core: f32,
    pub periphery: f32,
    pub threats: Vec<FactKey>,
    pub scale: Vec<Consideration>,
}

impl SightDef {
    /// Its range, and the widths of its core and its peripheral cone.
    pub fn cones(&self) -> [f32; 3] {
        [self.range, self.core_fov, self.peripheral_fov.max(self.core_fov)]
    }
    pub fn resolve(&self, site: &Site) -> Sight {
        site.check_range("range", self.range, 0.0, 10_000.0);
        site.check_range("core_fov", self.core_fov, 0.0, 360.0);
        site.check_range("peripheral_fov", self.peripheral_fov, 0.0, 360.0);
        site.check_range("suspect_time", self.suspect_time, 0.001, 3600.0);
        site.check_range("decay_rate", self.decay_rate, 0.0, 1000.0);
        site.check_range("rate", self.rate, 0.1, 1000.0);
        site.check_range("attention", self.attention, 1, 256);
        site.check_range("rays", self.rays, 2, MAX_RAYS);
        let cosine = |width: f32| libm::cosf(width.to_radians() / 2.0);
        let threat = |(at, name): (usize, &Name)| site.key("threats").index(at).number_fact(name);
        let scale = ConsiderationDef::resolve_all(&self.scale, &site.key("scale"), 100.0);
        for blind in scale.iter().filter(|consideration| consideration.reads_blackboard(site)) {
            site.key("scale").report(format!("`{}` reads the blackboard, which sight can't depend on", blind.name()));
        }
        Sight {
            def: self.clone(),
            core: cosine(self.core_fov),
            periphery: cosine(self.peripheral_fov.max(self.core_fov)),
            threats: self.threats.iter().enumerate().filter_map(threat).collect(),
            scale,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hearing {
    pub range: f32,
}

impl Default for Hearing {
    fn default() -> Self {
        Self { range: 20.0 }
    }
}

/// How an NPC forgets.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Retention {
    pub decay_rate: f32,
    pub min_confidence: f32,
    pub capacity: usize,
}

impl Default for Retention {
    fn default() -> Self {
        Self { decay_rate: 0.1, min_confidence: 0.05, capacity: 16 }
    }
}

impl Retention {
    pub fn check(&self, site: &Site) {
        site.check_range("decay_rate", self.decay_rate, 0.0, 1000.0);
        site.check_range("min_confidence", self.min_confidence, 0.0, 1.0);
        site.check_range("capacity", self.capacity, 1, 1024);
    }
}
