//! Ready-made polygons and Moving AI files.

mod outlines;

use greenroom_world::glam::vec3;
use greenroom_world::*;
use outlines::{check, data, load, load_with, path};

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n..@.G\n.ST..\n...@.\n";
/// A 4 by 2 m room as a square and two triangles.
const V2: &str = "mesh\n2\n6 3\n0 0 2 0 -1\n2 0 4 0 1 2 -1\n4 0 2 1 -1\n4 2 3 1 2 -1\n2 2 3 0 2 -1\n0 2 2 0 -1\n\
                  4 0 1 4 5 -1 -1 2 -1\n3 1 2 3 2 -1 -1\n3 1 3 4 0 1 -1\n";
/// The same, with the lower right triangle blocked.
const V3: &str =
    "mesh\n3\n6 3\n0 0\n2 0\n4 0\n4 2\n2 2\n0 2\n1 4 1 2 5 6 0 0 3 0\n0 3 2 3 4 -3 0 0\n1 3 2 4 5 1 -2 0\n";

fn square(x: f32, y: f32) -> NavPolygon {
    NavPolygon::new([[x, y, 0.0], [x + 2.0, y, 0.0], [x + 2.0, y, 2.0], [x, y, 2.0]])
}

fn scen(text: &str) -> Result<Vec<ScenRow>, LevelError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    ScenRow::read(&file)
}

/// Compares a grid's mesh with a count of its open cells and of their sides that face no other.
fn check_grid(level: &Level, rows: &[&str]) {
    let open =
        |x: usize, z: usize| rows.get(z).and_then(|row| row.as_bytes().get(x)).is_some_and(|it| b".GS".contains(it));
    let (mut cells, mut walls) = (0, 0);
    for (x, z) in (0..rows.len()).flat_map(|z| (0..rows[0].len()).map(move |x| (x, z))) {
        assert_eq!(level.navmesh().nearest([x as f32 + 0.5, 0.0, z as f32 + 0.5], 0.1).is_some(), open(x, z));
        if open(x, z) {
            let around = [open(x + 1, z), open(x.wrapping_sub(1), z), open(x, z + 1), open(x, z.wrapping_sub(1))];
            (cells, walls) = (cells + 1, walls + around.iter().filter(|open| !**open).count());
        }
    }
    assert_eq!((level.navmesh().area(), check(level.navmesh())), (cells as f32, walls as f64));
}

#[test]
fn polygons_are_joined_by_shared_edges_on_their_own_storey() {
    let clockwise = NavPolygon::new([[2.0, 0.0, -0.0], [2.0, 0.0, 2.0], [4.0, 0.0, 2.0], [4.0, 0.0, 0.0]]);
    let mesh = NavMesh::from_polygons([square(0.0, 0.0), clockwise.area(Area::WATER), square(2.0, 3.0)], 0.4).unwrap();
    assert_eq!((check(&mesh), mesh.agent_radius()), (12.0 + 8.0, 0.4));
    assert_eq!(mesh.areas().collect::<Vec<_>>(), [Area::GROUND, Area::WATER, Area::GROUND]);
    let level = Level::new(Geometry::around("rooms", &mesh, 2.0), mesh).unwrap();
    assert!(level.is_clear([1.0; 3], [3.0, 1.0, 1.0]) && !level.is_clear([1.0; 3], [5.0, 1.0, 1.0]));
}

#[test]
fn a_bad_polygon_is_named() {
    let flat = |corners: &[[f32; 2]]| NavPolygon::new(corners.iter().map(|&[x, z]| [x, 9.0, z]));
    for (bad, cause) in [
        (flat(&[[0.0, 0.0], [1.0, 0.0]]), "has 2 corners"),
        (flat(&[[0.0, 0.0], [1.0, 0.0], [f32::NAN, 1.0]]), "has the corner [NaN"),
        (flat(&[[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]]), "has no area"),
        (flat(&[[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0]]), "has the corner [1, 9, 0] twice"),
        (flat(&[[0.0, 0.0], [4.0, 0.0], [1.0, 1.0], [0.0, 4.0]]), "is not convex"),
        (square(0.0, 0.0), "overlaps polygon 0"),
    ] {
        let error = NavMesh::from_polygons([square(0.0, 0.0), bad], 0.0).unwrap_err();
        assert!(error.cause.starts_with(&format!("polygon 1 {cause}")), "{error}");
    }
    assert_eq!(NavMesh::from_polygons([], 0.0).unwrap_err().cause, "it has no polygons");
}

#[test]
fn cells_that_touch_at_a_corner_are_not_joined_and_blocked_ones_hide() {
    let level = load("A.MAP", format!("\u{feff}{}", MAP.replace('\n', " \r\n"))).unwrap();
    check_grid(&level, &["..@.G", ".ST..", "...@."]);
    assert_eq!(path(level.navmesh(), [2.5, 0.0, 2.5], [3.5, 0.0, 1.5]).status(), PathStatus::Partial);
    assert!(level.is_clear([0.5, 1.7, 0.5], [1.5, 1.7, 2.5]) && !level.is_clear([0.5, 1.7, 0.5], [4.5, 1.7, 0.5]));
    assert_eq!(level.navmesh().agent_radius(), 0.0);
    assert_eq!(load_with("a.map", MAP, |it| it.scale = 2.0).unwrap().navmesh().area(), 12.0 * 4.0);
}

