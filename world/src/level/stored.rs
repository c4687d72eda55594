//! A level as files hold it.

use super::Level;
use crate::envelope;
use crate::error::LevelError;
use crate::geometry::{Geometry, MAX_COORDINATE};
use crate::navmesh::{Link, NavMesh};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::path::Path;

#[derive(Serialize, Deserialize)]
struct StoredLevel<G, M> {
    geometry: G,
    navmesh: M,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<Link>,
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
        StoredLevel { geometry: self.geometry(), navmesh: self.navmesh(), links: self.links().to_vec() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredLevel::<Geometry, NavMesh> { geometry, navmesh, links } = StoredLevel::deserialize(deserializer)?;
        if let Some(at) = links.iter().position(|link| !is_sound(link)) {
            return Err(D::Error::custom(format!("link {at} has an end, a cost or a duration that is out of range")));
        }
        Ok(Self { links: links.into(), ..Self::new(geometry, navmesh).map_err(D::Error::custom)? })
    }
}

/// Whether a link's numbers are in range. A NaN is in no range.
fn is_sound(link: &Link) -> bool {
    let mut coordinates = link.from.to_array().into_iter().chain(link.to.to_array());
    coordinates.all(|it| it.abs() <= MAX_COORDINATE)
        && (0.0..f32::INFINITY).contains(&link.extra_cost)
        && link.duration.is_none_or(|seconds| seconds > 0.0 && seconds.is_finite())
}
