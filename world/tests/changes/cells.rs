//! Levels that are made of cells.

use greenroom_world::glam::{Vec3, vec3};
use greenroom_world::*;

fn level(text: &str) -> Level {
    Level::from_bytes("test.grid", text.as_bytes(), &LoadOptions::default()).unwrap()
}

fn path(terrain: &Terrain, radius: f32, from: impl Into<CellPos>, to: impl Into<CellPos>) -> Path {
    let mesh = terrain.navmesh_for(radius);
    let [from, to] =
        [from.into(), to.into()].map(|cell| mesh.nearest(terrain.cells().unwrap().centre(cell), 1.0).unwrap());
    PathFinder::default().find(mesh, from, to)
}

fn edited(terrain: &Terrain, place: impl Into<CellPos>, cell: Cell) -> Terrain {
    let mut layout = terrain.layout().clone();
    layout.set_cell(terrain.level().cells().unwrap(), place, cell);
    terrain.with_layout(layout)
}

#[test]
fn a_corridor_of_one_cell_is_open_and_two_walls_that_touch_at_a_corner_are_not() {
    let terrain = Terrain::from(level("...#.\n##.#.\n...#.\n.##..\n...#."));
    assert_eq!(path(&terrain, 0.35, [0, 0], [2, 4]).status(), PathStatus::Complete);
    assert_eq!(path(&terrain, 0.35, [2, 4], [3, 3]).status(), PathStatus::Partial);
    let exact = Terrain::from(level("agent_radius 0\n.#\n#."));
    assert_eq!(path(&exact, 0.0, [0, 0], [1, 1]).status(), PathStatus::Partial);
}

#[test]
fn walking_and_sight_follow_each_kind_of_cell() {
    let open = Terrain::from(level("###\n...\n###"));
    let eyes = [0.5, 2.5].map(|x| vec3(x, 1.6, 1.5));
    for (cell, walks, sees, links) in [
        (Cell::Wall, false, false, 0),
        (Cell::Door, true, false, 1),
        (Cell::Water, true, true, 0),
        (Cell::Nothing, false, true, 0),
    ] {
        let terrain = edited(&open, [1, 1], cell);
        let way = path(&terrain, 0.35, [0, 1], [2, 1]);
        assert_eq!(
            (way.status() == PathStatus::Complete, terrain.is_clear(eyes[0], eyes[1]), way.crossings().len()),
            (walks, sees, links),
            "{cell:?}"
        );
        let back = edited(&terrain, [1, 1], Cell::Floor);
        assert_eq!((back.navmesh_for(0.35), back.layout()), (open.navmesh_for(0.35), open.layout()), "{cell:?}");
    }
    let mesh = edited(&open, [1, 1], Cell::Water).navmesh_for(0.35).clone();
    assert_eq!(mesh.area_at(mesh.nearest([1.1, 0.0, 1.5], 0.1).unwrap()), Area::WATER);
}

#[test]
fn a_door_that_is_built_before_its_walls_turns_to_fit_them() {
    let mut terrain = edited(&Terrain::from(level("...\n...\n...")), [1, 1], Cell::Door);
    for y in [0, 2] {
        terrain = edited(&terrain, [1, y], Cell::Wall);
    }
    assert_eq!(path(&terrain, 0.35, [0, 0], [2, 2]).crossings()[0].link, Door::name_at([1, 1]));
}

#[test]
fn floors_are_apart_until_a_link_joins_them() {
    let terrain = Terrain::from(level("....\n....\nfloor\n..._\n...."));
    assert_eq!(path(&terrain, 0.35, [0, 0], [0, 0, 1]).status(), PathStatus::Partial);
    assert!(!terrain.is_clear(vec3(0.5, 1.6, 0.5), vec3(0.5, 4.6, 0.5)));
    let mut layout = terrain.layout().clone();
    layout.links.insert("stairs".into(), Link::two_way([3.5, 0.0, 0.5], [2.5, 3.0, 0.5]));
    layout.obstacles.insert("bed".into(), Obstacle::cuboid([0.5, 0.0, 1.5], Vec3::ONE));
    let joined = terrain.with_layout(layout);
    assert_eq!(path(&joined, 0.35, [3, 1], [0, 1, 1]).points().last(), Some(&vec3(0.5, 3.0, 1.5)));
}

#[test]
fn a_wider_mesh_follows_the_cells_too() {
    let level = level(&["........."; 5].join("\n"));
    let mut settings = BakeSettings::default();
    settings.agent_radius = 0.9;
    let mut layout = Layout::default();
    layout.meshes.insert("carts".into(), level.bake_navmesh(&settings).unwrap().into());
    let mut terrain = Terrain::new(level, layout, 0);
    for y in [0, 1, 3, 4] {
        terrain = edited(&terrain, [4, y], Cell::Wall);
    }
    assert_eq!(
        [0.35, 0.9].map(|radius| path(&terrain, radius, [1, 2], [7, 2]).status()),
        [PathStatus::Complete, PathStatus::Partial]
    );
}

#[test]
fn a_grid_comes_back_from_a_baked_file() {
    let level = level("cell_size 2\n.+~\n#._");
    let copy = Level::from_bytes("copy", &level.to_bytes().unwrap(), &LoadOptions::default()).unwrap();
    assert_eq!(
        (copy.cells(), copy.navmesh(), copy.fingerprint()),
        (level.cells(), level.navmesh(), level.fingerprint())
    );
}
