//! An archetype's settings for sight, hearing and memory.

use crate::definitions::{ConsiderationDef, SourceCursor};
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
    /// How many looks the NPC takes in a second.
    pub rate: f32,
    /// The most targets that the NPC follows at once.
    pub attention: usize,
    /// The most new targets that get a sight ray in one look.
    pub rays: usize,
    /// The facts that make a target a threat while they are above 0.
    threats: Vec<Name>,
    pub fears_hostiles: bool,
    /// Considerations whose product scales how fast a target is noticed.
    pub scale: Vec<ConsiderationDef>,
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

/// A [`SightDef`] that has been checked, with what a look needs worked out in advance.
#[derive(Clone)]
pub(crate) struct Sight {
    pub def: SightDef,
    /// The cosine of half the core cone's width.
    pub core: f32,
    /// The cosine of half the peripheral cone's width.
    pub periphery: f32,
    pub threats: Vec<FactKey>,
}

impl SightDef {
    /// The range of sight, and the widths of the core and the peripheral cone.
    pub fn cones(&self) -> [f32; 3] {
        [self.range, self.core_fov, self.peripheral_fov.max(self.core_fov)]
    }

    /// Reports settings that are out of range, and looks up the threat facts.
    pub fn resolve(&self, cursor: &SourceCursor) -> Sight {
        cursor.check_range("range", self.range, 0.0, 10_000.0);
        cursor.check_range("core_fov", self.core_fov, 0.0, 360.0);
        cursor.check_range("peripheral_fov", self.peripheral_fov, 0.0, 360.0);
        cursor.check_range("suspect_time", self.suspect_time, 0.001, 3600.0);
        cursor.check_range("decay_rate", self.decay_rate, 0.0, 1000.0);
        cursor.check_range("rate", self.rate, 0.1, 1000.0);
        cursor.check_range("attention", self.attention, 1, 256);
        cursor.check_range("rays", self.rays, 2, MAX_RAYS);
        let cosine = |width: f32| libm::cosf(width.to_radians() / 2.0);
        let threat = |(at, name): (usize, &Name)| cursor.key("threats").index(at).number_fact(name);
        Sight {
            def: self.clone(),
            core: cosine(self.core_fov),
            periphery: cosine(self.peripheral_fov.max(self.core_fov)),
            threats: self.threats.iter().enumerate().filter_map(threat).collect(),
        }
    }
}

/// How far an NPC hears, in metres.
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
pub(crate) struct MemorySettings {
    pub decay_rate: f32,
    pub min_confidence: f32,
    pub capacity: usize,
}

impl Default for MemorySettings {
    fn default() -> Self {
        Self { decay_rate: 0.1, min_confidence: 0.05, capacity: 16 }
    }
}

impl MemorySettings {
    pub fn check(&self, cursor: &SourceCursor) {
        cursor.check_range("decay_rate", self.decay_rate, 0.0, 1000.0);
        cursor.check_range("min_confidence", self.min_confidence, 0.0, 1.0);
        cursor.check_range("capacity", self.capacity, 1, 1024);
    }
}

/// All of an archetype's settings for perception.
pub(crate) struct PerceptionSettings {
    pub sight: Sight,
    pub hearing: Hearing,
    pub retention: MemorySettings,
}
