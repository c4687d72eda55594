//! glTF, heightmaps, import options, warnings and baked files.

mod outlines;

use base64::prelude::*;
use greenroom_world::glam::{Vec3, vec3};
use greenroom_world::*;
use outlines::{data, load, load_with};
use serde_json::{Value, json};

/// A 10 m square: four corners in order, the indices of two triangles, and those of a strip.
fn buffer() -> Vec<u8> {
    let corners = [0f32, 0.0, 0.0, 0.0, 0.0, 10.0, 10.0, 0.0, 10.0, 10.0, 0.0, 0.0];
    corners.into_iter().flat_map(f32::to_le_bytes).chain([0, 1, 2, 0, 2, 3, 0, 1, 3, 2, 0, 0]).collect()
}

fn document() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}, {}],
        "nodes": [{"mesh": 0, "name": "floor"}],
        "materials": [{"name": "pond"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"},
            {"bufferView": 1, "byteOffset": 6, "componentType": 5121, "count": 4, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 10}],
        "buffers": [{"byteLength": 60, "uri": format!("data:;base64,{}", BASE64_STANDARD.encode(buffer()))}],
    })
}

fn edited(pointer: &str, key: &str, value: Value) -> String {
    let mut document = document();
    document.pointer_mut(pointer).unwrap()[key] = value;
    document.to_string()
}

fn glb() -> Vec<u8> {
    let mut json = edited("/buffers/0", "uri", Value::Null).into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    [b"glTF", &word(2)[..], &word(88 + json.len()), &word(json.len()), b"JSON", &json, &word(60), b"BIN\0", &buffer()]
        .concat()
}

fn png(colour: png::ColorType, depth: png::BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 2);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

fn obj(geometry: &Geometry, change: impl Fn(Vec3) -> Vec3) -> String {
    let face = |corners: [Vec3; 3]| corners.map(&change).map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)).concat();
    geometry.triangles().map(|corners| face(corners) + "f -3 -2 -1\n").collect()
}

fn room() -> Geometry {
    Geometry::new("room").floor([0.0; 3], 12.0, 8.0).block([0.0; 3], [4.0, 4.0, 4.0])
}

#[test]
fn every_container_and_kind_of_primitive_gives_the_same_floor() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my floor.bin"), buffer()).unwrap();
    std::fs::write(folder.path().join("a.gltf"), edited("/buffers/0", "uri", json!("my%20floor.bin"))).unwrap();
    let primitive =
        |fields: Value| edited("/meshes/0", "primitives", json!([fields, {"attributes": {"POSITION": 0}, "mode": 1}]));
    for level in [
        Level::load(folder.path().join("a.gltf")),
        load("a.GLB", glb()),
        load("a.gltf", format!("\u{feff}{}", document())),
        load("a.gltf", edited("", "scenes", json!([]))),
        load("a.gltf", primitive(json!({"attributes": {"POSITION": 0}, "indices": 2, "mode": 5}))),
        load("a.gltf", primitive(json!({"attributes": {"POSITION": 0}, "mode": 6}))),
    ] {
        let level = level.unwrap();
        assert_eq!(level.bounds(), [Vec3::ZERO, vec3(10.0, 0.0, 10.0)]);
        assert_eq!(
            level.geometry().triangles().map(|[a, b, c]| (b - a).cross(c - a).y).collect::<Vec<_>>(),
            [100.0; 2]
        );
    }
    let pond = load_with("a.glb", glb(), |it| _ = it.bake.materials.insert("pond".into(), Area::WATER)).unwrap();
    assert!(pond.navmesh().areas().all(|area| area == Area::WATER));
}

#[test]
fn nodes_place_turn_mirror_and_repeat_a_mesh() {
    let half = 0.5f32.sqrt();
    let nodes = json!([
        {"translation": [100, 5, 0], "children": [1, 2, 3]},
        {"mesh": 0, "scale": [-2, 1, 1]},
        {"mesh": 0, "rotation": [0, half, 0, half]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 30, 1]},
    ]);
    let level = load("a.gltf", edited("", "nodes", nodes)).unwrap();
    let has_floor = |level: &Level, at: [f32; 3]| level.navmesh().nearest(at, 0.01).is_some();
    assert!([[83.0, 5.0, 5.0], [105.0, 5.0, -5.0], [105.0, 8.0, 35.0]].iter().all(|&at| has_floor(&level, at)));
    assert!(!has_floor(&level, [105.0, 5.0, 5.0]));
    let instanced = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let level = load("a.gltf", edited("/nodes/0", "extensions", instanced)).unwrap();
    assert_eq!((level.geometry().triangle_count(), level.bounds()[1]), (8, vec3(20.0, 0.0, 20.0)));
}

