//! An archetype's settings for sight, hearing, memory and the sharing of sightings.

use super::appearance::{Disguise, DisguiseDef};
use crate::definitions::{ConsiderationDef, SourceCursor};
use greenroom_world::{FactKey, Name};
use serde::Deserialize;

/// The most new targets that one look can test.
pub(super) const MAX_RAYS: usize = 8;
/// How many props an NPC follows at once, beside people.
pub(super) const PROP_ATTENTION: usize = 2;

/// How an NPC sees. Angles are whole cone widths. `docs/content.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SightDef {
    /// How far the NPC sees. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    pub range: f32,
    /// Inside this cone a target is noticed at once. Degrees.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 360)))]
    core_fov: f32,
    /// The whole field of view. Degrees.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 360)))]
    peripheral_fov: f32,
    /// How long the NPC takes to notice a target in the periphery. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.001, max = 3600)))]
    pub suspect_time: f32,
    /// How much suspicion is lost in each second that a target is out of sight.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1000)))]
    pub decay_rate: f32,
    /// How many looks the NPC takes in a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.1, max = 1000)))]
    pub rate: f32,
    /// The most people that the NPC follows at once.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 256)))]
    pub attention: usize,
    /// The most new targets that get a sight ray in one look.
    #[cfg_attr(feature = "schema", schemars(range(min = 2, max = 8)))]
    pub rays: usize,
    /// The facts that make a target a threat while they are above 0.
    threats: Vec<Name>,
    /// Whether a member of a hostile faction is a threat on sight.
    pub fears_hostiles: bool,
    /// Considerations whose product scales how fast a target is noticed.
    pub scale: Vec<ConsiderationDef>,
    /// The disguises that never fool the NPC.
    sees_through: Vec<Name>,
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
            sees_through: Vec::new(),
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
    /// The disguises that can fool the NPC.
    pub(super) disguises: Vec<Disguise>,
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
        for (at, name) in self.sees_through.iter().enumerate() {
            cursor.key("sees_through").index(at).or_report(cursor.content.find::<DisguiseDef>(name));
        }
        let disguises =
            cursor.content.all::<DisguiseDef>().iter().filter(|(name, _)| !self.sees_through.contains(name));
        Sight {
            disguises: disguises.filter_map(|(name, disguise)| disguise.resolve(name)).collect(),
            def: self.clone(),
            core: cosine(self.core_fov),
            periphery: cosine(self.peripheral_fov.max(self.core_fov)),
            threats: self.threats.iter().enumerate().filter_map(threat).collect(),
        }
    }
}

/// How well an NPC hears.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Hearing {
    /// How far the NPC hears. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    pub range: f32,
    /// A stimulus wakes the NPC when it arrives stronger than this.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1_000_000)))]
    pub wakes_above: f32,
}

impl Default for Hearing {
    fn default() -> Self {
        Self { range: 20.0, wakes_above: 0.3 }
    }
}

impl Hearing {
    pub fn check(&self, cursor: &SourceCursor) {
        cursor.check_range("range", self.range, 0.0, 10_000.0);
        cursor.check_range("wakes_above", self.wakes_above, 0.0, 1e6);
    }
}

/// How an NPC tells its allies where it sees an enemy.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sharing {
    /// How far the call carries. Metres. With 0 the NPC never calls.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    pub range: f32,
    /// Whether the call goes by radio, which no wall muffles and which doesn't depend on hearing range.
    pub radio: bool,
    /// How long the call takes to make, on top of the NPC's reaction time. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 3600)))]
    pub delay: f32,
    /// The least time between two calls. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.1, max = 3600)))]
    pub every: f32,
    /// The tag of a line that the NPC says with its first call.
    pub bark: Option<Name>,
}

impl Default for Sharing {
    fn default() -> Self {
        Self { range: 15.0, radio: false, delay: 0.5, every: 2.0, bark: None }
    }
}

impl Sharing {
    pub fn check(&self, cursor: &SourceCursor) {
        cursor.check_range("range", self.range, 0.0, 10_000.0);
        cursor.check_range("delay", self.delay, 0.0, 3600.0);
        cursor.check_range("every", self.every, 0.1, 3600.0);
        cursor.key("bark").check_tag(self.bark.as_ref());
    }
}

/// How an NPC forgets.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MemorySettings {
    /// How much confidence a memory loses in a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1000)))]
    pub decay_rate: f32,
    /// The confidence at which a memory is dropped.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub min_confidence: f32,
    /// The most memories that the NPC keeps.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1024)))]
    pub capacity: usize,
    /// The most deeds that the NPC knows of.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1024)))]
    pub deeds: usize,
}

impl Default for MemorySettings {
    fn default() -> Self {
        Self { decay_rate: 0.1, min_confidence: 0.05, capacity: 16, deeds: 16 }
    }
}

impl MemorySettings {
    pub fn check(&self, cursor: &SourceCursor) {
        cursor.check_range("decay_rate", self.decay_rate, 0.0, 1000.0);
        cursor.check_range("min_confidence", self.min_confidence, 0.0, 1.0);
        cursor.check_range("capacity", self.capacity, 1, 1024);
        cursor.check_range("deeds", self.deeds, 0, 1024);
    }
}

/// All of an archetype's settings for perception.
pub(crate) struct PerceptionSettings {
    pub sight: Sight,
    pub hearing: Hearing,
    pub retention: MemorySettings,
    pub sharing: Sharing,
    /// The least and the most time that the NPC takes to react to a noise, a warning or a purpose. Seconds.
    pub reaction_time: [f32; 2],
}
