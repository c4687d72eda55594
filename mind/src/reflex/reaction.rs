use crate::{ThreatSource, trace::TraceId};
use greenroom_world::{EntityId, Name, glam::Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::{collections::BTreeMap, fmt, sync::Arc};

/// A reflex: all that an animator needs to start the pose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reaction {
    /// Its record in the trace. No two reactions share one.
    pub id: TraceId,
    /// Who reacts.
    pub npc: EntityId,
    /// Which pose, such as `RaiseHands_High`.
    pub variant: Name,
    /// The pose's numbers, jittered for this once.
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
    pub(super) names: Arc<[Name]>,
    pub(super) values: [f32; Self::MAX],
}

impl Params {
    pub(super) const MAX: usize = 8;
    /// The parameter that the NPC acts on itself: how many metres it steps back, unless a wall is nearer.
    pub const STEP_BACK: &str = "stepback_m";

    /// One parameter.
    pub fn get(&self, name: &str) -> Option<f32> {
        self.iter().find(|(other, _)| *other == name).map(|(_, value)| value)
    }

    /// Every parameter.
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
        let mut values = map.values().copied();
        Ok(Self { values: std::array::from_fn(|_| values.next().unwrap_or(0.0)), names: map.into_keys().collect() })
    }
}
