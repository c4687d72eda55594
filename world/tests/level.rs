//! Reading and baking levels, and sight rays.

mod outlines;

use greenroom_world::glam::{Vec3, vec3};
use greenroom_world::{BakeSettings, Geometry, Level, Ray, Rng};
use outlines::load;

const SQUARE: &str = "# café\nmtllib absent.mtl\nv 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1/1/1 2/2/1 3/3/1 4/4/1\n";

fn refusal(geometry: Geometry) -> String {
    Level::bake(geometry, &BakeSettings::default()).unwrap_err().to_string()
}

#[test]
fn an_obj_reads_the_same_however_it_was_saved() {
    let plain = load("a.obj", SQUARE).unwrap();
    assert_eq!(plain.bounds(), [Vec3::ZERO, vec3(10.0, 0.0, 10.0)]);
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let variants = [
        format!("\u{feff}{}", &SQUARE[SQUARE.find("v 0").unwrap()..]).into_bytes(),
        SQUARE.replace('\n', "\r\n").into_bytes(),
        SQUARE.replace('\n', "\r").into_bytes(),
        SQUARE.replace(' ', "\t ").into_bytes(),
        SQUARE.replace("10", "10,0").into_bytes(),
        SQUARE.replace("1/1/1 2/2/1 3/3/1 4/4/1", "-4 -3 \\\n -2//1 -1 # the floor").into_bytes(),
        SQUARE.replace("absent.mtl", "C:\\levels\\").into_bytes(),
        utf16(&format!("\u{feff}{SQUARE}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{SQUARE}"), u16::to_be_bytes),
    ];
    for (number, bytes) in variants.iter().enumerate() {
        assert_eq!(load("Café 1.OBJ", bytes).unwrap().fingerprint(), plain.fingerprint(), "variant {number}");
    }
    for bytes in [SQUARE.chars().map(|c| c as u8).collect(), utf16(SQUARE, u16::to_le_bytes)] {
        let error = load("a.obj", bytes).unwrap_err();
        assert_eq!((error.line, &*error.cause), (Some(1), "it isn't UTF-8 text. Save the file as UTF-8"));
    }
}

#[test]
fn a_concave_face_leaves_its_notch_open() {
    let l_shape = "v 0 0 20\nv 10 0 20\nv 10 0 10\nv 20 0 10\nv 20 0 0\nv 0 0 0\nf 2 3 4 5 6 1\n";
    let level = load("l.obj", l_shape).unwrap();
    let floor_at = |x, z| level.cast(Ray::new([x, 1.0, z], Vec3::NEG_Y), 2.0);
    assert_eq!([floor_at(5.0, 15.0), floor_at(15.0, 5.0), floor_at(12.0, 12.0)], [Some(1.0), Some(1.0), None]);
    assert!(level.navmesh().nearest([15.0, 0.0, 5.0], 0.1).is_some());
}

#[test]
fn a_broken_obj_is_refused_with_its_file_line_and_cause() {
    for (from, to, line, cause) in [
        ("v 0 0 10", "v 0 zero 10", Some(4), "`zero` is not a number"),
        ("v 0 0 10", "v 0 NaN 10", Some(4), "`NaN` is not a number within"),
        ("v 0 0 10", "v 0 0", Some(4), "three coordinates"),
        ("4/4/1", "9", Some(7), "vertex 9, but the file has only 4"),
        ("4/4/1", "0", Some(7), "no vertex 0"),
        ("4/4/1", "-5", Some(7), "past the first vertex"),
        (" 3/3/1 4/4/1", "", None, "no faces"),
        ("f 1", "# 1", None, "no faces"),
        ("1/1/1 2/2/1 3/3/1 4/4/1", "4 3 2 1", None, "winding flipped"),
        ("10", "0.1", None, "too small"),
        ("10", "90000", None, "too large"),
        ("10", "0.7", None, "no floor with room"),
        ("10", "1.5", None, "smaller than `region_min_size`"),
    ] {
        let error = load("bad.obj", SQUARE.replace(from, to)).unwrap_err();
        assert!(error.level.ends_with("bad.obj") && error.line == line && error.cause.contains(cause), "{error}");
    }
    assert!(Level::load("absent.obj").unwrap_err().to_string().starts_with("absent.obj: can't be read"));
}

