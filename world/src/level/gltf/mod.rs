//! The triangles in a glTF or GLB file.
//!
//! The gltf crate parses it. Its validation and its accessors panic on some malformed files, so
//! every index and range is looked up here.

mod accessor;
mod deform;
mod document;
mod scene;

use super::Geometry;
use std::path::Path;

pub(super) fn parse(name: &str, path: &Path, bytes: &[u8]) -> Result<Geometry, String> {
    scene::flatten(name, &document::Document::open(path, bytes)?)
}
