//! The default bake, in buildings of real sizes that stand anywhere and face any way.

mod outlines;

use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use greenroom_world::*;
use outlines::{check, data};

/// How many of each kind of building are tried. `GREENROOM_BUILDINGS` asks for more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GREENROOM_BUILDINGS").map_or(40, |count| count.parse().unwrap())
}

/// Where a building stands, and which way it is turned.
#[derive(Clone, Copy, Debug)]
struct Site {
    centre: Vec3,
    degrees: f32,
}

impl Site {
    /// One in four follows the axes or a diagonal, where voxels line up worst.
    fn random(rng: &mut Rng, seed: u64) -> Self {
        let degrees = if seed.is_multiple_of(4) { 45.0 * (seed / 4 % 8) as f32 } else { rng.between(0.0, 360.0) };
        Self { centre: vec3(rng.between(-1.0, 1.0), rng.between(0.0, 0.3), rng.between(-1.0, 1.0)), degrees }
    }

    fn place(self, point: impl Into<Vec3>) -> Vec3 {
        let point = point.into();
        let flat = Vec2::from_angle(self.degrees.to_radians()).rotate(point.xz());
        vec3(flat.x, point.y, flat.y) + self.centre
    }

    /// Puts `building` here. A stone far away keeps the voxels from following it.
    fn bake(self, building: &Geometry) -> Level {
        let stone = Geometry::new("site").block([-11.0, -1.0, -11.0], [-10.9, -0.9, -10.9]);
        let geometry = building.triangles().fold(stone, |all, corners| all.triangle(corners.map(|it| self.place(it))));
        let level = Level::bake(geometry, &BakeSettings::default()).unwrap();
        check(level.navmesh());
        level
    }

    fn path(self, level: &Level, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Path {
        outlines::path(level.navmesh(), self.place(from).into(), self.place(to).into())
    }
}

fn yard() -> Geometry {
    Geometry::new("yard").floor([-5.0, 0.0, -5.0], 10.0, 10.0)
}

fn wall_with_door(width: f32, height: f32, thickness: f32) -> Geometry {
    let (side, face) = (width / 2.0, thickness / 2.0);
    let wall = yard().block([-5.0, 0.0, -face], [-side, 3.0, face]).block([side, 0.0, -face], [5.0, 3.0, face]);
    wall.block([-side, height, -face], [side, 3.0, face])
}

/// Every 5 cm along a path, with the mesh's height there.
fn footsteps(level: &Level, path: &Path) -> Vec<Vec3> {
    let (mesh, points) = (level.navmesh(), path.points());
    let (mut at, mut steps) = (mesh.nearest(points[0], 0.1).unwrap(), Vec::new());
    for pair in points.windows(2) {
        let count = (pair[0].distance(pair[1]) / 0.05).ceil().max(1.0);
        for step in 1..=count as usize {
            at = mesh.slide(at, pair[0].lerp(pair[1], step as f32 / count), u16::MAX);
            steps.push(at.position());
        }
    }
    steps
}

#[test]
fn a_door_of_one_metre_by_two_is_passed_at_any_angle_and_with_room_for_the_shoulders() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "doors");
        let (width, height) = if seed % 2 == 0 { (1.0, 2.0) } else { (rng.between(1.0, 1.3), rng.between(2.0, 2.3)) };
        let (site, thickness) = (Site::random(rng, seed), rng.between(0.02, 1.2));
        let level = site.bake(&wall_with_door(width, height, thickness));
        let path = site.path(&level, [rng.between(-4.0, 4.0), 0.0, -2.0], [rng.between(-4.0, 4.0), 0.0, 2.0]);
        assert_eq!(path.status(), PathStatus::Complete, "{seed}: {width} by {height} at {site:?}");
        let jambs = [-0.5, 0.5].map(|x| [-0.5, 0.5].map(|z| site.place([x * width, 0.0, z * thickness])));
        let gaps = footsteps(&level, &path)
            .into_iter()
            .flat_map(|at| jambs.as_flattened().iter().map(move |it| it.xz().distance(at.xz())).collect::<Vec<_>>());
        let least = gaps.fold(f32::MAX, f32::min);
        assert!(least > 0.2, "{seed}: {least}");
    }
}