#[test]
fn triangles_that_would_upset_the_baker_are_refused() {
    let square = || Geometry::new("made").floor([0.0; 3], 10.0, 10.0);
    assert_eq!(refusal(Geometry::new("made")), "made: it has no faces");
    assert!(refusal(Geometry::from_triangles("made", [[0.0; 3]; 3], [[0, 1, 3]])).contains("uses vertex 3"));
    assert!(refusal(square().floor([f32::NAN, 0.0, 0.0], 1.0, 1.0)).contains("vertex 4 is [NaN"));
    assert!(refusal(square().floor([0.0, 20_000.0, 0.0], 1.0, 1.0)).contains("too large"));
    let mut settings = BakeSettings::default();
    settings.cell_size = -1.0;
    assert!(Level::bake(square(), &settings).unwrap_err().cause.contains("`cell_size` is -1"));
}

/// By where the ray meets the triangle's plane, and which side of each edge that is on.
fn distance_to([a, b, c]: [Vec3; 3], ray: Ray) -> Option<f32> {
    let normal = (b - a).cross(c - a);
    let distance = (a - ray.origin).dot(normal) / ray.direction.dot(normal);
    let point = ray.origin + ray.direction * distance;
    let is_inside =
        [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
    (distance >= 0.0 && is_inside).then_some(distance)
}

#[test]
fn a_ray_meets_what_trying_every_triangle_finds_even_among_many_copies() {
    let mut rng = Rng::new(0, "test", "rays");
    let mut point = |reach: f32| Vec3::from_array([(); 3].map(|()| rng.between(-reach, reach)));
    let mut corners: Vec<Vec3> = (0..600).map(|_| point(20.0)).collect();
    corners = (0..1800).map(|at| corners[at / 3] + point(4.0)).collect();
    corners.extend([point(20.0), point(20.0), point(20.0)].repeat(100));
    let triangles = (0..corners.len() as u32 / 3).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
    let navmesh = load("a.obj", SQUARE).unwrap().navmesh().clone();
    let level = Level::new(Geometry::from_triangles("shards", corners.clone(), triangles), navmesh).unwrap();
    let mut hits = 0;
    for _ in 0..1000 {
        let ray = Ray::new(point(25.0), point(1.0).normalize());
        let all = level.geometry().triangles().filter_map(|triangle| distance_to(triangle, ray));
        let (expected, found) = (all.fold(30.0, f32::min), level.cast(ray, 30.0));
        assert!((found.unwrap_or(30.0) - expected).abs() < 0.01, "{ray:?}: {found:?}, not {expected}");
        assert_eq!(level.is_clear(ray.origin, ray.origin + ray.direction * 30.0), found.is_none());
        hits += usize::from(found.is_some());
    }
    assert!((200..800).contains(&hits), "{hits}");
}

#[test]
fn a_wall_blocks_sight_from_both_sides_even_along_its_seam() {
    let wall = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 4.0, 0.0], [0.0, 4.0, 0.0]];
    let geometry = Geometry::new("wall").floor([-10.0, 0.0, -10.0], 20.0, 20.0).quad(wall);
    let level = Level::bake(geometry, &BakeSettings::default()).unwrap();
    for step in 1..40 {
        let on_seam = step as f32 / 10.0;
        assert!(!level.is_clear([on_seam, on_seam, -3.0], [on_seam, on_seam, 3.0]));
        assert!(!level.is_clear([on_seam, on_seam, 3.0], [on_seam, on_seam, -3.0]));
    }
    assert!(level.is_clear([2.0, 2.0, -3.0], [2.0, 2.0, -0.1]), "the line ends before the wall");
    assert!(level.is_clear([5.0, 2.0, -3.0], [5.0, 2.0, 3.0]));
    assert_eq!(level.cast(Ray::new([1.0, 2.0, -3.0], [0.0, 0.0, 7.0]), 50.0), Some(3.0));
    assert_eq!(level.cast(Ray::new([1.0, 2.0, -3.0], Vec3::Z), 2.9), None);
}
