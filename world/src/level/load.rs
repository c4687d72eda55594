//! Loading a level from a file or from bytes: telling the formats apart, and handing each to its reader.

use super::options::LoadOptions;
use super::{Level, gltf, heightfield, obj};
use crate::cells::CellGrid;
use crate::envelope::{Kind, LEVEL};
use crate::error::LevelError;
use crate::geometry::Geometry;
use crate::navmesh::{BakeProgress, BakeSettings, NavMesh};
use crate::text;
use glam::Vec3;
use std::{borrow::Cow, path::Path};

/// The height of the walls that are put round a Moving AI map, which no NPC can see over. Metres.
const WALL_HEIGHT: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Obj,
    Gltf,
    Png,
    Map,
    Mesh,
    Grid,
    Baked,
}

/// The bytes of a level whose format is known.
struct Source<'a> {
    /// What errors call it.
    name: String,
    bytes: Cow<'a, [u8]>,
    format: Format,
    /// The file that the bytes came from, if any. A glTF's outside buffers are looked for beside it.
    file: Option<&'a Path>,
}

impl Format {
    /// A baked level is known by its first bytes, and any other by the extension in its name.
    fn detect(name: &str, bytes: &[u8]) -> Result<Self, &'static str> {
        if bytes.is_empty() {
            return Err("it is empty");
        }
        if Kind::of(bytes).is_some() {
            return Ok(Self::Baked);
        }
        match Path::new(name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase().as_str() {
            "obj" => Ok(Self::Obj),
            "gltf" | "glb" => Ok(Self::Gltf),
            "png" => Ok(Self::Png),
            "map" => Ok(Self::Map),
            "mesh" => Ok(Self::Mesh),
            "grid" => Ok(Self::Grid),
            _ => Err("it is not a baked level, nor is it named .obj, .gltf, .glb, .png, .grid, .map or .mesh"),
        }
    }
}

impl<'a> Source<'a> {
    fn from_file(path: &'a Path, options: &LoadOptions) -> Result<Self, LevelError> {
        let name = path.display().to_string();
        options.check().map_err(|cause| LevelError::new(&name, cause))?;
        let bytes = text::read_bytes(path, text::MAX_BINARY)
            .map_err(|error| LevelError::new(&name, format!("can't be read: {error}")))?;
        Self::new(name, bytes.into(), Some(path))
    }

    fn from_bytes(name: &str, bytes: &'a [u8], options: &LoadOptions) -> Result<Self, LevelError> {
        options.check().map_err(|cause| LevelError::new(name, cause))?;
        text::refuse_lfs_pointer(bytes).map_err(|error| LevelError::new(name, format!("can't be read: {error}")))?;
        Self::new(name.to_owned(), bytes.into(), None)
    }

    fn new(name: String, bytes: Cow<'a, [u8]>, file: Option<&'a Path>) -> Result<Self, LevelError> {
        let format = Format::detect(&name, &bytes).map_err(|cause| LevelError::new(&name, cause.to_owned()))?;
        Ok(Self { name, bytes, format, file })
    }

    fn blame(&self, cause: String) -> LevelError {
        LevelError::new(&self.name, cause)
    }

    fn text(&self) -> Result<String, LevelError> {
        text::decode(&self.bytes).map_err(|error| self.blame(text::NotText::CAUSE.to_owned()).at(error.line))
    }

    /// Reads the triangles, in metres and with Y up.
    fn geometry(self, options: &LoadOptions) -> Result<Geometry, LevelError> {
        let geometry = match self.format {
            Format::Obj => obj::parse(&self.name, &self.text()?, options.scale)?,
            Format::Gltf => gltf::parse(&self.name, &self.bytes, self.file).map_err(|cause| self.blame(cause))?,
            Format::Png => return heightfield::parse_png(&self.name, &self.bytes, options),
            Format::Map | Format::Mesh | Format::Grid | Format::Baked => {
                return Ok(self.level(options, &mut |_| ())?.geometry().clone());
            }
        };
        let upright = |point: Vec3| if options.z_up { Vec3::new(point.x, point.z, 0.0 - point.y) } else { point };
        Ok(geometry.map_vertices(|point| upright(point) * options.scale))
    }

    /// Reads the level, and bakes it unless its format holds a navmesh.
    fn level(self, options: &LoadOptions, progress: &mut dyn FnMut(BakeProgress)) -> Result<Level, LevelError> {
        let format = self.format;
        let mut warnings = Vec::new();
        if options.z_up && matches!(format, Format::Png | Format::Map | Format::Mesh | Format::Grid) {
            warnings.push("Z-up is ignored, because this kind of file has no up axis".to_owned());
        }
        let bake = BakeSettings { threads: 0, ..options.bake.clone() };
        if bake != BakeSettings::default()
            && matches!(format, Format::Map | Format::Mesh | Format::Grid | Format::Baked)
        {
            warnings.push("the bake settings are ignored, because the file already holds a navmesh".to_owned());
        }
        let level = match format {
            Format::Baked if options.z_up || options.scale != 1.0 => {
                return Err(
                    self.blame("a baked level can't be turned or scaled. Bake it again from its source".to_owned())
                );
            }
            Format::Baked => LEVEL.open(&self.bytes).map_err(|cause| self.blame(cause))?,
            Format::Grid => {
                let cells = CellGrid::parse(&self.name, &self.text()?)?;
                let cell_size = cells.metres_per_cell() * options.scale;
                Level::from_cells(&self.name, cells.cell_size(cell_size))?
            }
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
        Ok(level.with_warnings(warnings))
    }
}

impl Level {
    /// Reads a level, and bakes it with the default settings if it holds no navmesh.
    ///
    /// A [baked file](Self::save) may have any name. Others go by their extension: `.obj`, `.gltf`, `.glb`,
    /// `.png` for a heightmap, `.grid` for [cells](CellGrid), and Moving AI's `.map` and `.mesh`.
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
        Source::from_file(path.as_ref(), options)?.level(options, &mut progress)
    }

    /// As [`load_with`](Self::load_with), for bytes that the game has read or downloaded itself. It needs no file
    /// system.
    ///
    /// `name` stands in for the file's name: its extension says the format, and errors use it. The bytes that
    /// [`to_bytes`](Self::to_bytes) gives may have any name, and keep the name that the level had.
    ///
    /// ```
    /// use greenroom_world::{Level, LoadOptions};
    ///
    /// let obj = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4";
    /// let level = Level::from_bytes("yard.obj", obj.as_bytes(), &LoadOptions::default())?;
    /// let copy = Level::from_bytes("yard.nav", &level.to_bytes()?, &LoadOptions::default())?;
    /// assert_eq!(copy.fingerprint(), level.fingerprint());
    /// # Ok::<(), greenroom_world::LevelError>(())
    /// ```
    ///
    /// # Errors
    /// When the bytes are malformed or an option is out of range, and as [`Level::bake`]. Also when a glTF keeps its
    /// triangles in a separate file: export it as `.glb`, or with its buffers embedded.
    pub fn from_bytes(name: &str, bytes: &[u8], options: &LoadOptions) -> Result<Self, LevelError> {
        Source::from_bytes(name, bytes, options)?.level(options, &mut |_| ())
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
        Source::from_file(path.as_ref(), options)?.geometry(options)
    }
}