#[test]
fn a_gap_that_is_too_narrow_or_too_low_for_a_body_is_no_door() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "gaps");
        let (site, (width, height)) = (Site::random(rng, seed), if seed % 2 == 0 { (0.6, 2.5) } else { (2.0, 1.75) });
        let level = site.bake(&wall_with_door(width, height, rng.between(0.02, 1.0)));
        assert_eq!(site.path(&level, [0.0, 0.0, -3.0], [0.0, 0.0, 3.0]).status(), PathStatus::Partial, "{seed}");
    }
}

#[test]
fn stairs_of_110_centimetres_are_climbed_whether_open_walled_or_bare_treads() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "stairs");
        let (site, rise, tread) = (Site::random(rng, seed), rng.between(0.14, 0.22), rng.between(0.22, 0.32));
        let (top, end) = (14.0 * rise, 14.0 * tread - 2.0);
        let mut house = yard().block([-2.0, top - 0.2, end], [2.0, top, end + 2.5]);
        for step in 0..14 {
            let (y, z) = ((step + 1) as f32 * rise, step as f32 * tread - 2.0);
            house = house.block([-0.55, if seed % 3 == 0 { y - 0.04 } else { 0.0 }, z], [0.55, y, z + tread]);
        }
        if seed % 3 == 1 {
            house = house.block([-0.7, 0.0, -2.0], [-0.55, 6.0, end]).block([0.55, 0.0, -2.0], [0.7, 6.0, end]);
        }
        let level = site.bake(&house);
        let path = site.path(&level, [3.0, 0.0, -4.0], [1.0, top, end + 1.5]);
        assert_eq!(path.status(), PathStatus::Complete, "{seed}: {rise} by {tread} at {site:?}");
        for at in footsteps(&level, &path) {
            let drop = level.cast(Ray::new(at + Vec3::Y, Vec3::NEG_Y), 9.0).unwrap();
            // It may take two steps at once from the side.
            assert!((drop - 1.0).abs() < 0.5, "{seed}: its feet are {} m above the stairs", drop - 1.0);
        }
    }
}

#[test]
fn spiral_stairs_are_climbed_for_two_turns() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "spirals");
        let (site, inner, rise) = (Site::random(rng, seed), rng.between(0.08, 0.5), rng.between(0.17, 0.21));
        let (outer, each_turn) = (inner + 1.1, 17 + seed as usize % 4);
        let at = |step: usize, radius: f32, y: f32| {
            let flat = Vec2::from_angle(step as f32 / each_turn as f32 * std::f32::consts::TAU) * radius;
            vec3(flat.x, y, flat.y)
        };
        let (mut tower, top) = (yard(), (2 * each_turn) as f32 * rise);
        for step in 0..2 * each_turn {
            let (y, next) = ((step + 1) as f32 * rise, step + 1);
            tower = tower.quad([at(step, inner, y), at(next, inner, y), at(next, outer, y), at(step, outer, y)]);
            tower = tower.quad([
                at(step, inner, y - rise),
                at(step, inner, y),
                at(step, outer, y),
                at(step, outer, y - rise),
            ]);
            tower =
                tower.quad([at(step, inner, 0.0), at(step, inner, top), at(next, inner, top), at(next, inner, 0.0)]);
            if seed % 2 == 1 && step > 0 {
                tower = tower.quad([
                    at(step, outer, y),
                    at(next, outer, y),
                    at(next, outer, y + 1.0),
                    at(step, outer, y + 1.0),
                ]);
            }
        }
        let level = site.bake(&tower.quad([at(0, inner, top), at(4, inner, top), at(4, 4.0, top), at(0, 4.0, top)]));
        let path = site.path(&level, [3.0, 0.0, -3.0], at(2, 2.5, top));
        assert_eq!(path.status(), PathStatus::Complete, "{seed}: {inner}, {rise}, {each_turn} at {site:?}");
        for at in footsteps(&level, &path) {
            let drop = level.cast(Ray::new(at + Vec3::Y * 0.9, Vec3::NEG_Y), 9.0).unwrap();
            assert!((drop - 0.9).abs() < 0.45, "{seed}: its feet are {} m above the stairs", drop - 0.9);
        }
    }
}

