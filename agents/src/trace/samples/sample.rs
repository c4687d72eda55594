//! One sample, as it is sent to the inspector and written to a trace file.

use super::catalog::ContentCatalog;
use super::world::WorldSample;
use greenroom_mind::internal::NpcDebugInfo;
use greenroom_mind::trace::{Record, TraceId};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Level};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The world, and each NPC that is being sampled, has a new sample at least this often. Seconds.
pub const MAX_SAMPLE_INTERVAL: f64 = 2.0;

/// What the inspector is looking at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SampleFocus {
    /// The middle of the map. With `None`, the NPCs near a player are sampled.
    pub centre: Option<Vec3>,
    /// The selected NPC, which is sampled most often.
    pub npc: Option<EntityId>,
}

/// A line of a trace file that isn't a record, though it has the same common keys.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    /// What the sample shows.
    #[serde(flatten)]
    pub data: SampleData,
    /// An id from the same sequence as the stage's own records.
    pub id: TraceId,
    /// The frame in which the sample was taken.
    pub frame: u64,
    /// The simulated time. Seconds.
    pub time: f64,
    /// The wall-clock time since the stage was built. Seconds.
    pub ts: f64,
}

/// What a sample shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
pub enum SampleData {
    /// The level, which comes once at the start.
    #[serde(rename = "film_level")]
    Level {
        /// The level's triangles and navmesh.
        #[serde(with = "baked")]
        level: Level,
    },
    /// The content, which comes at the start and after each reload.
    #[serde(rename = "film_content")]
    Content(Arc<ContentCatalog>),
    /// Where everything is.
    #[serde(rename = "film_moment")]
    World(Arc<WorldSample>),
    /// What one NPC is thinking.
    #[serde(rename = "film_mind")]
    Npc(Arc<NpcDebugInfo>),
    /// A kind of sample from a later version.
    #[serde(other)]
    Unknown,
}

/// The records and the samples of one frame, or of the time between two frames.
#[derive(Clone, Debug, Default)]
pub struct SampleBatch {
    /// The records, in the order in which they were published.
    pub records: Vec<Record>,
    /// The samples, in the order in which they were taken.
    pub samples: Vec<Sample>,
}

impl Sample {
    /// Whether a line of a trace file holds a sample. It looks only at the start, so that a reader of records needn't
    /// parse a whole level.
    pub fn is_on_line(line: &[u8]) -> bool {
        line.starts_with(br#"{"t":"film_"#)
    }
}

/// Stores a level as its baked file in Base64, which is far smaller than its JSON would be, and has a version of its
/// own.
mod baked {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use greenroom_world::Level;
    use greenroom_world::internal::envelope::LEVEL;
    use serde::{Deserialize, Deserializer, Serializer, de, ser};

    pub fn serialize<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(LEVEL.seal(level).map_err(ser::Error::custom)?))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Level, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)?;
        LEVEL.open(&bytes).map_err(de::Error::custom)
    }
}
