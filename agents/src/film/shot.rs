use super::{Catalogue, Moment, Portrait};
use greenroom_mind::trace::{Record, TraceId};
use greenroom_world::Level;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A line of a trace file that isn't a record, though it has the same common keys.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shot {
    #[serde(flatten)]
    pub footage: Footage,
    pub id: TraceId,
    pub frame: u64,
    pub time: f64,
    pub ts: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
pub enum Footage {
    FilmLevel {
        #[serde(with = "baked")]
        level: Level,
    },
    FilmContent(Arc<Catalogue>),
    FilmMoment(Arc<Moment>),
    FilmMind(Arc<Portrait>),
    #[serde(other)]
    Unknown,
}

/// All that one frame, or the time between two, has brought.
#[derive(Clone, Debug, Default)]
pub struct Reel {
    pub records: Vec<Record>,
    pub shots: Vec<Shot>,
}

impl Shot {
    /// Tells from a line's start, so that a reader of records needn't parse a whole level.
    pub fn is_on(line: &[u8]) -> bool {
        line.starts_with(br#"{"t":"film_"#)
    }
}

/// A baked level's file in Base64, which is far smaller than its JSON would be, and has a version of its own.
mod baked {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use greenroom_world::{Level, envelope::LEVEL};
    use serde::{Deserialize, Deserializer, Serializer, de, ser};

    pub fn serialize<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(LEVEL.seal(level).map_err(ser::Error::custom)?))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Level, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)?;
        LEVEL.open(&bytes).map_err(de::Error::custom)
    }
}
