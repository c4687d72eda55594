//! Paths and walks on baked meshes.

use greenroom_world::glam::{Vec3, Vec3Swizzles, vec3};
use greenroom_world::*;

fn bake(geometry: Geometry) -> Level {
    Level::bake(geometry, &BakeSettings::default()).unwrap()
}

fn field() -> Geometry {
    Geometry::new("field").floor([-20.0, 0.0, -20.0], 40.0, 40.0)
}

fn path(level: &Level, from: [f32; 3], to: [f32; 3]) -> Path {
    let [from, to] = [from, to].map(|point| level.navmesh().nearest(point, 1.0).unwrap());
    PathFinder::default().find(level.navmesh(), from, to)
}

/// Follows paths between random places, and checks each stride against the level's own triangles.
fn follow_random_paths(level: &Level, count: usize) {
    let (mesh, mut rng, mut finder) = (level.navmesh(), Rng::new(1, "test", "paths"), PathFinder::default());
    for _ in 0..count {
        let [from, to] = [(); 2].map(|()| mesh.random_point(&mut rng).unwrap());
        let path = finder.find(mesh, from, to);
        let flat_length: f32 = path.points().windows(2).map(|pair| pair[0].xz().distance(pair[1].xz())).sum();
        let (mut walker, mut strides) = (Walker::new(from), 0);
        walker.follow(path);
        while walker.path().is_some() {
            let before = walker.at().position();
            let progress = walker.step(mesh, Mover::new(0, 0.3, 1.0), 0.25, []);
            assert!(
                matches!(progress, Progress::Moving | Progress::Arrived),
                "{progress:?} at {before} from {from:?} to {to:?}"
            );
            let after = walker.at().position();
            assert!(mesh.nearest(after, 0.02).is_some(), "{after} is off the mesh");
            assert!(level.is_clear(before + Vec3::Y * 1.5, after + Vec3::Y * 1.5), "{before} to {after} hits a wall");
            strides += 1;
        }
        assert!((strides as f32 * 0.25 - flat_length).abs() < 0.3, "{strides} strides for {flat_length} m");
        assert_eq!(walker.at().position().distance(to.position()) < 0.01, mesh.connects(from, to));
    }
}

#[test]
fn open_ground_gives_a_straight_path_at_floor_height() {
    let path = path(&bake(field()), [-9.0, 0.0, -12.0], [9.0, 0.0, 12.0]);
    assert_eq!((path.status(), path.points().len()), (PathStatus::Complete, 2));
    assert!((path.length() - 30.0).abs() < 1e-3 && path.points()[1].y.abs() < 1e-3);
}

#[test]
fn walls_on_cell_borders_raise_no_ridge_in_a_flat_floor() {
    let ground = Geometry::new("field").floor([-70.0, 0.0, -70.0], 140.0, 140.0);
    let level = bake(ground.block([20.0, 0.0, 0.0], [30.0, 3.0, 0.5]).block([-30.0, 0.0, 0.0], [-20.0, 1.3, 0.5]));
    assert!(level.navmesh().polygons().flatten().all(|corner| corner.y.abs() < 1e-3));
}

#[test]
fn a_path_rounds_the_nearer_end_of_a_wall() {
    let level = bake(field().block([-0.5, 0.0, -15.0], [0.5, 3.0, 6.0]));
    let path = path(&level, [-8.5, 0.0, 0.0], [8.5, 0.0, 0.0]);
    // Two 6-8-10 triangles and the wall's 1 m end, plus at most 1 m of clearance at each corner.
    assert!((21.0..23.0).contains(&path.length()), "{path:?}");
}

#[test]
fn an_unreachable_goal_gives_a_partial_path_to_the_nearest_place() {
    let level = bake(field().floor([25.0, 0.0, -5.0], 10.0, 10.0));
    let path = path(&level, [-10.0, 0.0, 10.0], [30.0, 0.0, 0.0]);
    assert_eq!(path.status(), PathStatus::Partial);
    assert!(path.points().last().unwrap().distance(vec3(19.2, 0.0, 0.0)) < 0.5, "{path:?}");
}

#[test]
fn a_walk_stops_short_of_a_wall() {
    let level = bake(field().block([4.0, 0.0, -5.0], [5.0, 3.0, 5.0]));
    let start = level.navmesh().nearest([-15.0, 0.0, 0.0], 1.0).unwrap();
    assert!(level.navmesh().walk(start, [2.0, 0.0, 1.0]).position().distance(vec3(2.0, 0.0, 1.0)) < 1e-3);
    assert!((3.55..3.75).contains(&level.navmesh().walk(start, [9.0, 0.0, 0.0]).position().x));
}

#[test]
fn fields_of_pillars_bake_and_paths_stay_out_of_the_pillars() {
    for seed in 0..30 {
        let mut rng = Rng::new(seed, "test", "pillars");
        let level = bake((0..25).fold(field(), |geometry, _| {
            let corner = vec3(rng.between(-19.0, 18.0), 0.0, rng.between(-19.0, 18.0));
            geometry.block(corner, corner + vec3(rng.between(0.1, 1.2), 3.0, rng.between(0.1, 1.2)))
        }));
        follow_random_paths(&level, 20);
    }
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn real_levels_bake_to_recasts_polygons_and_can_be_walked() {
    let data =
        std::env::var("GREENROOM_DATA").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data").into());
    // The counts are for the settings of Recast's demo.
    let mut recast = LoadOptions::default();
    recast.bake.cell_size = 0.3;
    recast.bake.cell_height = 0.2;
    recast.bake.agent_height = 2.0;
    recast.bake.agent_radius = 0.6;
    recast.bake.agent_max_climb = 0.9;
    recast.bake.region_min_size = 8.0;
    for (name, polygons) in [("dungeon", 118), ("nav_test", 153), ("undulating", 216)] {
        let level = Level::load_with(format!("{data}/recast/{name}.obj"), &recast, |_| ()).unwrap();
        assert!(
            level.navmesh().polygons().len().abs_diff(polygons) <= 4,
            "{name}: {}",
            level.navmesh().polygons().len()
        );
        follow_random_paths(&level, 200);
    }
}
