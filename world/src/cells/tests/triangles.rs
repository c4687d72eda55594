//! Tests of the triangles that draw a grid.

use super::*;

#[test]
fn ground_faces_up_and_walls_face_outwards() {
    let geometry = parsed("cell_size 2\n..+#\n~~_#\nfloor\n#___\n___.").geometry("yard");
    let mut water = 0.0;
    let mut net_upward_area = 0.0;
    for ([a, b, c], material) in geometry.faces() {
        let upward_area = (b - a).cross(c - a).y / 2.0;
        net_upward_area += upward_area;
        if material == "water" {
            water += upward_area;
        }
    }
    // The top and the bottom of a block cancel out, which leaves the six cells of ground.
    assert_eq!([water, net_upward_area], [8.0, 24.0]);

    // The signed volume of a closed shape is positive only if its faces look outwards.
    let walls = parsed("cell_size 2\n_##\n__#\nfloor\n#__\n___").geometry("walls");
    let volume: f32 = walls.triangles().map(|[a, b, c]| a.dot(b.cross(c))).sum::<f32>() / 6.0;
    assert_eq!(volume, 4.0 * 12.0);
}

#[test]
fn a_large_map_of_rooms_has_only_thousands_of_triangles() {
    let mut grid = CellGrid::new(256, 256, Cell::Floor);
    for (place, _) in grid.clone().cells().filter(|(place, _)| place.x % 16 == 0 || place.y % 16 == 0) {
        let is_door = place.x % 16 == 8 || place.y % 16 == 8;
        grid.set(place, if is_door { Cell::Door } else { Cell::Wall }).unwrap();
    }
    let count = grid.geometry("rooms").triangle_count();
    assert!(count < 15_000, "{count}");
}