#[test]
fn tables_and_low_fences_are_walked_round_and_kerbs_over() {
    for seed in seeds() {
        let rng = &mut Rng::new(seed, "test", "furniture");
        let site = Site::random(rng, seed);
        let (bottom, top, depth) = match seed % 4 {
            0 => (0.0, rng.between(0.5, 1.0), rng.between(0.02, 0.2)),
            1 => (0.71, 0.75, rng.between(0.6, 2.0)),
            2 => (0.0, rng.between(0.5, 0.9), rng.between(0.4, 2.0)),
            _ => (0.0, rng.between(0.05, 0.35), rng.between(0.05, 2.0)),
        };
        let level = site.bake(&yard().block([-3.0, bottom, -depth / 2.0], [3.0, top, depth / 2.0]));
        let path = site.path(&level, [0.0, 0.0, -3.0], [0.0, 0.0, 3.0]);
        assert_eq!((path.status(), path.length() > 8.4), (PathStatus::Complete, top >= 0.5), "{seed}: {top}");
    }
}

#[test]
fn seams_between_floor_modules_are_no_gaps_at_any_cell_size_and_a_trench_is_one() {
    for (seed, cell_size) in seeds().zip([0.0, 0.0, 0.04, 0.07, 0.15, 0.2, 0.3].into_iter().cycle()) {
        let rng = &mut Rng::new(seed, "test", "seams");
        let (site, is_trench) = (Site::random(rng, seed), seed % 5 == 4 && cell_size < 0.2);
        let gap = if is_trench { 0.6 } else { rng.between(0.01, 0.14) };
        let mut floor = Geometry::new("modules");
        for [x, z] in [[0.0, 0.0], [-1.0, 0.0], [0.0, -1.0], [-1.0, -1.0]] {
            floor = floor
                .block([x * (4.0 + gap), -0.3, z * (4.0 + gap)], [x * (4.0 + gap) + 4.0, 0.0, z * (4.0 + gap) + 4.0]);
        }
        let mut settings = BakeSettings::default();
        settings.cell_size = cell_size;
        let level = site.bake(&floor);
        let level = level.with_navmesh(level.bake_navmesh(&settings).unwrap());
        let path = site.path(&level, [-2.0, 0.0, -2.0], [2.0, 0.0, 2.0]);
        let is_straight = path.status() == PathStatus::Complete && path.length() < 5.7;
        assert_eq!(is_straight, !is_trench, "{seed}: a gap of {gap} in cells of {cell_size}: {path:?}");
    }
}

#[test]
fn houses_far_apart_on_open_ground_have_doors_and_the_ground_between_is_whole() {
    for seed in seeds().take(6) {
        let rng = &mut Rng::new(seed, "test", "hamlet");
        let mut ground = Geometry::new("plain").floor([0.0; 3], 190.0 + rng.between(0.0, 5.0), 120.0);
        // The first stands where four tiles meet.
        let homes = [vec3(38.4, 0.0, 38.4), vec3(rng.between(100.0, 180.0), 0.0, rng.between(10.0, 110.0))];
        for home in homes {
            let site = Site { centre: home, degrees: rng.between(0.0, 360.0) };
            let walls = [
                [-3.0, -0.2, -0.5, 0.0],
                [0.5, -0.2, 3.0, 0.0],
                [-3.0, 0.0, -2.8, 4.0],
                [2.8, 0.0, 3.0, 4.0],
                [-3.0, 4.0, 3.0, 4.2],
            ];
            let house = walls.iter().fold(Geometry::new(""), |all, [x, z, to_x, to_z]| {
                all.block([*x, 0.0, z - 1.0], [*to_x, 2.5, to_z - 1.0])
            });
            ground = house.triangles().fold(ground, |all, corners| all.triangle(corners.map(|it| site.place(it))));
        }
        let level = Level::bake(ground, &BakeSettings::default()).unwrap();
        let walls = check(level.navmesh());
        assert!(walls < 2.0 * (195.0 + 120.0) + 2.0 * 45.0, "{seed}: {walls}");
        assert_eq!(outlines::path(level.navmesh(), homes[0].into(), homes[1].into()).status(), PathStatus::Complete);
    }
}

