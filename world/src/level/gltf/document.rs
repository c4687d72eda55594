//! A glTF file's container, its JSON and its buffers.

use crate::text::{self, excerpt};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::{Index, Root, Value, deserialize};
use std::path::Path;

pub(super) struct Document {
    pub root: Root,
    /// Each buffer's bytes, or why they can't be had. That is an error only if a triangle needs them.
    pub buffers: Vec<Result<Vec<u8>, String>>,
}

impl Document {
    /// `file` is where the bytes came from. Without one, buffers in other files can't be read.
    pub fn open(bytes: &[u8], file: Option<&Path>) -> Result<Self, String> {
        let (json, mut embedded) = if bytes.starts_with(b"glTF") { split(bytes)? } else { (bytes, None) };
        // Some exporters pad the chunk with zeros, and not with spaces.
        let padding =
            if bytes.starts_with(b"glTF") { json.iter().rev().take_while(|byte| **byte == 0).count() } else { 0 };
        let json = text::decode(&json[..json.len() - padding]).map_err(|error| error.to_string())?;
        let malformed =
            |error| format!("it is not valid glTF, or is cut short: {}", text::printable(&format!("{error}")));
        let mut json: Value = deserialize::from_str(&json).map_err(malformed)?;
        check_support(&json)?;
        keep_shape_only(&mut json);
        normalise(&mut json);
        let root: Root = deserialize::from_value(json).map_err(malformed)?;
        let buffers = root.buffers.iter().enumerate().map(|(number, buffer)| match &buffer.uri {
            Some(uri) => fetch(uri, file).map_err(|cause| format!("buffer {number} (`{}`) {cause}", excerpt(uri))),
            None => embedded.take().map(<[u8]>::to_vec).ok_or(format!("buffer {number} has no data")),
        });
        Ok(Self { buffers: buffers.collect(), root })
    }
}

/// The item at an index, or an error that calls it a `kind`.
pub(super) fn look_up<'a, T>(items: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, String> {
    items.get(index.value()).ok_or_else(|| format!("there is no {kind} {index}, as the file has only {}", items.len()))
}

/// Splits a GLB file into its JSON and its buffer. The gltf crate's own reader refuses the further chunks that the
/// specification allows.
fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    let damaged = || "the GLB file is damaged or cut short".to_owned();
    let number = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, length) = number(bytes, 4).zip(number(bytes, 8)).ok_or_else(damaged)?;
    if version != 2 {
        return Err(format!("it is GLB {version}, and only version 2 can be read"));
    }
    let mut rest = bytes.get(12..length).ok_or_else(damaged)?;
    let mut chunks = Vec::new();
    while !rest.is_empty() && chunks.len() < 2 {
        let (data, after) =
            number(rest, 0).and_then(|size| rest.get(8..)?.split_at_checked(size)).ok_or_else(damaged)?;
        chunks.push((&rest[4..8], data));
        rest = after;
    }
    match chunks[..] {
        [(b"JSON", json), (b"BIN\0", buffer)] => Ok((json, Some(buffer))),
        [(b"JSON", json), ..] => Ok((json, None)),
        _ => Err(damaged()),
    }
}

/// Refuses other versions of glTF, and compressed meshes.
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

/// Drops all that has no bearing on the level's shape, because the gltf crate refuses a whole file for a flaw in any
/// part.
fn keep_shape_only(json: &mut Value) {
    let Some(root) = json.as_object_mut() else { return };
    let needed =
        ["asset", "accessors", "buffers", "bufferViews", "materials", "meshes", "nodes", "scene", "scenes", "skins"];
    root.retain(|key, _| needed.contains(&key.as_str()));
    for material in root.get_mut("materials").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(fields) = material.as_object_mut() {
            fields.retain(|key, _| key == "name" || key == "doubleSided");
        }
    }
    // The gltf crate also refuses a scene that leaves out its list of nodes.
    for scene in root.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(fields) = scene.as_object_mut() {
            fields.entry("nodes").or_insert(Value::Array(Vec::new()));
        }
    }
}

/// Drops `extras`, and turns `4.0` into `4`. The specification allows any value as `extras`, and a whole number with a
/// fraction, but the gltf crate allows neither.
fn normalise(json: &mut Value) {
    match json {
        Value::Object(fields) => {
            fields.remove("extras");
            for field in fields.values_mut() {
                normalise(field);
            }
        }
        Value::Array(items) => {
            for item in items {
                normalise(item);
            }
        }
        Value::Number(number) => {
            if let Some(whole) = number.as_f64().filter(|it| it.fract() == 0.0 && (0.0..1e15).contains(it)) {
                *number = (whole as u64).into();
            }
        }
        _ => {}
    }
}

/// The bytes of a buffer that is embedded in its URI, or is in a file beside `level_file`.
fn fetch(uri: &str, level_file: Option<&Path>) -> Result<Vec<u8>, String> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, data) = data.split_once(";base64,").ok_or("is not in base64")?;
        let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
        let engine = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient);
        return engine.decode(data).map_err(|error| format!("is not valid base64: {error}"));
    }
    if uri.contains("://") {
        return Err("is an address, and only files beside the level are read".to_owned());
    }
    let Some(level_file) = level_file else {
        return Err("is a separate file, which a level that is loaded from bytes can't read. \
                    Export the level as .glb, or with its buffers embedded"
            .to_owned());
    };
    let decoded = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    // Some exporters don't escape names, so the URI is tried as it stands too.
    let files = [decoded.as_str(), uri].map(|name| level_file.with_file_name("").join(name));
    // Only a regular file is read, because a device or a pipe might never end.
    let file = files.iter().find(|file| file.is_file()).ok_or("can't be read: there is no such file")?;
    text::read_bytes(file, text::MAX_BINARY).map_err(|error| format!("can't be read: {error}"))
}