#[test]
fn a_sparse_accessor_replaces_the_vertices_that_it_names() {
    let indices = json!({"bufferView": 1, "byteOffset": 5, "componentType": 5121});
    let sparse = json!({"count": 1, "indices": indices, "values": {"bufferView": 0, "byteOffset": 0}});
    let level = load("a.gltf", edited("/accessors/0", "sparse", sparse)).unwrap();
    assert_eq!(level.geometry().triangles().last().unwrap(), [Vec3::ZERO, vec3(10.0, 0.0, 10.0), Vec3::ZERO]);
}

#[test]
fn a_broken_or_compressed_gltf_is_refused_with_its_cause() {
    let nan = BASE64_STANDARD.encode([&f32::NAN.to_le_bytes(), &buffer()[4..]].concat());
    for (pointer, key, value, cause) in [
        ("", "extensionsRequired", json!(["KHR_draco_mesh_compression"]), "compressed with Draco"),
        ("", "extensionsRequired", json!(["EXT_meshopt_compression"]), "compressed with meshopt"),
        ("", "scene", json!(1), "no triangles"),
        ("/asset", "version", json!("1.0"), "only version 2"),
        ("/nodes/0", "children", json!([0]), "node 0 (`floor`): it is its own ancestor"),
        ("/nodes/0", "mesh", json!(4), "no mesh 4"),
        ("/meshes/0/primitives/0/attributes", "POSITION", json!(9), "no accessor 9"),
        ("/accessors/0", "count", json!(3), "uses vertex 3"),
        ("/accessors/0", "count", json!(u64::MAX), "holds only 4"),
        ("/accessors/0", "type", json!("VEC2"), "3 components"),
        ("/accessors/1", "count", json!(5), "whole number of triangles"),
        ("/bufferViews/0", "byteOffset", json!(u64::MAX), "cut short"),
        ("/buffers/0", "uri", json!("absent.bin"), "(`absent.bin`) can't be read"),
        ("/buffers/0", "uri", json!(format!("data:;base64,{nan}")), "vertex 0 is [NaN"),
    ] {
        let error = load("a.gltf", edited(pointer, key, value)).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_heightmap_of_8_or_16_bits_gives_its_heights() {
    use png::{BitDepth::*, ColorType::*};
    let shades = [0u8, 10, 20, 0, 10, 30];
    for (bytes, corner) in [
        (png(Grayscale, Eight, &shades), 3.0),
        (png(Rgba, Eight, &shades.map(|shade| [shade, shade, shade, 255]).concat()), 3.0),
        (png(Grayscale, Sixteen, &shades.map(|shade| [shade, if shade == 30 { 0 } else { shade }]).concat()), 2.98833),
    ] {
        let level = load_with("a.png", bytes, |it| it.scale = 10.0).unwrap();
        assert!(level.bounds()[1].distance(vec3(20.0, corner, 10.0)) < 1e-4, "{level:?}");
        assert!(level.navmesh().nearest([5.0, 0.5, 5.0], 0.25).is_some());
    }
    assert!(
        load("a.png", png(Rgb, Eight, &[1, 2, 3].repeat(6))).unwrap_err().cause.contains("pixel (0, 0) has colour")
    );
    let refusal = |heights: &[f32]| Geometry::from_heightfield("a", heights, 2, Vec3::ZERO, 1.0).unwrap_err().cause;
    assert!(
        refusal(&[0.0; 5]).contains("not a grid") && refusal(&[0.0, 0.0, f32::NAN, 0.0]).contains("row 1, column 0")
    );
}

#[test]
fn z_up_and_scale_undo_an_export_and_without_them_the_cause_is_named() {
    let plain = load("a.obj", obj(&room(), |at| at)).unwrap();
    assert!(plain.warnings().is_empty());
    let exported = obj(&room(), |at| vec3(at.x, -at.z, at.y) * 4.0);
    let restored = load_with("a.obj", exported, |it| (it.z_up, it.scale) = (true, 0.25)).unwrap();
    assert_eq!(restored.fingerprint(), plain.fingerprint());
    let coarse = |text: String| load_with("a.obj", text, |it| it.bake.cell_size = 0.3 * 10.0).unwrap();
    assert!(coarse(obj(&room(), |at| at * 100.0)).warnings()[0].contains("centimetres"));
    assert!(load("a.obj", obj(&room(), |at| at * 1000.0)).unwrap_err().cause.contains("centimetres"));
    let warning = |change: fn(Vec3) -> Vec3| load("a.obj", obj(&room(), change)).unwrap().warnings().concat();
    assert!(warning(|at| vec3(at.x, -at.z, at.y) * 2.0).contains("Z-up"));
    assert!(warning(|at| vec3(-at.x, at.y, at.z) * 2.0).contains("winding flipped"));
    assert!(load_with("a.glb", glb(), |it| it.scale = 0.0).unwrap_err().cause.contains("`scale` is 0"));
}

#[test]
fn a_baked_file_keeps_its_level_under_any_name_and_notices_damage() {
    let (folder, mut settings) = (tempfile::tempdir().unwrap(), BakeSettings::default());
    settings.volumes.push(AreaVolume::block(Area::HAZARD, [8.0, -1.0, 0.0], [12.0, 1.0, 8.0]));
    let level = Level::bake(room(), &settings).unwrap();
    level.save(folder.path().join("room")).unwrap();
    let bytes = std::fs::read(folder.path().join("room")).unwrap();
    let copy = load("room.obj", &bytes).unwrap();
    assert_eq!((copy.fingerprint(), copy.geometry()), (level.fingerprint(), level.geometry()));
    assert!(copy.navmesh().areas().any(|area| area == Area::HAZARD) && !copy.is_clear([2.0; 3], [9.0, 2.0, 2.0]));
    for (at, cause) in [(16, "format 3"), (22, "damaged"), (bytes.len() - 9, "damaged")] {
        let mut changed = bytes.clone();
        changed[at] ^= 2;
        assert!(load("room", changed).unwrap_err().cause.contains(cause), "byte {at}");
    }
    assert!(load_with("room", &bytes, |it| it.scale = 2.0).unwrap_err().cause.contains("can't be turned or scaled"));
    assert!(level.save(folder.path().join("absent/room")).unwrap_err().cause.contains("can't be written"));
}

#[test]
fn a_baked_file_is_the_same_whatever_folder_its_source_was_in() {
    let [here, there] = [(); 2].map(|()| {
        let folder = tempfile::tempdir().unwrap();
        load("a.glb", glb()).unwrap().save(folder.path().join("a.nav")).unwrap();
        std::fs::read(folder.path().join("a.nav")).unwrap()
    });
    assert!(here == there && load("a.nav", here).unwrap().name() == "a.glb");
}

#[test]
fn bytes_give_the_same_level_as_a_file_of_that_name() {
    let files = [
        ("a.obj", obj(&room(), |point| point).into_bytes()),
        ("a.GLB", glb()),
        ("a.gltf", document().to_string().into_bytes()),
        ("a.png", png(png::ColorType::Grayscale, png::BitDepth::Eight, &[0; 6])),
        ("a.map", b"type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n".to_vec()),
        ("a.mesh", b"mesh 3\n3 1\n0 0\n4 0\n0 4\n1 3 1 2 3 0 0 0\n".to_vec()),
    ];
    let mut options = LoadOptions::default();
    options.scale = 4.0;
    for (name, bytes) in files {
        let from_bytes = Level::from_bytes(name, &bytes, &options).unwrap();
        let from_file = load_with(name, &bytes, |it| it.scale = 4.0).unwrap();
        assert_eq!(from_bytes.name(), name);
        assert_eq!(from_bytes.fingerprint(), from_file.fingerprint(), "{name}");
    }
}

#[test]
fn a_levels_bytes_are_its_baked_file_and_load_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let level = Level::bake(room(), &BakeSettings::default()).unwrap();
    level.save(folder.path().join("room.nav")).unwrap();
    let bytes = level.to_bytes().unwrap();
    assert_eq!(bytes, std::fs::read(folder.path().join("room.nav")).unwrap());
    let copy = Level::from_bytes("download", &bytes, &LoadOptions::default()).unwrap();
    assert_eq!(copy.geometry(), level.geometry());
    assert_eq!(copy.navmesh(), level.navmesh());
}

#[test]
fn a_gltf_from_bytes_never_reads_an_outside_buffer_and_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("floor.bin"), buffer()).unwrap();
    let name = folder.path().join("a.gltf").display().to_string();
    let gltf = edited("/buffers/0", "uri", json!("floor.bin"));
    let error = Level::from_bytes(&name, gltf.as_bytes(), &LoadOptions::default()).unwrap_err();
    assert!(error.cause.contains("(`floor.bin`) is a separate file"), "{error}");
    assert!(error.cause.contains("read. Export the level as .glb"), "{error}");
}

