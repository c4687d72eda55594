//! Telling files apart, and handing each to its reader.

use super::{Geometry, Level, LevelError, LoadOptions, gltf, heightfield, obj};
use crate::envelope::{Kind, LEVEL};
use crate::{BakeProgress, BakeSettings, NavMesh, text};
use glam::Vec3;
use std::path::Path;

/// High enough that no NPC sees over the rim of a Moving AI map. Metres.
const WALL_HEIGHT: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Obj,
    Gltf,
    Png,
    Map,
    Mesh,
    Baked,
}

struct Source<'a> {
    path: &'a Path,
    name: String,
    bytes: Vec<u8>,
    format: Format,
}

impl<'a> Source<'a> {
    fn open(path: &'a Path, options: &LoadOptions) -> Result<Self, LevelError> {
        let name = path.display().to_string();
        let blame = |cause| LevelError::new(&name, cause);
        options.check().map_err(blame)?;
        let bytes =
            text::read_bytes(path, text::MAX_BINARY).map_err(|error| blame(format!("can't be read: {error}")))?;
        let format = match path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            _ if bytes.is_empty() => return Err(blame("it is empty".to_owned())),
            _ if Kind::of(&bytes).is_some() => Format::Baked,
            "obj" => Format::Obj,
            "gltf" | "glb" => Format::Gltf,
            "png" => Format::Png,
            "map" => Format::Map,
            "mesh" => Format::Mesh,
            _ => {
                let cause = "it is not a baked level, nor is it named .obj, .gltf, .glb, .png, .map or .mesh";
                return Err(blame(cause.to_owned()));
            }
        };
        Ok(Self { path, name, bytes, format })
    }

    fn blame(&self, cause: String) -> LevelError {
        LevelError::new(&self.name, cause)
    }

    fn text(&self) -> Result<String, LevelError> {
        text::decode(&self.bytes).map_err(|error| self.blame(text::NotText::CAUSE.to_owned()).at(error.line))
    }

    fn geometry(self, options: &LoadOptions) -> Result<Geometry, LevelError> {
        let geometry = match self.format {
            Format::Obj => obj::parse(&self.name, &self.text()?, options.scale)?,
            Format::Gltf => gltf::parse(&self.name, self.path, &self.bytes).map_err(|cause| self.blame(cause))?,
            Format::Png => return heightfield::parse_png(&self.name, &self.bytes, options),
            Format::Map | Format::Mesh | Format::Baked => {
                return Ok(self.level(options, &mut |_| ())?.geometry().clone());
            }
        };
        let upright = |point: Vec3| if options.z_up { Vec3::new(point.x, point.z, 0.0 - point.y) } else { point };
        Ok(geometry.map_vertices(|point| upright(point) * options.scale))
    }

    fn level(self, options: &LoadOptions, progress: &mut dyn FnMut(BakeProgress)) -> Result<Level, LevelError> {
        let (format, mut warnings) = (self.format, Vec::new());
        if options.z_up && matches!(format, Format::Png | Format::Map | Format::Mesh) {
            warnings.push("Z-up is ignored, because this kind of file has no up axis".to_owned());
        }
        let bake = BakeSettings { threads: 0, ..options.bake.clone() };
        if bake != BakeSettings::default() && matches!(format, Format::Map | Format::Mesh | Format::Baked) {
            warnings.push("the bake settings are ignored, because the file already holds a navmesh".to_owned());
        }
        let level = match format {
            Format::Baked if options.z_up || options.scale != 1.0 => {
                return Err(
                    self.blame("a baked level can't be turned or scaled. Bake it again from its source".to_owned())
                );
            }
            Format::Baked => LEVEL.open(&self.bytes).map_err(|cause| self.blame(cause))?,
            Format::Map | Format::Mesh => {
                let text = self.text()?;
                let mesh = match format {
                    Format::Map => NavMesh::parse_map(&self.name, &text, options.scale)?,
                    _ => NavMesh::parse_mesh(&self.name, &text, options.scale, &mut warnings)?,
                };
                Level::new(Geometry::around(self.name, &mesh, WALL_HEIGHT), mesh)?
            }
            _ => Level::bake_with_progress(self.geometry(options)?, &options.bake, progress)?,
        };
        Ok(level.warned(warnings))
    }
}

impl Level {
    /// Reads a level, and bakes it with the default settings if it holds no navmesh.
    ///
    /// A [baked file](Self::save) may have any name. Others go by their extension: `.obj`, `.gltf`, `.glb`,
    /// `.png` for a heightmap, and Moving AI's `.map` and `.mesh`.
    ///
    /// # Errors
    /// When the file can't be read or is malformed, and as [`Level::bake`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Self::load_with(path, &LoadOptions::default(), |_| ())
    }

    /// As [`load`](Self::load), with options. While it bakes, `progress` is called on this thread.
    ///
    /// # Errors
    /// As [`load`](Self::load), and when an option is out of range.
    pub fn load_with(
        path: impl AsRef<Path>,
        options: &LoadOptions,
        mut progress: impl FnMut(BakeProgress),
    ) -> Result<Self, LevelError> {
        Source::open(path.as_ref(), options)?.level(options, &mut progress)
    }
}

impl Geometry {
    /// Reads the triangles of any file that [`Level::load`] reads, and bakes nothing.
    ///
    /// # Errors
    /// When the file can't be read or is malformed.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Self::load_with(path, &LoadOptions::default())
    }

    /// As [`load`](Self::load), with options.
    ///
    /// # Errors
    /// As [`load`](Self::load), and when an option is out of range.
    pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, LevelError> {
        Source::open(path.as_ref(), options)?.geometry(options)
    }
}
