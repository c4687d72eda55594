//! The container, its JSON and its buffers.

use crate::text::{self, excerpt};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::{Index, Root, Value, deserialize};
use std::path::Path;

pub(super) struct Document {
    pub root: Root,
    /// A buffer that can't be had matters only if a triangle needs it.
    pub buffers: Vec<Result<Vec<u8>, String>>,
}

impl Document {
    pub fn open(path: &Path, bytes: &[u8]) -> Result<Self, String> {
        let (json, mut embedded) = if bytes.starts_with(b"glTF") { split(bytes)? } else { (text::decode(bytes), None) };
        let malformed =
            |error| format!("it is not valid glTF, or is cut short: {}", text::printable(&format!("{error}")));
        let mut json: Value = deserialize::from_str(&json).map_err(malformed)?;
        check_support(&json)?;
        keep_shape_only(&mut json);
        let root: Root = deserialize::from_value(json).map_err(malformed)?;
        let buffers = root.buffers.iter().enumerate().map(|(number, buffer)| match &buffer.uri {
            Some(uri) => fetch(uri, path).map_err(|cause| format!("buffer {number} (`{}`) {cause}", excerpt(uri))),
            None => embedded.take().ok_or(format!("buffer {number} has no data")),
        });
        Ok(Self { buffers: buffers.collect(), root })
    }
}

pub(super) fn look_up<'a, T>(items: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, String> {
    items.get(index.value()).ok_or_else(|| format!("there is no {kind} {index}, as the file has only {}", items.len()))
}

fn split(bytes: &[u8]) -> Result<(String, Option<Vec<u8>>), String> {
    let damaged = "the GLB file is damaged or cut short";
    // The crate subtracts the header's 12 bytes from this length without a check.
    if bytes.get(8..).and_then(<[u8]>::first_chunk).is_none_or(|length| u32::from_le_bytes(*length) < 12) {
        return Err(damaged.to_owned());
    }
    let glb = gltf::Glb::from_slice(bytes).map_err(|error| format!("{damaged}: {error}"))?;
    Ok((text::decode(&glb.json).trim_end_matches('\0').to_owned(), glb.bin.map(Into::into)))
}

fn check_support(json: &Value) -> Result<(), String> {
    if let Some(version) = json["asset"]["version"].as_str().filter(|version| !version.starts_with('2')) {
        return Err(format!("it is glTF {}, and only version 2 can be read", excerpt(version)));
    }
    // An extension that is used but not required comes with plain data too.
    for extension in json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        let method = match extension {
            "KHR_draco_mesh_compression" => "Draco",
            "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt",
            _ => continue,
        };
        return Err(format!("it is compressed with {method} ({extension}). Export it without compression"));
    }
    Ok(())
}

/// The crate refuses a whole file for a flaw in a part that has no bearing on its shape.
fn keep_shape_only(json: &mut Value) {
    let Some(root) = json.as_object_mut() else { return };
    let needed = ["asset", "accessors", "buffers", "bufferViews", "materials", "meshes", "nodes", "scene", "scenes"];
    root.retain(|key, _| needed.contains(&key.as_str()));
    let mut edit_each = |key: &str, edit: fn(&mut Value) -> Option<()>| {
        root.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().for_each(|item| _ = edit(item));
    };
    edit_each("materials", |material| material.as_object_mut().map(|fields| fields.retain(|key, _| key == "name")));
    edit_each("scenes", |scene| {
        scene.as_object_mut().map(|fields| _ = fields.entry("nodes").or_insert(Value::Array(vec![])))
    });
}

fn fetch(uri: &str, beside: &Path) -> Result<Vec<u8>, String> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, data) = data.split_once(";base64,").ok_or("is not in base64")?;
        let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
        let engine = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient);
        return engine.decode(data).map_err(|error| format!("is not valid base64: {error}"));
    }
    if uri.contains("://") {
        return Err("is an address, and only files beside the level are read".to_owned());
    }
    let decoded = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    // Some exporters don't escape names. A device or a pipe might never end.
    let files = [decoded.as_str(), uri].map(|name| beside.with_file_name("").join(name));
    let file = files.iter().find(|file| file.is_file()).ok_or("can't be read: there is no such file")?;
    crate::text::read_bytes(file, crate::text::MAX_BINARY).map_err(|error| format!("can't be read: {error}"))
}