#[test]
fn bad_bytes_are_refused_with_their_name_and_cause() {
    let cases = [
        ("a.obj", "", "a.obj: it is empty"),
        ("a.fbx", "v 0 0 0", "a.fbx: it is not a baked level"),
        ("a.obj", "v 0 0 0\nv x 0 0", "a.obj:2: `x` is not a number"),
        ("a.glb", "version https://git-lfs.github.com/spec/v1", "a.glb: can't be read: it is a Git LFS pointer"),
    ];
    for (name, text, expected) in cases {
        let error = Level::from_bytes(name, text.as_bytes(), &LoadOptions::default()).unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
    }
    let mut options = LoadOptions::default();
    options.scale = 0.0;
    assert!(Level::from_bytes("a.glb", &glb(), &options).unwrap_err().cause.contains("`scale` is 0"));
}

#[test]
fn empty_cut_and_scrambled_files_never_panic() {
    let image = png(png::ColorType::Grayscale, png::BitDepth::Eight, &[0; 6]);
    for (name, bytes) in [("a.glb", glb()), ("a.gltf", document().to_string().into_bytes()), ("a.png", image)] {
        assert_eq!(load(name, []).unwrap_err().cause, "it is empty");
        for at in 1..bytes.len() {
            assert!(load(name, &bytes[..at]).is_err(), "{name} cut at {at}");
            let mut changed = bytes.clone();
            changed[at] ^= 1;
            assert!(
                load(name, changed).map_or_else(|error| error.level.ends_with(name), |it| it.navmesh().area() > 0.0)
            );
        }
    }
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn the_dungeon_is_the_same_as_glb_and_as_obj() {
    let [glb, obj] = ["glb", "obj"].map(|kind| Level::load(data(&format!("recast/dungeon.{kind}"))).unwrap());
    assert_eq!(glb.geometry().triangle_count(), obj.geometry().triangle_count());
    assert!((glb.navmesh().area() / obj.navmesh().area() - 1.0).abs() < 0.02, "{glb:?}, {obj:?}");
}

/// A floor of 20 m by 20 m, with `edit` applied to its JSON.
fn floor_gltf(edit: impl FnOnce(&mut serde_json::Value)) -> String {
    let data = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAKBBAACgQQAAAAAAAKBBAACgQQAAAAAAAAAAAAABAAIAAAACAAMA";
    let influences =
        "AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAA=";
    let mut json = serde_json::json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR" },
            { "bufferView": 2, "componentType": 5121, "count": 4, "type": "VEC4" },
            { "bufferView": 3, "componentType": 5126, "count": 4, "type": "VEC4" },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 48 },
            { "buffer": 0, "byteOffset": 48, "byteLength": 12 },
            { "buffer": 1, "byteLength": 16 },
            { "buffer": 1, "byteOffset": 16, "byteLength": 64 },
        ],
        "buffers": [
            { "byteLength": 60, "uri": format!("data:application/octet-stream;base64,{data}") },
            { "byteLength": 80, "uri": format!("data:application/octet-stream;base64,{influences}") },
        ],
    });
    edit(&mut json);
    json.to_string()
}

