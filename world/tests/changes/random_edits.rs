//! After any edits, a terrain is the very same as one that is made afresh, and its paths are the shortest.

use crate::chunks::{SIDE, ward};
use crate::oracle::Oracle;
use crate::shapes::{flat, flat_length, grown_box, rectangle};
use greenroom_world::glam::{DVec2, Vec3, vec3};
use greenroom_world::*;

/// How far the oracle's paths may cut into a shape. Metres.
const TOLERANCE: f64 = 2e-4;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GREENROOM_SEEDS").map_or(6, |count| count.parse().unwrap())
}

fn mesh(terrain: &Terrain) -> &NavMesh {
    terrain.navmesh_for(0.0)
}

fn edit_obstacles(layout: &mut Layout, side: f32, rng: &mut Rng) {
    let name = Name::from(format!("crate {}", rng.index(12)));
    if rng.unit() < 0.25 {
        layout.obstacles.remove(&name);
        return;
    }
    let mut at = vec3(rng.unit(), 0.0, rng.unit()) * side;
    let mut size = vec3(rng.between(0.3, 7.0), 1.0, rng.between(0.3, 1.5));
    let mut yaw = rng.unit() * 360.0;
    // Games line things up, which puts edges and corners exactly on the borders of tiles.
    if rng.unit() < 0.4 {
        (at, size, yaw) = ((at / 2.0).round() * 2.0, size.ceil(), 0.0);
    }
    layout.obstacles.insert(name, Obstacle::cuboid(at, size).yaw(yaw));
}

fn crate_shapes(layout: &Layout, radius: f32) -> impl Iterator<Item = Vec<DVec2>> {
    layout.obstacles.values().map(move |obstacle| {
        let Shape::Cuboid(size) = obstacle.shape else { unreachable!() };
        grown_box(flat(obstacle.position), flat(size), obstacle.yaw.into(), radius.into())
    })
}

fn check_paths(terrain: &Terrain, fresh: &Terrain, oracle: &Oracle, rng: &mut Rng, label: &str) {
    let mut finder = PathFinder::default();
    for _ in 0..12 {
        let [from, to] = [(); 2].map(|()| mesh(terrain).random_point(rng).unwrap());
        let path = finder.find(mesh(terrain), from, to);
        let ends = [from, to].map(|end| mesh(fresh).nearest(end.position(), 0.001).expect(label));
        let again = finder.find(mesh(fresh), ends[0], ends[1]);
        let expected = oracle.distance(flat(from.position()), flat(to.position()));
        assert!(
            path.points().windows(2).all(|pair| oracle.is_clear(flat(pair[0]), flat(pair[1]))),
            "{label}: {path:?}"
        );
        assert_eq!(
            [path.status(), again.status()].map(|it| it == PathStatus::Complete),
            [expected.is_finite(); 2],
            "{label}: {path:?}"
        );
        assert_eq!(mesh(terrain).connects(from, to), expected.is_finite(), "{label}");
        for length in [&path, &again].map(flat_length).into_iter().filter(|_| expected.is_finite()) {
            assert!((length - expected).abs() < 2e-3, "{label}: {path:?} is {length} m long, and not {expected}");
        }
    }
}

#[test]
fn paths_on_a_grid_match_a_fresh_level_and_a_slow_search_after_random_edits() {
    for seed in seeds() {
        let mut rng = Rng::new(seed, "test", "grid edits");
        // With these sizes no gap is exactly as wide as the agent, which the slow search would slip through.
        let (cell, radius) = [(1.0, 0.35), (0.7, 0.21), (1.5, 0.9)][seed as usize % 3];
        let grid = CellGrid::new(24, 24, Cell::Floor).cell_size(cell).agent_radius(radius);
        let level = Level::from_cells("field", grid.clone()).unwrap();
        let mut terrain = Terrain::from(level.clone());
        for round in 0..8 {
            for _ in 0..14 {
                let mut layout = terrain.layout().clone();
                for _ in 0..1 + rng.index(2) {
                    if rng.unit() < 0.2 {
                        edit_obstacles(&mut layout, 24.0 * cell, &mut rng);
                    } else {
                        let place = [rng.index(24) as i32, rng.index(24) as i32];
                        layout.set_cell(&grid, place, [Cell::Wall, Cell::Nothing, Cell::Floor][rng.index(3)]);
                    }
                }
                terrain = terrain.with_layout(layout);
            }
            let label = format!("seed {seed}, round {round}");
            assert_eq!(mesh(&terrain), mesh(&Terrain::new(level.clone(), terrain.layout().clone(), 0)), "{label}");

            let cells = terrain.cells().unwrap();
            let mut crates = Layout::default();
            crates.obstacles = terrain.layout().obstacles.clone();
            let fresh = Terrain::new(Level::from_cells("fresh", cells.clone()).unwrap(), crates, 0);
            let reach = f64::from(cell / 2.0 + radius);
            let walls =
                cells.cells().filter(|(_, cell)| !cell.is_walkable()).map(|(place, _)| flat(cells.centre(place)));
            let shapes =
                walls.map(|at| rectangle(at - reach, at + reach)).chain(crate_shapes(terrain.layout(), radius));
            let [min, max] = [radius, 24.0 * cell - radius].map(|it| DVec2::splat(it.into()));
            check_paths(&terrain, &fresh, &Oracle::new(min, max, shapes.collect(), TOLERANCE), &mut rng, &label);
        }
    }
}

