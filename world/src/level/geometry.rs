use super::{LevelError, obj};
use crate::text;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// How far from the origin anything may be, on each axis. Metres. Beyond it, `f32` steps pass 6 cm.
pub const MAX_COORDINATE: f32 = 1e6;

/// A level's triangles. A floor's corners run counter-clockwise when seen from above.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Geometry {
    name: String,
    vertices: Vec<Vec3>,
    indices: Vec<[u32; 3]>,
}

impl Geometry {
    /// No triangles yet. Errors and traces use the name.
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
        Self { name: name.into(), vertices, indices: indices.into_iter().collect() }
    }

    /// Reads a Wavefront OBJ file, with Y up and in metres.
    ///
    /// # Errors
    /// When the file can't be read or isn't valid OBJ.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        let path = path.as_ref();
        let name = path.display().to_string();
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
            return Err(LevelError::new(&name, "a level must be a Wavefront .obj file".to_owned()));
        }
        let text = text::read(path).map_err(|error| LevelError::new(&name, format!("can't be read: {error}")))?;
        obj::parse(&name, &text)
    }

    /// Adds a level rectangle at the height of `corner`, reaching `width` along X and `depth` along Z.
    #[must_use]
    pub fn floor(self, corner: impl Into<Vec3>, width: f32, depth: f32) -> Self {
        let (corner, x, z) = (corner.into(), Vec3::X * width, Vec3::Z * depth);
        self.quad([corner, corner + z, corner + x + z, corner + x])
    }

    /// Adds a box, such as a wall or a crate, between two opposite corners.
    #[must_use]
    pub fn block(mut self, corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let (corner, opposite) = (corner.into(), opposite.into());
        let (min, max) = (corner.min(opposite), corner.max(opposite));
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis * (max - min));
        for (u, v) in [(x, z), (y, x), (z, y)] {
            self = self.quad([min, min + u, min + u + v, min + v]).quad([max, max - v, max - u - v, max - u]);
        }
        self
    }

    /// Adds a flat, convex face with four corners, such as a ramp.
    #[must_use]
    pub fn quad(mut self, corners: [impl Into<Vec3>; 4]) -> Self {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.map(Into::into));
        self.indices.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        self
    }

    /// The file that it came from, or the name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each triangle's corners. One with an index out of range is left out.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + Clone {
        let vertex = |index: u32| self.vertices.get(index as usize).copied();
        self.indices.iter().filter_map(move |&[a, b, c]| Some([vertex(a)?, vertex(b)?, vertex(c)?]))
    }

    /// The bounding box, once everything that would upset the baker has been ruled out.
    pub(super) fn checked_bounds(&self) -> Result<[Vec3; 2], String> {
        if self.indices.is_empty() {
            return Err("it has no faces".to_owned());
        }
        for (triangle, indices) in self.indices.iter().enumerate() {
            for &index in indices {
                let count = self.vertices.len();
                let Some(vertex) = self.vertices.get(index as usize) else {
                    return Err(format!("triangle {triangle} uses vertex {index}, but there are only {count}"));
                };
                if !vertex.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() {
                    return Err(format!("vertex {index} is {vertex}, which is not a place within {MAX_COORDINATE} m"));
                }
            }
        }
        let corners = self.triangles().flatten();
        Ok([corners.clone().fold(Vec3::MAX, Vec3::min), corners.fold(Vec3::MIN, Vec3::max)])
    }
}