#[test]
fn a_gltf_scene_is_what_a_viewer_shows() {
    use serde_json::json;
    type Edit = fn(&mut serde_json::Value);
    let cases: [(Edit, [f32; 3], [f32; 3]); 6] = [
        (|it| it["nodes"][0]["extras"] = json!("hello"), [0.0; 3], [20.0, 0.0, 20.0]),
        (|it| it["accessors"][0]["count"] = json!(4.0), [0.0; 3], [20.0, 0.0, 20.0]),
        (
            |it| {
                let hidden = json!({ "children": [2], "extensions": { "KHR_node_visibility": { "visible": false } } });
                it["nodes"] = json!([{ "mesh": 0, "children": [1] }, hidden, { "mesh": 0, "translation": [0, 5, 0] }]);
            },
            [0.0; 3],
            [20.0, 0.0, 20.0],
        ),
        (
            |it| {
                it["nodes"] =
                    json!([{ "mesh": 0, "skin": 0, "translation": [100, 0, 0] }, { "translation": [0, 3, 0] }]);
                it["scenes"][0]["nodes"] = json!([0, 1]);
                it["skins"] = json!([{ "joints": [1] }]);
            },
            [0.0, 3.0, 0.0],
            [20.0, 3.0, 20.0],
        ),
        (
            |it| {
                it["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 0 }]);
                it["meshes"][0]["weights"] = json!([0.5]);
            },
            [0.0; 3],
            [30.0, 0.0, 30.0],
        ),
        (
            |it| {
                it["nodes"][0]["rotation"] = json!([1, 0, 0, 0]);
                it["materials"] = json!([{ "doubleSided": true }]);
                it["meshes"][0]["primitives"][0]["material"] = json!(0);
            },
            [0.0, 0.0, -20.0],
            [20.0, 0.0, 0.0],
        ),
    ];
    for (number, (edit, low, high)) in cases.into_iter().enumerate() {
        let level = load("a.gltf", floor_gltf(edit)).unwrap();
        assert!(level.bounds() == [low.into(), high.into()] && level.navmesh().area() > 340.0, "{number}: {level:?}");
    }
    let upside_down = floor_gltf(|it| it["nodes"][0]["rotation"] = json!([1, 0, 0, 0]));
    assert!(load("a.gltf", upside_down).unwrap_err().cause.contains("point down"));
}

#[test]
fn a_glb_may_have_chunks_of_other_kinds_and_no_buffer_of_its_own() {
    let json = floor_gltf(|_| ());
    let chunk = |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let body = [chunk(b"JSON", json.as_bytes()), chunk(b"XTRA", b"abcd")].concat();
    let file = [b"glTF".as_slice(), &2_u32.to_le_bytes(), &(body.len() as u32 + 12).to_le_bytes(), &body].concat();
    assert_eq!(load("a.glb", file).unwrap().geometry().triangle_count(), 2);
}

#[test]
fn a_turned_gltf_node_has_the_bits_that_plain_arithmetic_gives() {
    // The matrix of a unit quaternion (0, y, 0, w), by hand. No sum here has an order that a processor could change.
    let (y, w) = (f64::from(0.3_f32), f64::from(0.9_f32));
    let (y, w) = (y / y.hypot(w), w / y.hypot(w));
    let corner = [20.0 * (1.0 - 2.0 * y * y + 2.0 * w * y), 0.0, 20.0 * (1.0 - 2.0 * y * y - 2.0 * w * y)];
    let level =
        load("a.gltf", floor_gltf(|it| it["nodes"][0]["rotation"] = serde_json::json!([0, 0.3, 0, 0.9]))).unwrap();
    assert_eq!(level.geometry().triangles().next().unwrap()[2].to_array(), corner.map(|it| it as f32));
}

#[test]
fn an_obj_may_have_hashes_in_its_materials_loose_edges_and_millimetres() {
    let obj = "v 0 0 0\nv 0 0 20000\nv 1200000 0 20000\nv 1200000 0 0\n\
        usemtl Material_#25 # a comment\nf 1 2 3\nusemtl Material #26\nf 1 2\nf 1 3 4 #the rest\n";
    let level = load_with("a.obj", obj, |options| options.scale = 0.001).unwrap();
    let materials: Vec<&str> = level.geometry().faces().map(|(_, material)| material).collect();
    assert!(
        materials == ["Material_#25", "Material #26"] && (level.bounds()[1].x - 1200.0).abs() < 0.01,
        "{materials:?}"
    );
    assert!(load("a.obj", obj).unwrap_err().to_string().contains("a.obj:3: the coordinate `1200000`"));
}

#[test]
fn an_error_names_the_real_cause_and_a_warning_holds_no_terminal_escape() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:aa\nsize 123456\n";
    for name in ["a.glb", "a.obj", "a.png", "a.nav"] {
        assert!(load(name, pointer).unwrap_err().cause.contains("git lfs pull"), "{name}");
    }
    let corridor = "v 0 0 0\nv 0 0 2.5\nv 900 0 2.5\nv 900 0 0\nusemtl \u{1b}[2Jred\nf 1 2 3 4\n";
    let with_cells = |text: &str, size| load_with("a.obj", text, |it| it.bake.cell_size = size).unwrap_err().cause;
    assert!(with_cells(corridor, 1.0).contains("too fine for voxels of 1 by"));
    assert!(with_cells(corridor, 2.0).contains("too small for voxels of 2 m"));
    assert!(with_cells(&corridor.replace("2.5", "900"), 0.01).contains("Raise `cell_size`"));
    let upright = NavPolygon::new([[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 4.0, 0.0], [0.0, 4.0, 0.0]]);
    assert!(NavMesh::from_polygons([upright], 0.3).unwrap_err().cause.contains("Y is up"));

    let level = load_with("a.obj", corridor.replace("900", "9"), |it| {
        _ = it.bake.materials.insert("lava".into(), Area::HAZARD)
    })
    .unwrap();
    assert!(level.warnings()[0].ends_with("`\\u{1b}[2Jred`"), "{:?}", level.warnings());
}