#[test]
fn a_slope_within_the_limit_is_walked_in_coarse_voxels_and_in_fine_ones() {
    for (degrees, has_wall) in [30.0_f32, 40.0, 44.0, 50.0].into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let rise = 10.0 * degrees.to_radians().tan();
        let hill = Geometry::new("hill").floor([0.0; 3], 10.0, 20.0).floor([20.0, rise, 0.0], 10.0, 20.0);
        let hill = hill.quad([[10.0, 0.0, 0.0], [10.0, 0.0, 20.0], [20.0, rise, 20.0], [20.0, rise, 0.0]]);
        let hill = if has_wall { hill.block([1.0, 0.0, 1.0], [2.0, 2.0, 2.0]) } else { hill };
        let level = Level::bake(hill, &BakeSettings::default()).unwrap();
        let path = outlines::path(level.navmesh(), [5.0, 0.0, 10.0], [25.0, rise, 10.0]);
        assert_eq!(path.status() == PathStatus::Complete, degrees < 45.0, "{degrees} {has_wall}");
    }
}

#[test]
fn a_corridor_or_a_plank_with_no_walls_keeps_its_floor() {
    let corridor = Geometry::new("corridor").floor([0.0; 3], 30.0, 1.1);
    let banks = Geometry::new("banks").floor([0.0, 0.0, -9.0], 10.0, 20.0).floor([20.0, 0.0, -9.0], 10.0, 20.0);
    for geometry in [corridor, banks.floor([10.0, 0.0, 0.0], 10.0, 1.1)] {
        let level = Level::bake(geometry, &BakeSettings::default()).unwrap();
        assert_eq!(outlines::path(level.navmesh(), [1.0, 0.0, 0.55], [29.0, 0.0, 0.55]).status(), PathStatus::Complete);
    }
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn a_real_level_of_bevelled_modules_is_one_floor_at_any_cell_size() {
    let level = Level::load(data("navcat/proto-level.glb")).unwrap();
    for (cell_size, agent_radius) in [(0.0, 0.35), (0.05, 0.3), (0.1, 0.3), (0.15, 0.3), (0.2, 0.3), (0.3, 0.3)] {
        let mut settings = BakeSettings::default();
        (settings.cell_size, settings.agent_radius) = (cell_size, agent_radius);
        let (mesh, rng) = (level.bake_navmesh(&settings).unwrap(), &mut Rng::new(1, "test", "modules"));
        let start = mesh.nearest([0.0, 0.5, 0.0], 1.0).unwrap();
        let on_floor: Vec<_> =
            (0..2000).flat_map(|_| mesh.random_point(rng)).filter(|it| (it.position().y - 0.5).abs() < 0.15).collect();
        let joined = on_floor.iter().filter(|it| mesh.connects(start, **it)).count();
        assert!(joined * 100 > on_floor.len() * 90, "{cell_size}: {joined} of {}", on_floor.len());
    }
    assert!(Level::load(data("navcat/bridges.glb")).unwrap().navmesh().area() > 20.0);
}

#[test]
fn a_hanging_obstacle_stops_only_those_who_are_taller_than_the_room_under_it() {
    let beam = Obstacle::cuboid([0.0, 2.2, 0.0], [30.0, 0.3, 0.3]);
    for (agent_height, status) in [(1.8, PathStatus::Complete), (3.0, PathStatus::Partial)] {
        let mut settings = BakeSettings::default();
        settings.agent_height = agent_height;
        let level = Level::bake(Geometry::new("yard").floor([-10.0, 0.0, -10.0], 20.0, 20.0), &settings).unwrap();
        let mesh = level.navmesh().carved([&beam]);
        assert_eq!(outlines::path(&mesh, [0.0, 0.0, -5.0], [0.0, 0.0, 5.0]).status(), status);
    }
}
