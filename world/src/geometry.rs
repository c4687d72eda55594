//! A level's triangles and their materials.

use glam::Vec3;
use serde::{Deserialize, Serialize, Serializer};

/// How far from the origin anything may be, on each axis. Metres. Beyond it, `f32` steps pass 6 cm.
pub const MAX_COORDINATE: f32 = 1e6;

/// A level's triangles. A floor's corners run counter-clockwise when seen from above.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Geometry {
    #[serde(serialize_with = "without_folders")]
    name: String,
    vertices: Vec<Vec3>,
    indices: Vec<[u32; 3]>,
    /// Each change of material, with the first triangle that has it.
    #[serde(default)]
    materials: Vec<(usize, String)>,
}

/// Stores a name without its folders, because a baked level ships to players, and should be the same bytes wherever it
/// was baked.
fn without_folders<S: Serializer>(name: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(file_name(name))
}

/// The last part of a path.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}

impl Geometry {
    /// Geometry with no triangles yet. Errors and traces use the name.
    pub fn new(name: impl Into<String>) -> Self {
        Self::from_triangles(name, Vec::<Vec3>::new(), [])
    }

    /// Triangles as a game's renderer holds them. They are checked when they are baked.
    pub fn from_triangles(
        name: impl Into<String>,
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        indices: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        let vertices = vertices.into_iter().map(Into::into).collect();
        Self { name: name.into(), vertices, indices: indices.into_iter().collect(), materials: Vec::new() }
    }

    /// Names the material of the faces that are added next, which [bake settings](crate::BakeSettings::materials)
    /// can map to a type of ground, such as [water](crate::Area::WATER). An empty name means none.
    #[must_use]
    pub fn material(mut self, name: &str) -> Self {
        if self.materials.last().map_or("", |(_, last)| last) != name {
            self.materials.push((self.indices.len(), name.to_owned()));
        }
        self
    }

    /// Adds a level rectangle at the height of `corner`, reaching `width` along X and `depth` along Z.
    #[must_use]
    pub fn floor(self, corner: impl Into<Vec3>, width: f32, depth: f32) -> Self {
        let corner = corner.into();
        let x = Vec3::X * width;
        let z = Vec3::Z * depth;
        self.quad([corner, corner + z, corner + x + z, corner + x])
    }

    /// Adds a box, such as a wall or a crate, between two opposite corners.
    #[must_use]
    pub fn block(mut self, corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let corner = corner.into();
        let opposite = opposite.into();
        let min = corner.min(opposite);
        let max = corner.max(opposite);
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis * (max - min));
        for (u, v) in [(x, z), (y, x), (z, y)] {
            self = self.quad([min, min + u, min + u + v, min + v]).quad([max, max - v, max - u - v, max - u]);
        }
        self
    }

    /// Adds a flat, convex face with four corners, such as a ramp.
    #[must_use]
    pub fn quad(mut self, corners: [impl Into<Vec3>; 4]) -> Self {
        self.append(corners.map(Into::into), [[0, 1, 2], [0, 2, 3]]);
        self
    }

    /// Adds one triangle.
    #[must_use]
    pub fn triangle(mut self, corners: [impl Into<Vec3>; 3]) -> Self {
        self.append(corners.map(Into::into), [[0, 1, 2]]);
        self
    }

    /// The file that it came from, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each triangle's corners. One with an index out of range is left out.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + Clone {
        (0..self.indices.len()).filter_map(|triangle| self.corners(triangle))
    }

    /// Each triangle's corners with its material, which is empty if it has none.
    pub fn faces(&self) -> impl Iterator<Item = ([Vec3; 3], &str)> {
        (0..self.indices.len()).filter_map(|triangle| {
            let changes = &self.materials[..self.materials.partition_point(|(first, _)| *first <= triangle)];
            Some((self.corners(triangle)?, changes.last().map_or("", |(_, name)| name)))
        })
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> usize {
        self.indices.len()
    }

    /// One triangle's corners, or `None` if one of its indices is out of range.
    pub(crate) fn corners(&self, triangle: usize) -> Option<[Vec3; 3]> {
        let [a, b, c] = self.indices[triangle].map(|index| self.vertices.get(index as usize).copied());
        Some([a?, b?, c?])
    }

    /// Each change of material, with the first triangle that has it. In a damaged file that can lie past the last triangle.
    pub(crate) fn materials(&self) -> impl Iterator<Item = (usize, &str)> {
        self.materials.iter().map(|(first, name)| (self.indices.len().min(*first), name.as_str()))
    }

    /// Adds triangles whose indices count from the first of the new vertices.
    pub(crate) fn append(
        &mut self,
        vertices: impl IntoIterator<Item = Vec3>,
        indices: impl IntoIterator<Item = [u32; 3]>,
    ) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.indices.extend(indices.into_iter().map(|triangle| triangle.map(|index| first + index)));
    }

    pub(crate) fn with_materials(self, materials: Vec<(usize, String)>) -> Self {
        Self { materials, ..self }
    }

    pub(crate) fn map_vertices(mut self, change: impl Fn(Vec3) -> Vec3) -> Self {
        for vertex in &mut self.vertices {
            *vertex = change(*vertex);
        }
        self
    }

    /// The bounding box, once everything that would upset the baker has been ruled out.
    pub(crate) fn checked_bounds(&self) -> Result<[Vec3; 2], String> {
        if self.indices.is_empty() {
            return Err("it has no faces".to_owned());
        }
        for (triangle, indices) in self.indices.iter().enumerate() {
            for &index in indices {
                let count = self.vertices.len();
                let Some(vertex) = self.vertices.get(index as usize) else {
                    return Err(format!("triangle {triangle} uses vertex {index}, but there are only {count}"));
                };
                // This is negated so that a NaN fails too.
                if !vertex.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() {
                    return Err(format!("vertex {index} is {vertex}, which is not a place within {MAX_COORDINATE} m"));
                }
            }
        }
        let corners = self.triangles().flatten();
        Ok([corners.clone().fold(Vec3::MAX, Vec3::min), corners.fold(Vec3::MIN, Vec3::max)])
    }
}