#[test]
fn paths_on_a_baked_field_match_a_slow_search_as_crates_come_move_and_go() {
    let level =
        Level::bake(Geometry::new("field").floor([-20.0, 0.0, -20.0], 90.0, 90.0), &BakeSettings::default()).unwrap();
    for seed in seeds() {
        let mut rng = Rng::new(seed, "test", "crates");
        let mut terrain = Terrain::from(level.clone());
        for round in 0..10 {
            for _ in 0..6 {
                let mut layout = terrain.layout().clone();
                edit_obstacles(&mut layout, 40.0, &mut rng);
                terrain = terrain.with_layout(layout);
            }
            let label = format!("seed {seed}, round {round}");
            let fresh = Terrain::new(level.clone(), terrain.layout().clone(), 0);
            assert_eq!(mesh(&terrain), mesh(&fresh), "{label}");
            let oracle = Oracle::new(
                DVec2::splat(-20.0),
                DVec2::splat(70.0),
                crate_shapes(terrain.layout(), 0.35).collect(),
                TOLERANCE,
            );
            check_paths(&terrain, &fresh, &oracle, &mut rng, &label);
        }
        assert_eq!(mesh(&terrain.with_layout(Layout::default())), level.navmesh());
    }
}

#[test]
fn chunks_that_come_turn_and_go_give_the_paths_of_one_bake_of_them_all() {
    let level = Level::empty(&BakeSettings::default());
    for seed in seeds().take(2) {
        let mut rng = Rng::new(seed, "test", "chunks");
        let mut terrain = Terrain::from(level.clone());
        for _ in 0..25 {
            let mut layout = terrain.layout().clone();
            let [x, z] = [rng.index(3), rng.index(3)];
            let name = Name::from(format!("{x},{z}"));
            let chunk =
                Chunk::new(ward()).at(vec3(x as f32, 0.0, z as f32) * SIDE + 0.3).yaw(90.0 * rng.index(4) as f32);
            if rng.unit() < 0.2 {
                layout.chunks.remove(&name);
            } else {
                layout.chunks.insert(name, chunk);
            }
            terrain = terrain.with_layout(layout);
            assert_eq!(mesh(&terrain), mesh(&Terrain::new(level.clone(), terrain.layout().clone(), 0)), "seed {seed}");
        }

        let baked = Level::bake(terrain.geometry(), &BakeSettings::default()).unwrap();
        let mut finder = PathFinder::default();
        let mut compared = 0;
        for _ in 0..300 {
            let ends = [(); 2].map(|()| baked.navmesh().random_point(&mut rng).unwrap());
            let [a, b] = ends.map(|end| end.position() + Vec3::Y);
            assert_eq!(terrain.is_clear(a, b), baked.is_clear(a, b), "from {a} to {b}");
            let whole = finder.find(baked.navmesh(), ends[0], ends[1]);
            if let [Some(from), Some(to)] = ends.map(|end| mesh(&terrain).nearest(end.position(), 0.01))
                && whole.status() == PathStatus::Complete
            {
                // Two bakes round the walls to other voxels, and only the whole one keeps clear of the world's edge.
                let path = finder.find(mesh(&terrain), from, to);
                assert_eq!(path.status(), PathStatus::Complete);
                assert!((path.length() - whole.length()).abs() < 0.3 + 0.02 * whole.length(), "{path:?} and {whole:?}");
                compared += 1;
            }
        }
        assert!(compared > 100, "only {compared} paths were compared");
    }
}

#[test]
#[ignore = "needs the levels in GREENROOM_DATA"]
fn cutting_a_real_level_into_tiles_changes_no_path() {
    let data = std::path::PathBuf::from(std::env::var_os("GREENROOM_DATA").unwrap());
    for file in [
        "recast/nav_test.obj",
        "recast/dungeon.obj",
        "recast/undulating.obj",
        "meshes/iron-harvest.mesh",
        "meshes/aurora.mesh",
    ] {
        let level = Level::load(data.join(file)).unwrap();
        let whole = level.navmesh();
        let mut rng = Rng::new(1, "test", file);
        // Obstacles that hang far above the level split its tiles, and take no ground.
        let mut high =
            || Obstacle::cuboid(whole.random_point(&mut rng).unwrap().position() + Vec3::Y * 500.0, Vec3::ONE);
        let tiled = whole.carved(&(0..300).map(|_| high()).collect::<Vec<_>>());
        assert!(tiled.polygons().len() > whole.polygons().len() && (tiled.area() / whole.area() - 1.0).abs() < 1e-4);
        let mut finder = PathFinder::default();
        for _ in 0..400 {
            let ends = [(); 2].map(|()| whole.random_point(&mut rng).unwrap());
            let [from, to] = ends.map(|end| tiled.nearest(end.position(), 0.05).unwrap());
            let [before, after] = [finder.find(whole, ends[0], ends[1]), finder.find(&tiled, from, to)];
            assert_eq!(before.status(), after.status(), "{file}: {before:?}");
            let [expected, length] = [&before, &after].map(flat_length);
            assert!(
                before.status() == PathStatus::Partial || (expected - length).abs() < 5e-3,
                "{file}: {before:?} and {after:?}"
            );
        }
    }
}
