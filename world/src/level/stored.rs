//! A level as files hold it.

use super::Level;
use crate::envelope;
use crate::error::LevelError;
use crate::geometry::Geometry;
use crate::navmesh::NavMesh;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::path::Path;

#[derive(Serialize, Deserialize)]
struct StoredLevel<G, M> {
    geometry: G,
    navmesh: M,
}

impl Level {
    /// The bytes of a baked file, which [`from_bytes`](Self::from_bytes) reads without baking. [`save`](Self::save)
    /// writes the same bytes.
    ///
    /// # Errors
    /// When the level can't be serialised.
    pub fn to_bytes(&self) -> Result<Vec<u8>, LevelError> {
        envelope::LEVEL.seal(self).map_err(|cause| LevelError::new(self.name(), cause))
    }

    /// Writes a baked file, which [`load`](Self::load) reads without baking. A crash in the middle leaves an
    /// earlier file of that name whole.
    ///
    /// # Errors
    /// When the file can't be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), LevelError> {
        let blame = |cause| LevelError::new(&path.as_ref().display().to_string(), cause);
        let bytes = self.to_bytes().map_err(|error| blame(error.cause))?;
        envelope::write(path.as_ref(), &bytes).map_err(|error| blame(format!("can't be written: {error}")))
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredLevel { geometry: self.geometry(), navmesh: self.navmesh() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredLevel::<Geometry, NavMesh> { geometry, navmesh } = StoredLevel::deserialize(deserializer)?;
        Self::new(geometry, navmesh).map_err(D::Error::custom)
    }
}
