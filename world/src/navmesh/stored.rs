//! A mesh as files hold it: its polygons, and the landmarks that would be slow to work out again.

use super::assemble::Outline;
use super::landmarks::Landmarks;
use super::mesh::NavMesh;
use super::tile::Tile;
use super::tile_id::TileMap;
use crate::buckets::Rect;
use crate::geometry::MAX_COORDINATE;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct StoredMesh<L> {
    agent_radius: f32,
    outlines: Vec<Outline>,
    /// One row for each vertex, in the order in which assembling numbers them, or no rows at all.
    landmarks: L,
    #[serde(default)]
    agent_height: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rim: Option<Rect>,
}

impl NavMesh {
    /// The same mesh with no links and as one tile, which is how it comes back from a file.
    pub(crate) fn as_one_tile(&self) -> Self {
        if self.is_one_tile() {
            return self.clone().with_links([]);
        }
        let tile = Tile::from_outlines(self.outlines());
        let mut rows = vec![u32::MAX; tile.vertices.len()];
        // The polygons are convex already, so the sides keep their order.
        let old_rows = self
            .all_tiles()
            .into_iter()
            .flat_map(|tile| tile.sides.iter().map(|side| tile.vertices[side.vertex as usize].landmark_row));
        for (side, row) in tile.sides.iter().zip(old_rows) {
            rows[side.vertex as usize] = row;
        }
        Self {
            landmarks: Arc::new(self.landmarks.select(rows.into_iter())),
            agent_height: self.agent_height,
            rim: self.rim,
            solids: self.solids.clone(),
            ..Self::of_tile(tile, self.agent_radius)
        }
    }

    /// The polygon across each side of each polygon, by its place in [`polygons`](Self::polygons).
    pub(super) fn neighbour_numbers(&self) -> Vec<Vec<Option<u32>>> {
        let mut firsts = TileMap::default();
        let mut count = 0;
        for tile in self.all_tiles() {
            firsts.insert(tile.id, count);
            count += tile.polygons.len() as u32;
        }
        let number = |tile, side| self.neighbour(tile, side).map(|(tile, polygon)| firsts[&tile.id] + polygon);
        self.all_polygons().map(|(tile, it)| tile.sides_of(it).map(|side| number(tile, side)).collect()).collect()
    }

    /// The polygons in the form that they are stored in.
    pub(super) fn outlines(&self) -> impl Iterator<Item = Outline> {
        self.all_polygons().zip(self.neighbour_numbers()).map(|((tile, polygon), neighbours)| Outline {
            area: tile.area(polygon),
            corners: tile.corners(polygon).to_vec(),
            neighbours,
            surface: tile.surface(polygon).to_vec(),
        })
    }
}

/// Links are left out: they belong to whoever added them.
impl Serialize for NavMesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.as_one_tile();
        let Self { agent_radius, agent_height, rim, .. } = whole;
        StoredMesh {
            agent_radius,
            outlines: whole.outlines().collect(),
            landmarks: &*whole.landmarks,
            agent_height,
            rim,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NavMesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMesh::<Landmarks> { agent_radius, outlines, landmarks, agent_height, rim } =
            StoredMesh::deserialize(deserializer)?;
        let is_place = |point: &Vec3| point.abs().cmple(Vec3::splat(2.0 * MAX_COORDINATE)).all();
        let is_valid = |outline: &Outline| {
            outline.corners.len() >= 3
                && outline.corners.len() == outline.neighbours.len()
                && outline.neighbours.iter().flatten().all(|&neighbour| neighbour < 1 << 31)
                && outline.corners.iter().chain(outline.surface.iter().flatten()).all(is_place)
        };
        if let Some(polygon) = outlines.iter().position(|outline| !is_valid(outline)) {
            return Err(D::Error::custom(format!("polygon {polygon} of the navmesh is malformed")));
        }
        let is_box = |[min, max]: Rect| {
            min.cmplt(max).all() && min.abs().max(max.abs()).cmple(Vec2::splat(MAX_COORDINATE)).all()
        };
        if !rim.is_none_or(is_box) || !(0.0..=1000.0).contains(&agent_radius) {
            return Err(D::Error::custom("the navmesh's rim or its agent radius is out of range"));
        }
        let tile = Tile::from_outlines(outlines.into_iter());
        Ok(Self { landmarks: Arc::new(landmarks), agent_height, rim, ..Self::of_tile(tile, agent_radius) })
    }
}
