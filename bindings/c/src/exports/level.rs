//! Levels, from triangles and from files.

use super::values::{Buffer, Vec3};
use crate::boundary::{Handles, Text, call, produce, slice};
use crate::failure::{Failure, Status};
use crate::json::parse_settings;
use greenroom::Geometry;
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// Triangles with their navmesh. Any number of stages can share one, and it can be freed while they do.
pub struct Level(pub(super) greenroom::Level);

pub(super) static LEVELS: Handles<Level> = Handles::new("level");

fn hand_over(level: greenroom::Level) -> *mut Level {
    for warning in level.warnings() {
        tracing::warn!("{warning}");
    }
    LEVELS.insert(Level(level))
}

/// Bakes a level from triangles, with three indices for each. A floor's corners run counter-clockwise when seen from above.
/// `settings` is the JSON of a `BakeSettings`, or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_level_bake(
    vertices: *const Vec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    settings: Text,
    level: Option<&mut MaybeUninit<*mut Level>>,
) -> Status {
    produce(level, || {
        // SAFETY: The caller vouches for both arrays.
        let (vertices, indices) =
            unsafe { (slice("vertices", vertices, vertex_count)?, slice("indices", indices, index_count)?) };
        let (triangles, []) = indices.as_chunks::<3>() else {
            return Err(Failure::new(
                Status::Invalid,
                format!("there are {index_count} indices, and each triangle needs 3"),
            ));
        };
        let settings = parse_settings(settings.read_optional("settings")?)?;
        let geometry =
            Geometry::from_triangles("the game's triangles", vertices.iter().copied(), triangles.iter().copied());
        Ok(hand_over(greenroom::Level::bake(geometry, &settings)?))
    })
}

/// A level with no ground, for a world that is all chunks. `settings` is the JSON of the `BakeSettings` that the chunks have, or null.
#[unsafe(no_mangle)]
pub extern "C" fn gr_level_empty(settings: Text, level: Option<&mut MaybeUninit<*mut Level>>) -> Status {
    produce(level, || Ok(hand_over(greenroom::Level::empty(&parse_settings(settings.read_optional("settings")?)?))))
}

/// Reads a level of any kind, such as glTF, OBJ, a grid or a baked file, and bakes it if need be.
/// `settings` is the JSON of a `LoadOptions`, or null.
#[unsafe(no_mangle)]
pub extern "C" fn gr_level_load(path: Text, settings: Text, level: Option<&mut MaybeUninit<*mut Level>>) -> Status {
    produce(level, || {
        let options = parse_settings(settings.read_optional("settings")?)?;
        Ok(hand_over(greenroom::Level::load_with(path.read("path")?, &options, |_| ())?))
    })
}

/// Like `gr_level_load`, for a file that is in memory. The ending of its `name` says what kind it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_level_from_bytes(
    name: Text,
    data: *const c_void,
    size: usize,
    settings: Text,
    level: Option<&mut MaybeUninit<*mut Level>>,
) -> Status {
    produce(level, || {
        // SAFETY: The caller vouches for the bytes.
        let bytes = unsafe { slice::<u8>("data", data.cast(), size)? };
        let options = parse_settings(settings.read_optional("settings")?)?;
        Ok(hand_over(greenroom::Level::from_bytes(name.read("name")?, bytes, &options)?))
    })
}

/// The bytes of a baked file, which loads without baking.
#[unsafe(no_mangle)]
pub extern "C" fn gr_level_to_bytes(level: *const Level, bytes: Option<&mut MaybeUninit<Buffer>>) -> Status {
    produce(bytes, || Ok(Buffer::new(LEVELS.get(level)?.0.to_bytes()?)))
}

/// Frees a level.
#[unsafe(no_mangle)]
pub extern "C" fn gr_level_free(level: *mut Level) -> Status {
    call(|| LEVELS.remove(level).map(drop))
}
