//! A level as files hold it.

use super::Level;
use crate::cells::CellGrid;
use crate::envelope;
use crate::error::LevelError;
use crate::geometry::Geometry;
use crate::navmesh::{Link, NavMesh};
use crate::solids::Solids;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::path::Path;

#[derive(Serialize, Deserialize)]
struct StoredLevel<G, M> {
    geometry: G,
    navmesh: M,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<Link>,
    /// The cells of a grid. Its triangles and its polygons follow from them, and are left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cells: Option<CellGrid>,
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
        let links = self.links().to_vec();
        let Some(cells) = self.cells() else {
            return StoredLevel { geometry: self.geometry(), navmesh: self.navmesh(), links, cells: None }
                .serialize(serializer);
        };
        let navmesh = NavMesh::empty(self.navmesh().agent_radius(), cells.storey_height());
        StoredLevel { geometry: Geometry::new(self.name()), navmesh, links, cells: Some(cells.clone()) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredLevel::<Geometry, NavMesh> { geometry, navmesh, links, cells } =
            StoredLevel::deserialize(deserializer)?;
        if let Some(at) = links.iter().position(|link| link.check().is_err() || link.duration == Some(0.0)) {
            return Err(D::Error::custom(format!("link {at} has an end, a cost or a duration that is out of range")));
        }
        let solids = match cells {
            Some(cells) => {
                cells.clone().agent_radius(navmesh.agent_radius()).check().map_err(D::Error::custom)?;
                Solids::of_cells(geometry.name(), cells)
            }
            None if geometry.triangle_count() == 0 && (navmesh.polygons().len() == 0 || navmesh.rim.is_some()) => {
                Ok(Solids::empty(geometry.name()))
            }
            None => Solids::new(geometry),
        };
        Ok(Self { links: links.into(), ..Self::assemble(solids.map_err(D::Error::custom)?, navmesh) })
    }
}
