//! What the game is told of a reflex.

use super::threat::ThreatSource;
use crate::base::TraceId;
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// A reflex: all that an animator needs to start the pose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reaction {
    /// The id of the reflex's record in the trace. No two reactions share one.
    pub id: TraceId,
    /// Who reacts.
    pub npc: EntityId,
    /// The name of the pose, such as `RaiseHands_High`.
    pub variant: Name,
    /// The pose's numbers, with a random jitter that differs for each reaction.
    pub params: Params,
    /// The point to look at.
    pub gaze: Vec3,
    /// Who the threat is, if that is known.
    pub threat: Option<EntityId>,
    /// How the threat became known.
    pub source: ThreatSource,
    /// How long to take in blending to the pose. Seconds.
    pub blend_time: f32,
    /// How long the reflex controls the NPC. Seconds.
    pub duration: f32,
}

/// A reflex's named numbers, in alphabetical order. Cloning doesn't allocate.
#[derive(Clone, PartialEq)]
pub struct Params {
    pub(crate) names: Arc<[Name]>,
    pub(crate) values: [f32; Self::MAX],
}

impl Params {
    /// The most parameters that a reflex can have.
    pub(crate) const MAX: usize = 8;
    /// The parameter that the NPC acts on itself: how many metres it steps back, unless a wall is nearer.
    pub const STEP_BACK: &str = "stepback_m";

    /// The value of the parameter with this name.
    pub fn get(&self, name: &str) -> Option<f32> {
        self.iter().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    /// Every parameter's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f32)> {
        self.names.iter().map(Name::as_str).zip(self.values)
    }
}

impl fmt::Debug for Params {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl Serialize for Params {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Params {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let map = BTreeMap::<Name, f32>::deserialize(deserializer)?;
        if map.len() > Self::MAX {
            return Err(D::Error::invalid_length(map.len(), &"at most 8 parameters"));
        }
        let mut values = [0.0; Self::MAX];
        for (slot, value) in values.iter_mut().zip(map.values()) {
            *slot = *value;
        }
        Ok(Self { names: map.into_keys().collect(), values })
    }
}