#[test]
fn random_grids_and_combs_are_covered_exactly() {
    let mut rng = Rng::new(1, "test", "grids");
    let mut grids: Vec<Vec<String>> = [0.0, 0.002, 0.05, 0.3, 0.6]
        .map(|share| (0..70).map(|_| (0..150).map(|_| if rng.unit() < share { '@' } else { '.' }).collect()).collect())
        .into();
    grids.push((0..64).map(|row| if row % 63 == 0 { ".@".repeat(200) } else { ".".repeat(400) }).collect());
    for rows in grids {
        let text = format!("type octile\nheight {}\nwidth {}\nmap\n{}", rows.len(), rows[0].len(), rows.join("\n"));
        let level = load("a.map", text).unwrap();
        check_grid(&level, &rows.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(rows.concat().contains('@') || level.navmesh().polygons().len() <= 6);
    }
}

#[test]
fn both_versions_of_mesh_files_are_read_and_merged() {
    let [whole, cut] = [V2, V3].map(|text| load("a.mesh", text).unwrap());
    assert_eq!((whole.navmesh().area(), check(whole.navmesh()), whole.navmesh().polygons().len()), (8.0, 12.0, 1));
    assert_eq!((cut.navmesh().area(), check(cut.navmesh())), (6.0, 8.0 + 8f64.sqrt()));
    let fenced = load("a.mesh", V3.replace("0 0 3 0", "0 0 -3 0")).unwrap();
    assert_eq!(path(fenced.navmesh(), [1.0, 0.0, 1.0], [2.5, 0.0, 1.5]).status(), PathStatus::Partial);
}

#[test]
fn broken_files_are_refused_with_their_line_and_cause() {
    for (name, text, line, cause) in [
        ("a.map", MAP.replace(".ST..", ".ST."), Some(6), "4 cells, but the width is 5"),
        ("a.map", MAP.replace('G', "é"), Some(5), "column 5"),
        ("a.map", MAP.replace("height 3", "height 99999999999"), None, "cut short after 3"),
        ("a.map", MAP.replace("height 3", "height 2"), Some(7), "more rows"),
        ("a.map", MAP.replace(['.', 'G', 'S'], "@"), None, "no cell"),
        ("a.map", "// Game: Quake".into(), Some(1), "Is it a Moving AI map?"),
        ("a.mesh", V3.replace("mesh\n3", "mesh\n4"), Some(2), "version 2 or 3"),
        ("a.mesh", V3.replace("4 2\n", "NaN 2\n"), Some(7), "`NaN` is not a coordinate"),
        ("a.mesh", V3.replace("1 2 5 6", "1 2 5 7"), Some(10), "`7` is not a vertex from 1 to 6"),
        ("a.mesh", V3.replace("1 2 5 6", "6 5 2 1"), Some(10), "winding flipped"),
        ("a.mesh", V3.replace("0 0 3 0", "3 0 0 0"), Some(10), "doesn't share its edge"),
    ] {
        let error = load(name, text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error}");
    }
    for (name, text) in [("a.map", MAP), ("a.mesh", V2), ("a.mesh", V3)] {
        assert!((0..text.len() - 1).all(|end| load(name, &text[..end]).is_err()), "{name} cut short");
    }
}

#[test]
fn only_a_scenario_of_whole_numbers_means_cell_centres() {
    let rows = "version 1\r\n0\tmy maps/a.map\t5\t3\t0\t1\t4\t2\t4.41\r\n\r\n";
    let row = scen(rows).unwrap()[0];
    assert_eq!((row.from, row.to, row.length), (vec3(0.5, 0.0, 1.5), vec3(4.5, 0.0, 2.5), 4.41));
    assert_eq!(scen(&format!("{rows}0 a 5 3 -1.25 0 0 0 1")).unwrap()[0].from, vec3(0.0, 0.0, 1.0));
    assert_eq!(scen(&format!("{rows}0 a 5 3 1 0")).unwrap_err().line, Some(4));
    assert_eq!(scen("version 1\n").unwrap_err().cause, "it has no rows");
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn public_maps_give_sound_meshes_that_join_each_rows_ends() {
    let grids = ["AR0011SR", "Aftershock", "Berlin_0_256", "arena", "den520d", "maze512-4-0"];
    let grids = grids.map(|name| format!("movingai/{name}.map"));
    for file in grids.into_iter().chain(["aurora", "iron-harvest"].map(|name| format!("meshes/{name}.mesh"))) {
        let level = Level::load(data(&file)).unwrap();
        let mesh = level.navmesh();
        assert!(check(mesh) > 0.0 && level.warnings().is_empty());
        if file.ends_with(".map") {
            check_grid(
                &level,
                &internal::text::read(data(&file).as_ref()).unwrap().lines().skip(4).collect::<Vec<_>>(),
            );
        }
        let rows = ScenRow::read(data(&format!("{file}.scen"))).unwrap();
        let ends: Vec<_> =
            rows.iter().filter_map(|row| mesh.nearest(row.from, 1e-3).zip(mesh.nearest(row.to, 1e-3))).collect();
        assert!(
            ends.len() * 100 >= rows.len() * 99 && ends.iter().all(|&(from, to)| mesh.connects(from, to)),
            "{file}"
        );
    }
}
