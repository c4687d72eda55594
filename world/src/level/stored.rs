//! A level as files hold it.

use super::{Geometry, Level, LevelError};
use crate::{NavMesh, envelope};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::path::Path;

#[derive(Serialize, Deserialize)]
struct Stored<G, M> {
    geometry: G,
    navmesh: M,
}

impl Level {
    /// Writes a baked file, which [`load`](Self::load) reads without baking. A crash in the middle leaves an
    /// earlier file of that name whole.
    ///
    /// # Errors
    /// When the file can't be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), LevelError> {
        let blame = |cause| LevelError::new(&path.as_ref().display().to_string(), cause);
        let bytes = envelope::LEVEL.seal(self).map_err(blame)?;
        envelope::write(path.as_ref(), &bytes).map_err(|error| blame(format!("can't be written: {error}")))
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { geometry: self.geometry(), navmesh: self.navmesh() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<Geometry, NavMesh> { geometry, navmesh } = Stored::deserialize(deserializer)?;
        Self::new(geometry, navmesh).map_err(D::Error::custom)
    }
}
