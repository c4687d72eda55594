//! The triangles in a glTF or GLB file.
//!
//! The gltf crate parses it. Its validation and its accessors panic on some malformed files, so
//! every index and range is looked up here.

mod accessor;
mod deform;
mod document;
mod scene;

use crate::geometry::Geometry;
use std::path::Path;

/// `file` is where the bytes came from, if they came from a file.
pub(super) fn parse(name: &str, bytes: &[u8], file: Option<&Path>) -> Result<Geometry, String> {
    scene::flatten(name, &document::Document::open(bytes, file)?)
}
