//! A mesh as files hold it.

use super::mesh::{NavMesh, Outline};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
struct Stored {
    agent_radius: f32,
    outlines: Vec<Outline>,
}

impl Serialize for NavMesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let outlines = (0..self.polygons.len() as u32).map(|polygon| self.outline(polygon)).collect();
        Stored { agent_radius: self.agent_radius(), outlines }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NavMesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { agent_radius, outlines } = Stored::deserialize(deserializer)?;
        let is_sound = |outline: &Outline| {
            outline.corners.len() >= 3
                && outline.corners.len() == outline.neighbours.len()
                && outline.corners.iter().chain(outline.surface.iter().flatten()).all(|point| point.is_finite())
                && outline.neighbours.iter().flatten().all(|&other| (other as usize) < outlines.len())
        };
        match outlines.iter().position(|outline| !is_sound(outline)) {
            Some(polygon) => Err(D::Error::custom(format!("polygon {polygon} of the navmesh is malformed"))),
            None if outlines.is_empty() => Err(D::Error::custom("the navmesh has no polygons")),
            None => Ok(Self::new(outlines.into_iter(), agent_radius)),
        }
    }
}
